"""Putting entrants in order, with the reason for each tie that was broken."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import chain, combinations, groupby
from typing import NamedTuple

from scorekeeper.draws.tallies import Tallies, Tally, finish
from scorekeeper.draws.values import Fixture, Round, TieBreak, Tournament
from scorekeeper.words import Phrase, Words, counted, phrase, phrase_in

# What a tie-break makes of one entrant, the higher the better, and in words.
Mark = tuple[float, Phrase | None]


class Tier(NamedTuple):
    """Entrants whom nothing separates, in seed order."""

    entrants: tuple[int, ...]
    why: Phrase | None = None
    is_still_in: bool = False
    group: int | None = None
    group_place: int | None = None
    is_level_with_last: bool = False  # Which is in another pool.


def ranked(
    t: Tournament, groups: Sequence[Sequence[int]], rounds: Sequence[Round], tallies: Tallies
) -> list[Tier]:
    """Each group stands above the next. When a tie splits, the tie-breaks start again for each part."""
    merit = {each: tallies[each].total if t.by_points else tallies[each].points for each in chain(*groups)}
    tiers = [Tier(level) for group in groups for level in levels(group, merit.__getitem__)]
    if rounds and t.stages[rounds[0].stage].is_open_play:
        losses: dict[int, Mark] = {each: (-tallies[each].lost, None) for each in merit}
        tiers = [part for tier in tiers for part in _split(tier, losses)]
    fresh = [tier for tier in tiers if len(tier.entrants) > 1]
    while fresh:
        parts = _first_splits(t, fresh, rounds, tallies)
        tiers = [part for tier in tiers for part in parts.get(tier, [tier])]
        fresh = [part for part in chain(*parts.values()) if len(part.entrants) > 1]
    return tiers


def _first_splits(
    t: Tournament, tied: list[Tier], rounds: Sequence[Round], tallies: Tallies
) -> dict[Tier, list[Tier]]:
    """The parts of each tie, by the first tie-break that makes any."""
    parts: dict[Tier, list[Tier]] = {}
    # Ranked by points, wins come last: a result with no totals scores nothing, but has a winner.
    for tie_break in (*t.tie_breaks, *[None] * t.by_points):
        if not (tied := [tier for tier in tied if tier not in parts]):
            break
        if tie_break == TieBreak.between:
            marks = _results_between(tied, rounds)
        else:
            marks = {each: _own_mark(tie_break, tallies[each]) for tier in tied for each in tier.entrants}
        parts |= {tier: split for tier in tied if len(split := _split(tier, marks)) > 1}
    return parts


def levels(entrants: Iterable[int], merit: Callable[[int], float | Fraction]) -> list[tuple[int, ...]]:
    return [tuple(level) for _, level in groupby(sorted(entrants, key=merit, reverse=True), key=merit)]


def _split(tier: Tier, marks: dict[int, Mark]) -> list[Tier]:
    if tier.entrants[0] not in marks:
        return [tier]
    return [Tier(part, marks[part[0]][1]) for part in levels(tier.entrants, lambda each: marks[each][0])]


def _own_mark(tie_break: TieBreak | None, tally: Tally) -> Mark:
    if tie_break is None:
        return tally.points, phrase("wins: %(wins)s", wins=_figure(tally.points))
    if tie_break == TieBreak.difference:
        difference = tally.difference_a_match
        return difference, phrase("points difference %(points)s a match", points=_figure(difference, "+"))
    return tally.scored_a_match, phrase("scored %(points)s a match", points=_figure(tally.scored_a_match))


def _figure(number: float, sign: str = "") -> Words:
    rounded = round(number, 2)
    whole, _, fraction = (f"{rounded:{sign}g}".replace("-", "−") if rounded else "0").partition(".")
    if not fraction:
        return whole
    return phrase_in("decimal number", "%(whole)s.%(fraction)s", whole=whole, fraction=fraction)


def _results_between(tiers: list[Tier], rounds: Sequence[Round]) -> dict[int, Mark]:
    """Marks only for the tiers in which everyone has met everyone."""
    tier_of = {each: index for index, tier in enumerate(tiers) for each in tier.entrants}
    met: defaultdict[int, set[int]] = defaultdict(set)
    lead: defaultdict[int, int] = defaultdict(int)

    def seats_a_tie(fixture: Fixture) -> bool:
        tied = [tier_of[each] for each in fixture.entrants if each in tier_of]
        return len(set(tied)) < len(tied)

    for each in rounds:
        for fixture in filter(seats_a_tie, each.fixtures):
            for one, other, margin in _meetings(fixture, tier_of):
                met[one].add(other)
                met[other].add(one)
                lead[one] += margin
                lead[other] -= margin
    return {
        each: (lead[each], _lead_in_words(lead[each], len(tier.entrants)))
        for tier in tiers
        if all(len(met[each]) == len(tier.entrants) - 1 for each in tier.entrants)
        for each in tier.entrants
    }


def _meetings(fixture: Fixture, tier_of: dict[int, int]) -> list[tuple[int, int, int]]:
    """The opponents here who are tied: 1 if the first did better, −1 if the second, and otherwise 0."""
    meetings, sides = [], fixture.sides
    if outcome := fixture.outcome:
        for first, second in combinations(range(len(sides)), 2):
            for one in sides[first]:
                for other in sides[second]:
                    if one in tier_of and tier_of[one] == tier_of.get(other):
                        ours, theirs = finish(outcome, first, one), finish(outcome, second, other)
                        meetings.append((one, other, (ours > theirs) - (ours < theirs)))
    return meetings


def _lead_in_words(lead: int, tied: int) -> Phrase:
    if tied == 2:
        return phrase("beat the other") if lead > 0 else phrase("lost to the other")
    if not lead:
        return phrase("won as many as lost between the tied")
    if lead > 0:
        return counted(
            "won %(count)s more than lost between the tied",
            "won %(count)s more than lost between the tied",
            lead,
        )
    return counted(
        "lost %(count)s more than won between the tied",
        "lost %(count)s more than won between the tied",
        -lead,
    )
