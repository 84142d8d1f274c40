"""Strict reading of the environment: a mistyped setting stops the start with one line."""

import os
import re
from importlib.util import find_spec
from ipaddress import ip_network
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from scorekeeper.server.data_folder import DATABASE_FILE, private_file

DIRECT = "direct"  # The alias of the database when it is reached past a pooler.
_ORIGIN = re.compile(r"https?://([a-z0-9][a-z0-9.-]*|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value not in ("", "on", "off"):
        raise ImproperlyConfigured(f'{name} must be "on" or "off", not "{value}".')
    return value == "on" if value else default


def choice(name: str, default: str, *others: str) -> str:
    value = text(name).lower() or default
    if value not in (default, *others):
        raise ImproperlyConfigured(f'{name} must be one of {", ".join((default, *others))}, not "{value}".')
    return value


def count(name: str, *, default: int, least: int = 1) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and int(value) >= least):
        raise ImproperlyConfigured(f'{name} must be a whole number, {least} or more, not "{value}".')
    return int(value)


def port(name: str, *, default: int) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and int(value) <= 65535):
        raise ImproperlyConfigured(f'{name} must be a number from 0 to 65535, not "{value}".')
    return int(value)


def origin(name: str) -> str:
    value = text(name).rstrip("/").lower()
    if value and not _ORIGIN.fullmatch(value):
        raise ImproperlyConfigured(
            f'{name} must look like https://cards.example.com, in ASCII and with no path, not "{value}".'
        )
    # Browsers leave the usual port out of the Origin header, which the CSRF check compares with this.
    return value.removesuffix(":443" if value.startswith("https:") else ":80")


def networks(name: str) -> list[str]:
    try:
        return [str(ip_network(each)) for each in text(name).replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{name} must list addresses or networks, like 127.0.0.1,10.0.0.0/8: {error}."
        ) from None


def _sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            # A deferred transaction that turns into a writer fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def databases(data_dir: Path) -> dict[str, dict[str, Any]]:
    found = {"default": {**database(data_dir), "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
    if text("SCOREKEEPER_LISTEN_URL"):
        if not text("DATABASE_URL"):
            raise ImproperlyConfigured("SCOREKEEPER_LISTEN_URL must be unset unless DATABASE_URL is set.")
        found[DIRECT] = _postgresql("SCOREKEEPER_LISTEN_URL")
        # Such a cursor outlives its transaction, and the next may be given another connection.
        found["default"]["DISABLE_SERVER_SIDE_CURSORS"] = True
    return found


def database(data_dir: Path) -> dict[str, Any]:
    return (
        _postgresql("DATABASE_URL")
        if text("DATABASE_URL")
        else _sqlite(private_file(data_dir / DATABASE_FILE))
    )


def _postgresql(name: str) -> dict[str, Any]:
    if not (url := text(name)).startswith(("postgres://", "postgresql://")):
        advice = " Leave it unset to use SQLite." if name == "DATABASE_URL" else ""
        raise ImproperlyConfigured(f"{name} must begin with postgres://.{advice}")
    if not find_spec("psycopg"):
        raise ImproperlyConfigured('PostgreSQL needs the "postgres" extra: pip install ".[postgres]"')
    try:
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        config = {}
    if not config.get("NAME"):
        # Not quoted, since it may hold a password.
        raise ImproperlyConfigured(f"{name} must look like postgres://user:password@host:5432/name.")
    # Keepalives notice a database that has vanished without closing its connections.
    patience = {"connect_timeout": 5, "keepalives_idle": 20, "keepalives_interval": 5, "keepalives_count": 3}
    return {**config, "OPTIONS": {**patience, **config.get("OPTIONS", {})}}
