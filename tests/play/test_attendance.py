"""Substitutes, and more people than seats."""

from scorekeeper.tables.access import Writer
from scorekeeper.tables.writes import players
from tests.play.phones import Played, created
from tests.tables.scorers import MADE, written


def seated(page):
    return [page.values[f"name_{seat}"] for seat in range(4)]


def test_a_bid_that_was_waiting_for_dan_still_lands_in_his_seat_once_eve_has_it():
    match = created(MADE)
    scorer = match.scorer()
    page = scorer.get(match.path).follow("Bring in a substitute").press("Take the seat", player="Eve", seat=3)
    assert "Eve takes Dan's seat from hand 2" in page.text
    was, hand = written(". . . .", key="h2"), written(". . . 5", key="h2")
    assert (
        scorer.tap(match, id="a", was=was, hand=hand, players=["Ann", "Bob", "Cat", "Dan"]).status_code == 200
    )
    assert match.lines[1] == ". . . 5"
    scorer.get(f"{match.path}substitute/").press("Take back")
    assert (match.match.substitutes, match.table.players.count()) == ((), 4)


def test_each_is_credited_with_their_own_hands_through_a_rename():
    match = created(
        MADE, MADE, MADE, ended="called", substitutes=[{"seat": 3, "player": "Eve", "from_hand": 3}]
    )
    players.rename(match.table.players.get(name="Eve"), Writer(token=match.table.scorer_token), "Evie")
    tallies = dict(zip(match.row.people, match.row.summary["seats"], strict=True))
    assert (tallies["Dan"]["hands"], tallies["Dan"]["total"]) == (2, 180)
    assert (tallies["Evie"]["hands"], tallies["Evie"]["hands_only"]) == (1, 1)


def test_someone_already_playing_cannot_come_in(match, scorer):
    page = scorer.get(f"{match.path}substitute/").press("Take the seat", player="ann", seat=3)
    assert page.error_beside("player") == "Ann already has another seat in this match."


def test_those_who_sat_out_play_next_with_new_partners():
    match = created(MADE, ended="called")
    scorer = match.scorer()
    page = scorer.get(f"{match.table_path}new/")
    assert seated(page) == [""] * 4
    page = page.press("Suggest who plays", others="Eve, Fay")
    second = Played.on(page.press("Start the match"))
    assert {"Eve", "Fay"} < set(second.match.players)
    second.put(1, written(MADE))
    waited = {"Ann", "Bob", "Cat", "Dan"} - set(second.match.players)
    assert waited < set(seated(scorer.get(f"{match.table_path}new/")))


def test_the_picker_has_everyone_who_is_not_hidden(match, scorer):
    for first in range(0, 30, 3):
        match.another(game="nines", players=[f"P{first + each}" for each in range(3)])
    match.table.players.filter(name="Ann").update(is_hidden=True)
    offered = [
        each.attrs.get("data-player") for each in scorer.get(f"{match.table_path}new/").root.all("button")
    ]
    assert (len(list(filter(None, offered))), "Ann" in offered) == (33, False)
