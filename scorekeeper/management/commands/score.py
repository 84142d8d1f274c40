import sys
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.core.management.base import BaseCommand, CommandError, CommandParser

from scorekeeper.formats.decoding import FormatError, is_json
from scorekeeper.formats.group import read_group
from scorekeeper.formats.reader import MatchFile, read_file
from scorekeeper.formats.result_sheets.dates import ORDERS
from scorekeeper.formats.result_sheets.delimited import ENCODINGS, SEPARATORS
from scorekeeper.formats.result_sheets.grid import Grid
from scorekeeper.formats.result_sheets.opening import open_sheet
from scorekeeper.formats.result_sheets.reading import Choices, Reading, read_sheet
from scorekeeper.formats.result_sheets.roles import roles_in
from scorekeeper.formats.text import sheet_text
from scorekeeper.formats.values import shown
from scorekeeper.formats.writer import file_text
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.replay import replay
from scorekeeper.rules.words import listed

MOST_ROWS_NAMED = 20


class Command(BaseCommand):
    help = "Print the score sheets of a match file or a spreadsheet. Needs no database and writes nothing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", help="a match file, a spreadsheet, or - for standard input"
        )
        parser.add_argument("--json", action="store_true", help="print a match file with its score fields")
        add = parser.add_argument_group("for a spreadsheet with one row for each match").add_argument
        add("--game", type=str.lower, choices=GAMES, default="spades", help="the game of every row")
        add(
            "--columns",
            metavar="ROLE,ROLE",
            help="what each column holds, as in date,side1,side2,total1,total2",
        )
        add("--dates", type=str.lower, choices=ORDERS, help="the order of a date, where none settles it")
        add("--worksheet", metavar="NAME", help="the worksheet to read")
        add("--encoding", choices=ENCODINGS, metavar="NAME", help=f"one of {', '.join(ENCODINGS)}")
        add("--separator", choices=SEPARATORS, help="what stands between cells")
        add("--skip-unusable", action="store_true", help="go on without the rows that cannot be used")

    def run_from_argv(self, argv: list[str]) -> None:
        """argparse would take the roles in `--columns -,date` for another option."""
        if "--columns" in argv[:-1]:
            at = argv.index("--columns")
            argv = [*argv[:at], f"--columns={argv[at + 1]}", *argv[at + 2 :]]
        super().run_from_argv(argv)

    def handle(self, *args: Any, file: str, json: bool, **options: Any) -> None:
        try:
            data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
            read = read_file(data) if is_json(data) else self._results_in(data, options)
            group = read_group(read.group)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except (FormatError, RuleError) as error:
            raise CommandError(str(error)) from None
        sheets = map(replay, read.matches)
        if json:
            # A match file is UTF-8, whatever the terminal is.
            text = file_text(sheets, read.table_name, read.time_zone, group=group)
            sys.stdout.buffer.writelines(map(str.encode, text))
        else:
            zone = ZoneInfo(read.time_zone) if read.time_zone else None
            self.stdout.write("\n".join(sheet_text(sheet, zone) for sheet in sheets))

    def _results_in(self, data: bytes, options: dict[str, Any]) -> MatchFile:
        grid = open_sheet(
            data, **{name: options[name] or "" for name in ("encoding", "separator", "worksheet")}
        )
        self._account_for_worksheets(grid, options["worksheet"])
        roles = roles_in(options["columns"]) if options["columns"] else ()
        reading = read_sheet(grid, Choices(options["game"], roles, options["dates"] or ""))
        _check_understood(reading, are_roles_given=bool(roles))
        if reading.unusable and not options["skip_unusable"]:
            raise FormatError(_unusable_rows(reading))
        if reading.unusable:
            self.stderr.write(_unusable_rows(reading))
        return MatchFile(tuple(row.match for row in reading.rows))

    def _account_for_worksheets(self, grid: Grid, wanted: str | None) -> None:
        names = listed([shown(name) for name in grid.worksheets])
        if wanted and grid.worksheets and wanted != grid.worksheet:
            raise FormatError(f"There is no worksheet {shown(wanted)}, only {names}.")
        if not wanted and len(grid.worksheets) > 1:
            self.stderr.write(f"Reading {shown(grid.worksheet)}, of {names}. --worksheet chooses another.")


def _check_understood(reading: Reading, *, are_roles_given: bool) -> None:
    if reading.doubt and not are_roles_given:
        example = "date,side1,side2,total1,total2" if reading.fault else ",".join(reading.layout.roles)
        raise FormatError(f"{reading.doubt} To say what the columns hold, give them like --columns {example}")
    if reading.fault:
        raise FormatError(reading.fault)
    if reading.order.question:
        raise FormatError(f"{reading.order.question} Say which with --dates {listed(list(ORDERS), 'or')}.")


def _unusable_rows(reading: Reading) -> str:
    more = len(reading.unusable) - MOST_ROWS_NAMED
    named = [str(each) for each in reading.unusable[:MOST_ROWS_NAMED]]
    return "\n".join([*named, f"And {more:,} more."] if more > 0 else named)
