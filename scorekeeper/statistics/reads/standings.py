"""Who stands where in a period."""

from collections.abc import Callable, Iterable
from math import ceil, inf
from typing import NamedTuple

from scorekeeper.formats.names import alphabetical
from scorekeeper.statistics.reads.tallies import Tally
from scorekeeper.tables.reads.periods import Period

MOST_AUTOMATIC_MINIMUM = 10
FIGURES: dict[str, Callable[[Tally], float | None]] = {
    "played": lambda tally: tally.matches,
    "won": lambda tally: tally.wins,
    "drawn": lambda tally: tally.draws,
    "lost": lambda tally: tally.losses,
    "share": lambda tally: tally.share,
    "difference": lambda tally: tally.difference,
    "rating": lambda tally: tally.rating.shown,
}


class Standing(NamedTuple):
    tally: Tally
    place: int | None  # None with too few matches to be ranked. Players who are level share one.


class Standings(NamedTuple):
    rows: list[Standing]
    fewest_matches: int

    @property
    def leaders(self) -> list[str]:
        return [row.tally.name for row in self.rows if row.place == 1]

    @property
    def has_unranked(self) -> bool:
        return any(row.place is None for row in self.rows)

    def sorted_by(self, figure: str, *, is_rising: bool) -> list[Standing]:
        """The unranked stay last, and so does a figure that is not known."""

        def order(row: Standing) -> tuple[bool, float]:
            value = FIGURES[figure](row.tally)
            return row.place is None, inf if value is None else value if is_rising else -value

        return sorted(self.rows, key=order)


def standings(tallies: Iterable[Tally], period: Period) -> Standings:
    def merit(tally: Tally) -> tuple[float, int]:
        figure = FIGURES[period.ranked_by](tally)
        return inf if figure is None else -figure, -tally.rating.shown

    played = sorted((each for each in tallies if each.matches), key=lambda each: alphabetical(each.name))
    fewest = period.fewest_matches or _usual_minimum(played)
    ranked = sorted((each for each in played if each.matches >= fewest), key=merit)
    places: dict[tuple[float, int], int] = {}
    rows = [Standing(each, places.setdefault(merit(each), place)) for place, each in enumerate(ranked, 1)]
    rows += [Standing(each, None) for each in sorted(played, key=merit) if each.matches < fewest]
    return Standings(rows, fewest)


def _usual_minimum(tallies: list[Tally]) -> int:
    """It grows with the play, so that the first evening has a table too."""
    return min(MOST_AUTOMATIC_MINIMUM, ceil(max((each.matches for each in tallies), default=1) / 3))
