"""The transaction that every change to a table runs in, and the short steps that a long one takes."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import F

from scorekeeper.live.sources import table_changed
from scorekeeper.server import jobs
from scorekeeper.tables import queries
from scorekeeper.tables.access import Role, Writer, access_to_table
from scorekeeper.tables.models import Table
from scorekeeper.tables.refusals import Missing
from scorekeeper.words import Words, phrase

# SQLite makes a waiting writer sleep and retry, so some starve. A lock lets each in as soon as it can go.
_sqlite_turn = threading.RLock()


@contextmanager
def atomic_write() -> Iterator[None]:
    with _sqlite_turn if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


def wait_for_turn_at(name: str) -> None:
    """Queue transactions that have no row to hold yet. SQLite queues all of them anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])


@contextmanager
def changing(table_id: int, *, is_news: bool = True, last_seen: int | None = None) -> Iterator[int]:
    """Hold the table against other writers, and tell its viewers afterwards. Yields its new revision."""
    with atomic_write():
        revision = _raise_revision(table_id, last_seen)
        if is_news:
            raise_news(table_id)
        yield revision
        transaction.on_commit(lambda: table_changed.send(Table, table_id=table_id, revision=revision))


def _raise_revision(table_id: int, last_seen: int | None) -> int:
    """A caller that has just seen the revision is usually right, which saves reading the new one."""
    if last_seen is not None and queries.raise_revision_from(last_seen, table_id):
        return last_seen + 1
    if not Table.objects.filter(pk=table_id).update(revision=F("revision") + 1):
        raise Missing(phrase("This group has been deleted."))
    return Table.objects.values_list("revision", flat=True).get(pk=table_id)


def raise_news(table_id: int) -> None:
    Table.objects.filter(pk=table_id).update(news=F("news") + 1)


@contextmanager
def writing(
    table_id: int, writer: Writer, *, as_owner: bool = False, is_news: bool = True
) -> Iterator[int | None]:
    """Yields the id of the writer's grant. The right is checked while the table is held."""
    with changing(table_id, is_news=is_news):
        access = access_to_table(table_id, writer)
        access.require(Role.OWNER if as_owner else Role.SCORER)
        yield access.grant_id


STEP_SECONDS = 0.02

T = TypeVar("T")


def in_steps(hold: Callable[[], AbstractContextManager[object]], work: Iterator[object]) -> None:
    """`hold` opens each transaction. Wherever `work` yields, that may commit and others may write.

    While a transaction lasts, SQLite lets no other table be written.
    """
    while True:
        with hold():
            began = time.monotonic()
            if not any(time.monotonic() > began + STEP_SECONDS for _ in work):
                return
        # Writers in other processes find the lock only by trying, so it must be free half of the time.
        time.sleep(time.monotonic() - began)


def pieces(items: Sequence[T], size: int, doing: Words) -> Iterator[Sequence[T]]:
    for first in range(0, len(items), size):
        jobs.report(doing, first, len(items))
        yield items[first : first + size]
