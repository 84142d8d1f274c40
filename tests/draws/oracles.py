"""Slow and plain ways to know what a draw should be. They share no code with the draws."""

from collections import Counter
from itertools import combinations, product


def ways_to_pair(people, allowed=lambda one, other: True):
    if not people:
        yield []
        return
    first, *rest = people
    for other in rest:
        if allowed(first, other):
            for others in ways_to_pair([each for each in rest if each != other], allowed):
                yield [(first, other), *others]


def can_pair_anew(people, before):
    ways = ways_to_pair(people, lambda *two: not before[frozenset(two)])
    return next(ways, None) is not None


def can_play_anew(people, before, rounds):
    """The bye is one of the people."""
    if not rounds:
        return True
    if any(sum(not before[frozenset((one, other))] for other in people) <= rounds for one in people):
        return False
    ways = ways_to_pair(people, lambda *two: not before[frozenset(two)])
    return any(can_play_anew(people, before + Counter(map(frozenset, way)), rounds - 1) for way in ways)


def without(people, some):
    return [each for each in people if each not in some]


def matches_in(rounds):
    return [fixture for each in rounds for fixture in each.fixtures]


def opposed_in(rounds):
    facing = (two for each in matches_in(rounds) for two in combinations(each.sides, 2))
    return Counter(frozenset(pair) for two in facing for pair in product(*two))


def partnered_in(rounds):
    return Counter(frozenset(side) for each in matches_in(rounds) for side in each.sides)


def byes_in(rounds):
    return Counter(entrant for each in rounds for entrant in each.byes)


def forfeit_winners_in(rounds):
    forfeits = (each for each in matches_in(rounds) if each.outcome and each.outcome.forfeited)
    return Counter(one for each in forfeits for one in each.entrants if one not in each.outcome.forfeited)


def results_in(rounds):
    """Counts each entrant's wins, draws and losses, under keys such as (7, "won")."""
    results = Counter()
    for fixture in matches_in(rounds):
        for index, side in enumerate(fixture.sides if fixture.outcome else ()):
            results.update((entrant, _result(fixture.outcome, index, entrant)) for entrant in side)
    return results


def _result(outcome, side, entrant):
    if outcome.forfeited:
        return "lost" if entrant in outcome.forfeited else "won"
    if side in outcome.winners:
        return "won" if outcome.winners == (side,) else "drawn"
    return "lost"


def records_in(rounds, people):
    results, byes = results_in(rounds), byes_in(rounds)
    return {each: results[each, "won"] + results[each, "drawn"] / 2 + byes[each] for each in people}
