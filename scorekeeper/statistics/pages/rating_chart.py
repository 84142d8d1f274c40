"""Ratings over time, as coordinates from 0 to 100 for templates/statistics/figures/chart.html."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.formats.names import parted
from scorekeeper.play.filters import day_of
from scorekeeper.statistics.reads.period_statistics import Statistics
from scorekeeper.statistics.reads.tallies import Tally
from scorekeeper.words import Phrase, counted, figure, joined, phrase

MOST_LINES = 10
MOST_POINTS = 90
MOST_LEVELS = 6
HEADROOM = 10
STEPS = (10, 20, 25, 50, 100, 200, 250, 500, 1000)
LABEL_HEIGHT = 6
LONGEST_LABEL = 9

RatingsByStep = dict[int, int]


class RatingLine(NamedTuple):
    label: str
    points: str
    end: str
    label_y: str


class AxisMark(NamedTuple):
    label: str
    at: str


class RatingChart(NamedTuple):
    description: Phrase
    lines: list[RatingLine]
    levels: list[AxisMark]
    dates: list[AxisMark]


def of_table(statistics: Statistics) -> RatingChart | None:
    """Those who have played most."""
    tallies = [row.tally for row in statistics.standings.rows]
    regulars = sorted(tallies, key=lambda tally: -tally.matches)[:MOST_LINES]
    return _chart(statistics, regulars, statistics.span)


def of_player(statistics: Statistics, tally: Tally) -> RatingChart | None:
    return _chart(statistics, [tally], tally.positions)


def _chart(statistics: Statistics, tallies: list[Tally], positions: Sequence[int]) -> RatingChart | None:
    """The matches are evenly spaced, so a summer with no play leaves no gap."""
    if len(positions) < 2 or not tallies:
        return None
    steps = _evenly(positions, MOST_POINTS)
    tallies = sorted(tallies, key=lambda tally: -tally.rating.shown)
    series = [_values(statistics, tally, steps) for tally in tallies]
    drawn = [value for values in series for value in values.values()]
    low, high = min(drawn) - HEADROOM, max(drawn) + HEADROOM

    def y(value: int) -> float:
        return 100 * (high - value) / (high - low)

    names = [tally.name for tally in tallies]
    ends = [y(tally.rating.shown) for tally in tallies]
    lines = [
        RatingLine(
            parted(name, names).within(LONGEST_LABEL) if len(names) > 1 else figure(values[len(steps)]),
            " ".join(f"{100 * step / len(steps):.1f},{y(value):.1f}" for step, value in values.items()),
            f"{end:.1f}",
            f"{label_y:.1f}",
        )
        for name, values, end, label_y in zip(names, series, ends, _apart(ends), strict=True)
    ]
    marks = [AxisMark(figure(level), f"{y(level):.1f}") for level in _levels(low, high)]
    return RatingChart(_description(tallies, len(positions)), lines, marks, _dates(statistics, steps))


def _evenly(items: Sequence[int], most: int) -> list[int]:
    """The first and the last are among them."""
    gaps = min(most, len(items)) - 1
    return [items[round(step * (len(items) - 1) / gaps)] for step in range(gaps + 1)]


def _values(statistics: Statistics, tally: Tally, steps: list[int]) -> RatingsByStep:
    """A line begins one step before the player's first match."""
    values, moves = {}, statistics.history.moves
    for step, position in enumerate(steps, 1):
        if played := bisect_right(tally.positions, position):
            values[step] = moves[tally.positions[played - 1]][tally.name].after.shown
    return {min(values) - 1: tally.first_rating.shown, **values}


def _levels(low: int, high: int) -> range:
    """The round figures between the two."""
    step = next((each for each in STEPS if high - low <= each * MOST_LEVELS), STEPS[-1])
    return range(low + -low % step, high + 1, step)


def _apart(heights: list[float]) -> list[float]:
    """Moves labels, given from the top down, so that none covers another."""
    placed: list[float] = []
    for below, height in zip(reversed(range(len(heights))), heights, strict=True):
        lowest = 100 - below * LABEL_HEIGHT
        placed.append(min(lowest, max(height, placed[-1] + LABEL_HEIGHT if placed else 0)))
    return placed


def _dates(statistics: Statistics, steps: list[int]) -> list[AxisMark]:
    marks: dict[str, AxisMark] = {}
    for at, position in (("0", steps[0]), ("100", steps[-1]), ("50", steps[(len(steps) - 1) // 2])):
        label = day_of(statistics.history.matches[position].played_at, statistics.period.zone)
        marks.setdefault(label, AxisMark(label, at))
    return list(marks.values())


def _description(tallies: list[Tally], matches: int) -> Phrase:
    moves = joined(
        phrase(
            "%(name)s from %(first)s to %(last)s",
            name=each.name,
            first=each.first_rating.shown,
            last=each.rating.shown,
        )
        for each in tallies
    )
    return counted(
        "Rating over %(count)s match: %(moves)s",
        "Rating over %(count)s matches: %(moves)s",
        matches,
        moves=moves,
    )
