"""A knockout's rounds, chart and order, from its results. Only its first round says who stands where."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice
from math import inf
from typing import NamedTuple

from scorekeeper.draws.layout import FINAL, REPLAY, Feed, Slot, layout, seed_lines
from scorekeeper.draws.league import seeds
from scorekeeper.draws.tie_breaks import Tier, levels
from scorekeeper.draws.values import BracketMatch, Column, Fixture, Format, Half, Place, Round, Tournament

NOBODY = Place()

Leavers = dict[int | None, int]  # As `Tournament.left_at`.

STILL_IN = 1_000  # Further than any wave.


class Tie(NamedTuple):
    """A slot as things stand."""

    slot: Slot
    places: tuple[Place, Place]
    winner: Place
    loser: Place
    fixture: Fixture | None = None  # Only where two entrants have played, or are to.
    started: tuple[int, int] | None = None
    needs_match: bool = False  # Now, or once it is known who comes here.

    @property
    def entrants(self) -> list[int]:
        return [place.entrant for place in self.places if place.entrant is not None]


def is_decided(fixture: Fixture) -> bool:
    return fixture.outcome is not None and len(fixture.outcome.winners) < 2


def _winner_of(fixture: Fixture) -> int | None:
    for side, (entrant,) in enumerate(fixture.sides):
        if fixture.outcome and fixture.outcome.worth(side, entrant):
            return entrant
    return None


def played_through(t: Tournament, stage: int) -> list[Tie]:
    """Every slot in the order of play, but for a replayed final that turned out not to be needed."""
    lines = _lines(t, stage)
    if not lines:
        return []
    started = {
        fixture.slot: (fixture, (index, at))
        for index, each in enumerate(t.rounds)
        if each.stage == stage
        for at, fixture in enumerate(each.fixtures)
    }
    ties: dict[str, Tie] = {}
    openers, before, leavers = iter(lines), t.rounds_before(stage), Leavers(t.left_at.items())
    size = sum(not place.is_bye for line in lines for place in line)
    slots = layout(size, t.stages[stage].format == Format.double_knockout)
    for _, wave in groupby(slots, key=lambda slot: slot.wave):
        takes_a_round = False
        for slot in wave:
            if slot.id == REPLAY and not _may_be_replayed(ties[FINAL]):
                break
            places = (_fed(slot.feeds[0], ties), _fed(slot.feeds[1], ties)) if slot.feeds else next(openers)
            ties[slot.id] = _tie(slot, places, leavers, before, *started.get(slot.id, (None, None)))
            takes_a_round |= ties[slot.id].needs_match
        before += takes_a_round
    return list(ties.values())


def waves(ties: list[Tie]) -> Iterator[list[Tie]]:
    """Those that take a round, in order."""
    for _, group in groupby(ties, key=lambda tie: tie.slot.wave):
        wave = list(group)
        if any(tie.needs_match for tie in wave):
            yield wave


def as_round(stage: int, wave: list[Tie], gone: frozenset[int]) -> Round:
    through = (tie.winner.entrant for tie in wave if not tie.needs_match)
    byes = tuple(each for each in through if each is not None and each not in gone)
    return Round(stage, tuple(tie.fixture for tie in wave if tie.fixture), byes)


def _lines(t: Tournament, stage: int) -> list[tuple[Place, Place]]:
    if rounds := t.rounds_of(stage):
        first = rounds[0]
        matches, byes = {each.slot: each.entrants for each in first.fixtures}, iter(first.byes)
        count = len(matches) + len(first.byes)
        pairs = [matches.get(slot.id) or (next(byes), None) for slot in layout(2 * count, False)[:count]]
        return [(Place(one), Place(other)) for one, other in pairs]
    order = seeds(t, stage)
    places = [Place(order[seed]) if seed < len(order) else NOBODY for seed in seed_lines(len(order))]
    return list(zip(places[::2], places[1::2], strict=False))


def _fed(feed: Feed, ties: dict[str, Tie]) -> Place:
    return ties[feed.slot].winner if feed.takes_winner else ties[feed.slot].loser


def _may_be_replayed(final: Tie) -> bool:
    unbeaten = final.places[0]
    return bool(final.loser.awaits) or (unbeaten != NOBODY and final.loser == unbeaten)


def _tie(
    slot: Slot,
    places: tuple[Place, Place],
    leavers: Leavers,
    before: int,
    fixture: Fixture | None,
    started: tuple[int, int] | None,
) -> Tie:
    """`before` is how many rounds come before this slot's."""
    one, other = places
    if fixture and set(fixture.entrants) == {one.entrant, other.entrant}:
        return _match(slot, places, fixture, started)
    if any(each.is_bye or each.entrant in leavers for each in places):
        return Tie(slot, places, *_walkover(one, other, leavers, before))
    if one.entrant is None or other.entrant is None:
        return _match(slot, places, None)
    return _match(slot, places, Fixture(((one.entrant,), (other.entrant,)), slot.id))


