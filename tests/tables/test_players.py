from copy import copy
from dataclasses import replace
from unittest.mock import Mock

import pytest

from scorekeeper.management import loose_ends
from scorekeeper.tables import summaries
from scorekeeper.tables.log_lines import Line
from scorekeeper.tables.models import Table
from scorekeeper.tables.refusals import Refusal
from scorekeeper.tables.writes import deleting, match_writes, players, respelling, starting, transactions
from tests.statistics.figures import statistics
from tests.tables.scorers import MADE


def player(device, name):
    return device.table.players.get(name=name)


def test_a_name_in_another_case_is_the_same_player(ann):
    ann.start(players=["ANN", "bob", "Cat", "Eve"])
    assert (ann.match.players, ann.table.players.count()) == (("Ann", "Bob", "Cat", "Eve"), 5)


def test_a_rename_reaches_every_match_even_a_deleted_one(ann):
    first = ann.row
    deleting.set_deleted(first, ann.writer(), is_deleted=True)
    ann.start(MADE)
    players.rename(player(ann, "Ann"), ann.writer(), "Anne")
    first.refresh_from_db()
    assert first.record["players"][0] == ann.match.players[0] == "Anne"
    assert (ann.row.summary["sides"][0], ann.row.version) == ("Anne & Cat", 2)


def test_a_rename_cannot_take_another_players_name(ann):
    with pytest.raises(Refusal, match="merge them"):
        players.rename(player(ann, "Ann"), ann.writer(), "BOB")
    players.rename(player(ann, "Ann"), ann.writer(), "ANN")
    assert ann.match.players[:2] == ("ANN", "Bob")


def test_a_merge_gives_one_player_both_histories(ann):
    ann.start(MADE, ended="called")
    ann.start(MADE, ended="called", players=["Annie", "Bob", "Cat", "Dan"])
    players.merge(player(ann, "Annie"), ann.writer(), player(ann, "Ann"))
    wins = {record.name: record.wins for record in statistics(ann.table, "spades").players}
    assert (wins, ann.match.players[0]) == ({"Ann": 2, "Cat": 2, "Bob": 0, "Dan": 0}, "Ann")


def test_two_who_sat_in_one_match_cannot_be_merged(ann):
    with pytest.raises(Refusal, match="two people"):
        players.merge(player(ann, "Ann"), ann.writer(), player(ann, "Bob"))


@pytest.fixture
def cut_short(ann, monkeypatch):
    """Ann's rename to Anne has reached only her latest match. Returns a scorer at the one before."""
    earlier = copy(ann.start(MADE, ended="called"))
    ann.start(MADE)
    with monkeypatch.context() as crash:
        crash.setattr(respelling, "AT_ONCE", 1)
        crash.setattr(respelling, "in_steps", Mock(side_effect=OSError))
        with pytest.raises(OSError):  # noqa: PT011
            players.rename(player(ann, "Ann"), ann.writer(), "Anne")
    assert (earlier.match.players[0], ann.match.players[0]) == ("Ann", "Anne")
    return earlier


def test_a_rename_that_was_cut_short_is_finished(cut_short):
    loose_ends.tie_up()
    assert cut_short.row.verdict == "Anne & Cat win by 10"
    assert summaries.rewrite(cut_short.table.matches.all()) == 0


def test_a_rematch_during_a_rename_does_not_bring_the_old_name_back(cut_short):
    begun = starting.start_rematch(cut_short.row, cut_short.writer(), swap=False)
    assert (begun.people[0], cut_short.table.players.count()) == ("Anne", 4)


def test_a_change_of_seats_during_a_rename_does_not_bring_the_old_name_back(cut_short):
    def seat(*names):
        def operation(stored, match):
            return match_writes.reseated(stored, replace(match, players=names), Line("swapped"))

        cut_short.do(operation)

    with pytest.raises(Refusal, match="Anne already has a seat"):
        seat("Ann", "Anne", "Cat", "Dan")
    seat("Bob", "Ann", "Cat", "Dan")
    assert (cut_short.match.players[1], cut_short.table.players.count()) == ("Anne", 4)


@pytest.mark.parametrize(
    "fields",
    [
        {"ended": "called", "side_names": ["", "Ann's foes"]},
        {"ended": "called", "side_names": ["Ann & Cat", ""]},
        {"result": {"winner": 0}},
        {"ended": "abandoned"},
        {
            "ended": "called",
            "players": ["Eve", "Bob", "Cat", "Dan"],
            "substitutes": [{"seat": 0, "player": "Ann", "from_hand": 2}],
        },
    ],
)
def test_a_rename_in_steps_stores_what_a_replay_would_without_making_one(ann, monkeypatch, fields):
    for _ in range(3):
        ann.start(MADE, MADE, **fields)
    with monkeypatch.context() as small:
        small.setattr(respelling, "AT_ONCE", 1)
        small.setattr(transactions, "STEP_SECONDS", 0)
        small.setattr("scorekeeper.rules.replay.Judge", None)
        players.rename(player(ann, "Ann"), ann.writer(), "Zoë")
    assert all("Zoë" in each.people and "Ann" not in each.people for each in ann.table.matches.all())
    assert summaries.rewrite(ann.table.matches.all()) == 0


def test_a_receiver_hears_of_a_rename_first_and_may_refuse_it(ann):
    def refuse(table, old, new, **signal):
        raise Refusal(f"{old} to {new}, with {table.players.filter(name=old).count()} so called")

    ann.start(players=["Annie", "Bob", "Cat", "Dan"])
    players.respelled.connect(refuse)
    try:
        with pytest.raises(Refusal, match="Annie to Zoë, with 1 so"):
            players.rename(player(ann, "Annie"), ann.writer(), "Zoë")
        with pytest.raises(Refusal, match="Annie to Ann, with 1 so"):
            players.merge(player(ann, "Annie"), ann.writer(), player(ann, "Ann"))
    finally:
        players.respelled.disconnect(refuse)
    assert ann.match.players[0] == "Annie"


def test_a_rename_reaches_those_who_are_here_tonight(ann):
    Table.objects.update(attendees=["ann", "Eve"])
    players.rename(player(ann, "Ann"), ann.writer(), "Anne")
    assert ann.table.attendees == ["Anne", "Eve"]
