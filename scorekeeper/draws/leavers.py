"""What withdrawing does to a stage that is not a knockout."""

from collections import Counter
from itertools import combinations
from math import inf

from scorekeeper.draws.values import Fixture, Format, Outcome, Tournament


def left_early(t: Tournament, stage: int) -> set[int]:
    """Those who withdrew with a match of this stage still to play."""
    rounds, before, left = t.rounds_of(stage), t.rounds_before(stage), t.left_at
    if not (rounds and left) or t.stages[stage].is_open_play:
        return set()
    if t.stages[stage].is_league:
        return left.keys() & (
            one for each in rounds for fixture in each.fixtures for one in _forfeiting(fixture)
        )
    if t.stages[stage].format == Format.round_robin:
        early = {one for each in unplayed_meetings(t, stage) for one in _forfeiting(each)}
    else:
        early = {each for each in left if left[each] < before + (t.stages[stage].rounds or 0)}
    for number, each in enumerate(rounds, before + 1):
        early.update(
            one for fixture in each.fixtures for one in _forfeiting(fixture) if left.get(one) == number
        )
    return early


def unplayed_meetings(t: Tournament, stage: int) -> list[Fixture]:
    """The matches of a round robin that will never be drawn, each forfeited by whoever left first."""
    rounds, left = t.rounds_of(stage), t.left_at
    if not (rounds and left):
        return []
    met = {frozenset(fixture.entrants) for each in rounds for fixture in each.fixtures}

    def forfeit(one: int, other: int) -> Fixture:
        first = min(left.get(one, inf), left.get(other, inf))
        leavers = frozenset(each for each in (one, other) if left.get(each) == first)
        stayed = tuple(side for side, each in enumerate((one, other)) if each not in leavers)
        return Fixture(((one,), (other,)), outcome=Outcome(stayed, forfeited=leavers, is_walkover=True))

    twos = (two for pool in rounds[0].pools for two in combinations(pool, 2))
    return [forfeit(*two) for two in twos if left.keys() & two and frozenset(two) not in met]


def annulled(t: Tournament, stage: int) -> set[int]:
    """Those who left a round robin or a league with under half of their matches played: FIDE's rule 6.6."""
    rounds = t.rounds_of(stage)
    if not (leavers := left_early(t, stage)):
        return set()
    ended = (fixture for each in rounds for fixture in each.fixtures if fixture.outcome)
    played = Counter(one for each in ended for one in leavers.intersection(each.entrants) - _forfeiting(each))
    due = {each: t.stages[stage].meetings * (len(pool) - 1) for pool in rounds[0].pools for each in pool}
    return {each for each in leavers if 2 * played[each] < due.get(each, 0)}


def _forfeiting(fixture: Fixture) -> frozenset[int]:
    return fixture.outcome.forfeited if fixture.outcome else frozenset()
