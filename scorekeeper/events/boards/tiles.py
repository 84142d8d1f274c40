"""The card tables of the round in play, each with its score as it stands."""

from typing import NamedTuple

from scorekeeper import draws
from scorekeeper.events.reads.fixtures import ScoredFixture, scored_fixtures
from scorekeeper.events.reads.state import EventState
from scorekeeper.rules.ending import WON
from scorekeeper.rules.match import ABANDONED
from scorekeeper.rules.words import count


class TileSide(NamedTuple):
    name: str
    total: int | None
    has_won: bool


class Tile(NamedTuple):
    fixture_id: int
    card_table: int
    link: str
    sides: tuple[TileSide, ...]
    state: str  # In words.
    is_begun: bool
    is_over: bool


class RoundOfTiles(NamedTuple):
    name: str
    tiles: list[Tile]
    byes: str
    is_in_a_bracket: bool


def rounds_of(now: EventState) -> list[RoundOfTiles]:
    return [
        RoundOfTiles(
            draws.round_name(now.tournament, at),
            [tile_of(now, fixture) for fixture in now.matches[at]],
            now.named(each.byes, ", "),
            now.event.plan.stages[each.stage].is_knockout,
        )
        for at, each in enumerate(now.rounds)
    ]


def live_tiles(now: EventState) -> tuple[Tile, ...]:
    """Read afresh, since `now` knows of no hand that did not end its match."""
    if not now.rounds:
        return ()
    known = {each.id: each.sides for each in now.matches[-1]}
    fresh = scored_fixtures(round_id=now.rounds[-1].pk)
    # The draw may have changed between the two reads. Another change then follows, which puts it right.
    return tuple(tile_of(now, fixture) for fixture in fresh if known.get(fixture.id) == fixture.sides)


def tile_of(now: EventState, fixture: ScoredFixture) -> Tile:
    winner, totals = fixture.summary["winner"], fixture.totals or (None,) * len(fixture.sides)
    sides = tuple(
        TileSide(now.named(side), totals[at], at == winner) for at, side in enumerate(fixture.sides)
    )
    # Where the star cannot show who it was.
    leavers = now.named(fixture.forfeited, ", ") if len(fixture.entrants) > 2 else ""
    state = f"{_state(fixture)} · {leavers} withdrew" if leavers else _state(fixture)
    return Tile(
        fixture.id, fixture.card_table, fixture.link, sides, state, fixture.has_entry, fixture.is_over
    )


def _state(fixture: ScoredFixture) -> str:
    if not fixture.is_over:
        hands = fixture.summary["hands"]
        return (
            f"after {count(hands, 'hand')}" if hands else "first hand" if fixture.has_entry else "not begun"
        )
    if fixture.is_walkover:
        return "forfeit"
    if fixture.status == ABANDONED:
        return "abandoned" if fixture.summary["is_begun"] else "not played"
    return "done" if fixture.status == WON else "drawn"
