"""A worker's memory of the figures is never stale, whatever changes the past."""

import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from operator import attrgetter
from random import Random

import pytest
from django.db import transaction

from scorekeeper.rules.match import Result
from scorekeeper.server.memory import Memory
from scorekeeper.statistics.reads import game_histories
from scorekeeper.statistics.reads.game_histories import histories_of
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads.periods import Period
from scorekeeper.tables.writes import deleting, match_writes, players, rights
from scorekeeper.tables.writes.starting import start_rematch
from scorekeeper.tables.writes.write_path import write
from tests.statistics.figures import add, result, statistics
from tests.tables.scorers import MADE

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve")
PERIODS = ({}, {"first_day": date(2024, 3, 5), "last_day": date(2024, 3, 14)})
PATIENCE = 30  # Seconds. It runs out only in a test that fails.


@pytest.fixture
def played(ann):
    """Twenty results, a day apart."""
    lots = Random(1)
    matches = [
        result(*lots.sample(NAMES, 2), at=f"2024-03-{day:02}T20:00Z", totals=[500, lots.randrange(400)])
        for day in range(1, 21)
    ]
    matches[1]["players"][0], matches[-2]["players"][0] = "Old", "New"
    return add(ann.table, *matches)


def remembered(table):
    found = [statistics(table, **period) for period in PERIODS]
    return [(each.history.matches, each.history.moves, vars(each.tallies)) for each in found]


def empty_memory(patch, megabytes=game_histories.MEGABYTES):
    patch.setattr(game_histories, "_kept", Memory(megabytes, attrgetter("most_bytes")))


def afresh(table):
    with pytest.MonkeyPatch.context() as patch:
        empty_memory(patch)
        return remembered(table)


def writing(operation):
    return lambda ann, stored: write(stored, ann.writer(), operation)


def winner_of(stored):
    return stored.seats.get(position=0).player


def merge(ann, stored):
    (other,) = add(ann.table, result("Twin", "Zed", at="2024-04-01T20:00Z"))
    remembered(ann.table)
    players.merge(winner_of(stored), ann.writer(), winner_of(other))


CHANGES = {
    "corrected": writing(match_writes.set_result(Result(totals=(0, 500), winner=1))),
    "reopened": writing(match_writes.set_result(None)),
    "abandoned": writing(match_writes.end("abandoned")),
    "moved": writing(match_writes.redate(datetime(2024, 3, 10, tzinfo=UTC))),
    "renamed": lambda ann, stored: players.rename(winner_of(stored), ann.writer(), "Zoë"),
    "merged": merge,
    "deleted": lambda ann, stored: deleting.set_deleted(stored, ann.writer(), is_deleted=True),
    "relinked": lambda ann, stored: rights.replace_match_link(stored, ann.writer()),
    "imported": lambda ann, stored: add(ann.table, result("Eve", "Ann", at=stored.played_at.isoformat())),
}


@pytest.mark.parametrize("position", [1, -2], ids=["long ago", "lately"])
@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_at_once_and_so_does_a_restore(ann, played, change, position):
    before = remembered(ann.table)
    with transaction.atomic():
        CHANGES[change](ann, played[position])
        assert before != remembered(ann.table) == afresh(ann.table)
        transaction.set_rollback(True)
    assert remembered(ann.table) == before


@pytest.mark.parametrize(
    ("first", "second"), [("moved", "corrected"), ("deleted", "relinked"), ("relinked", "relinked")]
)
def test_another_change_after_a_restore_is_not_taken_for_the_first(ann, played, first, second):
    with transaction.atomic():
        CHANGES[first](ann, played[1])
        lost = remembered(ann.table)
        transaction.set_rollback(True)
    played[1].refresh_from_db()
    CHANGES[second](ann, played[1])
    assert lost != remembered(ann.table) == afresh(ann.table)


def test_a_match_that_is_brought_back_counts_again(ann, played):
    before = remembered(ann.table)
    for is_deleted in (True, False):
        deleting.set_deleted(played[1], ann.writer(), is_deleted=is_deleted)
        assert (remembered(ann.table) == before) != is_deleted


