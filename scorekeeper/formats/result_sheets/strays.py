"""Rows among the results that could pass for one, and are not."""

from collections.abc import Sequence
from itertools import groupby
from statistics import median_low

from scorekeeper.formats.result_sheets.cells import as_number
from scorekeeper.formats.result_sheets.grid import GridRow
from scorekeeper.formats.result_sheets.headings import words_in
from scorekeeper.formats.result_sheets.roles import WINNER, Layout
from scorekeeper.formats.values import shown
from scorekeeper.words import Words, phrase

_SUMS = frozenset({"total", "totals", "subtotal", "sum", "average", "averages", "avg", "mean", "wins"})
_BESIDE_SUMS = _SUMS | {"grand", "season", "year", "running", "points", "score"}


def strays(lines: Sequence[GridRow], header: GridRow | None, layout: Layout) -> dict[GridRow, Words]:
    """What each is instead."""
    found: dict[GridRow, Words] = {}
    for _, some in groupby(lines, key=lambda line: line.worksheet):
        own = list(some)
        usual_length = max(header.length if header else 0, median_low(line.length for line in own))
        found |= {line: why for line in own if (why := _what_else(line, header, layout, usual_length))}
        found |= {
            line: phrase("It is among the sums, and not a match.") for line in _under_the_sums(own, layout)
        }
        if _adds_up(own, layout):
            found.setdefault(own[-1], phrase("It adds up the rows above, and is not a match."))
    return found


def _what_else(line: GridRow, header: GridRow | None, layout: Layout, usual_length: int) -> Words:
    if header and line.cells == header.cells:
        return phrase("It repeats the header.")
    if _is_of_sums(line, layout):
        return phrase("It is a row of sums, %(cell)s, and not a match.", cell=shown(line.filled[0]))
    if as_number(line.at(usual_length)) is not None:
        return phrase(
            "It has more cells than the other rows. Put quotation marks around a cell that has a comma."
        )
    return ""


def _is_of_sums(line: GridRow, layout: Layout) -> bool:
    column = line.cells.index(label := line.filled[0])
    is_a_name = any(column in each for each in (*layout.sides, layout.columns(WINNER)))
    words = {word for word in words_in(label, is_no_name=not is_a_name) if word.isalpha()}
    return bool(words & _SUMS) and words <= _BESIDE_SUMS


def _under_the_sums(lines: Sequence[GridRow], layout: Layout) -> list[GridRow]:
    """Such as Best or Position: a word where no match above has one."""
    if (first := next((at for at, line in enumerate(lines) if _is_of_sums(line, layout)), None)) is None:
        return []
    column = lines[first].cells.index(lines[first].filled[0])

    def is_labelled(line: GridRow) -> bool:
        return line.at(column)[:1].isalpha() and not any(map(str.isdigit, line.at(column)))

    if column in layout.figures or any(map(is_labelled, lines[:first])):
        return []
    return [line for line in lines[first:] if is_labelled(line) and not _is_of_sums(line, layout)]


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
