from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from scorekeeper.management import archive
from scorekeeper.management.command import HostCommand
from scorekeeper.server import occupancy


class Command(HostCommand):
    help = "Replace the installation with a backup. What it replaces is kept in the data folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with occupancy.vacant():
                kept = archive.restore(file)
        except occupancy.Occupied:
            raise CommandError("A server is running on this data. Stop it, then restore.") from None
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        self.stdout.write(f"Restored {file}." + (f" What it replaced is kept in {kept}." if kept else ""))
