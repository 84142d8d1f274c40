"""Rows among the results that could pass for one, and are not."""

from collections.abc import Sequence
from itertools import groupby
from statistics import median_low

from scorekeeper.formats.result_sheets.cells import as_number
from scorekeeper.formats.result_sheets.grid import GridRow
from scorekeeper.formats.result_sheets.headings import words_in
from scorekeeper.formats.result_sheets.roles import Layout
from scorekeeper.formats.values import shown

_SUMS = frozenset({"total", "totals", "subtotal", "sum", "average", "averages", "avg", "mean", "wins"})
_BESIDE_SUMS = _SUMS | {"grand", "season", "year", "running", "points", "score"}


def strays(lines: Sequence[GridRow], header: GridRow | None, layout: Layout) -> dict[str, str]:
    """What each is instead, by its place."""
    found: dict[str, str] = {}
    for _, some in groupby(lines, key=lambda line: line.worksheet):
        own = list(some)
        usual_length = max(header.length if header else 0, median_low(line.length for line in own))
        found |= {line.place: why for line in own if (why := _what_else(line, header, usual_length))}
        found |= {
            line.place: "It is among the sums, and not a match." for line in _under_the_sums(own, layout)
        }
        if _adds_up(own, layout):
            found.setdefault(own[-1].place, "It adds up the rows above, and is not a match.")
    return found


def _what_else(line: GridRow, header: GridRow | None, usual_length: int) -> str:
    if header and line.cells == header.cells:
        return "It repeats the header."
    if _is_of_sums(line):
        return f"It is a row of sums, {shown(line.filled[0])}, and not a match."
    if as_number(line.at(usual_length)) is not None:
        return "It has more cells than the other rows. Put quotation marks around a cell that has a comma."
    return ""


def _is_of_sums(line: GridRow) -> bool:
    words = {word for word in words_in(line.filled[0]) if word.isalpha()}
    return bool(words & _SUMS) and words <= _BESIDE_SUMS


def _under_the_sums(lines: Sequence[GridRow], layout: Layout) -> list[GridRow]:
    """Such as Best or Position: a word where no match above has one."""
    if (first := next((at for at, line in enumerate(lines) if _is_of_sums(line)), None)) is None:
        return []
    column = lines[first].cells.index(lines[first].filled[0])

    def is_labelled(line: GridRow) -> bool:
        return line.at(column)[:1].isalpha() and not any(map(str.isdigit, line.at(column)))

    if column in layout.figures or any(map(is_labelled, lines[:first])):
        return []
    return [line for line in lines[first:] if is_labelled(line) and not _is_of_sums(line)]


def _adds_up(lines: Sequence[GridRow], layout: Layout) -> bool:
    """Whether the last row has nothing but each column's sum."""
    *above, last = lines
    if (
        len(above) < 2
        or not layout.figures
        or any(last.at(at) for at in {*layout.wanted} - {*layout.figures})
    ):
        return False
    return all(
        sum(as_number(line.at(column)) or 0 for line in above) == as_number(last.at(column))
        for column in layout.figures
    )
