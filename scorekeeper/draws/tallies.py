"""Adding up what each entrant has done."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from scorekeeper.draws.values import Outcome, Pairing, Round


@dataclass(slots=True)
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0
    points_for: int = 0
    points_against: int = 0
    with_totals: int = 0  # The matches that the averages are taken over.

    @property
    def points(self) -> float:
        return self.won + self.byes + self.drawn / 2

    @property
    def difference_a_match(self) -> float:
        return (self.points_for - self.points_against) / (self.with_totals or 1)

    @property
    def scored_a_match(self) -> float:
        return self.points_for / (self.with_totals or 1)


Tallies = defaultdict[int, Tally]


def tallied(rounds: Iterable[Round], onto: Tallies | None = None) -> Tallies:
    tallies: Tallies = defaultdict(Tally) if onto is None else onto
    for each in rounds:
        for entrant in each.byes:
            tallies[entrant].byes += 1
        for pairing in each.pairings:
            if pairing.outcome:
                _count(pairing, pairing.outcome, tallies)
    return tallies


def _count(pairing: Pairing, outcome: Outcome, tallies: Tallies) -> None:
    totals = outcome.totals
    for index, side in enumerate(pairing.sides):
        for entrant in side:
            tally, worth = tallies[entrant], outcome.worth(index, entrant)
            if worth == 1:
                tally.won += 1
            elif worth:
                tally.drawn += 1
            else:
                tally.lost += 1
            if totals and entrant not in outcome.forfeited:
                tally.with_totals += 1
                tally.points_for += totals[index]
                tally.points_against += _against(totals, index)


def _against(totals: tuple[int, ...], side: int) -> int:
    if len(totals) == 2:
        return totals[1 - side]
    # The others' sum would count against whoever was drawn at a bigger table.
    return round((sum(totals) - totals[side]) / (len(totals) - 1))


def finish(outcome: Outcome, side: int, entrant: int) -> tuple[float, bool, float]:
    """Orders the people of one match, the best highest."""
    has_stayed = entrant not in outcome.forfeited
    place = outcome.places[side] if has_stayed and len(outcome.places) > 2 else None
    return outcome.worth(side, entrant), has_stayed, -(place or inf)
