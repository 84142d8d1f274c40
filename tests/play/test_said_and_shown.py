"""Everything that was said at the table counts, and shows."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.tables.access import Writer
from scorekeeper.tables.clock import clock_of
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.reads import attendance
from scorekeeper.tables.writes import table_settings
from tests.play.phones import Played, cells, created
from tests.rules.sheets import NAMES
from tests.tables.scorers import MADE, written

SEVENTY_FIFTY = "4 3 3 2 / 7 6 & &"
FINE = [{"side": 0, "points": -50, "note": "table talk"}]


def fined(*bids):
    return created(SEVENTY_FIFTY, written(*bids or [". . . ."], adjustments=FINE), rules={"overtrick": 0})


def call_time(way, match, scorer):
    first = match.read()["hands"][0]
    if way == "keypad":
        scorer.tap(match, id="a", was=first, hand=first | {"last": True})
    elif way == "api":
        match.put(1, {"last": True})
    else:
        form = scorer.get(f"{match.path}hands/1/")
        for _ in range(2):
            form.press("Save", last="on")


@pytest.mark.parametrize("way", ["keypad", "form", "api"])
def test_a_fine_counts_when_the_hand_before_it_was_the_last(way):
    match = fined()
    call_time(way, match, match.scorer())
    read = match.read()
    assert (read["score"]["totals"], read["score"]["winner"]) == ([20, 50], 1)
    assert [hand["adjustments"] for hand in read["hands"]] == [FINE]


@pytest.mark.parametrize("bids", [". . . .", "4 . . ."])
def test_undo_moves_the_fine_back(bids):
    match = fined(bids)
    before, scorer = match.match, match.scorer()
    call_time("keypad", match, scorer)
    scorer.tap(match, id="b", undo="a")
    assert match.match == before


def test_a_fine_from_a_phone_that_had_not_heard_the_call_counts_too():
    match = created(written(SEVENTY_FIFTY, last=True), rules={"overtrick": 0})
    scorer = match.scorer()
    scorer.tap(match, id="a", was={"key": "h2"}, hand={"key": "h2", "adjustments": FINE}, waited=60)
    assert match.row.summary["totals"] == [20, 50]
    scorer.tap(match, id="b", undo="a")
    assert match.row.summary["totals"] == [70, 50]


def test_a_fine_moves_onto_a_last_hand_that_is_inserted_and_back():
    match = fined("4 . . .")
    before, scorer = match.match, match.scorer()
    page = scorer.get(f"{match.path}hands/2/insert/").press(
        "Save the hand", **cells(SEVENTY_FIFTY), last="on"
    )
    assert match.row.summary["totals"] == [90, 100]
    page.press("Undo inserting")
    assert match.match == before


def test_undo_moves_back_the_fine_that_was_moved_and_not_its_twin():
    other = {"side": 1, "points": 5, "note": ""}
    match = created(written(SEVENTY_FIFTY, adjustments=[*FINE, other]), {"adjustments": FINE})
    before, scorer = match.match, match.scorer()
    call_time("keypad", match, scorer)
    scorer.tap(match, id="b", undo="a")
    assert match.match == before


def test_a_latecomers_points_in_an_older_file_outlive_their_hand_and_a_fine_so_noted_does_not():
    noted = [{"side": side, "points": 20, "note": "joined late"} for side in (0, 2)]
    hands = written("4 4 . / 4 5 .", out=[2]), written("3 3 3 / 3 3 3", adjustments=noted), "3 3 3 / 3 3 3"
    match = created(*hands, game="nines", players=NAMES[:3], rules={"target": None})
    match.scorer().get(f"{match.path}hands/2/delete/").press("Delete")
    assert match.row.summary["totals"] == [27, 13, 33]


def test_a_match_that_was_stored_so_scores_as_before():
    match = created(written(SEVENTY_FIFTY, last=True), {"adjustments": FINE}, rules={"overtrick": 0})
    assert match.read()["score"]["totals"] == [70, 50]


def test_only_a_latecomers_own_points_outlive_their_hand():
    match = created("4 1 1 / 4 3 2", game="nines", players=NAMES[:3])
    scorer = match.scorer()
    scorer.get(f"{match.path}latecomer/").press("Deal them in", name="Dan", points="20")
    cells = {
        f"{field}_{seat}": count for field in ("bids", "tricks") for seat, count in enumerate((3, 2, 2, 2))
    }
    scorer.get(f"{match.path}hands/2/").press(
        "Save", **cells, side_1="3", points_1="-5", note_1="joined late"
    )
    match.put(3, written("3 2 2 2 / 3 2 2 2"))
    scorer.get(f"{match.path}hands/2/delete/").press("Delete")
    assert match.read()["score"]["totals"] == [27, 12, 12, 32]


def test_a_dock_and_a_renege_show_beside_two_other_notes(phone):
    start, rules = {"totals": [480, 470], "bags": [9, 9]}, {"trick_word": "books"}
    match = created(written("4 . . .", docked=[3, 0], renege=1, plays_on=True), start=start, rules=rules)
    page = phone.get(match.path).root
    assert len(page.all("ul", **{"class": "stakes"})[0].all("li")) == 2
    assert [each.text for each in page.all(**{"class": "ruled"})] == ["docked 3 books", "reneged"]


@pytest.mark.parametrize("by_hand", [False, True])
def test_undoing_the_first_entry_stops_only_a_clock_that_the_entry_started(by_hand):
    match = created(rules={"minutes": 30})
    scorer = match.scorer()
    if by_hand:
        scorer.send(f"{match.path}clock/", {"run": ""})
    before = clock_of(match.row)
    scorer.tap(match, id="a", was={"key": "h1"}, hand=written("4 . . .", key="h1"))
    assert clock_of(match.row).since
    scorer.tap(match, id="b", undo="a")
    assert (clock_of(match.row), bool(before.since)) == (before, by_hand)


def an_hour_in(**fields):
    return created(started_at=(timezone.now() - timedelta(hours=1)).isoformat(), **fields)


def test_a_clock_added_during_the_match_starts_then():
    match = an_hour_in(hands=[written(MADE)])
    match.scorer().get(f"{match.path}rules/change/").press("Preview", rule_minutes="30").press("Apply")
    assert 0 < clock_of(match.row).paused(timezone.now()).used < 60


@pytest.mark.parametrize(("minutes", "left"), [(30, None), (90, 90)])
def test_playing_on_past_time_takes_off_a_clock_that_has_run_out_until_the_rematch(minutes, left):
    match = an_hour_in(hands=[written(MADE, last=True)], rules={"minutes": minutes})
    match.scorer().get(f"{match.path}play-on/").press("Play on past time")
    assert (match.row.status, match.match.rules.minutes) == ("playing", left)
    assert match.row.rules_for_next_match().minutes == minutes


def test_a_sixth_player_brings_a_smaller_deal_that_skips_no_step():
    hands = [f"{cards} 0 0 0 0 / {cards} 0 0 0 0" for cards in (9, 8, 7)]
    match = created(*hands, game="nines", players=NAMES[:5], rules={"sequence": "down_up"})
    match.scorer().get(f"{match.path}latecomer/").press("Deal them in", name="Fay", cards="8")
    assert match.match.rules.schedule == (9, 8, 7, 6, 5, 4, 3, 2, 1, 2, 3, 4, 5, 6, 7, 8)
    assert match.row.rules_for_next_match().schedule[:2] == (8, 7)


def test_sets_from_paper_are_asked_for_where_they_can_lose_the_match(phone):
    assert "start_sets_0" not in phone.get("/").values
    page = phone.get("/?game=spades&preset=tournament")
    assert "from 0 to 1" in page.press("Start the match", start_sets_0="2").error_beside("start_sets_0")
    match = Played.on(page.press("Start the match", start_total_0="200", start_sets_0="1"))
    assert "One more set loses for Player 1 & Player 3" in phone.get(match.path).text
    state = json.loads(
        re.search(r"<script[^>]*>(.*?)</script>", phone.client.get(f"{match.path}board").text)[1]
    )
    assert state["opening"]["sets"] == [1, 0]
    assert phone.get(f"{match.path}paper/").values["start_sets_0"] == "1"


def test_paper_totals_do_not_follow_into_another_game(phone):
    spades = phone.get("/").press("Show the seats", start_total_0="380")
    assert "open" in spades.root.all(id="extras")[0].attrs
    assert Played.on(spades.press("Show the seats", game="nines").press("Start")).match.start.totals == ()
    unseen = spades.press("Start the match", game="nines")
    assert "typed for another game" in unseen.error_beside("start_total_0")
    assert StoredMatch.objects.count() == 1


def test_a_new_match_does_not_seat_whoever_gave_up_their_seat():
    match = created(MADE, MADE, substitutes=[{"seat": 3, "player": "Eve", "from_hand": 2}], ended="called")
    scorer = match.scorer()
    assert "Dan" not in [scorer.get(f"{match.table_path}new/").values[f"name_{seat}"] for seat in range(4)]
    match.another(MADE, players=["Ann", "Bob", "Cat", "Fay"], ended="called")
    seated = {scorer.get(f"{match.table_path}new/").values[f"name_{seat}"] for seat in range(4)}
    assert {"Eve", "Fay"} < seated < {"Ann", "Bob", "Cat", "Eve", "Fay"}


def test_nor_does_it_if_they_were_said_to_be_here_during_that_match():
    match = created(MADE)
    table_settings.say_who_is_here(match.table, Writer(token=match.table.scorer_token), list(NAMES[:6]))
    match.scorer().get(f"{match.path}substitute/").press("Take the seat", seat="3", player="Eve")
    assert attendance.Attendance(match.table).here == ["Ann", "Bob", "Cat", "Eve", "Fay"]
