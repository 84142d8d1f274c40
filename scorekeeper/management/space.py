"""The room that the database and each table take on the disk, and giving it back."""

import logging
from collections import Counter
from collections.abc import Iterator

from django.db import Error as DatabaseError
from django.db import connection, models
from django.db.models import Func, Sum, Value

from scorekeeper.server import disk, stopping
from scorekeeper.tables.models import Table

BYTES_IN = {
    "sqlite": "LENGTH(CAST(%(expressions)s AS BLOB))",
    "postgresql": "OCTET_LENGTH(%(expressions)s::text)",
}
BYTES_AROUND_A_ROW = 100  # Its indexes, and the database's own bookkeeping.
WORTH_REWRITING = 0.1  # Of the database. PostgreSQL uses smaller gaps again by itself.

log = logging.getLogger(__name__)


def backup_bytes() -> int:
    """PostgreSQL compresses what a backup does not."""
    return max(disk.database_bytes(), bytes_by_table().total() if connection.vendor == "postgresql" else 0)


def in_words(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 1_000_000 else f"{size / 1e3:.0f} KB"


def bytes_by_table(only: Table | None = None) -> Counter[int]:
    """An estimate before any compression, from every row that would go with the table."""
    sizes = Counter[int]()
    for model, to_table in _owned_by(Table, "pk"):
        rows = model._base_manager.filter(**{to_table: only.pk} if only else {f"{to_table}__isnull": False})
        columns = (_bytes_in(field.attname) for field in model._meta.concrete_fields)
        size = Sum(sum(columns, Value(BYTES_AROUND_A_ROW)))
        sizes.update(dict(rows.order_by().values_list(to_table).annotate(size=size)))
    return sizes


def _bytes_in(column: str) -> Func:
    template = f"COALESCE({BYTES_IN[connection.vendor]}, 0)"
    return Func(column, template=template, output_field=models.IntegerField())


def _owned_by(model: type[models.Model], to_table: str) -> Iterator[tuple[type[models.Model], str]]:
    """The model and all that belong to it, each with the lookup that gives a row's table."""
    yield model, to_table
    for relation in model._meta.related_objects:
        if relation.field in _ties_to_owner(relation.related_model):
            yield from _owned_by(relation.related_model, f"{relation.field.name}__{to_table}")


def _ties_to_owner(model: type[models.Model]) -> list[object]:
    """One that every row has or, failing that, those of which a row has one."""
    ties = [each for each in model._meta.fields if each.remote_field]
    owners = [each for each in ties if each.remote_field.on_delete is models.CASCADE]  # type: ignore[union-attr]
    return [*([each for each in owners if not each.null][:1] or owners)]


def make_sqlite_shrink() -> None:
    """From then on every deletion gives its pages back, with no pause and no room needed for a copy."""
    with connection.cursor() as cursor:
        if cursor.execute("PRAGMA auto_vacuum").fetchone() == (0,):
            try:
                cursor.execute("PRAGMA auto_vacuum=FULL")
                cursor.execute("VACUUM")
            except DatabaseError as error:
                log.warning("Until the next start, what is deleted will not leave the disk: %s", error)


def give_back(freed: int) -> None:
    if connection.vendor == "sqlite":
        stopping.checkpoint()
        return
    names = ", ".join(sorted({model._meta.db_table for model, _ in _owned_by(Table, "pk")}))
    with connection.cursor() as cursor:
        cursor.execute(f"VACUUM {'FULL' if freed > WORTH_REWRITING * disk.database_bytes() else ''} {names}")
