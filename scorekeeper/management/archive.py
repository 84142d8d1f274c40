"""Backups. On either database, a backup is an SQLite file with the secret key in a table of its own.

So an old backup opens through the ordinary migrations, and can be restored into either database.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.utils import timezone

from scorekeeper.management import schema
from scorekeeper.server import data_folder, occupancy

ARCHIVE = "archive"
KEY_TABLE = "scorekeeper_backup"
MODELS = list(apps.get_models())  # Of every app, and in any order: keys are checked at the commit.
BATCH = 500


class Damaged(CommandError):
    pass


def back_up(path: Path) -> None:
    with data_folder.replacing(path) as draft:
        try:
            if connection.vendor == "sqlite":
                _copy_sqlite(Path(connection.settings_dict["NAME"]), draft)
            else:
                _copy_postgresql(draft)
            _seal(draft)
        except sqlite3.OperationalError as error:
            raise CommandError(f"Cannot write {path}: {error}.") from None
        except sqlite3.DatabaseError:
            raise Damaged(
                "The database is damaged, so a copy of it would be too. Restore a backup."
            ) from None


def _seal(draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as file:
        file.execute("PRAGMA journal_mode=DELETE")  # One file, with nothing beside it.
        _check(file)  # Now, while the last good backup has not been overwritten.
        file.execute(f"CREATE TABLE {KEY_TABLE} (secret_key TEXT)")
        file.execute(f"INSERT INTO {KEY_TABLE} VALUES (?)", [settings.SECRET_KEY])
        file.commit()


def _check(file: sqlite3.Connection) -> None:
    is_sound = file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    if not is_sound or file.execute("PRAGMA foreign_key_check").fetchone():
        raise sqlite3.DatabaseError


def safety_copy_path(reason: str) -> Path:
    folder = Path(settings.DATA_DIR, "backups")
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"before-{reason}-{timezone.now():%Y%m%d-%H%M%S-%f}.backup"


def restore(path: Path) -> Path | None:
    """Returns where the data that it replaced has been kept."""
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restoring-") as scratch:
        copy = shutil.copyfile(path, Path(scratch, "copy"))
        secret_key = _unseal(copy, path)
        with _opened(copy):
            if not schema.state_of(ARCHIVE, "This backup").exists:
                raise CommandError(f"{path} holds no Scorekeeper data.")
            schema.migrate(ARCHIVE)
        kept = _replace_sqlite(copy) if connection.vendor == "sqlite" else _replace_postgresql(copy)
    data_folder.save_secret_key(settings.DATA_DIR, secret_key)
    return kept


def _unseal(copy: Path, original: Path) -> str:
    try:
        with closing(sqlite3.connect(copy)) as file:
            _check(file)
            ((secret_key,),) = file.execute(f"SELECT secret_key FROM {KEY_TABLE}").fetchall()
            file.execute(f"DROP TABLE {KEY_TABLE}")
            # Two processes that both switch to WAL do not wait for each other, so do it now.
            file.execute("PRAGMA journal_mode=WAL")
    except (sqlite3.DatabaseError, ValueError):
        raise Damaged(
            f"{original} is damaged, or is not a Scorekeeper backup. Nothing was changed."
        ) from None
    return str(secret_key)


def _replace_sqlite(checked: Path) -> Path | None:
    live = Path(connection.settings_dict["NAME"])
    connection.close()
    kept = _keep_sqlite(live) if live.stat().st_size else None
    with data_folder.replacing(live) as draft:
        shutil.copyfile(checked, draft)
        for suffix in ("-wal", "-shm"):  # The old file's log must never be played into the new one.
            Path(f"{live}{suffix}").unlink(missing_ok=True)
    return kept


def _keep_sqlite(live: Path) -> Path:
    kept = safety_copy_path("restore")
    try:
        back_up(kept)
    except Damaged:
        # Which may be why it is being replaced. Keep its bytes.
        for suffix in ("", "-wal"):
            if Path(f"{live}{suffix}").exists():
                shutil.copyfile(f"{live}{suffix}", f"{kept}{suffix}")
    return kept


def _replace_postgresql(checked: Path) -> Path | None:
    has_schema = schema.state_of().exists
    schema.migrate()
    kept = safety_copy_path("restore") if has_schema else None
    if kept:
        back_up(kept)
    with _opened(checked), transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in MODELS]):
            cursor.execute(statement)
        _copy_rows(ARCHIVE, DEFAULT_DB_ALIAS)
        for statement in connection.ops.sequence_reset_sql(no_style(), MODELS):
            cursor.execute(statement)
    return kept


def _copy_sqlite(source: Path, draft: Path) -> None:
    with closing(sqlite3.connect(source, timeout=20)) as live, closing(sqlite3.connect(draft)) as file:
        live.backup(file)  # In one step, so from one snapshot, while writers carry on.


def _copy_postgresql(draft: Path) -> None:
    if schema.state_of().is_behind:
        raise CommandError(
            "The database is not at this release's schema. Back it up with pg_dump, or migrate first."
        )
    with _opened(draft):
        schema.migrate(ARCHIVE)
        source = occupancy.direct()  # Which reads a few rows at a time, where the pooled one reads all.
        with transaction.atomic(source.alias), transaction.atomic(ARCHIVE), source.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _copy_rows(source.alias, ARCHIVE)


def _copy_rows(source: str, target: str) -> None:
    for model in MODELS:
        rows = model._base_manager.using(source).order_by("pk").iterator(BATCH)
        while batch := list(islice(rows, BATCH)):
            model._base_manager.using(target).bulk_create(batch)


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    """Make the file the database named ARCHIVE."""
    config = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[ARCHIVE] = connections.configure_settings(config)[DEFAULT_DB_ALIAS]
    try:
        yield
    finally:
        connections[ARCHIVE].close()
        del connections[ARCHIVE], connections.settings[ARCHIVE]
