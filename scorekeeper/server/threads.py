"""Which thread a request gets. It waits for its turn on the event loop, where it holds none."""

import asyncio
import re
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
from django.db import Error, close_old_connections, connection
from django.http.cookie import parse_cookie

from scorekeeper.server import jobs, stopping
from scorekeeper.server.asgi_types import Message, Receive, Scope, header
from scorekeeper.words import phrase

# Each holds a connection, and PostgreSQL has few. SQLite's cost nothing.
QUICK_THREADS = {"sqlite": 4, "postgresql": 3}
# SQLite takes one writer at a time, and those that wait for it must not keep pages waiting.
WRITING_THREADS = 2
LONG_THREADS = 4

# No table has every thread of one kind. Uploads also take much memory.
READS_FOR_A_TABLE = 2
UPLOADS_AT_ONCE = 2

LAST_WAIT_SECONDS = 3
LINK = re.compile(r"/(?:\w|api/\w+)/([^/]+)")

T = TypeVar("T")
Work = Callable[[], Message]


class Threads:
    def __init__(self, table_with: Callable[[str], int | None]) -> None:
        """`table_with` finds the id of the table that a link belongs to."""
        self._quick = _pool(QUICK_THREADS[connection.vendor], "django")
        self._long = _pool(LONG_THREADS, "long")
        self._writing = _pool(WRITING_THREADS, "writing") if connection.vendor == "sqlite" else self._quick
        self._turns: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self._table_with = table_with
        self._tables: LRUCache[str, int] = LRUCache(10_000)
        self._cancelled: list[asyncio.Future[Any]] = []

    async def run(self, scope: Scope, receive: Receive, work: Work, needs: jobs.Needs) -> Message:
        """Raises `jobs.Abandoned` if a long job's reader has left."""
        is_get = scope["method"] in ("GET", "HEAD")
        # Outside a long job, htmx posts only to redraw a form.
        is_write = not (is_get or header(scope, b"hx-request"))
        # A table's writes queue in the database anyway, and there each would hold a thread.
        threads, at_once = (self._writing, 1) if is_write else (self._quick, READS_FOR_A_TABLE)
        table = await self._table_of(found[1], threads) if (found := LINK.match(scope["path"])) else None
        if needs.is_long:
            # Anyone who watches can ask for a download, so a change does not wait behind those.
            turn = self._turn(("long", table or (scope.get("client") or [""])[0], is_get))
            return await self._at_length(scope, receive, turn, work, is_upload=needs.is_upload)
        async with self._turn(("quick", table, is_write), at_once) if table else nullcontext():
            return await self._on(threads, work)

    async def finish(self) -> None:
        """Give the threads of cancelled requests a moment to roll back and remove their files."""
        if self._cancelled:
            ended = asyncio.gather(*self._cancelled, return_exceptions=True)
            await asyncio.wait([ended], timeout=LAST_WAIT_SECONDS)

    async def _at_length(
        self, scope: Scope, receive: Receive, turn: asyncio.Semaphore, work: Work, *, is_upload: bool
    ) -> Message:
        job = jobs.Job(jobs.name_of(parse_cookie(header(scope, b"cookie")), scope["path"]))
        upload_turn = self._turn("upload", UPLOADS_AT_ONCE) if is_upload else nullcontext()
        departure = asyncio.create_task(_note_departure(receive, job))
        jobs.publish(job.name, {"doing": phrase("Waiting its turn")})
        try:
            async with turn, upload_turn:
                return await self._on(self._long, partial(_do_long_job, job, work))
        finally:
            job.is_abandoned = True  # If the server is stopping, its thread is still at it.
            departure.cancel()
            jobs.publish(job.name, None)

    def _turn(self, key: Hashable, at_once: int = 1) -> asyncio.Semaphore:
        return self._turns.setdefault(key, asyncio.Semaphore(at_once))

    async def _table_of(self, link: str, threads: ThreadPoolExecutor) -> int | str:
        """Its id, or else the link."""

        def look_up() -> int | None:
            close_old_connections()
            with suppress(Error):  # The request itself will meet that, and say so.
                return self._table_with(link)
            return None

        if link not in self._tables and (table_id := await self._on(threads, look_up)):
            self._tables[link] = table_id
        return self._tables.get(link, link)

    async def _on(self, threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        future = threads.submit(work)
        try:
            return await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            self._cancelled.append(asyncio.wrap_future(future))
            raise


def _pool(count: int, name: str) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count, name, initializer=stopping.guard_queries)


def _do_long_job(job: jobs.Job, work: Work) -> Message:
    try:
        with jobs.running(job):
            jobs.stop_if_abandoned()
            jobs.publish(job.name, {"doing": phrase("Working")})
            return work()
    finally:
        connection.close()  # Long jobs are too rare to keep one for.


async def _note_departure(receive: Receive, job: jobs.Job) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    job.is_abandoned = True
