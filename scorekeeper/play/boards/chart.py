"""Line charts, as coordinates for templates/play/board/chart.html. Both axes run from 0 to 100."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.formats.names import Parted, parted
from scorekeeper.rules.replay import Sheet
from scorekeeper.words import Words, figure, phrase

MOST_DOTS = 25
FEWEST_HANDS = 2  # One hand is a straight line, which says no more than the totals do.


class PlottedSeries(NamedTuple):
    name: Parted
    points: str
    dots: str  # A path with no length at each value, or nothing where they would crowd.


class Level(NamedTuple):
    label: str
    y: str


class Chart(NamedTuple):
    description: Words
    lines: tuple[PlottedSeries, ...]
    levels: tuple[Level, ...]


def chart(description: Words, series: Sequence[tuple[str, Sequence[int]]], levels: Sequence[int]) -> Chart:
    """Each series needs two values or more."""
    values = [*levels, *(value for _, each in series for value in each)]
    low, high = min(values), max(values)

    def y(value: int) -> str:
        return f"{96 - 92 * (value - low) / (high - low or 1):.1f}"

    def line(name: str, each: Sequence[int]) -> PlottedSeries:
        points = [f"{100 * step / (len(each) - 1):.1f},{y(value)}" for step, value in enumerate(each)]
        dots = (
            "".join(f"M{point}h0" for point in points) if len(points) * len(series) <= 2 * MOST_DOTS else ""
        )
        return PlottedSeries(parted(name, [name for name, _ in series]), " ".join(points), dots)

    lines = tuple(line(name, each) for name, each in series)
    return Chart(description, lines, tuple(Level(figure(level), y(level)) for level in dict.fromkeys(levels)))


def race(sheet: Sheet) -> Chart | None:
    standings = [sheet.opening.totals, *(row.after.totals for row in sheet.shown_rows if row.scores)]
    if len(standings) <= FEWEST_HANDS:
        return None
    series = list(zip(sheet.match.names_of_sides, zip(*standings, strict=True), strict=True))
    # The lines fill the chart. The target comes into it only once someone is well on the way there.
    lowest, highest, target = min(map(min, standings)), max(map(max, standings)), sheet.match.rules.target
    top = target if target and highest >= 0.7 * target else highest
    return chart(phrase("The totals after each hand"), series, [top, max(lowest, 0)])
