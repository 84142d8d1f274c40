"""A long import goes in by steps. If it does not reach its end, all of them are taken back."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.formats.reader import read_match
from scorekeeper.imports import saving, undoing
from scorekeeper.imports.models import Displaced, Import
from scorekeeper.imports.plans import Keep, Plan, as_chosen, plan_for, with_keys
from scorekeeper.management import loose_ends
from scorekeeper.server import jobs
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Player, Seat, StoredMatch, Table
from scorekeeper.tables.refusals import Conflict, NoRight
from scorekeeper.tables.writes import players, starting
from tests.tables.scorers import MADE, match_of

MATCHES = with_keys([read_match(match_of(MADE, players=["ANN", "Eve", "Fay", "Gus"]))] * 6)
COPIES = [replace(match, title="New") for match in MATCHES]


class Died(BaseException):
    pass


def die(*arguments):
    raise Died


@pytest.fixture
def midway(monkeypatch):
    """Makes a step of each match, and does something between two of them."""
    monkeypatch.setattr(saving, "HANDS_IN_A_STEP", 1)

    def arrange(action):
        unsaved, waiting = starting.unsaved, [action]

        def interrupted(match):
            if waiting and match.key == MATCHES[3].key:
                waiting.pop()()
            return unsaved(match)

        monkeypatch.setattr(starting, "unsaved", interrupted)

    return arrange


def into(scorer, matches=MATCHES):
    plan = plan_for(scorer.table, matches)
    plan = as_chosen(plan, {each.name: Keep.FILES for each in plan.differing}, scorer.table)
    return saving.carry_out(plan, Import(table=scorer.table), scorer.writer())


def as_new_table(writer=None):
    return saving.carry_out(Plan(MATCHES), Import(table=Table(name="Fridays")), writer or Writer("device"))


def counts():
    models = (StoredMatch, Player, Seat, Import, Displaced)
    return [Table.every.count(), *(each.objects.count() for each in models)]


def titled():
    return StoredMatch.objects.filter(summary__title="New").count()


def test_it_leaves_the_board_alone_and_uses_the_tables_spellings(ann, midway):
    seen = []
    midway(lambda: seen.append(ann.table.current_match()))
    record = into(ann)
    assert (record.added, record.matches.count(), record.state) == (6, 6, "whole")
    assert [*seen, ann.table.current_match()] == [ann.row] * 2
    assert ann.table.matches.latest("pk").record["players"][0] == "Ann"


def test_a_new_table_is_nobodys_until_it_is_whole_and_is_made_once(db, midway):
    seen, writer = [], Writer("device")
    midway(lambda: (loose_ends.tie_up(), seen.append(Table.objects.get().grants.count())))
    record = as_new_table(writer)
    assert (seen, record.table.matches.count(), record.table.grants.get().is_owner) == ([0], 6, True)
    assert (as_new_table(writer), counts()) == (record, [1, 6, 4, 24, 1, 0])


def test_a_double_tap_that_overtakes_the_first_makes_one_table(db, midway):
    made, writer = [], Writer("device")
    midway(lambda: made.append(as_new_table(writer)))
    assert ([as_new_table(writer)], counts()) == (made, [1, 6, 4, 24, 1, 0])


@pytest.mark.parametrize("is_new_table", [False, True])
def test_it_stops_and_leaves_nothing_when_nobody_is_waiting(ann, midway, is_new_table):
    before, job = counts(), jobs.Job()
    midway(lambda: setattr(job, "is_abandoned", True))
    with jobs.running(job), pytest.raises(jobs.Abandoned):
        as_new_table() if is_new_table else into(ann)
    assert counts() == before


def test_the_right_is_checked_to_the_end(ann, midway):
    before = counts()
    midway(lambda: ann.table.grants.update(is_withdrawn=True))
    with pytest.raises(NoRight):
        into(ann)
    assert counts() == before


def test_a_rename_meanwhile_stops_it(ann, midway):
    before = counts()
    midway(lambda: players.rename(ann.table.players.get(name="Ann"), ann.writer(), "Anna"))
    with pytest.raises(Conflict, match="nothing was imported"):
        into(ann)
    assert counts() == before


def test_a_match_started_meanwhile_with_one_of_its_keys_is_not_added_again(ann, midway):
    midway(lambda: starting.start(ann.table, ann.writer(), replace(ann.match, key=MATCHES[5].key)))
    assert (into(ann).added, ann.table.matches.count()) == (5, 7)


def test_a_second_import_at_the_table_must_wait(ann, midway):
    def second():
        for attempt in (lambda: saving.check_at_rest(ann.table), lambda: into(ann)):
            with pytest.raises(Conflict, match="Another import"):
                attempt()

    midway(second)
    assert (into(ann).added, counts()) == (6, [1, 7, 7, 28, 1, 0])


def test_one_that_was_taken_for_dead_stops(ann, midway):
    before = counts()
    midway(lambda: undoing.take_back_the_dead(Import.objects.all(), timedelta(0)))
    with pytest.raises(Conflict, match="nothing was imported"):
        into(ann)
    assert counts() == before


@pytest.mark.parametrize("is_new_table", [False, True])
def test_what_a_dead_worker_left_is_cleared_by_another(ann, midway, monkeypatch, is_new_table):
    before = counts()
    midway(die)
    with monkeypatch.context() as dead, pytest.raises(Died):  # noqa: PT012
        dead.setattr(undoing, "give_up_unfinished", die)
        as_new_table() if is_new_table else into(ann)
    loose_ends.tie_up()
    assert StoredMatch.objects.count() == 4
    Import.objects.update(stepped_at=timezone.now() - undoing.DEAD_AFTER)
    loose_ends.tie_up()
    assert counts() == before


def test_matches_that_it_had_updated_are_put_back_if_it_fails(ann, monkeypatch):
    into(ann)
    before = counts()

    def fail(*last_step):
        assert titled() == 6
        raise Conflict("No")

    monkeypatch.setattr(saving.groups, "add", fail)
    with pytest.raises(Conflict):
        into(ann, COPIES)
    monkeypatch.undo()
    assert (titled(), counts()) == (0, before)
    assert (into(ann, COPIES).updated, titled()) == (6, 6)


def test_an_undo_outlives_its_server(ann, monkeypatch):
    before, record = counts(), into(ann)
    with monkeypatch.context() as dead, pytest.raises(Died):  # noqa: PT012
        dead.setattr(undoing, "_take_back", die)
        undoing.undo(record, ann.writer())
    loose_ends.tie_up()
    assert counts() == before
