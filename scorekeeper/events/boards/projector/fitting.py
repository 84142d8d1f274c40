"""How many things go on a page, in how many columns, and in what size of type.

Lengths are in hundredths of the width of a 16:9 screen, which is the projector's rem. They follow
static/css/events/projector.css. Names are only estimated here; the page's script fits each exactly.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from math import ceil, floor
from typing import NamedTuple, TypeVar

T = TypeVar("T")

MOST_ACROSS = 6
# In ems. A longer name is set smaller, rather than making every score smaller.
NARROWEST_NAME, WIDEST_NAME = 4, 8.5


class Area(NamedTuple):
    width: float
    height: float


WHOLE, OVER_STRIP = Area(96, 44.5), Area(96, 41)
BESIDE, ASIDE = Area(66, 44.5), Area(26, 39.5)
BESIDE_OVER_STRIP, ASIDE_OVER_STRIP = Area(66, 41), Area(26, 36)


class Cell(NamedTuple):
    """One of the things to be shown, with the gap that follows it, in ems; and the type that suits it."""

    width: float
    height: float
    smallest: float
    largest: float
    heading: float = 0  # The height of what stands over each column.


class Grid(NamedTuple):
    across: int
    down: int
    size: float
    pitch: float = 0  # The ems of height that each row may take.


def grid_for(count: int, cell: Cell, area: Area) -> Grid:
    """The one with the largest type, and of those the one with the fewest columns."""

    def grid(across: int) -> Grid:
        down = max(1, ceil(count / across))
        size = min(area.width / across / cell.width, area.height / (down * cell.height + cell.heading))
        size = max(1, floor(20 * min(size, cell.largest))) / 20
        return Grid(across, down, size, floor(100 * (area.height / size - cell.heading) / down) / 100)

    return max(map(grid, range(1, MOST_ACROSS + 1)), key=lambda each: each.size)


def paged(things: Sequence[T], cell: Cell, area: Area) -> tuple[Grid, list[Sequence[T]]]:
    """On the fewest pages that can be read, filled evenly and all to one grid."""
    for pages in range(1, len(things) + 1):
        each = ceil(len(things) / pages)
        if (grid := grid_for(each, cell, area)).size >= cell.smallest or each == 1:
            return grid, in_runs(things, each)
    return grid_for(0, cell, area), []


def in_runs(things: Sequence[T], length: int) -> list[Sequence[T]]:
    return [things[at : at + length] for at in range(0, len(things), length)]


def room_for(names: Iterable[str], widest: float = WIDEST_NAME) -> float:
    """Enough ems for nearly all of them, and for the longest in two lines of small type."""
    widths = sorted(map(_width, names)) or [0]
    return min(max(widths[len(widths) * 9 // 10], widths[-1] / 3, NARROWEST_NAME), widest)


def _width(name: str) -> float:
    letters = (each for each in name if unicodedata.category(each) not in ("Mn", "Cf"))
    return sum(1 if unicodedata.east_asian_width(each) in "WF" else 0.57 for each in letters)
