"""Who has met whom."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import permutations

from scorekeeper.draws.values import Round

Counts = defaultdict[int, Counter[int]]  # How often each entrant has been with each other one.


def opponents(rounds: Iterable[Round]) -> Counts:
    met: Counts = defaultdict(Counter)
    for each in rounds:
        for fixture in each.fixtures:
            for ours, theirs in permutations(fixture.sides, 2):
                for one in ours:
                    for other in theirs:
                        met[one][other] += 1
    return met


def partners(rounds: Iterable[Round]) -> Counts:
    met: Counts = defaultdict(Counter)
    for each in rounds:
        for fixture in each.fixtures:
            for one, other in fixture.sides:
                met[one][other] += 1
                met[other][one] += 1
    return met


def tables(drawn: Round) -> set[frozenset[frozenset[int]]]:
    """Who plays with and against whom, whatever the order of seats and card tables."""
    return {fixture.line_up for fixture in drawn.fixtures}
