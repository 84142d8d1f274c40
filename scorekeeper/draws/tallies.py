"""Adding up what each entrant has done."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import astuple, dataclass
from fractions import Fraction
from math import inf

from scorekeeper.draws.leavers import annulled, unplayed_meetings
from scorekeeper.draws.values import Fixture, Format, Outcome, Tournament


@dataclass(slots=True)
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0
    scoring_byes: int = 0
    walkovers: int = 0  # Those of `won` that were by forfeit.
    points_for: int = 0
    points_against: int = 0
    with_totals: int = 0  # The matches that the averages are taken over.

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def points(self) -> float:
        return self.won + self.scoring_byes + self.drawn / 2

    @property
    def share_of_wins(self) -> float:
        return self.points / (self.won + self.drawn + self.lost or 1)

    @property
    def total(self) -> Fraction:
        """The points scored, with their own average for each win that they had no chance to play for."""
        unplayed = self.scoring_byes + self.walkovers
        return self.points_for + Fraction(unplayed * self.points_for, self.with_totals or 1)

    @property
    def difference_a_match(self) -> float:
        return (self.points_for - self.points_against) / (self.with_totals or 1)

    @property
    def scored_a_match(self) -> float:
        return self.points_for / (self.with_totals or 1)


Tallies = defaultdict[int, Tally]


def tallied(t: Tournament, stage: int) -> Tallies:
    tallies: Tallies = defaultdict(Tally)
    left_out = annulled(t, stage) if t.stages[stage].is_all_play_all else set()
    fixtures = unplayed_meetings(t, stage) if t.stages[stage].format == Format.round_robin else []
    for each in t.rounds_of(stage):
        fixtures += each.fixtures
        for entrant in each.byes:
            tallies[entrant].byes += 1
            tallies[entrant].scoring_byes += t.stages[stage].has_scoring_byes
    for fixture in fixtures:
        if fixture.outcome:
            _count(fixture, fixture.outcome, tallies, left_out)
    return tallies


def _count(fixture: Fixture, outcome: Outcome, tallies: Tallies, left_out: Collection[int]) -> None:
    """A match against someone who is `left_out` does not count."""
    totals = outcome.totals
    for index, side in enumerate(fixture.sides):
        if left_out and fixture.entrants[1 - index] in left_out:
            continue
        for entrant in side:
            tally, worth = tallies[entrant], outcome.worth(index, entrant)
            if worth == 1:
                tally.won += 1
                tally.walkovers += outcome.is_walkover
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
