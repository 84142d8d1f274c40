"""A Swiss round: one matching settles the pairs and the bye together."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from scorekeeper.draws import history
from scorekeeper.draws.matching import cheapest_pairs
from scorekeeper.draws.pools import first_pools
from scorekeeper.draws.seeding import in_order, ranked_tiers
from scorekeeper.draws.tallies import tallied
from scorekeeper.draws.values import Fixture, Round, Tournament

# Each outweighs all that a round of 256 can spend on those below it.
REMATCH = 2**100
SECOND_BYE = 2**90
BYE_AFTER_FORFEIT = 2**80
HIGHER_BYE = 2**70
POOLMATES = 2**60  # In the first round after pools, when all records are alike.
UNLIKE_RECORD = 2**43
UNLIKE_AT_THE_TOP = 2**25  # Of draws otherwise as good, the one in which the leaders meet each other.

MOST_FORESEEN = 12  # Entrants. So many can be paired in 10,395 ways, and 14 in 135,135.
MOST_TRIES = 20_000

Pairs = tuple[tuple[int, int], ...]
Unmet = Sequence[int]  # For each entrant, and the bye, the bits of those that they have yet to meet.


def swiss_round(t: Tournament, stage: int) -> Round:
    rounds, withdrawn, tallies = t.rounds_of(stage), t.withdrawn, tallied(t, stage)
    order = [each for each in in_order(ranked_tiers(t, stage, tallies)) if each not in withdrawn]
    met, size = history.opponents(rounds), len(order)
    records = [round(2 * tallies[each].points) for each in order]
    alike, pool_of = Counter(records), {} if rounds else first_pools(t, stage)

    def cost(high: int, low: int) -> int:
        """With an odd number, the place after the last is the bye."""
        if low == size:
            own = tallies[order[high]]
            return (
                SECOND_BYE * own.byes + BYE_AFTER_FORFEIT * bool(own.walkovers) + HIGHER_BYE * (size - high)
            )
        gap = records[high] - records[low]
        unlike = UNLIKE_RECORD * gap**2 + UNLIKE_AT_THE_TOP * max(records[high], records[low]) if gap else 0
        if pool_of and pool_of[order[high]] == pool_of[order[low]]:
            unlike += POOLMATES
        # Within a record the top half meets the bottom half. Between records, neighbours meet.
        ideal = 1 if gap else alike[records[high]] // 2
        return REMATCH * met[order[high]].get(order[low], 0) + unlike + (low - high - ideal) ** 2

    places, to_come = size + size % 2, (t.stages[stage].rounds or 0) - len(rounds) - 1
    pairs = tuple(cheapest_pairs(places, cost))
    if size <= MOST_FORESEEN:
        pairs = _with_foresight(pairs, cache(cost), to_come)
    return Round(
        stage,
        tuple(Fixture(((order[high],), (order[low],))) for high, low in pairs if low < size),
        tuple(order[high] for high, low in pairs if low == size),
    )


def _with_foresight(best: Pairs, cost: Callable[[int, int], int], to_come: int) -> Pairs:
    """The cheapest draw that leaves as many of the later rounds as can be with no rematch or second bye."""
    places = range(2 * len(best))

    def unmet_below(limit: int) -> tuple[int, ...]:
        return tuple(
            sum(1 << other for other in places if other != one and cost(*sorted((one, other))) < limit)
            for one in places
        )

    def price(pairs: Pairs) -> int:
        return sum(cost(*pair) for pair in pairs)

    for rounds in range(min(to_come, len(places) - 2), 0, -1):
        # Better still if no winner by forfeit need have a bye.
        for limit in (BYE_AFTER_FORFEIT, SECOND_BYE):
            unmet, search = unmet_below(limit), _Search(MOST_TRIES)
            if price(best) < limit and search.can_play(_after(unmet, best), rounds):
                return best
            if min(each.bit_count() for each in unmet) > rounds:
                for pairs in sorted(_ways_to_pair(unmet), key=price):
                    if search.can_play(_after(unmet, pairs), rounds):
                        return pairs
    return best


def _ways_to_pair(unmet: Unmet, among: int = -1) -> Iterator[Pairs]:
    if not (among := among & ((1 << len(unmet)) - 1)):
        yield ()
        return
    one = (among & -among).bit_length() - 1
    for other in range(one + 1, len(unmet)):
        if (unmet[one] & among) >> other & 1:
            rest = among & ~(1 << one | 1 << other)
            yield from (((one, other), *others) for others in _ways_to_pair(unmet, rest))


def _after(unmet: Unmet, pairs: Pairs) -> list[int]:
    left = list(unmet)
    for one, other in pairs:
        left[one] &= ~(1 << other)
        left[other] &= ~(1 << one)
    return left


class _Search:
    """Whether a small Swiss can still be finished with no rematch.

    It gives up after so many tries, which only late entries and withdrawals have been seen to need.
    """

    def __init__(self, tries: int) -> None:
        self.tries = tries

    def can_play(self, unmet: Unmet, rounds: int) -> bool:
        if not rounds:
            return True
        if min(each.bit_count() for each in unmet) < rounds:
            return False
        left = list(unmet)
        for pairs in _ways_to_pair(unmet):
            # The order of the rounds does not matter, so the first entrant meets their opponents in order.
            left[0] = unmet[0] >> pairs[0][1] << pairs[0][1]
            self.tries -= 1
            if self.tries < 0 or left[0].bit_count() < rounds:
                return False
            if self.can_play(_after(left, pairs), rounds - 1):
                return True
        return False
