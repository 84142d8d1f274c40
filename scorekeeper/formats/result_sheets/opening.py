"""From a file to the grid that holds its results."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.file_kinds import FileKind
from scorekeeper.formats.names import folded
from scorekeeper.formats.result_sheets.answers import TOGETHER, Answers, Question
from scorekeeper.formats.result_sheets.delimited import read_text
from scorekeeper.formats.result_sheets.grid import MOST_BYTES, Grid, GridRow
from scorekeeper.formats.result_sheets.header import Header, header_of
from scorekeeper.formats.result_sheets.shapes import check_not_own_export
from scorekeeper.formats.result_sheets.workbooks import read_worksheets
from scorekeeper.formats.values import shown
from scorekeeper.words import listed, phrase


def open_sheet(data: bytes, kind: FileKind, answers: Answers) -> Grid:
    if len(data) > MOST_BYTES:
        raise FormatError(
            phrase("That is too large for a spreadsheet. The limit is %(most)s MB.", most=MOST_BYTES // 10**6)
        )
    if kind is FileKind.TEXT:
        return read_text(data, answers.encoding, answers.separator)
    grids = read_worksheets(data, answers.worksheet)
    check_not_own_export(grids[0])
    if len(grids) == 1:
        return grids[0]
    return _results_among(grids, is_asked_for=answers.worksheet == TOGETHER)


def _results_among(grids: Sequence[Grid], *, is_asked_for: bool) -> Grid:
    """A cover or the standings often come first, and each year may have a worksheet of its own."""
    headed = [(grid, header_of(grid)) for grid in grids]
    plain = [each for each in headed if each[1].is_found]
    leader = plain[0] if plain else max(headed, key=lambda each: len(each[0].lines))
    alike = [each for each in headed if each is leader or _is_same(each[1].line, leader[1].line)]
    grid = replace(_joined(alike), unread=_names([each for each in headed if each not in alike]))
    if is_asked_for or all(each in alike for each in plain):
        return grid
    words = phrase(
        "The worksheets %(names)s have different headers.",
        names=listed([shown(name) for name in _names(plain)]),
    )
    return replace(grid, question=Question("worksheet", words))


def _is_same(one: GridRow | None, other: GridRow | None) -> bool:
    return bool(one and other and list(map(folded, one.cells)) == list(map(folded, other.cells)))


def _names(headed: Sequence[tuple[Grid, Header]]) -> tuple[str, ...]:
    return tuple(grid.read[0] for grid, _ in headed if grid.lines)


def _joined(alike: Sequence[tuple[Grid, Header]]) -> Grid:
    first = alike[0][0]
    if len(alike) == 1:
        return first
    lines = (
        line._replace(worksheet=grid.read[0])
        for grid, header in alike
        for line in grid.lines
        if grid is first or (header.line and line.number > header.line.number)
    )
    return replace(first, lines=tuple(lines), read=_names(alike))
