"""Setting an event up, and what its pages and files hold."""

import csv
import io
from datetime import timedelta

import openpyxl
import pytest
from django.utils import timezone

from scorekeeper.events.models import Event
from scorekeeper.tables.models import StoredMatch
from tests.events.halls import KNOCKOUT, SWISS, Hall, lone
from tests.play.phones import Phone, content_of, created

FOUR = "Sharks: Ann & Cat\nBob and Dan\nOwls\nGus / Hal"


def made(page, **typed):
    desk = page.press("Make the event", **typed)
    assert desk.path.endswith("/desk/"), desk.text
    return Hall.of(Event.objects.latest("pk")), desk


@pytest.fixture
def set_up(phone):
    return phone.get("/").follow("Tournament")


def test_a_pasted_list_and_two_presses_start_round_one(set_up, phone):
    hall, desk = made(set_up, entrants=FOUR)
    assert "4 entrants · 2 rounds, about" in desk.text
    desk.press("Start round 1")
    assert hall.sides() == ["Sharks v Owls", "Bob & Dan v Gus & Hal"]
    assert hall.match().read()["players"] == ["Ann", "Owls 1", "Cat", "Owls 2"]
    assert phone.get("/").link("Spades tournament") == hall.desk


def test_a_double_tap_makes_one_event(set_up, phone):
    sent = set_up.filled("Make the event", entrants=FOUR)
    assert phone.post(*sent).path == phone.post(*sent).path


def test_a_second_stage_has_its_own_target_and_no_clock(set_up):
    redrawn = set_up.press(
        "Show the rounds", entrants=FOUR, then="knockout", rule_minutes="40", rule_target="350"
    )
    hall, _ = made(redrawn, entrants=FOUR, rounds="1", finalists="2", then_target="500", then_clock="no")
    rules = [hall.draw().finish_round().match().read()["rules"] for _ in "12"]
    assert [(each["target"], each.get("minutes")) for each in rules] == [(350, 40), (500, None)]


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ({"entrants": FOUR, "rounds": "4"}, "format", "or a round robin"),
        ({"entrants": FOUR, "format": "mixer"}, "entrants", "is for lone players"),
        ({"entrants": FOUR + "\nann & Zed"}, "entrants", "Two players are called"),
        ({"entrants": "A & B & C"}, "entrants", "is not two players"),
        ({"entrants": "\n".join(f"Team {each}" for each in range(257))}, "entrants", "at most 256"),
        ({"entrants": FOUR, "rule_target": "lots"}, "rule_target", "number"),
    ],
)
def test_what_cannot_be_played_is_said_beside_its_field_and_nothing_is_lost(set_up, typed, field, words):
    page = set_up.press("Make the event", **typed)
    assert (page.status, words in page.error_beside(field)) == (422, True), page.text
    assert page.root.all("textarea", name="entrants")[0].text.split() == typed["entrants"].split()


def test_with_no_list_people_sign_up_until_the_first_round(set_up):
    hall, desk = made(set_up, rounds="4")
    assert "needs at least 2" in desk.text
    for names in ("AB", "CD", "Ea"):
        page = Phone().get(hall.path).follow("Sign up").press("Sign up", player_0=names[0], player_1=names[1])
    assert "Two players are called" in page.error_beside("player_1")
    plan = desk.phone.get(hall.desk).follow("Change the format")  # Four rounds are too many for two.
    plan.press("Save", rounds="").press("Start round 1")
    assert (hall.sides(), "Sign-up is closed" in Phone().get(f"{hall.path}sign-up/").text) == (
        ["A & B v C & D"],
        True,
    )


@pytest.mark.parametrize("game", ["spades", "nines"])
def test_a_group_runs_a_mixer_among_its_own_players(game):
    match = created(game=game)
    page = match.scorer().get(match.table_path).follow("Tournaments and mixers").follow("Run a mixer")
    offered = page.root.all("textarea", name="entrants")[0].text.split()
    hall, _ = made(page, entrants="\n".join([*offered, "Eve"]))
    read = hall.play_out().read()
    assert (read["game"], read["stages"][0]["format"]) == (game, "mixer")
    assert sorted(match.table.players.values_list("name", flat=True)) == ["Ann", "Bob", "Cat", "Dan", "Eve"]


