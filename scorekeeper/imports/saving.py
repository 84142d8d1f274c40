"""Carrying out an import's plan, under an `Import` row. The file has been checked whole by then.

A long one is saved in short steps, between which other tables write. If it fails, it is taken back.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace

from django.db import Error as DatabaseError
from django.utils import timezone

from scorekeeper.events.models import Event
from scorekeeper.events.writes import founding
from scorekeeper.formats.events.files import EventFile
from scorekeeper.formats.identity import differences
from scorekeeper.formats.names import folded
from scorekeeper.imports import groups, undoing
from scorekeeper.imports.models import Import
from scorekeeper.imports.plans import Copies, Plan
from scorekeeper.play import admission
from scorekeeper.rules.match import Match
from scorekeeper.server import jobs
from scorekeeper.tables import tokens
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import UNDATED, StoredMatch, Table
from scorekeeper.tables.refusals import Conflict, Refusal
from scorekeeper.tables.writes import current, deleting, match_writes, starting
from scorekeeper.tables.writes.transactions import atomic_write, in_steps, wait_for_turn_at, writing
from scorekeeper.tables.writes.write_path import write
from scorekeeper.words import phrase

# Other tables wait for a step. A match without hands weighs as much as this many hands.
HANDS_IN_A_STEP = 900
WEIGHT_OF_A_MATCH = 30
UPDATED_AT_ONCE = 5
BUSY = phrase("Another import is being saved or undone in this group. Try again in a minute.")
STALLED = phrase("The server stood still for too long, so nothing was imported. Try again.")
UPSET = phrase("The group's players or matches have just been changed, so nothing was imported. Try again.")


def check_at_rest(table: Table) -> None:
    """Before a plan is made, which would take another import's matches to be here for good."""
    undoing.take_back_the_dead(table.imports.all())
    _check_is_alone(table)


def carry_out(plan: Plan, record: Import, writer: Writer, event: EventFile | None = None) -> Import:
    """The record is not saved yet, nor is a new table. A repeated write gets the first one's record."""
    table = record.table
    record.made_table = table.pk is None
    # The same form with another file is another write.
    keys = (match.key or "" for match in plan.new) if record.made_table else (str(table.pk),)
    record.write_id = tokens.digest(writer.device, writer.write_id, *keys)
    if earlier := _sent_before(record):
        return earlier
    batches = _batches(plan.new)
    is_short = len(plan.deleted + plan.updating) <= UPDATED_AT_ONCE and _weight(plan.new) <= HANDS_IN_A_STEP
    if is_short:
        batches = iter(list(batches))
    try:
        with atomic_write() if is_short else nullcontext():
            return _Run(record, writer).finish(plan, batches, event)
    finally:
        with suppress(DatabaseError, Refusal):  # Then it is left to `loose_ends`.
            undoing.give_up_unfinished(Import.objects.filter(pk=record.pk, at=record.at))


def event_of(record: Import, filed: EventFile) -> Event | None:
    """The table may have had it already, or it may have been deleted before a repeat of the write."""
    return record.events.first() or record.table.events.filter(key=filed.key).first()


class _Run:
    def __init__(self, record: Import, writer: Writer) -> None:
        self.record, self.table, self.importer, self.writer = record, record.table, writer, writer
        with atomic_write():
            if record.made_table:  # Nobody has a link or a right to it until the last step.
                self.table.save()
                self.writer = Writer(token=self.table.scorer_token)
            with writing(self.table.pk, self.writer, is_news=False):
                _check_is_alone(self.table)
                record.save()
        self.names = set(self.table.players.values_list("folded_name", flat=True))
        self.latest = current.behind(self.table.current_match())

    def finish(self, plan: Plan, batches: Iterable[list[StoredMatch]], event: EventFile | None) -> Import:
        for rows in batches:
            with self._step():
                self._add(rows)
        # An event may refuse to have a change taken back, so its matches wait for the last step.
        copies = [*plan.deleted, *plan.updating]
        free = [each for each in copies if not each.stored.is_refereed]
        in_steps(self._step, map(self._update, jobs.paced(free, len(free), phrase("Updating"))))
        with self._step(is_news=True):
            wait_for_turn_at(self.record.write_id)
            if earlier := _sent_before(self.record):
                return earlier
            for each in (each for each in copies if each.stored.is_refereed):
                self._update(each)
            writer = starting.founded(self.table, self.importer) if self.record.made_table else self.writer
            groups.add(plan.group, self.record, writer)
            if event:
                founding.add(self.table, writer, event, came_with_id=self.record.pk)
            self.record.grant = self.table.grants.filter(device=writer.device).first()
            self.record.state = Import.State.WHOLE
            self.record.save()
        return self.record

    @contextmanager
    def _step(self, *, is_news: bool = False) -> Iterator[None]:
        admission.check_room()  # At each step, since a small file can make a great many rows.
        with writing(self.table.pk, self.writer, is_news=is_news):
            under_way = Import.objects.filter(pk=self.record.pk, state=Import.State.UNDER_WAY)
            if not under_way.update(stepped_at=timezone.now()):
                raise Conflict(STALLED)
            yield

    def _add(self, rows: list[StoredMatch]) -> None:
        names = {folded(name) for stored in rows for name in stored.people}
        # Someone who has been renamed meanwhile would become two people.
        if self.table.players.filter(folded_name__in=names & self.names).count() < len(names & self.names):
            raise Conflict(UPSET)
        held = self.table.matches.filter(key__in=[stored.key for stored in rows])
        taken = set(held.values_list("key", flat=True))
        rows = [stored for stored in rows if stored.key not in taken]
        for stored in rows:
            stored.came_with, stored.active_at = self.record, min(stored.played_at, self.latest)
            if not (stored.summary["has_entry"] or stored.record.get("started_at")):
                stored.active_at = UNDATED  # Such as a league's match to come, which must not take the board.
        starting.add(self.table, rows)
        self.names.update(folded(name) for stored in rows for name in stored.people)
        self.record.added += len(rows)

    def _update(self, copies: Copies) -> None:
        stored, filed = copies
        if not self.table.matches.filter(pk=stored.pk, version=stored.version).exists():
            raise Conflict(UPSET)
        deleting.mark_deleted(self.table, [stored.key], is_deleted=False)
        after = stored
        if differences(stored.match(), filed):
            writer = replace(self.writer, write_id=self.record.change_id)
            after = write(stored, writer, match_writes.replace_with(filed)).stored
        self.record.displaced.create(
            match=stored,
            version=stored.version,
            record=stored.record,
            was_deleted=stored.is_deleted,
            people_after=after.people,
        )
        self.record.added += stored.is_deleted
        self.record.updated += not stored.is_deleted


def _sent_before(record: Import) -> Import | None:
    whole = Import.objects.filter(state=Import.State.WHOLE, table__is_deleted=False)
    return whole.filter(write_id=record.write_id).first()


def _check_is_alone(table: Table) -> None:
    if table.imports.exclude(state=Import.State.WHOLE).exists():
        raise Conflict(BUSY)


def _batches(matches: Sequence[Match]) -> Iterator[list[StoredMatch]]:
    """Scoring them is the slow part, and needs no lock."""
    batch: list[StoredMatch] = []
    weight = 0
    for match in jobs.paced(matches, len(matches), phrase("Importing")):
        batch.append(starting.unsaved(match))
        if (weight := weight + _weight([match])) >= HANDS_IN_A_STEP:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def _weight(matches: Iterable[Match]) -> int:
    return sum(WEIGHT_OF_A_MATCH + len(match.hands) for match in matches)
