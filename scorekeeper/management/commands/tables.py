import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from scorekeeper.management import space, usage
from scorekeeper.management.startup import prepare_database

ROW = "{:>6}  {:>7}  {:>9}  {:<10}  {}"


class Command(BaseCommand):
    help = "List the groups by size, with no link or key, or find the one that a link belongs to."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "link", metavar="LINK", nargs="?", help="any link of a match, a group or an event"
        )
        parser.add_argument("--json", action="store_true", dest="as_json", help="print a list as JSON")

    def handle(self, *args: Any, link: str | None, as_json: bool, **options: Any) -> None:
        prepare_database()
        only = None if link is None else usage.table_with(link)
        if link is not None and only is None:
            raise CommandError("No group here has that link. Check that the whole of it was copied.")
        tables = usage.of_tables(only)
        if as_json:
            self.stdout.write(json.dumps(tables, indent=2))
            return
        self.stdout.write(
            ROW.format("ID", "Matches", "Size", "Last used", "Name") if tables else "There are no groups yet."
        )
        for each in tables:
            size = space.in_words(each["bytes"])
            self.stdout.write(ROW.format(each["id"], each["matches"], size, each["last_used"], each["name"]))
