"""What the pages say, and stop saying, as an event goes on."""

from collections import Counter

from tests.events.halls import KNOCKOUT, SWISS, Hall, lone
from tests.play.phones import Phone


def test_the_results_name_the_game():
    assert "A Swiss at Spades" in Phone().get(f"{Hall().draw().path}results/").text


def test_those_still_in_a_knockout_have_no_place_on_the_page():
    page = Phone().get(Hall(KNOCKOUT).draw().finish_round().path)
    assert ("1st" in page.text, "still in" in page.text, "3rd" in page.text) == (False, True, True)


def test_the_first_deal_is_shared_between_pairs_and_between_partners():
    hall = Hall({"format": "round_robin"}, entrants=5).play_out()
    dealers = Counter(
        each.match().players[each.match().first_dealer] for each in hall.event.table.matches.all()
    )
    assert (len(dealers), set(dealers.values())) == (10, {1})


def test_sign_up_is_shown_only_while_it_can_be_used():
    hall = Hall(SWISS | {"rounds": 2}).draw()
    hall.organiser().get(f"{hall.desk}entrants/").press("Open sign-up")

    def shown():
        paths = [hall.desk, hall.path, f"{hall.path}sign-up/", f"{hall.path}share/"]
        return [
            *("sign up" in hall.organiser().get(each).text.lower().partition("\n")[0][10:] for each in paths),
            hall.read()["sign_up"],
        ]

    assert set(shown()) == {True}
    hall.finish_round().draw()
    assert set(shown()) == {False}


def test_the_organiser_is_told_to_print_a_new_card_until_they_have():
    hall = Hall().draw()
    desk = hall.organiser().get(hall.desk)
    assert "is new" not in desk.text
    page = desk.follow("Entrants").press("Add them", entrants="Lee & Lou\nMax & Mo")
    assert all(
        "Table 3 is new, and needs its card" in each.text for each in (page, hall.organiser().get(hall.desk))
    )
    assert "is new" not in page.press("Print it").follow("desk").text


def test_a_desk_whose_link_was_replaced_reloads_at_its_next_look():
    hall = Hall().draw()
    old = hall.organiser()
    assert "HX-Refresh" not in old.client.get(hall.desk, HTTP_HX_REQUEST="true")
    hall.organiser().send(f"{hall.desk}links/replace/")
    assert old.client.get(hall.desk, HTTP_HX_REQUEST="true")["HX-Refresh"] == "true"
    assert old.get(hall.desk).status == 403


def played_by(hall):
    lines = Phone().client.get(f"{hall.event.table.get_absolute_url()}standings.json").json()["players"]
    return {each["name"]: each["played"] for each in lines}


def test_a_replacement_plays_from_the_next_match_with_none_of_the_others_history():
    hall = Hall().draw().finish_round().draw()
    form = hall.entrant_page("Sharks").follow("Replace a player")
    assert "Two players are called" in form.press(
        "Replace them", leaver="Sharks south", newcomer="Jets north"
    ).error_beside("newcomer")
    assert [form.press("Replace them", leaver="Sharks south", newcomer="Zoë").path for _ in "12"] == [
        hall.desk
    ] * 2
    hall.finish_round().play_out()
    assert [played_by(hall)[name] for name in ("Sharks north", "Sharks south", "Zoë")] == [3, 1, 2]
    assert hall.standing("Sharks")["played"] == 3


def test_a_match_that_has_begun_stays_with_whoever_began_it():
    hall = Hall({"format": "mixer", "rounds": 2}, entrants=lone(4)).draw()
    hall.match().put(1, {"bids": [3, 3, 3, 3]}, token=hall.token)
    hall.entrant_page("P1").follow("Replace a player").press("Replace them", newcomer="Zoë")
    hall.finish_round().play_out()
    assert (played_by(hall)["P1"], played_by(hall)["Zoë"], hall.standing("Zoë")["played"]) == (1, 1, 2)
