"""Storing a long import in short steps, out of sight, so that one last short step can show all of it.

Matches that it replaces cannot all change in one short step. Their copies are stored first, and are put in
place after that step, by this worker or by whichever finds them.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from datetime import timedelta
from functools import partial
from itertools import chain
from typing import TypeVar

from django.db import Error as DatabaseError
from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone

from scorekeeper import jobs
from scorekeeper.formats.names import folded
from scorekeeper.formats.writer import match_json
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import replay
from scorekeeper.tables import tokens
from scorekeeper.tables.inserting import insert, insert_values
from scorekeeper.tables.models import Import, Player, Replacement, Seat, Staged, StoredMatch, Table
from scorekeeper.tables.refusals import Conflict, Refusal
from scorekeeper.tables.writes import current, deleting, replacing, starting
from scorekeeper.tables.writes.steps import in_steps, pieces
from scorekeeper.tables.writes.transactions import atomic_write

# A step takes some 10 ms. A match without hands weighs as much as this many hands.
HANDS_IN_A_STEP = 1_500
WEIGHT_OF_A_MATCH = 30
PLAYERS_IN_A_STEP = 200
CLEARED_AT_ONCE = 25
DEAD_AFTER = timedelta(minutes=5)
OVERTAKEN = "Another import has begun at this table, so nothing was imported by this one. Try again."
UPSET = "The table's players or matches changed meanwhile, so nothing was imported. Try again."

T = TypeVar("T")


def is_long(matches: Sequence[Match]) -> bool:
    return sum(map(_weight, matches)) > HANDS_IN_A_STEP


class Stage:
    def __init__(self, table: Table) -> None:
        """A table that is not saved yet counts as deleted until its matches are shown."""
        self.table, self.is_new_table = table, table.pk is None
        with atomic_write():
            if self.is_new_table:
                table.is_deleted = True
                table.save()
            self.record = Import.objects.create(table=table)
        self._players: dict[str, tuple[int, str]] = {}  # The id and the spelling, by folded name.
        self._size = 0

    def fill(self, matches: Sequence[Match]) -> None:
        # They would hold the keys that this one needs. Most often their server has died.
        for earlier in self.table.imports.filter(pk__lt=self.record.pk):
            wind_up(earlier)
        taken = set(self.table.matches.values_list("key", flat=True))
        matches = [match for match in matches if match.key not in taken]
        written = dict.fromkeys(name for match in matches for name in match.people)
        first = {folded(name): name for name in reversed(written)}
        self._enrol({key: first[key] for key in map(folded, written)})
        latest = current.behind(self.table.current_match())
        for batch in _batches(jobs.paced(matches, len(matches), "Importing"), _weight):
            blank = StoredMatch(
                table_id=self.table.pk
            )  # Copying it is quicker than working out each default.
            rows = [starting.unsaved(self._respelled(match), copy(blank)) for match in batch]
            for stored in rows:
                stored.link, stored.handle = tokens.new_link(), tokens.handle(self.table.pk, stored.key)
                stored.active_at = min(stored.played_at, latest)
            with self._step():
                self._store(rows)

    def set_aside(self, copies: Sequence[tuple[StoredMatch, Match]]) -> None:
        """Each is scored first, since once the import is whole it is too late to refuse one."""
        for some in _batches(jobs.paced(copies, len(copies), "Checking"), lambda each: _weight(each[1])):
            records = ((stored, match_json(replay(filed).match)) for stored, filed in some)
            rows = [
                Replacement(within=self.record, match=stored, version=stored.version, record=record)
                for stored, record in records
            ]
            with self._step():
                insert(Replacement, rows)

    def show(self) -> int:
        """The caller holds the table. Returns how many matches there were."""
        self._check_not_overtaken()
        now = set(Player.objects.filter(table=self.table).values_list("pk", "name"))
        shown, _ = Staged.objects.filter(within=self.record).delete()
        if shown != self._size or not now.issuperset(self._players.values()):
            raise Conflict(UPSET)
        Import.objects.filter(pk=self.record.pk).update(is_whole=True)
        return shown

    def _respelled(self, match: Match) -> Match:
        names = {name: self._players[folded(name)][1] for name in match.people}
        return match if tuple(names.values()) == match.people else match.renamed(names.__getitem__)

    def _enrol(self, names: dict[str, str]) -> None:
        for keys in pieces(list(names), PLAYERS_IN_A_STEP, "Adding players"):
            players = [Player(table=self.table, name=names[key], folded_name=key) for key in keys]
            with self._step():
                Player.objects.bulk_create(players, ignore_conflicts=True)
            found = Player.objects.filter(table=self.table, folded_name__in=keys)
            self._players |= {
                key: (pk, name) for key, pk, name in found.values_list("folded_name", "pk", "name")
            }
        if len(self._players) < len(names):
            raise Conflict(UPSET)

    def _store(self, rows: list[StoredMatch]) -> None:
        insert(StoredMatch, rows)
        inserted = StoredMatch.with_staged.filter(link__in=[stored.link for stored in rows])
        ids = dict(inserted.values_list("link", "pk"))
        insert_values(Staged, ("match_id", "within_id"), ((pk, self.record.pk) for pk in ids.values()))
        seats = (
            (ids[stored.link], position, self._players[folded(name)][0], False)
            for stored in rows
            for position, name in enumerate(stored.people)
        )
        insert_values(Seat, ("match_id", "position", "player_id", "is_misspelt"), seats)
        self._size += len(rows)

    @contextmanager
    def _step(self) -> Iterator[None]:
        """It holds the table, but tells no viewer, since there is nothing to see."""
        try:
            with _holding(self.table.pk):
                self._check_not_overtaken()
                yield
        except IntegrityError:
            raise Conflict(UPSET) from None

    def _check_not_overtaken(self) -> None:
        if not Import.objects.filter(pk=self.record.pk, is_given_up=False).update(stepped_at=timezone.now()):
            raise Conflict(OVERTAKEN)


@contextmanager
def staged(
    table: Table, matches: Sequence[Match], copies: Sequence[tuple[StoredMatch, Match]]
) -> Iterator[Stage]:
    """Whatever has not been shown by the end is cleared away."""
    stage = Stage(table)
    try:
        stage.fill(matches)
        stage.set_aside(copies)
        yield stage
    finally:
        with suppress(DatabaseError, Refusal):  # Then it is left to `wind_up_the_rest`.
            wind_up(stage.record)
            if stage.is_new_table and Table.every.filter(pk=table.pk, is_deleted=True).exists():
                deleting.clear_away(table.pk)


def wind_up(record: Import) -> None:
    """Finishes it if it is whole, and otherwise stops it and clears it away."""
    with _holding(record.table_id):
        Import.objects.filter(pk=record.pk).update(is_given_up=True)
        is_whole = Import.objects.filter(pk=record.pk, is_whole=True).exists()
    work = chain(replacing.those_due(record) if is_whole else (), _clearing(record))
    in_steps(partial(_holding, record.table_id), work)


def wind_up_the_rest() -> None:
    """Those whose worker may have died."""
    for record in Import.objects.filter(Q(is_whole=True) | Q(stepped_at__lt=timezone.now() - DEAD_AFTER)):
        wind_up(record)


def _clearing(record: Import) -> Iterator[None]:
    while some := list(record.replacements.values_list("pk", flat=True)[:CLEARED_AT_ONCE]):
        Replacement.objects.filter(pk__in=some).delete()
        yield
    ids = Staged.objects.filter(within=record).values_list("match_id", flat=True)
    while some := list(ids[:CLEARED_AT_ONCE]):
        StoredMatch.with_staged.filter(pk__in=some).only("pk").delete()
        yield
    Import.objects.filter(pk=record.pk).delete()
    # A player with no seat is nobody, unless another import is about to seat them.
    unseated = Player.objects.filter(table_id=record.table_id, seats=None, table__imports=None)
    while some := list(unseated.values_list("pk", flat=True)[:PLAYERS_IN_A_STEP]):
        Player.objects.filter(pk__in=some).delete()
        yield


@contextmanager
def _holding(table_id: int) -> Iterator[None]:
    with atomic_write():
        list(Table.every.select_for_update(no_key=True).filter(pk=table_id).values_list("pk"))
        yield


def _batches(items: Iterable[T], weight_of: Callable[[T], int]) -> Iterator[list[T]]:
    batch: list[T] = []
    weight = 0
    for item in items:
        batch.append(item)
        if (weight := weight + weight_of(item)) >= HANDS_IN_A_STEP:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def _weight(match: Match) -> int:
    return WEIGHT_OF_A_MATCH + len(match.hands)
