"""Run as a script, this reads a workbook from standard input and prints its worksheets as lines of JSON.

calamine makes room for every cell between a worksheet's corners, and aborts if it cannot. One stray cell
in a file of 2 KB would so end the server, which is why this has a process of its own, with limits.
"""

import io
import json
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from itertools import product
from typing import Any
from xml.etree.ElementTree import iterparse

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MOST_MEMORY = 100_000_000
MOST_CPU_SECONDS = 5
LONGEST_CELL = 200
DAMAGED, LOCKED = 64, 65
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Merge = tuple[tuple[int, int], tuple[int, int]]  # Its first and last cell, by row and column.


def main(wanted: str) -> int:
    """Prints the names of all, and then each name that it reads, followed by that worksheet's rows."""
    _confine()
    try:
        data = sys.stdin.buffer.read()
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if not (names := _visible_worksheets(workbook)):
            return DAMAGED
        print(json.dumps(names), flush=True)
        for name in [wanted] if wanted in names else names:
            print(json.dumps(name), flush=True)
            _print_rows(*_loaded(workbook, name, data))
    except PasswordError:
        return LOCKED
    except (CalamineError, OSError):
        return DAMAGED
    return 0


def _confine() -> None:
    if sys.platform != "win32":
        import resource

        # RLIMIT_AS would count mapped files too, and a locale archive alone can pass the limit.
        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: MOST_CPU_SECONDS}
        for kind, most in (limits | {resource.RLIMIT_DATA: MOST_MEMORY}).items():
            with suppress(ValueError, OSError):  # macOS refuses to limit memory.
                resource.setrlimit(kind, (most, most))


def _visible_worksheets(workbook: CalamineWorkbook) -> list[str]:
    wanted = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    return [each.name for each in workbook.sheets_metadata if (each.typ, each.visible) == wanted]


def _loaded(workbook: CalamineWorkbook, name: str, data: bytes) -> tuple[CalamineSheet, Iterable[Merge]]:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return workbook.get_sheet_by_name(name, load_merged_cells=False), _merges_in_ods(data, name)
    return sheet, sheet.merged_cell_ranges


def _merges_in_ods(data: bytes, name: str) -> Iterator[Merge]:
    """calamine does not give these, and without them a partner's total would be lost."""
    row = column = 0
    is_wanted = False
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("content.xml") as content:
        for event, element in iterparse(content, ("start", "end")):
            kind = element.tag.removeprefix(_ODS)
            if event == "start":
                if kind == "table":
                    row, is_wanted = 0, element.get(f"{_ODS}name") == name
            elif kind == "table-row":
                row, column = row + int(element.get(f"{_ODS}number-rows-repeated", 1)), 0
                element.clear()
            elif kind.endswith("table-cell"):
                down, across = (
                    int(element.get(f"{_ODS}number-{way}-spanned", 1)) for way in ("rows", "columns")
                )
                if is_wanted and down * across > 1:
                    yield (row, column), (row + down - 1, column + across - 1)
                column += int(element.get(f"{_ODS}number-columns-repeated", 1))


def _print_rows(sheet: CalamineSheet, merges: Iterable[Merge]) -> None:
    """Each with its number, its cells, and the columns that it shares with the row above."""
    top, left = sheet.start or (0, 0)
    rows: list[list[Any]] = sheet.to_python(preserve_errors=True)
    filled = {at: [""] * left + row for at, row in enumerate(rows, top) if row.count("") < len(row)}
    shared = defaultdict(list)
    for (first_row, first), (last_row, last) in merges:
        if first >= len(filled.get(first_row, ())):
            continue
        value = filled[first_row][first]
        # A total that is merged across is both partners'. A title or a pair is said only once.
        across = range(
            first, min(last + 1, left + sheet.width) if isinstance(value, int | float) else first + 1
        )
        down = (at for at in range(first_row, min(last_row + 1, top + len(rows))) if at in filled)
        for at, column in product(down, across):
            filled[at][column] = value
            if at > first_row:
                shared[at].append(column)
    for at, row in filled.items():
        print(json.dumps([at + 1, list(map(_as_text, row)), shared.get(at, [])]))


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        # Never three decimals, which would pass for thousands.
        return f"{cell:.2f}".removesuffix(".00")
    if isinstance(cell, CellError):
        return cell.value if cell.value.startswith("#") else "#VALUE!"
    return cell.isoformat() if isinstance(cell, date) else str(cell).strip()[:LONGEST_CELL]


if __name__ == "__main__":
    sys.exit(main(json.loads(sys.argv[1])))
