"""Who is watching what. A change costs one read for each link and language, however many watch it."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from django.db import Error as DatabaseError
from django.db import connection

from scorekeeper.live.sources import Address, Reading, Source

HEARTBEAT_SECONDS = 10
# Each link has its own turn. To send every viewer's at once would hold up the entries behind them.
TURNS_IN_A_HEARTBEAT = 20
RETRY_SECONDS = 1
LONGEST_REST_SECONDS = 1
REST_SECONDS_FOR_A_TABLE = 0.001  # A sweep costs more for each that is watched.
MOST_SIFTED = 900
UNSURE = -1  # No table has this revision.

T = TypeVar("T")
# Given tables' ids and revisions, those that now have another, or None if they are gone.
Revised = Callable[[Sequence[tuple[int, int]]], dict[int, int | None]]


class Channel:
    """One link in one language, its latest board, and an event to wake each of its viewers."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self.viewers: set[asyncio.Event] = set()
        self.reading: Reading | None = None  # None until the first read, and once the link is gone.
        self.is_stale = True
        self.lock = asyncio.Lock()
        self.woken_at = time.monotonic()

    def is_behind(self, revision: int | None) -> bool:
        return not (revision and self.reading and self.reading.revision >= revision)

    def wake_viewers(self) -> None:
        self.woken_at = time.monotonic()
        for viewer in self.viewers:
            viewer.set()


