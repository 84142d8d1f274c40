"""What a worker remembers of an event is one state, of a known size, and never stale."""

import gc
import tracemalloc
import weakref
from io import StringIO

import pytest
from django.db import transaction

from scorekeeper.events.boards.board import page_board, projector_board
from scorekeeper.events.models import Event
from scorekeeper.events.reads import memo
from scorekeeper.events.writes.transactions import restamp
from scorekeeper.management.commands import rescore
from scorekeeper.server.memory import Memory
from tests.events.halls import KNOCKOUT, SWISS, Hall
from tests.play.phones import Phone

LONG_NAMES = [{"players": [f"{number}{seat} {'🂡' * 36}" for seat in "ns"]} for number in range(32)]


def look_at(hall):
    organiser = hall.organiser()
    for path in (hall.path, f"{hall.path}projector/", hall.desk):
        assert organiser.get(path).status == 200


@pytest.mark.parametrize("stage", [SWISS, KNOCKOUT])
def test_a_new_result_frees_the_earlier_state(stage):
    hall = Hall(stage).draw()
    hall.match(2).put(1, {"bids": [4, 3, 3, 2]}, token=hall.token)
    look_at(hall)
    earlier = weakref.ref(memo.remembered_state(hall.event))
    gc.collect()
    assert earlier() is memo.remembered_state(hall.event)
    hall.settle(1, 500, 100)
    look_at(hall)
    gc.collect()
    assert earlier() is None


def test_an_event_is_freed_to_make_room_for_another(monkeypatch):
    first, second = Hall().draw(), Hall().draw()
    room_for_one = 1.5 * memo.bytes_in(memo.remembered_state(first.event)) / 1_000_000
    monkeypatch.setattr(memo, "_latest", Memory(room_for_one, memo.bytes_in))
    look_at(first)
    kept = weakref.ref(memo.remembered_state(first.event))
    look_at(second)
    gc.collect()
    assert kept() is None


@pytest.mark.parametrize("board_of", [page_board, projector_board])
def test_a_board_is_rendered_again_only_when_it_would_differ(board_of, monkeypatch):
    hall = Hall().draw()
    hall.match().put(1, {"bids": [4, None, None, None]}, token=hall.token)
    before = board_of(hall.event)
    monkeypatch.setattr("scorekeeper.events.boards.board.one_line", None)
    assert hall.match().put(1, {"bids": [4, 3, None, None]}, token=hall.token).status_code == 200
    after = board_of(hall.event)
    assert (after.stamp, after.version) == (before.stamp, before.version + 1)


def test_an_event_that_is_given_the_id_of_another_shows_nothing_of_it():
    gone = Hall().draw().event
    page_board(gone)
    Event.objects.filter(pk=gone.pk).delete()
    event = Event.objects.create(pk=gone.pk, table=gone.table, record={**gone.record, "title": "Whist drive"})
    shown = Phone().get(event.get_absolute_url()).text
    assert ("Whist drive" in shown, "Sharks" in shown) == (True, False)


def test_a_revision_that_comes_again_after_a_restore_shows_its_own_scores():
    hall = Hall().draw()

    def board_after(tricks):
        hall.match().put(
            1, {"bids": [4, 3, 3, 2], "tricks": [*tricks, "partner", "partner"]}, token=hall.token
        )
        return page_board(hall.event)

    with transaction.atomic():
        lost = board_after([8, 5])
        transaction.set_rollback(True)
    board = board_after([7, 6])
    assert (board.version, "<b>71</b>" in lost.html, "<b>70</b>" in board.html) == (lost.version, True, True)


@pytest.mark.parametrize(
    ("stage", "entrants", "rounds"),
    [(SWISS, 4, 0), ({"format": "double_knockout"}, LONG_NAMES, 1), ({"format": "round_robin"}, 12, 10)],
)
def test_what_is_kept_of_an_event_is_no_larger_than_it_is_taken_to_be(stage, entrants, rounds):
    hall = Hall(stage, entrants=entrants).draw()
    for _ in range(rounds):
        hall.finish_round().draw()
    look_at(hall)
    hall.settle(1, 500, 100)
    event = hall.event
    gc.collect()
    tracemalloc.start()
    try:
        page_board(event)
        projector_board(event)
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held <= memo.bytes_in(memo.remembered_state(event)) <= 5 * held


def test_rescore_refreshes_the_standings_that_a_worker_has_kept(monkeypatch):
    hall = Hall(KNOCKOUT, entrants=2).draw()
    hall.settle(1, 500, 100)
    right = memo.remembered_state(hall.event).winner
    stored = hall.match().row
    stored.summary |= {"fates": stored.summary["fates"][::-1], "places": stored.summary["places"][::-1]}
    stored.save()
    restamp(hall.event.pk)
    assert memo.remembered_state(hall.event).winner != right
    monkeypatch.setattr(rescore, "prepare_database", lambda: None)
    rescore.Command(stdout=StringIO()).handle()
    assert memo.remembered_state(hall.event).winner == right
