"""What every tap and every watched board asks of the database.

A tap's are SQL, since building them with the ORM costs it more than a fifth:
see docs/reference/performance.md.
"""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from django.db import connection

from scorekeeper.formats.writer import Json
from scorekeeper.tables.models import Grant, StoredMatch, Table

IDS_IN_A_QUERY = 900


def match_with(column: Literal["link", "id"], value: str | int) -> StoredMatch | None:
    """One statement sees one moment, so the table's revision is that of the match beside it."""
    sql = f"""
        SELECT m.*, t.revision AS table_revision, t.news AS table_news, t.opened_on AS table_opened_on
        FROM tables_match m JOIN tables_table t ON t.id = m.table_id
        WHERE m.{column} = %s AND NOT m.is_deleted AND NOT t.is_deleted"""
    return next(iter(StoredMatch.objects.raw(sql, [value])), None)


def grant_of(device: str, table_id: int) -> Grant | None:
    sql = "SELECT * FROM tables_grant WHERE device = %s AND table_id = %s"
    return next(iter(Grant.objects.raw(sql, [device, table_id])), None) if device else None


def raise_revision_from(last_seen: int, table_id: int) -> bool:
    """False if that is no longer the table's."""
    sql = "UPDATE tables_table SET revision = revision + 1 WHERE id = %s AND revision = %s"
    with connection.cursor() as cursor:
        cursor.execute(sql, [table_id, last_seen])
        return bool(cursor.rowcount)


def is_logged(write_id: str, match_id: int) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM tables_change WHERE write_id = %s AND match_id = %s", [write_id, match_id]
        )
        return cursor.fetchone() is not None


class Undoable(NamedTuple):
    """Those columns of a `Change` that a phone needs to undo it."""

    write_id: str
    kind: str
    undo_label: str
    hand_key: str
    before: Json | None
    after: Json | None


def undoable_changes(match_id: int, grant_id: int, most: int) -> list[Undoable]:
    """The newest first."""
    sql = """
        SELECT write_id, kind, undo_label, hand_key, "before", "after" FROM tables_change
        WHERE match_id = %s AND grant_id = %s AND undo_label <> '' ORDER BY id DESC LIMIT %s"""
    with connection.cursor() as cursor:
        cursor.execute(sql, [match_id, grant_id, most])
        return [
            Undoable(write_id, kind, label, key, before and json.loads(before), after and json.loads(after))
            for write_id, kind, label, key, before, after in cursor.fetchall()
        ]


def revised(known: Sequence[tuple[int, int]]) -> dict[int, int | None]:
    """Given tables' ids and revisions, those that now have another, or None if they are gone."""
    ids, now = [table_id for table_id, _ in known], dict[int, int]()
    for first in range(0, len(ids), IDS_IN_A_QUERY):
        now.update(
            Table.objects.filter(pk__in=ids[first : first + IDS_IN_A_QUERY]).values_list("pk", "revision")
        )
    return {table_id: now.get(table_id) for table_id, seen in known if now.get(table_id) != seen}


def versions(table_id: int, links: Sequence[str]) -> list[tuple[str, int, int, int]]:
    """Each match that still has one of these links, with its version and its table's revision and news."""
    shown = StoredMatch.objects.filter(table_id=table_id, is_deleted=False, table__is_deleted=False)
    return list(shown.filter(link__in=links).values_list("link", "version", "table__revision", "table__news"))
