"""What the set-up screen offers, and the number of rounds that it leaves to the turnout."""

from tests.events.halls import SWISS, Hall, pairs
from tests.events.test_pages import FOUR, made
from tests.play.phones import Phone


def lengths(phone, **typed):
    page = phone.get("/events/new/").press("Show the rounds", **typed)
    return {each.attrs["id"].removeprefix("length-"): each.text for each in page.root.all("em")}


def rounds_of(hall):
    return hall.read()["stages"][0]["rounds"]


def test_a_length_is_given_only_for_a_format_that_the_list_could_play(phone):
    assert [kind for kind, words in lengths(phone, entrants=FOUR).items() if not words] == ["mixer"]
    assert lengths(phone, entrants="Ann\nBob\nCat", format="mixer")["mixer"] == ""
    assert lengths(phone, entrants="Ann, Bob, Cat, Dan", format="mixer")["mixer"].startswith("3 rounds")


def test_the_length_on_offer_is_the_one_that_the_desk_then_gives(phone):
    typed = {"entrants": FOUR, "then": "knockout", "rule_target": "100"}
    page = phone.get("/events/new/").press("Show the rounds", **typed)
    page = page.press("Show the rounds", entrants=FOUR, then_target="900")
    offered = page.root.all(id="length-swiss")[0].text
    assert (offered.startswith("2 + 2 rounds"), offered in made(page, entrants=FOUR)[1].text) == (True, True)


def test_rounds_left_blank_follow_the_turnout_until_the_first_draw(phone):
    hall, _ = made(phone.get("/events/new/"))
    seen = []
    for entrant in pairs(5):
        hall.call("POST", "/entrants", entrant)
        seen.append(rounds_of(hall))
    assert seen[1:] == [1, 2, 2, 3]
    phone.get(hall.desk).follow("Format and rules").press("Save", rule_target="350")
    hall.withdraw("Crows")
    assert rounds_of(hall.draw()) == 2
    hall.call("POST", "/entrants", {"name": "Latecomers"})
    phone.get(hall.desk).follow("Format and rules").press("Save")
    assert rounds_of(hall) == 2


def test_rounds_that_were_typed_stay(phone):
    hall, _ = made(phone.get("/events/new/"), entrants=FOUR, rounds="2")
    hall.call("POST", "/entrants", {"name": "Crows"})
    assert rounds_of(hall) == 2


def test_a_script_can_leave_the_rounds_to_the_turnout():
    assert rounds_of(Hall({"format": "swiss"}, entrants=9, fit_rounds=True)) == 4


def test_a_taken_team_name_is_pointed_out_beside_it():
    page = Phone().get(f"{Hall(SWISS, sign_up=True).path}sign-up/")
    page = page.press("Sign up", player_0="Ann", player_1="Bob", team="sharks")
    assert "Two entrants are called sharks" in page.error_beside("team")
