"""The CSV file and the Excel workbook."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import tzinfo
from io import BytesIO
from tempfile import TemporaryDirectory
from typing import IO, Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from scorekeeper.formats import grids
from scorekeeper.rules.replay import Sheet

ROWS_IN_A_WORKSHEET = 1_048_576
WORKBOOK_OPTIONS = {"constant_memory": True, "use_zip64": True, "default_date_format": "yyyy-mm-dd hh:mm"}
# Excel reads "_x0041_" as "A". XlsxWriter prevents that, but misses the second in "_x0041_x0042_".
CHAINED_ESCAPES = re.compile("(_x[0-9A-Fa-f]{4}){2}_")
# Where ";" separates, a spreadsheet starts a cell after each, even between this file's quotes. It may trim
# that cell of quotes and spaces.
BEFORE_A_FORMULA = re.compile(r'^(?=[=+@-])|(?<=;)(?=[\s"]*[=+@-])')
COLUMN_WIDTHS = {
    "date": 17,
    "finished": 17,
    "title": 24,
    "name": 24,
    "why": 40,
    "side": 20,
    "variant": 20,
    "winner": 20,
    "score": 40,
    "reason": 40,
    "players": 32,
    "arithmetic": 60,
}


def write_csv(sheets: Iterable[Sheet], zone: tzinfo, file: IO[bytes]) -> None:
    parts = (grids.hand_rows, grids.result_rows)
    rows = (
        row for number, sheet in enumerate(sheets, 1) for part in parts for row in part(sheet, number, zone)
    )
    write_grid(grids.Grid("Hands", grids.HAND_COLUMNS, rows), file)


def write_grid(grid: grids.Grid, file: IO[bytes]) -> None:
    # Without the byte-order mark, Excel reads accents in the local code page.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file))
    writer.writerow(grid.columns)
    writer.writerows(map(_inert, row) for row in grid.rows)


def _inert(field: grids.Field) -> grids.Field:
    return BEFORE_A_FORMULA.sub("'", field) if isinstance(field, str) else field


def write_workbook(
    sheets: Iterable[Sheet], zone: tzinfo, file: IO[bytes], first: Iterable[grids.Grid] = ()
) -> None:
    with _workbook(file) as book:
        for grid in first:
            _Tab(book, grid.name, grid.columns).extend(grid.rows)
        tabs = [
            (_Tab(book, "Matches", grids.MATCH_COLUMNS), grids.match_rows),
            (_Tab(book, "Hands", grids.HAND_COLUMNS), grids.hand_rows),
            (_Tab(book, "Players", grids.PLAYER_COLUMNS), grids.player_rows),
        ]
        for number, sheet in enumerate(sheets, 1):
            for tab, rows in tabs:
                tab.extend(rows(sheet, number, zone))


@contextmanager
def _workbook(file: IO[bytes]) -> Iterator[Workbook]:
    """XlsxWriter's own `with` would pack a cancelled workbook, and it tidies up only after a success."""
    outlet = _Outlet(file)
    with TemporaryDirectory(prefix="scorekeeper-", ignore_cleanup_errors=True) as scratch:
        book = Workbook(outlet, {**WORKBOOK_OPTIONS, "tmpdir": scratch})
        try:
            yield book
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # The OSError that it wraps.
        finally:
            outlet.file = BytesIO()
            # A deleted file keeps its room on the disk for as long as it is open.
            for worksheet in book.worksheets():
                for opened in (worksheet.row_data_fh, worksheet.fh):
                    with suppress(OSError):  # On a full disk, even closing it fails.
                        opened.close()


class _Outlet:
    """A file that can be swapped for another: an unfinished ZipFile goes on writing as it is collected."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)


class _Tab:
    """A worksheet that runs on into another when it is full."""

    def __init__(self, book: Workbook, name: str, columns: Sequence[str]) -> None:
        self._book, self._name, self._columns = book, name, columns
        self._pages = 0
        self._turn_page()

    def extend(self, rows: Iterable[Sequence[grids.Field]]) -> None:
        for row in rows:
            if self._row == ROWS_IN_A_WORKSHEET:
                self._turn_page()
            for column, field in enumerate(row):
                if isinstance(field, str):
                    self._write_text(column, field)
                else:
                    self._page.write(self._row, column, field)
            self._row += 1

    def _write_text(self, column: int, text: str) -> None:
        """Never by `write`, which takes "{=1+1}" for a formula whatever the options say."""
        if CHAINED_ESCAPES.search(text):
            runs = re.split("(?<=_)(?=x)", text)  # No run holds a whole one.
            self._page.write_rich_string(self._row, column, self._book.add_format(), *runs)
        elif text:
            self._page.write_string(self._row, column, text)

    def _turn_page(self) -> None:
        self._pages += 1
        name = f"{self._name} {self._pages}" if self._pages > 1 else self._name
        self._page = self._book.add_worksheet(name)
        for column, heading in enumerate(self._columns):
            self._page.set_column(column, column, COLUMN_WIDTHS.get(heading, 12))
        self._page.freeze_panes(1, 0)
        self._page.write_row(0, 0, self._columns, self._book.add_format({"bold": True}))
        self._row = 1
