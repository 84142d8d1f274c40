"""The disk that the data folder is on: whether it has room, and whether it lasts."""

import re
import shutil
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

KEPT_FOR_PLAY_BYTES = 200_000_000  # Or a tenth of a smaller disk.
WORKING_COPIES = 2  # Of the database, which is what a restore or an upgrade takes.
MOUNTS = "/proc/self/mountinfo"
LAYERED = ("overlay", "aufs", "fuse.fuse-overlayfs", "fuse-overlayfs")
# Container engines name a root that is not layered, and a volume that nobody has named, by 64 random digits.
UNNAMED = re.compile(r"/[0-9a-f]{64}(/_data)?$")


def free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR)[2]


def spare_bytes() -> int:
    """Beyond what is kept for play."""
    total, _, free = shutil.disk_usage(settings.DATA_DIR)
    return free - min(KEPT_FOR_PLAY_BYTES, total // 10)


def database_bytes() -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        else:
            cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def is_low() -> bool:
    return spare_bytes() < WORKING_COPIES * database_bytes()


def refuse_a_throwaway_one() -> None:
    """An https address means that people are relying on it."""
    if settings.HTTPS_ONLY and connection.vendor == "sqlite" and is_throwaway(settings.DATA_DIR):
        raise ImproperlyConfigured(
            f"{settings.DATA_DIR} is on this container's own disk, so every score would go with the "
            "container. Mount a named volume or a persistent disk there (docker run -v "
            f"scorekeeper:{settings.DATA_DIR}), set SCOREKEEPER_DATA_DIR to one, or set DATABASE_URL."
        )


def is_throwaway(folder: Path) -> bool:
    lines = Path(MOUNTS).read_text(errors="surrogateescape").splitlines() if Path(MOUNTS).exists() else []
    mounts = {}  # A later one at the same place hides an earlier one.
    for line in lines:
        fields = line.split(" ")
        source, place, kind = fields[3], fields[4].replace("\\040", " "), fields[fields.index("-") + 1]
        mounts[Path(place)] = (place == "/" and kind in LAYERED) or bool(UNNAMED.search(source))
    return next((mounts[each] for each in (folder, *folder.parents) if each in mounts), False)
