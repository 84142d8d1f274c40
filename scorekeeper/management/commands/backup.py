from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from scorekeeper.management import archive, schema, usage
from scorekeeper.management.command import HostCommand
from scorekeeper.server.data_folder import DATABASE_FILE, SECRET_KEY_FILE


class Command(HostCommand):
    help = "Copy the whole installation, its secret key included, into one file. Safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not schema.state_of().exists:
            raise CommandError(f"There is nothing to back up in {usage.where()}.")
        target = file.resolve()
        if target.parent == settings.DATA_DIR and target.name.startswith((DATABASE_FILE, SECRET_KEY_FILE)):
            raise CommandError(f"{file} is part of the installation itself. Choose another name.")
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not an ordinary file. Give the name of one to write.")
        if file.exists() and file.stat().st_size and not archive.is_backup(target):
            raise CommandError(f"{file} is not a backup, so it was left as it is. Choose another name.")
        try:
            with archive.turn():
                archive.back_up(target)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(
            f"Saved {file}, from {usage.where()}. It holds every link and the secret key, so keep it private."
        )
