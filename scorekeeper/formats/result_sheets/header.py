"""Finding the header among the titles, and the row at which the results begin."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from scorekeeper.formats.names import folded
from scorekeeper.formats.result_sheets import guessing, roles
from scorekeeper.formats.result_sheets.cells import is_error, names_in
from scorekeeper.formats.result_sheets.grid import MOST_HEADING_ROWS, Grid, GridRow
from scorekeeper.formats.result_sheets.headings import Column, Kind, columns_under, kind_of
from scorekeeper.formats.result_sheets.roles import Layout
from scorekeeper.words import Words, phrase

SAMPLED_ROWS = 40
UNCLEAR = phrase("No header makes it plain what each column holds.")
_FIGURES = (Kind.NUMBER, Kind.SCORE, Kind.DATE)


class Header(NamedTuple):
    line: GridRow | None
    roles: tuple[str, ...]
    doubt: Words = ""
    is_found: bool = True  # If not, the line is only the likeliest.


def header_of(grid: Grid) -> Header:
    """Where none is plain, no role is offered but those that the cells themselves show."""
    for line, columns in candidates(grid):
        guess = guessing.by_sides(columns)
        if not Layout(guess.roles).fault:
            return Header(line, *guess)
    # A title can pass for a row of names, so this is the one nearest to the figures.
    for line, columns in candidates(grid):
        guess = guessing.by_players(columns)
        under = [columns[index].cells[0] for index in Layout(guess.roles).figures]
        has_figures = any(kind_of(cell) is Kind.NUMBER or is_error(cell) for cell in under)
        if has_figures and not Layout(guess.roles).fault:
            return Header(line, *guess)
    full = (each for each in candidates(grid) if 2 * len(each[0].filled) > grid.width)
    fullest, columns = next(full, (None, columns_under(None, grid.lines[:SAMPLED_ROWS], grid.width)))
    return Header(fullest, guessing.with_plain_roles(columns, {}), UNCLEAR, is_found=False)


def header_name(grid: Grid) -> str:
    """Alike for every sheet with this header, whichever old code page it is read in. Tables store it."""
    line = header_of(grid).line
    encoding = grid.encoding if grid.encoding and not grid.encoding.startswith("utf") else "utf_8"
    written = "\t".join(line.cells) if line else str(grid.width)
    return sha256(written.encode(encoding, "replace").lower()).hexdigest()[:16]


def candidates(grid: Grid) -> Iterator[tuple[GridRow, list[Column]]]:
    """The early rows that hold only words, each with the columns that it would head."""
    for place, line in enumerate(grid.lines[: min(MOST_HEADING_ROWS, len(grid.lines) - 1)]):
        if len(line.filled) > 1 and not any(kind_of(cell) in _FIGURES for cell in line.cells):
            below = [each for each in grid.lines[place + 1 :][:SAMPLED_ROWS] if len(each.filled) > 1]
            if below:
                yield line, columns_under(line, below, grid.width)


def first_result(lines: Sequence[GridRow], layout: Layout, *, is_under_header: bool) -> int:
    """The place of the first row that is meant as a result. A slip in it must not make it a title."""
    is_all_words = not (layout.figures or layout.columns(roles.SCORE))
    for place, line in enumerate(lines[:MOST_HEADING_ROWS]):
        if _has_figures(line, layout):
            return place
        is_full = is_all_words and all(any(map(line.at, columns)) for columns in layout.sides)
        if is_full and (is_under_header or _has_players(line, layout, lines[place + 1 :])):
            return place
    return 0  # Then each row says what is wrong with it.


def _has_figures(line: GridRow, layout: Layout) -> bool:
    totals = sum(kind_of(cell) is Kind.NUMBER or is_error(cell) for cell in map(line.at, layout.figures))
    totals += sum(2 for column in layout.columns(roles.SCORE) if kind_of(line.at(column)) is Kind.SCORE)
    dates = sum(kind_of(line.at(column)) is Kind.DATE for column in layout.columns(roles.DATE))
    if layout.columns(roles.PLAYER):
        return totals + dates >= 2
    named = sum(any(map(line.at, columns)) for columns in layout.sides)
    return totals + dates > 0 and totals + dates + named >= 3


def _has_players(line: GridRow, layout: Layout, below: Sequence[GridRow]) -> bool:
    """With no totals, a header is a row of words like any other. It is the odd one out."""
    columns = columns_under(line, below[:SAMPLED_ROWS], len(layout.roles))
    later = [name for each in below for name in _names(each, layout)]
    if all(columns[side[0]].is_known and len(columns[side[0]].heading) > 1 for side in layout.sides):
        return False
    if not set(later).isdisjoint(_names(line, layout)):
        return True
    heads_figures = any(each.kind in _FIGURES and kind_of(each.heading) is Kind.TEXT for each in columns)
    # Names that never come again are headings, if the next row's do.
    names_recur = any(later.count(name) > 1 for each in below[:1] for name in _names(each, layout))
    return not (heads_figures or names_recur)


def _names(line: GridRow, layout: Layout) -> list[str]:
    return [folded(name) for side in layout.sides for column in side for name in names_in(line.at(column))]