def test_saving_the_plan_unchanged_changes_nothing_and_rules_are_for_later_rounds():
    final = KNOCKOUT | {"entrants": 2, "rules": {"target": 500, "minutes": None}}
    hall = Hall(SWISS, final, rules={"target": 350, "minutes": 40}, tie_breaks=["scored"]).draw()
    before, page = hall.event.plan, hall.organiser().get(hall.desk).follow("Format and rules")
    assert page.press("Save").path == hall.desk
    after = hall.event.plan
    assert (after.stages, after.tie_breaks) == (before.stages, before.tie_breaks)
    assert [after.rules_for(stage) for stage in (0, 1)] == [before.rules_for(stage) for stage in (0, 1)]
    page.press("Save", rule_target="250")
    targets = [
        hall.match().read()["rules"]["target"],
        hall.finish_round().draw().match().read()["rules"]["target"],
    ]
    assert targets == [350, 250]
    assert "the game and the format stay" in page.press("Save", format="round_robin").error_beside("format")


def test_anyone_finds_their_table_partner_opponents_and_place(phone):
    hall = Hall({"format": "mixer", "rounds": 2}, entrants=lone(5)).draw().finish_round().draw()
    (name, partner), opponents = hall.drawn()[0]["sides"]
    lines = {
        each.text.split()[0]: each.text for each in phone.get(hall.path).root.all(id="names")[0].all("li")
    }
    assert f"Table 1, with {partner}, against {' & '.join(opponents)}." in lines[name]
    assert lines[name].split()[-1].startswith(str(hall.standing(name)["place"]))


def test_the_page_says_why_a_tie_went_as_it_did(phone):
    hall = Hall().draw().finish_round()
    why = hall.standing("Sharks")["why"]
    assert ("difference" in why, why in phone.get(hall.path).text) == (True, True)


def test_the_board_changes_with_a_score_and_not_with_a_second_bid(phone):
    hall = Hall().draw()

    def stamp_after(hand):
        hall.match().put(1, hand, was=(hall.match().read()["hands"] or [None])[0], token=hall.token)
        return phone.get(f"{hall.path}board").root.all("div")[0].attrs["data-stamp"]

    first = stamp_after({"bids": [3, None, None, None]})
    assert stamp_after({"bids": [3, 3, 3, 3]}) == first
    assert stamp_after({"tricks": [3, 3, 3, 4]}) != first
    assert phone.client.get(f"{hall.path}board?seen={stamp_after({})}").status_code == 204


def test_the_desk_tells_done_from_playing_and_silent():
    hall = Hall(entrants=6).draw()
    hall.settle(1, 500, 0)
    StoredMatch.objects.filter(link=hall.match(2).id).update(changed_at=timezone.now() - timedelta(minutes=9))
    desk = hall.organiser().get(hall.desk)
    assert ("1 done · 1 playing · 1 silent" in desk.text, "silent for 9 minutes" in desk.text) == (True, True)


def test_a_television_is_sent_to_the_projector(phone):
    hall, television = Hall(), phone.get("/tv")
    code = television.root.all(id="code")[0].text
    hall.organiser().get(hall.desk).follow("Projector").press("Show the event", code=code)
    assert phone.get(television.path).path == f"{hall.path}projector/"


def test_deleting_an_event_keeps_the_matches_that_were_played():
    hall = Hall().draw()
    hall.settle(1, 500, 0)
    table = hall.event.table
    hall.organiser().get(hall.desk).follow("Delete the event").press("Delete")
    assert (Phone().get(hall.path).status, table.matches.get().status) == (404, "won")


def test_deleting_the_table_deletes_its_events():
    hall = Hall().draw()
    match, card = hall.match(), hall.card()
    match.owner().send(f"{match.table_path}delete/", {"name": "Block party"})
    assert [Phone().get(path).status for path in (hall.path, card.get_absolute_url())] == [404, 404]


def test_names_stay_text_in_every_page_and_spreadsheet(phone):
    hall = Hall(KNOCKOUT, title="<i>T</i>", entrants=[{"name": "=1+1"}, {"name": "<b>x</b>"}]).play_out()
    organiser = hall.organiser()
    for tail in ("", "projector/", "results/", "desk/", "desk/entrants/", "desk/cards/", "desk/rounds/"):
        html = organiser.get(hall.path + tail).response.text
        assert ("<b>x" in html, "<i>T" in html) == (False, False), tail
    rows = list(csv.reader(io.StringIO(content_of(phone.client.get(f"{hall.path}export.csv")).decode())))
    assert [row[:2] for row in rows[1:]] == [["1", "'=1+1"], ["2", "<b>x</b>"]]
    book = openpyxl.load_workbook(io.BytesIO(content_of(phone.client.get(f"{hall.path}export.xlsx"))))
    assert book.sheetnames == ["Standings", "Rounds", "Matches", "Hands", "Players"]
    assert (book["Standings"]["B2"].value, book["Standings"]["B2"].data_type) == ("=1+1", "s")
    assert [cell.value for cell in book["Rounds"][3]] == [1, 1, 1, "<b>x</b>", 100, "lost"]
