"""Who is in a stage, and their order in one that is not a knockout."""

from collections.abc import Collection

from scorekeeper.draws.leavers import left_early
from scorekeeper.draws.pools import Pools, across_pools, in_snake_order
from scorekeeper.draws.tallies import Tallies, finish, tallied
from scorekeeper.draws.tie_breaks import Tier, levels, ranked
from scorekeeper.draws.values import Fixture, Format, Outcome, Tournament


def seeds(t: Tournament, stage: int) -> list[int]:
    """Everyone who has been in the stage or is due in it, the best seed first."""
    rounds, withdrawn = t.rounds_of(stage), t.withdrawn
    if stage == 0:
        drawn = {entrant for each in rounds for entrant in each.entrants} if withdrawn else set()
        # Open play can end before someone's first match, and they may yet go through.
        gone = {each for each, at in t.left_at.items() if at <= len(rounds)} - drawn
        return [each.id for each in t.entrants if each.id not in gone]
    order = in_order(ranked_tiers(t, 0))
    # A correction to the first stage does not change who is already playing the second.
    qualified = (
        set(rounds[0].entrants) if rounds else _going_on(t, [each for each in order if each not in withdrawn])
    )
    return [each for each in order if each in qualified]


def _going_on(t: Tournament, order: list[int]) -> set[int]:
    """As many from each pool."""
    pools = pools_of(t, 0) if t.stages[0].groups > 1 else [tuple(order)]
    from_each = (t.stages[1].entrants or 0) // len(pools)
    return {each for pool in map(set, pools) for each in [one for one in order if one in pool][:from_each]}


def pools_of(t: Tournament, stage: int) -> Pools:
    """As they were drawn, or as they would be now."""
    rounds = t.rounds_of(stage)
    return rounds[0].pools if rounds else in_snake_order(still_in(t, stage), t.stages[stage].groups)


def still_in(t: Tournament, stage: int) -> list[int]:
    withdrawn = t.withdrawn
    return [each for each in seeds(t, stage) if each not in withdrawn]


def in_order(tiers: list[Tier]) -> list[int]:
    return [each for tier in tiers for each in tier.entrants]


def ranked_tiers(t: Tournament, stage: int, tallies: Tallies | None = None) -> list[Tier]:
    """Pass the stage's `tallies` if they are to hand, since adding up is most of the cost."""
    entrants, rounds = seeds(t, stage), t.rounds_of(stage)
    if stage and t.stages[stage].format == Format.mixer and not t.partners and t.stages[stage].rounds == 1:
        tables = rounds[0].fixtures if rounds else ()
        if len(tables) == 1 and tables[0].outcome:
            return _by_finish(entrants, tables[0], tables[0].outcome)
    added, leavers = tallied(t, stage) if tallies is None else tallies, left_early(t, stage)

    def in_pool(pool: Collection[int]) -> list[Tier]:
        own = (each for each in entrants if each in pool)
        return ranked(t, levels(own, lambda each: each not in leavers), rounds, added)

    if t.stages[stage].groups == 1:
        return in_pool(set(entrants))
    return across_pools([in_pool(pool) for pool in pools_of(t, stage)], added, leavers)


def _by_finish(entrants: list[int], table: Fixture, outcome: Outcome) -> list[Tier]:
    finishes = {each: finish(outcome, side, each) for side, each in enumerate(table.entrants)}
    order = sorted(finishes.values())
    return [Tier(level) for level in levels(entrants, lambda each: order.index(finishes[each]))]
