"""What a command does before it uses the database."""

from django.db import connection

from scorekeeper.management import archive, schema
from scorekeeper.server import occupancy


def prepare_database() -> None:
    """Create or migrate it. Servers that start together take turns."""
    with occupancy.sole_migrator():
        has_schema, is_behind = schema.state_of()
        if is_behind and has_schema and connection.vendor == "sqlite":
            archive.back_up(archive.safety_copy_path("upgrade"))
        if is_behind:
            schema.migrate()