def _walkover(one: Place, other: Place, leavers: Leavers, before: int) -> tuple[Place, Place]:
    """Its winner and loser. A leaver went through only if they were still there when its round was drawn."""
    ours, theirs = (-1 if each.is_bye else leavers.get(each.entrant, inf) for each in (one, other))
    if ours == theirs or max(ours, theirs) <= before:
        return NOBODY, NOBODY
    return (one, other) if ours > theirs else (other, one)


def _match(
    slot: Slot, places: tuple[Place, Place], fixture: Fixture | None, started: tuple[int, int] | None = None
) -> Tie:
    if fixture is None or not is_decided(fixture):
        name = slot.name[0].lower() + slot.name[1:]
        winner, loser = Place(awaits=f"Winner of {name}"), Place(awaits=f"Loser of {name}")
    elif (entrant := _winner_of(fixture)) is None:
        winner = loser = NOBODY  # The losers' half has room for only one of them, so neither drops into it.
    else:
        winner, loser = places if places[0].entrant == entrant else (places[1], places[0])
    return Tie(slot, places, winner, loser, fixture, started, needs_match=True)


def knockout_round(t: Tournament, stage: int) -> Round | None:
    """It has no fixtures if a correction has left a match out of the rounds already drawn."""
    for number, wave in enumerate(waves(played_through(t, stage))):
        if number == len(t.rounds_of(stage)):
            return as_round(stage, wave, t.withdrawn)
        if any(tie.needs_match and not tie.started for tie in wave):
            return Round(stage, ())
    return None


def redrawn(t: Tournament) -> tuple[Round, ...]:
    """The rounds, with a knockout's later ones as its results now have them.

    A fixture whose entrants stay the same keeps its outcome. One whose entrants are no longer known, or
    that is no longer needed, is left out, and so are the last rounds if that leaves them empty. A
    correction never seats someone who has withdrawn: their opponent has a bye.
    """
    stage = len(t.stages) - 1
    stored = t.rounds_of(stage)
    if not t.stages[stage].is_knockout or len(stored) < 2:
        return t.rounds
    later = islice(waves(played_through(t, stage)), 1, None)
    rounds = [
        *t.rounds[: 1 - len(stored)],
        *(_redrawn_round(t, each, next(later, [])) for each in stored[1:]),
    ]
    while not rounds[-1].fixtures:
        rounds.pop()
    return tuple(rounds)


def _redrawn_round(t: Tournament, stored: Round, wave: list[Tie]) -> Round:
    """Matches stay in the order of their card tables, and a bye stays with someone who has since left."""
    now = as_round(stored.stage, wave, t.withdrawn - set(stored.byes))
    order = {each.slot: at for at, each in enumerate(stored.fixtures)}
    fixtures = sorted(now.fixtures, key=lambda each: order.get(each.slot, len(order)))
    return replace(now, fixtures=tuple(fixtures))


def bracket(t: Tournament, stage_index: int) -> tuple[Column, ...]:
    """The winners' half, the losers', then the final. Seeds are provisional until the stage starts."""
    if not t.stages[stage_index].is_knockout:
        return ()
    columns: dict[tuple[str, Half], list[BracketMatch]] = {}
    for tie in sorted(played_through(t, stage_index), key=lambda tie: list(Half).index(tie.slot.half)):
        columns.setdefault((tie.slot.column, tie.slot.half), []).append(_charted(tie))
    return tuple(Column(name, half, tuple(matches)) for (name, half), matches in columns.items())


def _charted(tie: Tie) -> BracketMatch:
    slot, fixture = tie.slot, tie.fixture
    if fixture is None:
        return BracketMatch(slot.id, slot.name, tie.places, winner=tie.winner.entrant)
    one, other = map(Place, fixture.entrants)  # In the order that the outcome counts them.
    return BracketMatch(slot.id, slot.name, (one, other), fixture.outcome, tie.started, tie.winner.entrant)


def champion(t: Tournament, stage: int) -> int | None:
    return played_through(t, stage)[-1].winner.entrant


def knockout_tiers(t: Tournament, stage: int) -> list[Tier]:
    """By how far each got. Those who went out at the same point share a place."""
    ties, order = played_through(t, stage), seeds(t, stage)
    if not ties:
        return [Tier((each,)) for each in order]
    drops = {feed.slot: tie.slot.wave for tie in ties for feed in tie.slot.feeds if not feed.takes_winner}
    reached: dict[int, tuple[int, str]] = {}
    for tie in ties:
        for entrant in tie.entrants:
            reached[entrant] = _reached(tie, entrant, drops.get(tie.slot.id, tie.slot.wave))
    if (winner := ties[-1].winner.entrant) is not None:
        reached[winner] = STILL_IN + 1, "won the final"
    tiers = ((level, *reached[level[0]]) for level in levels(order, lambda each: reached[each][0]))
    return [Tier(level, why, is_still_in=wave == STILL_IN) for level, wave, why in tiers]


def _reached(tie: Tie, entrant: int, wave_if_out: int) -> tuple[int, str]:
    if tie.winner.entrant == entrant or (tie.needs_match and tie.winner.awaits):
        return STILL_IN, "still in"
    column = tie.slot.column.lower().replace("final, replayed", "replayed final")
    return wave_if_out, f"out in {column}" if "’ round" in column else f"out in the {column}"
