"""A knockout's pairing, which plays matches until one side has won most. Usually one match does it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.draws.layout import final_slots
from scorekeeper.draws.values import Fixture, Format, Round, Tournament


class Series(NamedTuple):
    matches: tuple[Fixture, ...]  # Without any that it has turned out not to need.
    wins: Counter[int]
    is_decided: bool = False
    winner: int | None = None  # A decided one has none if nobody came, or both left.

    @property
    def needs_another(self) -> bool:
        return not self.is_decided and all(map(is_decided, self.matches))


def is_decided(fixture: Fixture) -> bool:
    return fixture.outcome is not None and len(fixture.outcome.winners) < 2


def is_final(t: Tournament, stage: int, slot: str) -> bool:
    if not slot or not (rounds := t.rounds_of(stage)):
        return False
    return slot in final_slots(len(set(rounds[0].entrants)), t.stages[stage].format == Format.double_knockout)


def best_of(t: Tournament, stage: int, slot: str) -> int:
    planned = t.stages[stage]
    return planned.final_best_of if planned.final_best_of and is_final(t, stage, slot) else planned.best_of


def by_slot(fixtures: Iterable[Fixture]) -> dict[str, list[Fixture]]:
    found = defaultdict(list)
    for each in fixtures:
        found[each.slot].append(each)
    return found


def series_of(matches: Sequence[Fixture], length: int) -> Series:
    """A walkover, or a match to which nobody came, settles all of it."""
    kept, wins = list[Fixture](), Counter[int]()
    for fixture in matches:
        if fixture.outcome is None and not fixture.is_begun and not all(map(is_decided, kept)):
            continue  # An earlier one has been reopened.
        kept.append(fixture)
        if (outcome := fixture.outcome) is None or not is_decided(fixture):
            continue
        winner = next((each for side, each in enumerate(fixture.entrants) if outcome.worth(side, each)), None)
        if winner is not None and not outcome.is_walkover:
            wins[winner] += 1
        if winner is None or outcome.is_walkover or 2 * wins[winner] > length:
            return Series(tuple(kept), wins, True, winner)
    return Series(tuple(kept), wins)


def with_series_followed(t: Tournament, drawn: Round) -> Round:
    """With the next match of each series that needs one, and without those that are not needed."""
    if not t.stages[drawn.stage].has_series:
        return drawn
    slots = by_slot(drawn.fixtures).items()
    every = [series_of(matches, best_of(t, drawn.stage, slot)) for slot, matches in slots]
    needed = {id(each) for series in every for each in series.matches}
    going_on = (series.matches[-1] for series in every if series.needs_another)
    more = (Fixture(last.sides, last.slot) for last in going_on if t.withdrawn.isdisjoint(last.entrants))
    return replace(drawn, fixtures=(*(each for each in drawn.fixtures if id(each) in needed), *more))
