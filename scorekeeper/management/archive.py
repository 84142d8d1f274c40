"""Backups. On either database, a backup is an SQLite file with the secret key in a table of its own.

So an old backup opens through the ordinary migrations, and can be restored into either database.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.utils import ConnectionHandler
from django.utils import timezone

from scorekeeper.management import schema
from scorekeeper.server import data_folder, occupancy

ARCHIVE = "archive"
KEY_TABLE = "scorekeeper_backup"
BATCH = 500


class Damaged(CommandError):
    pass


@contextmanager
def turn() -> Iterator[None]:
    """One backup is made at a time, so any draft that is found now is from one that was killed."""
    with data_folder.exclusively(settings.DATA_DIR / "backing-up.lock"):
        data_folder.clear_drafts(folder())
        yield


def back_up(path: Path) -> None:
    """The caller has the `turn`."""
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


def is_backup(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as file:
            return bool(file.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [KEY_TABLE]).fetchone())
    except sqlite3.DatabaseError:
        return False


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def automatic_path(name: str) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{name}.backup"


def _path_before_restore() -> Path:
    return automatic_path(f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}")


def restore(path: Path) -> Path | None:
    """Returns where the data that it replaced has been kept."""
    with turn(), data_folder.draft_for(settings.DATA_DIR / "restoring") as copy:
        shutil.copyfile(path, copy)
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
        checked.replace(draft)
        for suffix in ("-wal", "-shm"):  # The old file's log must never be played into the new one.
            Path(f"{live}{suffix}").unlink(missing_ok=True)
    return kept


def _keep_sqlite(live: Path) -> Path:
    kept = _path_before_restore()
    try:
        back_up(kept)
    except Damaged:
        # Which may be why it is being replaced. Keep its bytes.
        for suffix in ("", "-wal"):
            if Path(f"{live}{suffix}").exists():
                shutil.copyfile(f"{live}{suffix}", f"{kept}{suffix}")
    return kept


def _replace_postgresql(checked: Path) -> Path | None:
    kept = _path_before_restore() if schema.state_of().exists else None
    if kept:
        back_up(kept)
    schema.migrate()
    models = list(apps.get_models())
    with _opened(checked), transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        _copy_rows(apps, ARCHIVE, DEFAULT_DB_ALIAS)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return kept


def _copy_sqlite(source: Path, draft: Path) -> None:
    with closing(sqlite3.connect(source, timeout=20)) as live, closing(sqlite3.connect(draft)) as file:
        live.backup(file)  # In one step, so from one snapshot, while writers carry on.


def _copy_postgresql(draft: Path) -> None:
    """With the schema that it has, which before an upgrade is the older release's."""
    with _opened(draft):
        models = schema.migrate(ARCHIVE, only=schema.state_of().applied)
        source = occupancy.direct()  # Which reads a few rows at a time, where the pooled one reads all.
        with transaction.atomic(source.alias), transaction.atomic(ARCHIVE), source.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _copy_rows(models, source.alias, ARCHIVE)


def _copy_rows(models: Apps, source: str, target: str) -> None:
    for model in models.get_models():  # In any order: keys are checked at the commit.
        rows = model._base_manager.using(source).order_by("pk").iterator(BATCH)
        while batch := list(islice(rows, BATCH)):
            model._base_manager.using(target).bulk_create(batch)


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    """Make the file the database named ARCHIVE, for this thread alone."""
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections[ARCHIVE] = ConnectionHandler({DEFAULT_DB_ALIAS: {}, ARCHIVE: file}).create_connection(ARCHIVE)
    try:
        yield
    finally:
        connections[ARCHIVE].close()
        del connections[ARCHIVE]
