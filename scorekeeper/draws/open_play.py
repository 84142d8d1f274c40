"""Open play's queue, and who is paired from it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.draws.plans import match_count
from scorekeeper.draws.values import MAX_MATCHES, Fixture, Tournament

REMATCH_SECONDS = 5 * 60


class Waiter(NamedTuple):
    entrant: int
    since: float
    last: Fixture | None  # The match that they have come from.


def queue(t: Tournament) -> list[Waiter]:
    """Those who are free to be paired: the longest wait first, and then the better seed."""
    if not (t.rounds and t.stages[t.rounds[-1].stage].is_open_play) or t.rounds[-1].is_closed:
        return []
    fixtures = t.rounds[-1].fixtures
    busy = {each for fixture in fixtures if fixture.outcome is None for each in fixture.entrants}
    in_order = sorted(fixtures, key=_end_of)
    last = {each: fixture for fixture in in_order for each in fixture.entrants}
    waiters = (
        Waiter(each.id, max(each.queued_at, _end_of(last.get(each.id))), last.get(each.id))
        for each in t.entrants
        if each.withdrew is None and not each.is_paused and each.id not in busy
    )
    return sorted(waiters, key=lambda each: each.since)


def _end_of(fixture: Fixture | None) -> float:
    return (fixture and fixture.ended_at) or 0


def pairings(t: Tournament, now: float) -> Iterator[Fixture]:
    """In the order in which they get tables. Whoever has waited longest plays the one they have met least."""
    waiting, fixtures = queue(t), t.rounds[-1].fixtures
    met = Counter(frozenset(each.entrants) for each in fixtures)
    is_any_in_play = any(each.outcome is None for each in fixtures)
    room = MAX_MATCHES - len(fixtures) - match_count(t, len(t.stages) - 1)
    for _ in range(min(len(waiting) // 2, room)):
        first, *others = waiting
        fresh = [each for each in others if now >= _may_meet_from(first, each)]
        if not fresh and is_any_in_play:
            return
        opponent = min(fresh or others, key=lambda each: met[frozenset((first.entrant, each.entrant))])
        waiting, is_any_in_play = [each for each in others if each is not opponent], True
        yield Fixture(((first.entrant,), (opponent.entrant,)))


def _may_meet_from(one: Waiter, other: Waiter) -> float:
    return _end_of(one.last) + REMATCH_SECONDS if one.last and one.last is other.last else 0


def rematch_at(waiting: Sequence[Waiter], now: float) -> float | None:
    """When the only two who wait may play each other again, if they may not yet."""
    return due if len(waiting) == 2 and (due := _may_meet_from(*waiting)) > now else None
