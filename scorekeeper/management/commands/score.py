import sys
from collections.abc import Iterator, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.core.management.base import CommandError, CommandParser

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.file_kinds import FileKind, kind_of_file
from scorekeeper.formats.group import read_group
from scorekeeper.formats.reader import MatchFile, read_file
from scorekeeper.formats.result_sheets.answers import (
    ABOVE,
    EACH,
    NAME,
    NEWEST,
    OLDEST,
    ONCE,
    PAIR,
    TOGETHER,
    Answers,
    Question,
)
from scorekeeper.formats.result_sheets.dates import ORDERS
from scorekeeper.formats.result_sheets.delimited import ENCODINGS, SEPARATORS, EncodingError, accented
from scorekeeper.formats.result_sheets.grid import Grid
from scorekeeper.formats.result_sheets.opening import open_sheet
from scorekeeper.formats.result_sheets.reading import Reading, read_sheet
from scorekeeper.formats.result_sheets.roles import roles_in
from scorekeeper.formats.result_sheets.workbooks import WorksheetError
from scorekeeper.formats.text import sheet_text
from scorekeeper.formats.values import shown
from scorekeeper.formats.writer import file_text
from scorekeeper.management.command import HostCommand
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.named_games import NAMED_GAMES
from scorekeeper.rules.replay import replay
from scorekeeper.words import Words, either, listed

MOST_ROWS_NAMED = 20
CHOICES = {
    "game": list(NAMED_GAMES),
    "dates": list(ORDERS),
    "order": [OLDEST, NEWEST],
    "repeats": [ONCE, EACH],
    "y": [PAIR, NAME],
}
ON_UNUSABLE = "Mend the sheet, say what its columns hold with --columns, or go on with --skip-unusable."
ROLES = "date, title, game, side1, side2, …, total1, total2, …, winners, losers, player, score, winner"


class Command(HostCommand):
    help = "Print the score sheets of a match file or a spreadsheet. Needs no database and writes nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", help="a match file, a spreadsheet, or - for standard input"
        )
        parser.add_argument("--json", action="store_true", help="print a match file with its score fields")
        add = parser.add_argument_group("for a spreadsheet with one row for each match").add_argument
        add("--game", type=str.lower, choices=NAMED_GAMES, help="the game of each row that names none")
        add(
            "--columns",
            metavar="ROLE,ROLE",
            help=f"what each column holds, from the left: {ROLES}, or - for none",
        )
        add(
            "--dates",
            type=str.lower,
            choices=CHOICES["dates"],
            help="the order of a date, where none settles it",
        )
        add("--undated", type=str.lower, choices=[ABOVE], help="give a row with no date the one above it")
        add("--order", type=str.lower, choices=CHOICES["order"], help="which matches the sheet has first")
        add(
            "--repeats",
            type=str.lower,
            choices=CHOICES["repeats"],
            help="how to count a match that is told again",
        )
        add("--y", type=str.lower, choices=CHOICES["y"], help='what a cell such as "Ana y Luis" holds')
        add("--worksheet", metavar="NAME", help="the one worksheet to read")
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
            kind = kind_of_file(data)
            read = read_file(data) if kind is FileKind.MATCH_FILE else self._results_in(data, kind, options)
            group = read_group(read.group)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except (FormatError, RuleError) as error:
            raise CommandError(str(error)) from None
        sheets = map(replay, read.matches)
        if json:
            text = file_text(sheets, read.table_name, read.time_zone, group=group)
            sys.stdout.buffer.writelines(map(str.encode, text))
        else:
            zone = ZoneInfo(read.time_zone) if read.time_zone else None
            self.stdout.write("\n".join(sheet_text(sheet, zone) for sheet in sheets))

    def _results_in(self, data: bytes, kind: FileKind, options: dict[str, Any]) -> MatchFile:
        given = {each.name: options[each.name] or "" for each in fields(Answers) if each.name != "columns"}
        answers = Answers(**given, columns=roles_in(options["columns"]) if options["columns"] else ())
        grid = _opened(data, kind, answers)
        reading = read_sheet(grid, answers)
        for question in reading.questions:
            if question.name != "encoding":  # Most such files are Western, and a script cannot look.
                raise FormatError(f"{question.words} {_way_to_answer(question, grid, reading)}")
        if reading.unusable and not options["skip_unusable"]:
            raise FormatError(f"{_unusable_rows(reading)}\n{ON_UNUSABLE}")
        for remark in _remarks(grid, reading):
            self.stderr.write(str(remark))
        return MatchFile(tuple(row.match for row in reading.rows))


def _opened(data: bytes, kind: FileKind, answers: Answers) -> Grid:
    try:
        grid = open_sheet(data, kind, answers)
    except EncodingError as error:
        raise FormatError(f"{error} Name its encoding with --encoding.") from None
    except WorksheetError as error:
        raise FormatError(f"{error} --worksheet reads one of {_quoted(error.worksheets)} alone.") from None
    if grid.worksheets and answers.worksheet not in ("", TOGETHER, *grid.worksheets):
        raise FormatError(
            f"There is no worksheet {shown(answers.worksheet)}, only {_quoted(grid.worksheets)}."
        )
    return grid


def _way_to_answer(question: Question, grid: Grid, reading: Reading) -> str:
    match question.name:
        case "columns" if reading.is_read:
            return f"Check these roles, and give them with --columns {','.join(reading.layout.roles)}"
        case "columns":
            width = grid.width - grid.margin
            return f"Give a role for each of its {width} columns with --columns. --help lists them."
        case "worksheet":
            together = f", or give '{TOGETHER}' for {_quoted(grid.read)}" if len(grid.read) > 1 else ""
            return f"Name one with --worksheet{together}."
        case _:
            return f"Say which with --{question.name} {either(CHOICES[question.name])}."


def _remarks(grid: Grid, reading: Reading) -> Iterator[Words]:
    if grid.question:
        sample = listed(accented(" ".join(cell for line in grid.lines for cell in line.cells)))
        yield f"{grid.question.words} It is read as Western: {sample}. If that is wrong, give --encoding."
    if len(grid.read) > 1:
        yield f"Reading the worksheets {_quoted(grid.read)}. --worksheet chooses one."
    yield from reading.remarks
    if reading.unusable:
        yield _unusable_rows(reading)


def _quoted(names: Sequence[str]) -> Words:
    return listed([shown(name) for name in names])


def _unusable_rows(reading: Reading) -> str:
    more = len(reading.unusable) - MOST_ROWS_NAMED
    named = [str(each) for each in reading.unusable[:MOST_ROWS_NAMED]]
    return "\n".join([*named, f"And {more:,} more."] if more > 0 else named)
