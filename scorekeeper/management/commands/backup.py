from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from scorekeeper.management import archive, schema
from scorekeeper.server.data_folder import DATABASE_FILE, SECRET_KEY_FILE


class Command(BaseCommand):
    help = "Copy the whole installation, its secret key included, into one file. Safe while serving."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not schema.state_of().exists:
            raise CommandError(f"There is nothing to back up in {settings.DATA_DIR}.")
        target = file.resolve()
        if target.parent == settings.DATA_DIR and target.name.startswith((DATABASE_FILE, SECRET_KEY_FILE)):
            raise CommandError(f"{file} is part of the installation itself. Choose another name.")
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not an ordinary file. Give the name of one to write.")
        try:
            with archive.turn():
                archive.back_up(target)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Saved {file}. It holds every link and the secret key, so keep it private.")
