"""Each stage's standings, and the placing over the whole event."""

from scorekeeper.draws.knockout import knockout_tiers
from scorekeeper.draws.seeding import in_order, ranked_tiers
from scorekeeper.draws.tallies import Tallies, tallied
from scorekeeper.draws.tie_breaks import Tier
from scorekeeper.draws.values import Standing, Tournament
from scorekeeper.words import phrase

WITHDREW = phrase("withdrew")


def standings(t: Tournament, stage_index: int) -> tuple[Standing, ...]:
    """A second stage has no standings until it starts."""
    if stage_index and not t.rounds_of(stage_index):
        return ()
    tallies = tallied(t, stage_index)
    return _lines(_tiers(t, stage_index, tallies), tallies)


def placings(t: Tournament) -> tuple[Standing, ...]:
    """A second stage's entrants, and then the rest. The figures are over the whole event."""
    tallies = tallied(t, 0)
    tiers = _across_pools(_tiers(t, 0, tallies))
    if t.rounds_of(1):
        tiers = _followed_by(_across_pools(_tiers(t, 1, later := tallied(t, 1))), tiers)
        for entrant, tally in later.items():
            tallies[entrant] += tally
    return _lines(tiers, tallies)


def _across_pools(tiers: list[Tier]) -> list[Tier]:
    """What settled a tie within a pool would mislead beside entrants from the others."""
    return [
        each._replace(why=phrase("place %(place)s in its pool", place=each.group_place))
        if each.group_place
        else each
        for each in tiers
    ]


def _tiers(t: Tournament, stage: int, tallies: Tallies) -> list[Tier]:
    tiers = knockout_tiers(t, stage) if t.stages[stage].is_knockout else ranked_tiers(t, stage, tallies)
    return tiers if stage else _followed_by(tiers, [Tier(tuple(each.id for each in t.entrants), WITHDREW)])


def _followed_by(above: list[Tier], below: list[Tier]) -> list[Tier]:
    placed, tiers, is_level = set(in_order(above)), list(above), False
    for tier in below:
        is_level &= tier.is_level_with_last
        if rest := tuple(each for each in tier.entrants if each not in placed):
            tiers.append(Tier(rest, tier.why, is_level_with_last=is_level))
            is_level = True
    return tiers


def _lines(tiers: list[Tier], tallies: Tallies) -> tuple[Standing, ...]:
    lines: list[Standing] = []
    for tier in tiers:
        place = lines[-1].place if tier.is_level_with_last else len(lines) + 1
        for entrant in tier.entrants:
            tally = tallies[entrant]
            lines.append(
                Standing(
                    entrant,
                    place,
                    played=tally.won + tally.drawn + tally.lost,
                    won=tally.won,
                    drawn=tally.drawn,
                    lost=tally.lost,
                    byes=tally.byes,
                    points=tally.points,
                    points_for=tally.points_for,
                    points_against=tally.points_against,
                    total=round(float(tally.total), 2),
                    why=tier.why,
                    is_still_in=tier.is_still_in,
                    group=tier.group,
                    group_place=tier.group_place,
                )
            )
    return tuple(lines)
