"""Who deals first in a new match, so that over an event it is shared evenly."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import chain

from scorekeeper.draws.values import Format, Round, Tournament


def first_dealers(t: Tournament, index: int, drawn: Round) -> list[tuple[int, int]]:
    """For each match of the round at `index`: an entrant, and how often they have dealt first before."""
    if t.stages[drawn.stage].is_league:  # The visitors, since hosting is shared evenly.
        return [(each.entrants[1], index // 2) for each in drawn.fixtures]
    dealt: Counter[int | None] = Counter()
    share: defaultdict[int, Fraction] = defaultdict(Fraction)
    ended = (each for each in drawn.fixtures if each.outcome)  # In open play, or a series.
    for fixture in chain(ended, *(each.fixtures for each in t.rounds[:index])):
        dealt[fixture.dealer] += 1
        for entrant in fixture.entrants:
            share[entrant] += Fraction(1, len(fixture.entrants))

    def most_owed(table: int, entrants: tuple[int, ...]) -> int:
        turn = (index + table) % len(entrants)
        return min((*entrants[turn:], *entrants[:turn]), key=lambda each: dealt[each] - share[each])

    if t.stages[drawn.stage].format == Format.round_robin:
        dealers = _in_a_round_robin(t, index, drawn)
    else:
        dealers = [
            each.dealer if each.outcome and each.dealer is not None else most_owed(table, each.entrants)
            for table, each in enumerate(drawn.fixtures)
        ]
    return [(each, dealt[each]) for each in dealers]


def _in_a_round_robin(t: Tournament, index: int, drawn: Round) -> list[int]:
    """The better seed where the gap between the two is odd, which gives everyone half, to within one."""
    pools = map(set, (*t.rounds[t.rounds_before(drawn.stage) : index], drawn)[0].pools)
    seeds = [each.id for pool in pools for each in t.entrants if each.id in pool]
    twos = (sorted(map(seeds.index, each.entrants)) for each in drawn.fixtures)
    return [seeds[high if (low - high) % 2 else low] for high, low in twos]
