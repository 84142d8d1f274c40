"""What a command does before it uses the database."""

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from scorekeeper.management import archive, schema, space
from scorekeeper.server import data_folder, occupancy


def prepare_database(*, is_server: bool = False) -> None:
    """Create or migrate it. Servers that start together take turns."""
    with occupancy.sole_migrator():
        state = schema.state_of()
        if state.is_behind and state.exists:
            if not is_server and occupancy.is_occupied():
                raise CommandError(
                    "An older Scorekeeper is still running on this data. Restart it, then run this again."
                )
            # A server that keeps failing and restarting must not fill the disk with copies.
            name = f"before-upgrade-{timezone.now():%Y-%m-%d}-schema-{len(state.applied)}"
            with archive.turn():
                archive.back_up(archive.automatic_path(name))
        if state.is_behind:
            schema.migrate()
        if connection.vendor == "sqlite":
            space.make_sqlite_shrink()


def clear_drafts() -> None:
    """Of a backup or a restore that was killed."""
    with archive.turn(), data_folder.exclusively(settings.DATA_DIR / data_folder.SECRET_KEY_LOCK):
        data_folder.clear_drafts(settings.DATA_DIR)
