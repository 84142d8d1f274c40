"""A knockout's rounds, chart and order, from its results. Only its first round says who stands where."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice
from math import inf
from typing import NamedTuple

from scorekeeper.draws.layout import FINAL, REPLAY, THIRD, Feed, Slot, depth, layout, seed_lines
from scorekeeper.draws.names import Awaited, ColumnName
from scorekeeper.draws.pools import first_pools, kept_apart
from scorekeeper.draws.seeding import seeds
from scorekeeper.draws.series import Series, best_of, by_slot, series_of, with_series_followed
from scorekeeper.draws.tie_breaks import Tier, levels
from scorekeeper.draws.values import BracketMatch, Column, Fixture, Format, Half, Place, Round, Tournament
from scorekeeper.words import Phrase, phrase

NOBODY = Place()

Leavers = dict[int | None, int]  # As `Tournament.left_at`.

STILL_IN = 1_000  # Further than any wave.


class Tie(NamedTuple):
    """A slot as things stand."""

    slot: Slot
    places: tuple[Place, Place]
    winner: Place
    loser: Place
    series: Series | None = None  # Only where two entrants have played, or are to.
    round_index: int | None = None  # Once they have been drawn.
    needs_match: bool = False  # Now, or once it is known who comes here.

    @property
    def entrants(self) -> list[int]:
        return [place.entrant for place in self.places if place.entrant is not None]


def played_through(t: Tournament, stage: int) -> list[Tie]:
    """Every slot in the order of play, but for a replayed final that turned out not to be needed."""
    lines = _lines(t, stage)
    if not lines:
        return []
    started = {
        slot: (series_of(matches, best_of(t, stage, slot)), index)
        for index, each in enumerate(t.rounds)
        if each.stage == stage
        for slot, matches in by_slot(each.fixtures).items()
    }
    ties: dict[str, Tie] = {}
    openers, before, leavers = iter(lines), t.rounds_before(stage), Leavers(t.left_at.items())
    size = sum(not place.is_bye for line in lines for place in line)
    slots = layout(size, t.stages[stage].format == Format.double_knockout, t.stages[stage].third_place)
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
    through = (tie.winner.entrant for tie in wave if not tie.needs_match and tie.slot.id != THIRD)
    byes = tuple(each for each in through if each is not None and each not in gone)
    return Round(stage, tuple(each for tie in wave if tie.series for each in tie.series.matches), byes)


def _lines(t: Tournament, stage: int) -> list[tuple[Place, Place]]:
    if rounds := t.rounds_of(stage):
        first = rounds[0]
        matches, idle = {each.slot: each.entrants for each in reversed(first.fixtures)}, iter(first.byes)
        count = len(matches) + len(first.byes)
        pairs = [matches.get(slot.id) or (next(idle), None) for slot in layout(2 * count, False)[:count]]
        return [(Place(one), Place(other)) for one, other in pairs]
    order = seeds(t, stage)
    byes = 2 ** depth(len(order)) - len(order)
    order[byes:] = kept_apart(order[byes:], first_pools(t, stage))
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
    series: Series | None,
    round_index: int | None,
) -> Tie:
    """`before` is how many rounds come before this slot's."""
    one, other = places
    if series and set(series.matches[0].entrants) == {one.entrant, other.entrant}:
        tie = _match(slot, places, series, round_index)
        if series.needs_another and leavers.keys() & tie.entrants:
            winner, loser = _walkover(one, other, leavers, before)
            return tie._replace(winner=winner, loser=loser)
        return tie
    if any(each.is_bye or each.entrant in leavers for each in places):
        return Tie(slot, places, *_walkover(one, other, leavers, before))
    if one.entrant is None or other.entrant is None:
        return _match(slot, places, None)
    return _match(slot, places, series_of([Fixture(((one.entrant,), (other.entrant,)), slot.id)], 1))


def _walkover(one: Place, other: Place, leavers: Leavers, before: int) -> tuple[Place, Place]:
    """Its winner and loser. A leaver went through only if they were still there when its round was drawn."""
    ours, theirs = (-1 if each.is_bye else leavers.get(each.entrant, inf) for each in (one, other))
    if ours == theirs or max(ours, theirs) <= before:
        return NOBODY, NOBODY
    return (one, other) if ours > theirs else (other, one)


