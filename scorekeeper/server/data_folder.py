"""The one folder that holds all of an installation's state."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

DATABASE_FILE = "scorekeeper.sqlite3"
SECRET_KEY_FILE = "secret-key"
SECRET_KEY_LOCK = "secret-key.lock"
DRAFT = ".draft-"


def prepare(name: str) -> Path:
    folder = Path(os.path.expanduser(name))  # noqa: PTH111 - Path's own raises for an unknown user.
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set SCOREKEEPER_DATA_DIR to a folder that you can write to."
        ) from None
    return folder.resolve()


def private_file(path: Path) -> Path:
    """The folder may have been made by hand, open to every user of the machine."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    return path


def secret_key(folder: Path) -> str:
    path = folder / SECRET_KEY_FILE
    try:
        with exclusively(folder / SECRET_KEY_LOCK):
            if not path.exists() or not path.read_text().strip():
                save_secret_key(folder, secrets.token_urlsafe(50))
            return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use the secret key in {path}: {error.strerror}.") from None


def save_secret_key(folder: Path, key: str) -> None:
    with replacing(folder / SECRET_KEY_FILE) as draft:
        draft.write_text(key)


@contextmanager
def draft_for(path: Path) -> Iterator[Path]:
    """Beside the path, and always under one name, so that the next try clears up after a killed one."""
    scratch = path.with_name(DRAFT + path.name)
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(mode=0o700)  # SQLite makes files of its own beside the draft.
    try:
        yield private_file(scratch / "draft")
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def clear_drafts(folder: Path) -> None:
    for scratch in folder.glob(f"{DRAFT}*"):
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file that only its owner can read, and that takes the path's place whole or not at all."""
    with draft_for(path) as draft:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    # Until the folder is synced too, a power cut can undo the rename. Not every system can sync one.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def exclusively(lock_file: Path) -> Iterator[None]:
    """Wait for any other process that is doing the same."""
    with lock_file.open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
