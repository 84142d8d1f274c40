"""Deleting a match, bringing one back, and deleting a whole table."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from django.db.models import F

from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import StoredMatch, Table
from scorekeeper.tables.refusals import Conflict, Missing
from scorekeeper.tables.writes import next_matches
from scorekeeper.tables.writes.transactions import (
    atomic_write,
    changing,
    in_steps,
    pieces,
    wait_for_turn_at,
    writing,
)
from scorekeeper.words import phrase

AT_ONCE = 25
# Whatever else belongs to a table goes first, since it may have links of its own.
REMOVED_LAST = ("matches", "imports", "players", "grants")


def set_deleted(stored: StoredMatch, writer: Writer, *, is_deleted: bool) -> None:
    with writing(stored.table_id, writer):
        if stored.is_refereed:
            raise Conflict(
                phrase("This match is part of an event, and its standings need it. Ask the organiser.")
            )
        mark_deleted(stored.table, [stored.key], is_deleted=is_deleted)


def mark_deleted(table: Table, keys: list[str], *, is_deleted: bool) -> None:
    matches = table.matches.filter(key__in=keys, is_deleted=not is_deleted)
    if is_deleted:
        next_matches.cut(table.matches.filter(next_match__in=matches))
    matches.update(is_deleted=is_deleted, version=F("version") + 1)


def delete_table(table: Table, writer: Writer) -> None:
    """The first transaction closes its links. Its rows then go in steps."""
    with writing(table.pk, writer, as_owner=True):
        Table.objects.filter(pk=table.pk).update(is_deleted=True)
    clear_away(table.pk)


def remove_table(table_id: int) -> None:
    """For the host, who needs no right."""
    with suppress(Missing), changing(table_id):  # Its deletion may have begun already.
        Table.objects.filter(pk=table_id).update(is_deleted=True)
    clear_away(table_id)


def clear_away(table_id: int) -> None:
    in_steps(partial(_clearing, table_id), _removals(table_id))


@contextmanager
def _clearing(table_id: int) -> Iterator[None]:
    with atomic_write():
        wait_for_turn_at(f"clearing {table_id}")
        yield


def _removals(table_id: int) -> Iterator[object]:
    owned = {each.name: each.related_model for each in Table._meta.related_objects}
    for name in [*(each for each in owned if each not in REMOVED_LAST), *REMOVED_LAST]:
        model = owned[name]
        rows = model._base_manager.filter(table_id=table_id)
        for ids in pieces(list(rows.values_list("pk", flat=True)), AT_ONCE, phrase("Deleting")):
            yield model._base_manager.filter(pk__in=ids).only("pk").delete()
    yield Table.every.filter(pk=table_id).delete()
