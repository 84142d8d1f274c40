"""How matches move their players' ratings, by openskill's Plackett-Luce model."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from math import lcm
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

START = 1000
FIRST_DOUBT = 200
# Three times openskill's own share of luck, since a deal decides more than a video game's map does.
LUCK = 1.5 * FIRST_DOUBT
DRIFT = 5  # The doubt that each match puts back, so that a regular's rating can still follow their form.

# With this much luck, openskill's own gamma hardly lets the doubt shrink, and a regular's rating stays jumpy.
_model = PlackettLuce(mu=START, sigma=FIRST_DOUBT, beta=LUCK, tau=DRIFT, gamma=lambda *_: 1.0)


class Rating(NamedTuple):
    """A side is as strong as its players' points added up."""

    points: float = START
    doubt: float = FIRST_DOUBT
    matches: int = 0  # That it rests on.

    @property
    def shown(self) -> int:
        return round(self.points)


NEWCOMER = Rating()


class Contest(NamedTuple):
    sides: tuple[tuple[str, ...], ...]
    places: tuple[int, ...]  # Empty if it says nothing of anyone's strength.


class Move(NamedTuple):
    before: Rating
    after: Rating

    @property
    def change(self) -> int:
        """Between the figures as they are shown, so that they add up."""
        return self.after.shown - self.before.shown


Moves = Mapping[str, Move]  # Of one contest, by player.


def moves_through(contests: Iterable[Contest]) -> list[Moves]:
    """For each contest in turn. Everyone begins as a newcomer."""
    ratings: dict[str, Rating] = {}
    found = []
    for contest in contests:
        found.append(moves := _moves(contest, ratings))
        ratings.update((name, move.after) for name, move in moves.items())
    return found


def _moves(contest: Contest, ratings: Mapping[str, Rating]) -> Moves:
    before = [[ratings.get(name, NEWCOMER) for name in side] for side in contest.sides]
    after = after_match(before, contest.places) if len(contest.places) > 1 else before
    return {
        name: Move(old, new)
        for side in zip(contest.sides, before, after, strict=True)
        for name, old, new in zip(*side, strict=True)
    }


def after_match(sides: Sequence[Sequence[Rating]], places: Sequence[int]) -> list[list[Rating]]:
    """A lower place is better, and sides that tied have the same one.

    Given a tie, openskill can move a lower place further than a higher. So it is given only strict orders,
    in which the tied take turns to be ahead, and its answers are averaged.
    """
    orders = _strict_orders(sides, places)
    answers = [
        _model.rate([[_model.rating(each.points, each.doubt) for each in side] for side in sides], ranks)
        for ranks in orders
    ]
    return [
        [
            Rating(fmean([new.mu for new in rated]), fmean([new.sigma for new in rated]), old.matches + 1)
            for old, *rated in zip(side, *teams, strict=True)
        ]
        for side, *teams in zip(sides, *answers, strict=True)
    ]


def _strict_orders(sides: Sequence[Sequence[Rating]], places: Sequence[int]) -> list[list[float]]:
    """Rotations, since every order would be factorial. The tied line up by strength, never by seat."""
    by_place = sorted(range(len(sides)), key=lambda side: (places[side], sorted(sides[side])))
    ties = [list(tied) for _, tied in groupby(by_place, places.__getitem__)]
    orders = (
        [tied[(turn + at) % len(tied)] for tied in ties for at in range(len(tied))]
        for turn in range(lcm(*map(len, ties)))
    )
    return [[float(order.index(side)) for side in range(len(sides))] for order in orders]
