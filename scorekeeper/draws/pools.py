"""Dividing a stage into pools, ranking across them, and keeping poolmates apart afterwards."""

from collections.abc import Collection, Sequence

from scorekeeper.draws.matching import cheapest_pairs
from scorekeeper.draws.tallies import Tallies
from scorekeeper.draws.tie_breaks import Tier
from scorekeeper.draws.values import Tournament

Pools = tuple[tuple[int, ...], ...]

# Each outweighs all that 256 entrants can spend on those below it.
SAME_HALF = 2**60
POOLMATES = 2**30


def in_snake_order(seeds: Sequence[int], count: int) -> Pools:
    """The best seeds go one to a pool, the next in the opposite order, and so on."""
    lap = [*range(count), *reversed(range(count))]
    return tuple(
        tuple(each for at, each in enumerate(seeds) if lap[at % len(lap)] == pool) for pool in range(count)
    )


def across_pools(pools: Sequence[Sequence[Tier]], tallies: Tallies, leavers: Collection[int]) -> list[Tier]:
    """By place in the pool, then share of wins, then difference a match."""
    merits: list[tuple[tuple[float, ...], Tier]] = []
    for group, tiers in enumerate(pools):
        place = 1
        for tier in tiers:
            own = tallies[tier.entrants[0]]
            merit = tier.entrants[0] in leavers, place, -own.share_of_wins, -own.difference_a_match
            merits.append((merit, tier._replace(group=group, group_place=place)))
            place += len(tier.entrants)
    merits.sort(key=lambda each: each[0])
    return [
        tier._replace(is_level_with_last=at > 0 and merit == merits[at - 1][0])
        for at, (merit, tier) in enumerate(merits)
    ]


def first_pools(t: Tournament, stage: int) -> dict[int, int]:
    """For a second stage, the pool that each entrant came from. Empty if there was only one."""
    groups = t.rounds[0].groups if stage and t.rounds else ()
    return {each: group for group, pool in enumerate(groups) for each in pool}


def kept_apart(playing: Sequence[int], pool_of: dict[int, int]) -> list[int]:
    """The first is to meet the last, and so on inwards. The lower half moves as little as parts poolmates."""
    size = len(playing)

    def are_mates(high: int, low: int) -> bool:
        return pool_of[playing[high]] == pool_of[playing[low]]

    def cost(high: int, low: int) -> int:
        if not high < size // 2 <= low:
            return SAME_HALF
        return POOLMATES * are_mates(high, low) + (size - 1 - high - low) ** 2

    if not (pool_of and any(are_mates(at, -1 - at) for at in range(size // 2))):
        return list(playing)
    return [*playing[: size // 2], *(playing[low] for _, low in reversed(cheapest_pairs(size, cost)))]