def test_a_write_during_a_look_is_not_missed_once_it_is_taken_back(ann, played, monkeypatch):
    before, read_finished = remembered(ann.table), game_histories.read_finished

    def read_while_deleted(table):
        deleting.set_deleted(played[1], ann.writer(), is_deleted=True)
        found = read_finished(table)
        deleting.set_deleted(played[1], ann.writer(), is_deleted=False)
        return found

    empty_memory(monkeypatch)
    with monkeypatch.context() as patch:
        patch.setattr(game_histories, "read_finished", read_while_deleted)
        assert len(histories_of(ann.table)["spades"].matches) == 19
    assert remembered(ann.table) == before


def test_a_period_follows_the_tables_time_zone(ann, played):
    def counted():
        found = statistics(ann.table, first_day=date(2024, 3, 1), last_day=date(2024, 3, 2))
        return sum(each.wins for each in found.players)

    assert counted() == 2
    Table.objects.update(time_zone="Asia/Tokyo")
    assert counted() == 1


def test_starting_and_playing_the_next_match_throws_nothing_away(ann):
    kept = histories_of(ann.start(MADE, MADE, rules={"target": 140}).table)
    assert len(kept["spades"].matches) == 1
    ann.stored = start_rematch(ann.row, ann.writer(), swap=False)
    ann.enter(MADE)
    assert histories_of(ann.table) is kept


def test_a_second_look_adds_nothing_up_for_any_season(ann, monkeypatch):
    add(ann.table, *(result("Ann", "Bob", at=f"{2015 + number % 10}-03-01T20:00Z") for number in range(100)))
    years = [Period(ann.table.zone, date(year, 1, 1), date(year, 12, 31)) for year in range(2015, 2025)]

    def look():
        spades = histories_of(ann.table)["spades"]
        return [spades.tallies(spades.span(each)).players["Ann"].wins for each in years]

    look()
    monkeypatch.delattr(game_histories, "Tallies")
    monkeypatch.delattr(game_histories, "read_finished")
    assert look() == [10] * 10


def test_the_copy_that_is_replaced_is_dropped(ann, played):
    old = weakref.ref(histories_of(ann.table)["spades"])
    assert old()
    CHANGES["corrected"](ann, played[1])
    histories_of(ann.table)
    gc.collect()
    assert old() is None


def test_the_memory_is_bounded(ann, played, monkeypatch):
    other = type(ann)().start().table
    add(other, *[result("Ann", "Bob")] * len(played))
    empty_memory(monkeypatch, megabytes=1.5 * histories_of(other)["spades"].most_bytes / 1_000_000)
    first = weakref.ref(histories_of(ann.table)["spades"])
    assert first()
    second = weakref.ref(histories_of(other)["spades"])
    gc.collect()
    assert (first(), bool(second())) == (None, True)


def test_a_table_too_large_to_keep_still_has_its_figures(ann, played, monkeypatch):
    before = remembered(ann.table)
    empty_memory(monkeypatch, megabytes=0.001)
    assert remembered(ann.table) == before


def test_requests_for_one_table_share_its_work_and_hold_up_no_other(monkeypatch):
    slow, other, reads = Table(pk=1), Table(pk=2), []
    is_reading, may_finish = threading.Event(), threading.Event()

    def read_finished(table):
        reads.append(table)
        if table is slow:
            is_reading.set()
            assert may_finish.wait(PATIENCE)
        return [], 0

    empty_memory(monkeypatch)
    monkeypatch.setattr(game_histories, "read_finished", read_finished)
    monkeypatch.setattr(game_histories, "fingerprint_of", lambda table: 0)
    with ThreadPoolExecutor(4) as threads:
        looks = [threads.submit(histories_of, slow) for _ in range(3)]
        assert is_reading.wait(PATIENCE)
        threads.submit(histories_of, other).result(PATIENCE)
        may_finish.set()
    assert all(each.result() is looks[0].result() for each in looks)
    assert reads == [slow, other]
