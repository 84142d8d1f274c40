"""Hearing about changes: from this process as they commit, and from others through the database."""

import logging
import sqlite3
import threading
from asyncio import AbstractEventLoop
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from django.db import connection

from scorekeeper.live.hub import Hub
from scorekeeper.live.notices import Notices, Revisions
from scorekeeper.live.sources import Address, Reading, Source, board_written, table_changed
from scorekeeper.server.occupancy import SERVING_LOCK, direct

SQLITE_POLL_SECONDS = 0.1
RECONNECT_SECONDS = 0.5

log = logging.getLogger(__name__)


class Listener:
    """Hears on any thread, and tells the hub on the event loop."""

    def __init__(self, hub: Hub, loop: AbstractEventLoop) -> None:
        self._hub, self._loop = hub, loop
        self._stopped = threading.Event()
        self._is_lost = False
        self._notices = Notices() if connection.vendor == "postgresql" else None

    def start(self) -> None:
        board_written.connect(self._written_here)
        table_changed.connect(self._committed_here)
        threading.Thread(target=self._listen, name="listener", daemon=True).start()

    def stop(self) -> None:
        board_written.disconnect(self._written_here)
        table_changed.disconnect(self._committed_here)
        self._stopped.set()
        if self._notices:
            self._notices.wake()

    def _changed(self, table_id: int | None, revision: int | None = None) -> None:
        if not self._stopped.is_set():  # After that, the event loop may be gone.
            self._loop.call_soon_threadsafe(self._hub.changed, table_id, revision)

    def _written_here(
        self,
        table_id: int,
        read: Callable[[], Reading],
        address: Address,
        mirrored_by: Source | None,
        **signal: Any,
    ) -> None:
        if self._hub.is_watched(table_id):
            self._loop.call_soon_threadsafe(self._hub.written, address, read(), mirrored_by)

    def _committed_here(self, table_id: int, revision: int, **signal: Any) -> None:
        self._changed(table_id, revision)
        if self._notices:
            self._notices.post(table_id, revision)

    def _committed_elsewhere(self, revisions: Revisions) -> None:
        for table_id, revision in revisions.items():
            self._hub.changed(table_id, revision)

    def _listen(self) -> None:
        listen = partial(self._to_postgresql, self._notices) if self._notices else self._to_sqlite
        while not self._stopped.is_set():
            try:
                listen()
            except connection.Database.Error as error:  # type: ignore[attr-defined]
                if not self._is_lost:
                    log.warning("Lost the database, and will keep trying: %s", " ".join(str(error).split()))
                self._is_lost = True
                self._stopped.wait(RECONNECT_SECONDS)

    def _in_touch(self) -> None:
        if self._is_lost:
            log.warning("The database is back.")
        self._is_lost = False
        self._changed(None)  # Whatever has happened until now may have gone unheard.

    def _to_sqlite(self) -> None:
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
            seen = database.execute("PRAGMA data_version").fetchone()
            self._in_touch()
            while not self._stopped.wait(SQLITE_POLL_SECONDS):
                if seen != (seen := database.execute("PRAGMA data_version").fetchone()):
                    self._changed(None)

    def _to_postgresql(self, notices: Notices) -> None:
        import psycopg  # Only installed with the "postgres" extra.

        with psycopg.connect(**direct().get_connection_params(), autocommit=True) as database:
            # Held for as long as this server runs, so that `restore` on any machine refuses.
            database.execute("SELECT pg_advisory_lock_shared(%s)", [SERVING_LOCK])
            for heard in notices.exchange(database, self._stopped.is_set):
                if heard is None:
                    self._in_touch()
                elif not self._stopped.is_set():
                    self._loop.call_soon_threadsafe(self._committed_elsewhere, heard)
