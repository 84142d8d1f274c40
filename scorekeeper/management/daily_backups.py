"""One backup a day, named by its date in UTC. A copied data folder keeps names, but not files' times."""

import logging
import time
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import Error as DatabaseError
from django.utils import timezone

from scorekeeper.management import archive, space
from scorekeeper.server import disk
from scorekeeper.tables.models import Table

RETRY_SECONDS = 3600

log = logging.getLogger(__name__)
_retry_at = 0.0


def make_if_due() -> None:
    """A failure is logged, and stops nothing else."""
    global _retry_at
    name = f"daily-{timezone.now():%Y-%m-%d}"
    if not settings.KEEP_BACKUPS or time.monotonic() < _retry_at or not Table.objects.exists():
        return
    try:
        with archive.turn():
            if not (today := archive.automatic_path(name)).exists():
                _make(today)
    except (CommandError, DatabaseError, OSError) as error:
        _retry_at = time.monotonic() + RETRY_SECONDS
        log.error("Today's backup was not made, and will be tried again in an hour: %s", error)


def _make(today: Path) -> None:
    size, earlier = space.backup_bytes(), _dailies()
    # The latest stays until a newer one is whole. One that is far smaller frees little, and so goes last.
    spare = sorted(earlier[:-1], key=lambda each: each.stat().st_size < size / 2)
    if disk.spare_bytes() + sum(each.stat().st_size for each in spare) < size:
        raise CommandError("The disk has no room for it.")
    _make_way(spare, size)
    archive.back_up(today)
    earlier = [each for each in _dailies() if each != today]
    for old in earlier[::-1][settings.KEEP_BACKUPS - 1 :]:
        old.unlink()
    # Backups must not be what makes the disk low, today or after a day's growth.
    large = [each for each in earlier if each.exists() and each.stat().st_size >= size / 2]
    _make_way(large, (disk.WORKING_COPIES + 1) * size)


def _dailies() -> list[Path]:
    """The oldest first."""
    return sorted(archive.folder().glob("daily-*.backup"))


def _make_way(backups: list[Path], wanted: int) -> None:
    lacking = wanted - disk.spare_bytes()
    for each in backups:
        if lacking > 0:
            log.warning("The disk is short of room, so %s is removed early.", each.name)
            lacking -= each.stat().st_size
            each.unlink()
