from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import OperationalError

from scorekeeper.management import archive, space, usage
from scorekeeper.management.command import HostCommand
from scorekeeper.management.startup import prepare_database
from scorekeeper.tables.models import Table
from scorekeeper.tables.writes import deleting


class Command(HostCommand):
    help = "Delete a group with all its matches and events, and give its disk back. Safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("table_id", metavar="ID", type=int, help='as "scorekeeper tables" lists it')
        parser.add_argument("--yes", action="store_true", help="do not ask first")

    def handle(self, *args: Any, table_id: int, yes: bool, **options: Any) -> None:
        prepare_database()
        # Even one whose deletion was cut short.
        if (table := Table.every.filter(pk=table_id).first()) is None:
            raise CommandError(f'There is no group {table_id}. "scorekeeper tables" lists them.')
        (used,) = usage.of_tables(table)
        what = f"{table.name} ({usage.matches_in_words(used['matches'])}, {space.in_words(used['bytes'])})"
        if not (yes or _is_confirmed(f"Delete {what} for good? [y/N] ")):
            raise CommandError("Nothing was deleted. To delete without being asked, add --yes.")
        try:
            deleting.remove_table(table.pk)
            space.give_back(used["bytes"])
        except OperationalError as error:
            raise CommandError(
                f"It was cut short: {' '.join(str(error).split())}. Even deleting takes a little room. "
                f"If the disk is full, move a file out of {archive.folder()}, and run this again."
            ) from None
        self.stdout.write(f"Deleted {what}. Any backup in {archive.folder()} that has it still does.")


def _is_confirmed(question: str) -> bool:
    try:
        return input(question).strip().lower() in ("y", "yes")
    except EOFError:
        return False
