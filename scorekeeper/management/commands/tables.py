import json
from typing import Any

from django.core.management.base import CommandError, CommandParser

from scorekeeper.management import space, usage
from scorekeeper.management.command import HostCommand
from scorekeeper.management.startup import prepare_database

ROW = "{:>6}  {:>7}  {:>9}  {:<10}  {}"


class Command(HostCommand):
    help = "List the groups by size, with no link or key, or find the one that a link belongs to."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "link", metavar="LINK", nargs="?", help="any link of a match, a group or an event"
        )
        parser.add_argument("--json", action="store_true", dest="as_json", help="print a list as JSON")

    def handle(self, *args: Any, link: str | None, as_json: bool, **options: Any) -> None:
        prepare_database()
        only = None if link is None else usage.table_with(link)
        if link is not None and only is None:
            raise CommandError("No group here has that link. It may have been cut short, or replaced.")
        tables = usage.of_tables(only)
        if as_json:
            self.stdout.write(json.dumps(tables, indent=2))
            return
        heading = ROW.format("ID", "Matches", "Size", "Last used", "Name")
        self.stdout.write(heading if tables else f"There are no groups in {usage.where()}.")
        for each in tables:
            size = space.in_words(each["bytes"])
            self.stdout.write(ROW.format(each["id"], each["matches"], size, each["last_used"], each["name"]))