def _match(
    slot: Slot, places: tuple[Place, Place], series: Series | None, round_index: int | None = None
) -> Tie:
    if series is None or not series.is_decided:
        winner, loser = (Place(awaits=Awaited(slot.name, is_winner)) for is_winner in (True, False))
    elif (entrant := series.winner) is None:
        winner = loser = NOBODY  # The losers' half has room for only one of them, so neither drops into it.
    else:
        winner, loser = places if places[0].entrant == entrant else (places[1], places[0])
    return Tie(slot, places, winner, loser, series, round_index, needs_match=True)


def knockout_round(t: Tournament, stage: int) -> Round | None:
    """It has no fixtures if a correction has left a match out of the rounds already drawn."""
    for number, wave in enumerate(waves(played_through(t, stage))):
        if number == len(t.rounds_of(stage)):
            return as_round(stage, wave, t.withdrawn)
        if any(tie.needs_match and tie.round_index is None for tie in wave):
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
    rounds = [with_series_followed(t, each) for each in rounds]
    while not rounds[-1].fixtures:
        rounds.pop()
    return tuple(rounds)


def _redrawn_round(t: Tournament, stored: Round, wave: list[Tie]) -> Round:
    """Matches stay in their order, and a bye stays with someone who has since left."""
    now = as_round(stored.stage, wave, t.withdrawn - set(stored.byes))
    slots = {each.slot: at for at, each in reversed(list(enumerate(stored.fixtures)))}
    kept = {id(each): at for at, each in enumerate(stored.fixtures)}
    fixtures = sorted(now.fixtures, key=lambda each: kept.get(id(each), slots.get(each.slot, len(kept))))
    return replace(now, fixtures=tuple(fixtures))


def bracket(t: Tournament, stage_index: int) -> tuple[Column, ...]:
    """The columns of each half in turn. Seeds are provisional until the stage starts."""
    if not t.stages[stage_index].is_knockout:
        return ()
    columns: dict[tuple[ColumnName, Half], list[BracketMatch]] = {}
    for tie in sorted(played_through(t, stage_index), key=lambda tie: list(Half).index(tie.slot.half)):
        columns.setdefault((tie.slot.name.column, tie.slot.half), []).append(_charted(t, stage_index, tie))
    return tuple(Column(name.title, half, tuple(matches)) for (name, half), matches in columns.items())


def _charted(t: Tournament, stage: int, tie: Tie) -> BracketMatch:
    slot, winner = tie.slot, tie.winner.entrant
    if tie.series is None:
        return BracketMatch(slot.id, slot.name.title, tie.places, winner=winner)
    last = tie.series.matches[-1]
    one, other = map(Place, last.entrants)  # In the order that the outcome counts them.
    is_series = tie.round_index is not None and best_of(t, stage, slot.id) > 1
    wins = tuple(tie.series.wins[each] for each in last.entrants) if is_series else ()
    return BracketMatch(slot.id, slot.name.title, (one, other), last.outcome, last.id, winner, wins)


def champion(t: Tournament, stage: int) -> int | None:
    return _last(played_through(t, stage)).winner.entrant


def _last(ties: list[Tie]) -> Tie:
    return next(tie for tie in reversed(ties) if tie.slot.half == Half.final)


def knockout_tiers(t: Tournament, stage: int) -> list[Tier]:
    """By how far each got. Those who went out at the same point share a place."""
    ties, order = played_through(t, stage), seeds(t, stage)
    if not ties:
        return [Tier((each,)) for each in order]
    slots = (tie.slot for tie in ties if tie.slot.id != THIRD)
    drops = {feed.slot: slot.wave for slot in slots for feed in slot.feeds if not feed.takes_winner}
    reached: dict[int, tuple[float, Phrase]] = {}
    for tie in ties:
        for entrant in tie.entrants:
            reached[entrant] = _reached(tie, entrant, drops.get(tie.slot.id, tie.slot.wave))
    if (winner := _last(ties).winner.entrant) is not None:
        reached[winner] = STILL_IN + 1, phrase("won the final")
    tiers = ((level, *reached[level[0]]) for level in levels(order, lambda each: reached[each][0]))
    return [Tier(level, why, is_still_in=wave == STILL_IN) for level, wave, why in tiers]


def _reached(tie: Tie, entrant: int, wave_if_out: int) -> tuple[float, Phrase]:
    column = tie.slot.name.column
    if tie.slot.id == THIRD:  # Between the final and the semi-finals.
        if tie.winner.entrant == entrant:
            return tie.slot.wave - 0.25, phrase("won third place")
        return tie.slot.wave - 0.5, phrase("plays for third place") if tie.winner.awaits else column.went_out
    if tie.winner.entrant == entrant or (tie.needs_match and tie.winner.awaits):
        return STILL_IN, phrase("still in")
    return wave_if_out, column.went_out
