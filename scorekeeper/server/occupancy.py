"""Servers and `restore` keep out of each other's way. Every lock here ends with its process."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import IO

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from scorekeeper.server.data_folder import exclusively
from scorekeeper.server.environment import DIRECT

# PostgreSQL's advisory locks, for servers on other machines.
SERVING_LOCK = 0x5C0E_0001
MIGRATING_LOCK = 0x5C0E_0002


class Occupied(Exception):
    pass


def direct() -> BaseDatabaseWrapper:
    """For what needs a whole session, which a pooler in transaction mode does not give."""
    return connections[DIRECT if DIRECT in connections else DEFAULT_DB_ALIAS]


def _refuse_a_pooler() -> None:
    """A pooler makes up the process id that it announces. Locks taken through one may not hold."""
    with direct().cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        if cursor.fetchone()[0] != direct().connection.info.backend_pid:
            setting = "SCOREKEEPER_LISTEN_URL" if DIRECT in connections else "DATABASE_URL"
            raise ImproperlyConfigured(
                f"{setting} goes through a connection pooler. "
                "Set SCOREKEEPER_LISTEN_URL to the database's own address."
            )


def _serving_lock() -> IO[str]:
    return (settings.DATA_DIR / "serving.lock").open("a")


def is_occupied() -> bool:
    """By a server with this data folder."""
    with _serving_lock() as file:
        return not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)


@cache  # Keeps the file open, and so locked.
def occupy() -> IO[str]:
    file = _serving_lock()
    locks.lock(file, locks.LOCK_SH)
    return file


@contextmanager
def vacant() -> Iterator[None]:
    with _serving_lock() as file:
        if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            raise Occupied
        if connection.vendor == "postgresql" and not _advisory("pg_try_advisory_lock", SERVING_LOCK):
            raise Occupied
        with sole_migrator():  # A server that starts now, on any machine, waits.
            yield


@contextmanager
def sole_migrator() -> Iterator[None]:
    with exclusively(settings.DATA_DIR / "migrating.lock"):
        if connection.vendor != "postgresql":
            yield
            return
        _advisory("pg_advisory_lock", MIGRATING_LOCK)
        try:
            yield
        finally:
            _advisory("pg_advisory_unlock", MIGRATING_LOCK)


def _advisory(function: str, lock: int) -> bool:
    _refuse_a_pooler()
    with direct().cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [lock])
        return bool(cursor.fetchone()[0])
