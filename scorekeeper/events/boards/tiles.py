"""Each match with its score as it stands, and every round of them."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from scorekeeper import draws
from scorekeeper.events.models import Round
from scorekeeper.events.reads.captions import captions
from scorekeeper.events.reads.days import in_short, in_words
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.state import EventState
from scorekeeper.rules.ending import WON
from scorekeeper.rules.match import ABANDONED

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
    is_plain_win: bool  # Its state says no more than its star does.


class RoundOfTiles(NamedTuple):
    name: str
    tiles: list[Tile]
    byes: str
    is_in_a_bracket: bool


def rounds_of(now: EventState) -> list[RoundOfTiles]:
    found = []
    for at, each in enumerate(now.rounds):
        name, day, matches = str(draws.round_name(now.tournament, at)), now.dates[at], now.matches[at]
        continued = _("%(round)s, continued") % {"round": name}
        for first in range(0, len(matches) or 1, MOST_UNDER_A_HEADING):
            found.append(
                RoundOfTiles(
                    f"{name} · {in_words(day)}" if day else continued if first else name,
                    [tile_of(now, fixture) for fixture in matches[first : first + MOST_UNDER_A_HEADING]],
                    now.named(each.byes, ", "),
                    now.event.plan.stages[each.stage].is_knockout,
                )
            )
    return found


def byes_in(now: EventState, drawn: Round) -> str:
    """As in "Bye: Crows", for a round that is being played."""
    if not drawn.byes:
        return ""
    if now.event.plan.stages[drawn.stage].is_knockout:
        words = pgettext("in a knockout", "Bye: %(names)s")
    else:
        words = _("Sitting out: %(names)s") if now.event.plan.is_mixer else _("Bye: %(names)s")
    return words % {"names": now.named(drawn.byes, ", ")}


def tile_of(now: EventState, fixture: ScoredFixture) -> Tile:
    winner, totals = fixture.summary["winner"], fixture.totals or (None,) * len(fixture.sides)
    sides = tuple(
        TileSide(now.named(side), totals[at], at == winner) for at, side in enumerate(fixture.sides)
    )
    # Where the star cannot show who it was.
    leavers = fixture.forfeited if len(fixture.entrants) > 2 else []
    caption = captions(now).get(fixture.id)
    state = _in_a_league(now, fixture) if now.stage_of(fixture).is_league else _state(fixture)
    words = [str(caption.note), state] if caption else [state]
    if leavers:
        withdrew = ngettext("%(names)s withdrew", "%(names)s withdrew", len(leavers))
        words.append(withdrew % {"names": now.named(leavers, ", ")})
    return Tile(
        fixture.id,
        fixture.card_table,
        _badge(now, fixture),
        fixture.link,
        sides,
        " · ".join(words),
        fixture.has_entry,
        fixture.is_over,
        is_plain_win=fixture.status == WON and not (fixture.is_walkover or caption or leavers),
    )


def _badge(now: EventState, fixture: ScoredFixture) -> str:
    day, is_in_a_league = now.day_of(fixture), now.stage_of(fixture).is_league
    if is_in_a_league and fixture.has_entry:
        day = fixture.played_at.astimezone(now.event.table.zone).date()
    if day:
        return in_short(day)
    if is_in_a_league:
        return pgettext("short for a round", "R%(number)s") % {
            "number": now.round_index[fixture.round_id] + 1
        }
    return "✓" if fixture.is_over else "…"


def _state(fixture: ScoredFixture) -> str:
    if not fixture.is_over:
        if hands := fixture.summary["hands"]:
            return ngettext("after %(count)s hand", "after %(count)s hands", hands) % {"count": hands}
        if fixture.has_entry:
            return pgettext("a match’s state", "first hand")
        return (
            pgettext("a match’s state", "not begun")
            if fixture.card_table
            else pgettext("a match’s state", "waiting")
        )
    if fixture.is_walkover:
        return pgettext("a match’s state", "forfeit")
    if fixture.status == ABANDONED:
        return (
            pgettext("a match’s state", "abandoned")
            if fixture.summary["is_begun"]
            else pgettext("a match’s state", "not played")
        )
    return (
        pgettext("a match’s state", "done") if fixture.status == WON else pgettext("a match’s state", "drawn")
    )


def _in_a_league(now: EventState, fixture: ScoredFixture) -> str:
    if now.is_left_out(fixture):
        return pgettext("a match’s state", "left out")
    if fixture.is_over or fixture.has_entry:
        return _state(fixture)
    hosted = _("hosted by %(name)s · moved") if fixture.day else _("hosted by %(name)s")
    return hosted % {"name": now.named([fixture.entrants[0]])}