class Hub:
    """Lives on the event loop."""

    def __init__(self, revised: Revised) -> None:
        self.is_closed = False
        self._revised = revised
        self._channels: dict[Address, Channel] = {}
        # Under None while the first read is under way, when a change at any table might be the one.
        self._by_table: defaultdict[int | None, set[Channel]] = defaultdict(set)
        self._threads = ThreadPoolExecutor(2, "live")
        self._tasks: set[asyncio.Task[None]] = set()
        self._sweep_wanted = asyncio.Event()
        # What is being caught up with, and whether it has changed again since.
        self._catching_up: dict[Hashable, bool] = {}

    def start(self) -> None:
        self._spawn(self._beat())
        self._spawn(self._sweep_when_wanted())

    def close(self) -> None:
        self.is_closed = True
        for task in self._tasks:
            task.cancel()
        for channel in self._channels.values():
            channel.wake_viewers()

    def join(self, address: Address, viewer: asyncio.Event) -> Channel:
        if address not in self._channels:
            self._channels[address] = Channel(address)
            self._by_table[None].add(self._channels[address])
        self._channels[address].viewers.add(viewer)
        return self._channels[address]

    def leave(self, channel: Channel, viewer: asyncio.Event) -> None:
        channel.viewers.discard(viewer)
        if not channel.viewers:
            del self._channels[channel.address]
            self._unfile(channel)

    def is_watched(self, table_id: int) -> bool:
        """Safe to ask from any thread."""
        return table_id in self._by_table

    def written(self, address: Address, reading: Reading, mirrored_by: Source | None) -> None:
        """By this process. The table's link of that other source now shows the same board."""
        for channel in list(self._by_table.get(reading.table_id, ())):
            # A change in between may have been to the table's link.
            is_next = channel.reading and channel.reading.revision == reading.revision - 1
            is_mirror = channel.address.source == mirrored_by and channel.address.language == address.language
            if channel.address == address or (is_mirror and is_next):
                self._advance(channel, reading)

    def changed(self, table_id: int | None, revision: int | None = None) -> None:
        """With None: something has changed, and it is not known where."""
        if table_id is None:
            self._sweep_wanted.set()
        else:
            self._catch_up(table_id, revision)
        for channel in self._by_table.get(None, ()):
            self._spawn(self._refresh_or_retry(channel))

    def _catch_up(self, table_id: int, revision: int | None) -> None:
        behind = [
            each for each in self._by_table.get(table_id, ()) if each.is_stale or each.is_behind(revision)
        ]
        if not behind:
            return
        counts = Counter(each.address.source for each in behind)
        sifted = [source for source, count in counts.items() if source.versions and 1 < count <= MOST_SIFTED]
        for source in sifted:
            self._in_turn((table_id, source), partial(self._sift, table_id, source))
        for channel in behind:
            if channel.address.source.rest_seconds:
                self._in_turn(channel, partial(self._refresh_and_rest, channel))
            elif channel.address.source not in sifted:
                self._spawn(self._refresh_or_retry(channel))

    def _in_turn(self, what: Hashable, work: Callable[[], Awaitable[None]]) -> None:
        """However often it is asked for while it runs, it runs once more."""

        async def run() -> None:
            try:
                while self._catching_up[what]:
                    self._catching_up[what] = False
                    await work()
            finally:
                del self._catching_up[what]

        if what not in self._catching_up:
            self._spawn(run())
        self._catching_up[what] = True

    async def _sift(self, table_id: int, source: Source) -> None:
        """One query tells which of a table's many watched boards need reading."""
        channels = [each for each in self._by_table.get(table_id, ()) if each.address.source == source]
        links, versions = [each.address.link for each in channels], source.versions
        try:
            rows = await self._query(partial(versions, table_id, links)) if links and versions else []
        except DatabaseError:
            self._sweep_soon()
            return
        found = {link: rest for link, *rest in rows}
        for channel in channels:
            version, revision, news = found.get(channel.address.link, (None, 0, 0))
            if (was := channel.reading) and was.board.version == version and not channel.is_stale:
                self._advance(channel, Reading(table_id, revision, was.board, news))
            if channel.is_stale or channel.is_behind(revision):
                self._spawn(self._refresh_or_retry(channel))

    async def _refresh_and_rest(self, channel: Channel) -> None:
        await self._refresh_or_retry(channel)
        await asyncio.sleep(channel.address.source.rest_seconds)

    def _advance(self, channel: Channel, reading: Reading) -> None:
        """Not during a read, which could end after this with something older."""
        if channel.reading and channel.is_behind(reading.revision) and not channel.lock.locked():
            self._record(channel, reading)

    async def refresh(self, channel: Channel) -> None:
        """Callers that arrive during a read share the next one."""
        channel.is_stale = True
        async with channel.lock:
            if not channel.is_stale:
                return
            channel.is_stale = False
            try:
                reading = await self._query(channel.address.read)
            except BaseException:
                channel.is_stale = True
                raise
            self._record(channel, reading)

    def _record(self, channel: Channel, reading: Reading | None) -> None:
        if reading and channel.reading and reading.board == channel.reading.board:
            # Keep the one copy, or each viewer would hold the one that was read when it joined.
            reading = reading._replace(board=channel.reading.board)
        if not (reading and channel.reading) or reading.shown != channel.reading.shown:
            channel.wake_viewers()
        self._unfile(channel)
        channel.reading = reading
        if channel.viewers:
            self._by_table[reading.table_id if reading else None].add(channel)

    def _unfile(self, channel: Channel) -> None:
        table_id = channel.reading.table_id if channel.reading else None
        self._by_table[table_id].discard(channel)
        if not self._by_table[table_id]:
            del self._by_table[table_id]

    async def _refresh_or_retry(self, channel: Channel) -> None:
        try:
            await self.refresh(channel)
        except DatabaseError:
            self._sweep_soon()

    def _sweep_soon(self) -> None:
        asyncio.get_running_loop().call_later(RETRY_SECONDS, self._sweep_wanted.set)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS / TURNS_IN_A_HEARTBEAT)
            long_ago = time.monotonic() - HEARTBEAT_SECONDS
            silent = [each for each in self._channels.values() if each.woken_at <= long_ago]
            # A heartbeat says that the board is current, so there is none while that cannot be known.
            with suppress(DatabaseError):
                await self._sweep(silent)
                for channel in silent:
                    channel.wake_viewers()

    async def _sweep_when_wanted(self) -> None:
        while True:
            await self._sweep_wanted.wait()
            self._sweep_wanted.clear()
            try:
                if not await self._sweep(self._channels.values()):
                    # On SQLite this worker's own commits ask for sweeps too, and those find nothing.
                    await asyncio.sleep(
                        min(REST_SECONDS_FOR_A_TABLE * len(self._by_table), LONGEST_REST_SECONDS)
                    )
            except DatabaseError:
                self._sweep_soon()

    async def _sweep(self, channels: Iterable[Channel]) -> bool:
        """Find the changes that no signal named. Returns whether there were any."""
        known = {
            (each.reading.table_id, UNSURE if each.is_stale else each.reading.revision)
            for each in channels
            if each.reading
        }
        if not known:
            return False
        revised = await self._query(lambda: self._revised(list(known)))
        for table_id, revision in revised.items():
            for channel in self._by_table.get(table_id, ()):
                reading = channel.reading
                # One that has moved on meanwhile is ahead for a good reason.
                if reading and reading.revision > (revision or 0) and (table_id, reading.revision) in known:
                    channel.is_stale = True  # The database may have been put back.
            self._catch_up(table_id, revision)
        return bool(revised)

    async def _query(self, read: Callable[[], T]) -> T:
        def run() -> T:
            try:
                return read()
            except DatabaseError:
                connection.close()  # It may only be the connection that is dead, as after a restart.
                return read()

        return await asyncio.get_running_loop().run_in_executor(self._threads, run)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
