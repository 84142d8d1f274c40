"""A sheet's cells as text, whatever kind of file they came in, and how many there may be."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.names import LONGEST_NOTE, clean
from scorekeeper.formats.result_sheets.answers import Question
from scorekeeper.formats.values import shown
from scorekeeper.words import Words, counted, grouped, phrase

MOST_BYTES = 5_000_000
MOST_ROWS = 10_000
MOST_COLUMNS = 100
MOST_CELLS = 400_000
MOST_HEADING_ROWS = 50
TOO_MANY_ROWS = counted(
    "A sheet can have at most %(most)s row of results. Import it in parts.",
    "A sheet can have at most %(most)s rows of results. Import it in parts.",
    MOST_ROWS,
    most=grouped(MOST_ROWS),
)
TOO_MANY_CELLS = counted(
    "A sheet can have at most %(most)s filled cell. Delete the columns that are not needed.",
    "A sheet can have at most %(most)s filled cells. Delete the columns that are not needed.",
    MOST_CELLS,
    most=grouped(MOST_CELLS),
)
USE_JSON = phrase("Use the JSON export instead: only that holds the whole match.")


class GridRow(NamedTuple):
    number: int  # As a spreadsheet numbers it.
    cells: tuple[str, ...]  # Up to the last that is filled.
    length: int  # With the empty cells after that.
    shared: tuple[int, ...] = ()  # The columns in which it is merged with the row above.
    worksheet: str = ""  # Only where several are read together.

    @property
    def place(self) -> Words:
        """What follows "row" in a sentence."""
        if not self.worksheet:
            return str(self.number)
        return phrase("%(row)s of %(worksheet)s", row=self.number, worksheet=shown(self.worksheet))

    def having(self, column: int, cell: str) -> Self:
        cells = (cell if at == column else self.at(at) for at in range(max(len(self.cells), column + 1)))
        return self._replace(cells=tuple(cells))

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Grid:
    lines: tuple[GridRow, ...]  # Without the empty ones.
    encoding: str = ""
    separator: str = ""
    worksheets: tuple[str, ...] = ()  # All of the workbook's.
    read: tuple[str, ...] = ()  # Those that the lines come from.
    unread: tuple[str, ...] = ()  # Those others that may hold something.
    question: Question | None = None

    @cached_property
    def width(self) -> int:
        return max((len(line.cells) for line in self.lines), default=0)

    @cached_property
    def margin(self) -> int:
        """How many columns on the left are empty."""
        used = (column for column in range(self.width) if any(line.at(column) for line in self.lines))
        return next(used, 0)


def lines_of(rows: Iterable[tuple[int, Sequence[str], Sequence[int]]]) -> tuple[GridRow, ...]:
    """Stops at the first row that passes a limit."""
    lines: list[GridRow] = []
    filled = 0
    for number, row, shared in rows:
        if any(row) and (line := _line(number, row, shared)).cells:
            lines.append(line)
            filled += len(line.filled)
            if len(lines) > MOST_ROWS + MOST_HEADING_ROWS:
                raise FormatError(TOO_MANY_ROWS)
            if filled > MOST_CELLS:
                raise FormatError(TOO_MANY_CELLS)
    return tuple(lines)


def letter(column: int) -> str:
    """As a spreadsheet names it: A, B … Z, AA."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def column_name(column: int, header: GridRow | None) -> str:
    """What follows "column" in a sentence."""
    heading = header and header.at(column)
    return f"{letter(column)}, {shown(heading)}," if heading else letter(column)


def _line(number: int, row: Sequence[str], shared: Sequence[int]) -> GridRow:
    if any(row[MOST_COLUMNS:]):
        raise FormatError(
            counted(
                "A sheet can have at most %(count)s column, and row %(row)s has more.",
                "A sheet can have at most %(count)s columns, and row %(row)s has more.",
                MOST_COLUMNS,
                row=number,
            )
        )
    cells = [cell and _tidied(cell) for cell in row[:MOST_COLUMNS]]
    while cells and not cells[-1]:
        cells.pop()
    return GridRow(number, tuple(cells), len(row), tuple(shared))


def _tidied(cell: str) -> str:
    """Line breaks stay, since partners are sometimes written one above the other."""
    return "\n".join(filter(None, map(clean, cell.strip()[:LONGEST_NOTE].splitlines())))
