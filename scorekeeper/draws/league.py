"""Who is in a stage, and their order in one that is not a knockout."""

from scorekeeper.draws.leavers import left_early
from scorekeeper.draws.tallies import Tallies, finish, tallied
from scorekeeper.draws.tie_breaks import Tier, levels, ranked
from scorekeeper.draws.values import Fixture, Format, Outcome, Tournament


def seeds(t: Tournament, stage: int) -> list[int]:
    """Everyone who has been in the stage or is due in it, the best seed first."""
    rounds, withdrawn = t.rounds_of(stage), t.withdrawn
    if stage == 0:
        drawn = {entrant for each in rounds for entrant in each.entrants} if withdrawn else set()
        return [each.id for each in t.entrants if each.id in drawn or each.id not in withdrawn]
    order = in_order(league_tiers(t, 0))
    if not rounds:
        return [each for each in order if each not in withdrawn][: t.stages[stage].entrants]
    # A correction to the first stage does not change who is already playing the second.
    qualified = set(rounds[0].entrants)
    return [each for each in order if each in qualified]


def still_in(t: Tournament, stage: int) -> list[int]:
    withdrawn = t.withdrawn
    return [each for each in seeds(t, stage) if each not in withdrawn]


def in_order(tiers: list[Tier]) -> list[int]:
    return [each for tier in tiers for each in tier.entrants]


def league_tiers(t: Tournament, stage: int, tallies: Tallies | None = None) -> list[Tier]:
    """Pass the stage's `tallies` if they are to hand, since adding up is most of the cost."""
    entrants, rounds = seeds(t, stage), t.rounds_of(stage)
    if stage and t.stages[stage].format == Format.mixer and not t.partners and t.stages[stage].rounds == 1:
        tables = rounds[0].fixtures if rounds else ()
        if len(tables) == 1 and tables[0].outcome:
            return _by_finish(entrants, tables[0], tables[0].outcome)
    tallies, leavers = tallied(t, stage) if tallies is None else tallies, left_early(t, stage)
    groups = levels(entrants, lambda each: each not in leavers)
    return ranked(t, groups, rounds, tallies)


def _by_finish(entrants: list[int], table: Fixture, outcome: Outcome) -> list[Tier]:
    finishes = {each: finish(outcome, side, each) for side, each in enumerate(table.entrants)}
    order = sorted(finishes.values())
    return [Tier(level) for level in levels(entrants, lambda each: order.index(finishes[each]))]
