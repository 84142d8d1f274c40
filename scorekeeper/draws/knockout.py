"""Playing a knockout's results through its bracket. Only its first round says who stands where."""

from collections.abc import Iterator
from itertools import groupby
from math import inf
from typing import NamedTuple

from scorekeeper.draws.layout import FINAL, REPLAY, Feed, Slot, layout, seed_lines
from scorekeeper.draws.league import seeds
from scorekeeper.draws.values import Format, Pairing, Place, Round, Tournament

NOBODY = Place()

Leavers = dict[int | None, int]  # As `Tournament.left_at`.


class Tie(NamedTuple):
    """A slot as things stand."""

    slot: Slot
    places: tuple[Place, Place]
    winner: Place
    loser: Place
    pairing: Pairing | None = None  # Only where two entrants have played, or are to.
    started: tuple[int, int] | None = None
    needs_match: bool = False  # Now, or once it is known who comes here.

    @property
    def entrants(self) -> list[int]:
        return [place.entrant for place in self.places if place.entrant is not None]


def is_decided(pairing: Pairing) -> bool:
    return pairing.outcome is not None and len(pairing.outcome.winners) < 2


def _winner_of(pairing: Pairing) -> int | None:
    for side, (entrant,) in enumerate(pairing.sides):
        if pairing.outcome and pairing.outcome.worth(side, entrant):
            return entrant
    return None


def played_through(t: Tournament, stage: int) -> list[Tie]:
    """Every slot in the order of play, but for a replayed final that turned out not to be needed."""
    lines = _lines(t, stage)
    if not lines:
        return []
    started = {
        pairing.slot: (pairing, (index, at))
        for index, each in enumerate(t.rounds)
        if each.stage == stage
        for at, pairing in enumerate(each.pairings)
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
    return Round(stage, tuple(tie.pairing for tie in wave if tie.pairing), byes)


def _lines(t: Tournament, stage: int) -> list[tuple[Place, Place]]:
    if rounds := t.rounds_of(stage):
        first = rounds[0]
        matches, byes = {each.slot: each.entrants for each in first.pairings}, iter(first.byes)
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
    pairing: Pairing | None,
    started: tuple[int, int] | None,
) -> Tie:
    """`before` is how many rounds come before this slot's."""
    one, other = places
    if pairing and set(pairing.entrants) == {one.entrant, other.entrant}:
        return _match(slot, places, pairing, started)
    if any(each.is_bye or each.entrant in leavers for each in places):
        return Tie(slot, places, *_walkover(one, other, leavers, before))
    if one.entrant is None or other.entrant is None:
        return _match(slot, places, None)
    return _match(slot, places, Pairing(((one.entrant,), (other.entrant,)), slot.id))


def _walkover(one: Place, other: Place, leavers: Leavers, before: int) -> tuple[Place, Place]:
    """Its winner and loser. A leaver went through only if they were still there when its round was drawn."""
    ours, theirs = (-1 if each.is_bye else leavers.get(each.entrant, inf) for each in (one, other))
    if ours == theirs or max(ours, theirs) <= before:
        return NOBODY, NOBODY
    return (one, other) if ours > theirs else (other, one)


def _match(
    slot: Slot, places: tuple[Place, Place], pairing: Pairing | None, started: tuple[int, int] | None = None
) -> Tie:
    if pairing is None or not is_decided(pairing):
        name = slot.name[0].lower() + slot.name[1:]
        winner, loser = Place(awaits=f"Winner of {name}"), Place(awaits=f"Loser of {name}")
    elif (entrant := _winner_of(pairing)) is None:
        winner = loser = NOBODY  # The losers' half has room for only one of them, so neither drops into it.
    else:
        winner, loser = places if places[0].entrant == entrant else (places[1], places[0])
    return Tie(slot, places, winner, loser, pairing, started, needs_match=True)
