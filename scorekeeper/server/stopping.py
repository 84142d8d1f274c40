"""What a stopping server does last: it ends the requests that outlast its patience, and tidies SQLite."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

from django.db import OperationalError, connection

from scorekeeper.words import phrase

SENTENCE = phrase("The server is stopping. Try again in a moment.")
PATIENCE_SECONDS = 3

out_of_time = threading.Event()
log = logging.getLogger(__name__)


class Stopping(OperationalError):
    pass


def guard_queries() -> None:
    """A thread cannot be cancelled. So its next query will fail, which rolls its transaction back."""
    connection.execute_wrappers.append(_execute_in_time)


def _execute_in_time(execute: Callable[..., Any], *statement: Any) -> Any:
    if out_of_time.is_set():
        raise Stopping(SENTENCE)
    return execute(*statement)


def checkpoint() -> None:
    """Moves SQLite's log into its main file, which is the one that people copy."""
    if connection.vendor != "sqlite":
        return
    path = connection.settings_dict["NAME"]
    try:
        with closing(sqlite3.connect(path, timeout=0.1)) as database:
            reason = "" if _empty_log(database) else "the database is in use"
    except sqlite3.Error as error:
        reason = str(error)
    if reason:
        log.warning("The latest scores are still in %s-wal (%s). Keep it with the database.", path, reason)


def _empty_log(database: sqlite3.Connection) -> bool:
    deadline = time.monotonic() + PATIENCE_SECONDS
    # SQLite does not wait for another worker's checkpoint, so this asks again.
    while time.monotonic() < deadline:
        _, pages, moved = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if pages == moved >= 0:
            return True
        time.sleep(0.05)
    return False
