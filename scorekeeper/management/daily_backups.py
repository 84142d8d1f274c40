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
    earlier = sorted(archive.folder().glob("daily-*.backup"))
    for oldest in _in_the_way(earlier):
        log.warning("The disk is short of room, so %s is removed early.", oldest.name)
        oldest.unlink()
    archive.back_up(today)
    for old in earlier[::-1][settings.KEEP_BACKUPS - 1 :]:
        old.unlink(missing_ok=True)


def _in_the_way(earlier: list[Path]) -> list[Path]:
    """Backups must not take the room that play needs. The latest stays until a newer one is whole."""
    lacking, going = space.database_bytes() - disk.spare_bytes(), list[Path]()
    for oldest in earlier[:-1]:
        if lacking > 0:
            lacking -= oldest.stat().st_size
            going.append(oldest)
    if lacking > 0:
        raise CommandError("The disk has no room for it.")
    return going
