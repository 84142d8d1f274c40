"""The card tables of the round in play, each with its score as it stands."""

from typing import NamedTuple

from scorekeeper import draws
from scorekeeper.events.reads.fixtures import Drawn, drawn_matches
from scorekeeper.events.reads.proceedings import Proceedings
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


def rounds_of(now: Proceedings) -> list[RoundOfTiles]:
    return [
        RoundOfTiles(
            draws.round_name(now.tournament, at),
            [tile_of(now, drawn) for drawn in now.matches[at]],
            now.named(each.byes, ", "),
            now.event.plan.stages[each.stage].is_knockout,
        )
        for at, each in enumerate(now.rounds)
    ]


def live_tiles(now: Proceedings) -> tuple[Tile, ...]:
    """Read afresh, since `now` knows of no hand that did not end its match."""
    if not now.rounds:
        return ()
    known = {each.id: each.sides for each in now.matches[-1]}
    fresh = drawn_matches(round_id=now.rounds[-1].pk)
    # The draw may have changed between the two reads. Another change then follows, which puts it right.
    return tuple(tile_of(now, drawn) for drawn in fresh if known.get(drawn.id) == drawn.sides)


def tile_of(now: Proceedings, drawn: Drawn) -> Tile:
    winner, totals = drawn.summary["winner"], drawn.totals or (None,) * len(drawn.sides)
    sides = tuple(TileSide(now.named(side), totals[at], at == winner) for at, side in enumerate(drawn.sides))
    # Where the star cannot show who it was.
    leavers = now.named(drawn.forfeited, ", ") if len(drawn.entrants) > 2 else ""
    state = f"{_state(drawn)} · {leavers} withdrew" if leavers else _state(drawn)
    return Tile(drawn.id, drawn.card_table, drawn.link, sides, state, drawn.has_entry, drawn.is_over)


def _state(drawn: Drawn) -> str:
    if not drawn.is_over:
        hands = drawn.summary["hands"]
        return f"after {count(hands, 'hand')}" if hands else "first hand" if drawn.has_entry else "not begun"
    if drawn.is_walkover:
        return "forfeit"
    if drawn.status == ABANDONED:
        return "abandoned" if drawn.summary["is_begun"] else "not played"
    return "done" if drawn.status == WON else "drawn"
