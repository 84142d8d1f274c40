"""Rows among the results that could pass for one, and are not."""

from collections.abc import Sequence
from itertools import groupby
from statistics import median_low

from scorekeeper.formats.result_sheets.cells import as_number
from scorekeeper.formats.result_sheets.grid import Line
from scorekeeper.formats.result_sheets.headings import words_in
from scorekeeper.formats.result_sheets.roles import Layout
from scorekeeper.formats.values import shown

_SUMS = frozenset({"total", "totals", "subtotal", "sum", "average", "averages", "avg", "mean", "wins"})
_BESIDE_SUMS = _SUMS | {"grand", "season", "year", "running", "points", "score"}


def strays(lines: Sequence[Line], header: Line | None, layout: Layout) -> dict[str, str]:
    """What each is instead, by its place."""
    found: dict[str, str] = {}
    for _, some in groupby(lines, key=lambda line: line.worksheet):
        own = list(some)
        usual_length = max(header.length if header else 0, median_low(line.length for line in own))
        found |= {line.place: why for line in own if (why := _what_else(line, header, usual_length))}
        if _adds_up(own, layout):
            found.setdefault(own[-1].place, "It adds up the rows above, and is not a match.")
    return found


def _what_else(line: Line, header: Line | None, usual_length: int) -> str:
    if header and line.cells == header.cells:
        return "It repeats the header."
    label = line.filled[0]
    if (words := {word for word in words_in(label) if word.isalpha()}) & _SUMS and words <= _BESIDE_SUMS:
        return f"It is a row of sums, {shown(label)}, and not a match."
    if as_number(line.at(usual_length)) is not None:
        return "It has more cells than the other rows. Put quotation marks around a cell that has a comma."
    return ""


def _adds_up(lines: Sequence[Line], layout: Layout) -> bool:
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
