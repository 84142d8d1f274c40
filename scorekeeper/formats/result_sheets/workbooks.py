"""xlsx, xls and ods."""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import groupby
from typing import IO, Any

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.result_sheets import workbook_process
from scorekeeper.formats.result_sheets.grid import MOST_CELLS, TOO_MANY_CELLS, Grid, lines_of
from scorekeeper.words import Words, grouped, phrase

MOST_UNPACKED_BYTES = 50_000_000
UNREADABLE = phrase("This workbook cannot be opened. Save it again, as .xlsx or CSV.")
_FAULTS = {
    workbook_process.DAMAGED: UNREADABLE,
    workbook_process.LOCKED: phrase("This workbook has a password. Save a copy without one."),
}
TOO_SPREAD = phrase(
    "This workbook is too large to open, or damaged. One stray cell far from the rest can do that: "
    "copy the results alone to a new workbook, or paste them."
)


class WorksheetError(FormatError):
    """One worksheet cannot be read, or all together cannot, but another might be."""

    def __init__(self, message: Words, worksheets: tuple[str, ...]) -> None:
        super().__init__(message)
        self.worksheets = worksheets


def read_worksheets(data: bytes, wanted: str) -> list[Grid]:
    """All that are not hidden, unless the workbook has the one that is wanted."""
    if data.startswith(b"PK"):
        _check_unpacked_size(data)
    with _reader(data, wanted) as (process, output):
        printed = (json.loads(each) for each in output if each.endswith(b"\n"))
        if not (names := tuple(next(printed, ()))):
            raise FormatError(_FAULTS.get(process.wait(), TOO_SPREAD))
        try:
            grids = list(_grids(printed, names))
            if process.wait():
                raise FormatError(TOO_SPREAD)
        except FormatError as error:
            raise WorksheetError(error.message, names) if len(names) > 1 else error from None
    unread = tuple(name for name in names if name != wanted) if wanted in names else ()
    return [replace(grid, unread=unread) for grid in grids] or [Grid((), worksheets=names)]


def _grids(printed: Iterator[Any], names: tuple[str, ...]) -> Iterator[Grid]:
    """The limit on cells is for all of them together."""
    name, cells = "", 0
    for is_name, some in groupby(printed, key=lambda each: isinstance(each, str)):
        if is_name:
            *_, name = some  # The others are empty.
            continue
        grid = Grid(lines_of(some), read=(name,), worksheets=names)
        if (cells := cells + sum(len(line.filled) for line in grid.lines)) > MOST_CELLS:
            raise FormatError(TOO_MANY_CELLS)
        yield grid


@contextmanager
def _reader(data: bytes, wanted: str) -> Iterator[tuple[subprocess.Popen[bytes], IO[bytes]]]:
    command = [sys.executable, "-P", workbook_process.__file__, json.dumps(wanted)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process:
        assert process.stdin is not None
        assert process.stdout is not None
        try:
            with suppress(BrokenPipeError), process.stdin:
                process.stdin.write(data)
            yield process, process.stdout
        finally:
            process.kill()


def _check_unpacked_size(data: bytes) -> None:
    """A file that understates its size meets the reader's own limits instead."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise FormatError(UNREADABLE) from None
    if size > MOST_UNPACKED_BYTES:
        raise FormatError(
            phrase(
                "This workbook unpacks to %(size)s MB, and the limit is %(most)s MB. "
                "Copy the results alone to a new workbook.",
                size=grouped(round(size / 1e6)),
                most=MOST_UNPACKED_BYTES // 10**6,
            )
        )
