"""Each match with its score as it stands, and every round of them."""

from typing import NamedTuple

from scorekeeper import draws
from scorekeeper.events.reads.captions import captions
from scorekeeper.events.reads.days import in_short, in_words
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.state import EventState
from scorekeeper.rules.ending import WON
from scorekeeper.rules.match import ABANDONED
from scorekeeper.rules.words import count

MOST_UNDER_A_HEADING = 128  # Open play's one round is cut into parts.


class TileSide(NamedTuple):
    name: str
    total: int | None
    has_won: bool


class Tile(NamedTuple):
    fixture_id: int
    card_table: int | None
    badge: str  # In place of a card table.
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
    found = []
    for at, each in enumerate(now.rounds):
        name, day, matches = draws.round_name(now.tournament, at), now.dates[at], now.matches[at]
        for first in range(0, len(matches) or 1, MOST_UNDER_A_HEADING):
            found.append(
                RoundOfTiles(
                    f"{name} · {in_words(day)}" if day else f"{name}, continued" if first else name,
                    [tile_of(now, fixture) for fixture in matches[first : first + MOST_UNDER_A_HEADING]],
                    now.named(each.byes, ", "),
                    now.event.plan.stages[each.stage].is_knockout,
                )
            )
    return found


def tile_of(now: EventState, fixture: ScoredFixture) -> Tile:
    winner, totals = fixture.summary["winner"], fixture.totals or (None,) * len(fixture.sides)
    sides = tuple(
        TileSide(now.named(side), totals[at], at == winner) for at, side in enumerate(fixture.sides)
    )
    # Where the star cannot show who it was.
    leavers = now.named(fixture.forfeited, ", ") if len(fixture.entrants) > 2 else ""
    index, day = now.round_index[fixture.round_id], now.day_of(fixture)
    is_in_a_league = now.stage_of(fixture).is_league
    if is_in_a_league and fixture.has_entry:
        day = fixture.played_at.astimezone(now.event.table.zone).date()
    state = _in_a_league(now, fixture) if is_in_a_league else _state(fixture)
    words = (captions(now).get(fixture.id), state, leavers and f"{leavers} withdrew")
    return Tile(
        fixture.id,
        fixture.card_table,
        in_short(day) if day else f"R{index + 1}" if is_in_a_league else "✓" if fixture.is_over else "…",
        fixture.link,
        sides,
        " · ".join(filter(None, words)),
        fixture.has_entry,
        fixture.is_over,
    )


def _state(fixture: ScoredFixture) -> str:
    if not fixture.is_over:
        if hands := fixture.summary["hands"]:
            return f"after {count(hands, 'hand')}"
        return "first hand" if fixture.has_entry else "not begun" if fixture.card_table else "waiting"
    if fixture.is_walkover:
        return "forfeit"
    if fixture.status == ABANDONED:
        return "abandoned" if fixture.summary["is_begun"] else "not played"
    return "done" if fixture.status == WON else "drawn"


def _in_a_league(now: EventState, fixture: ScoredFixture) -> str:
    if now.is_left_out(fixture):
        return "left out"
    if fixture.is_over or fixture.has_entry:
        return _state(fixture)
    return f"hosted by {now.named([fixture.entrants[0]])}" + " · moved" * bool(fixture.day)
