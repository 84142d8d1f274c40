"""A seat that changes hands during a match, and who is credited with what."""

from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.match import Match, Substitute
from scorekeeper.rules.replay import Row, Sheet
from scorekeeper.words import (
    phrase,
)


class Share(NamedTuple):
    """One person's part in a match."""

    player: str
    seat: int
    rows: list[Row]  # The counted hands that they played.
    has_result: bool  # The win, the draw or the loss is theirs.


def with_substitute(match: Match, new: Substitute) -> Match:
    """It replaces one for the same seat and hand. Naming whoever had the seat before takes that one back."""
    others = [each for each in match.substitutes if (each.seat, each.from_hand) != (new.seat, new.from_hand)]
    without = replace(match, substitutes=tuple(others))
    if without.players_in(new.from_hand)[new.seat] != new.player:
        return replace(match, substitutes=in_order([*others, new]))
    if without == match:
        message = phrase(
            "%(name)s already has that seat in hand %(number)s.", name=new.player, number=new.from_hand
        )
        raise RuleError(message, field="player")
    return without


def in_order(substitutes: list[Substitute]) -> tuple[Substitute, ...]:
    return tuple(sorted(substitutes, key=lambda each: each.from_hand))


def shares(sheet: Sheet) -> list[Share]:
    """In the order of `Match.people`."""
    found = {
        share.player: share for seat in range(len(sheet.match.players)) for share in _of_seat(sheet, seat)
    }
    return [found[name] for name in sheet.match.people]


def _of_seat(sheet: Sheet, seat: int) -> list[Share]:
    """The result goes to whoever played most of the seat's hands; if level, to the later of them."""
    rows: dict[str, list[Row]] = {name: [] for name in sheet.match.people_at(seat)}
    for row in sheet.counted:
        if seat not in row.deal.hand.out:
            rows[row.deal.players[seat]].append(row)
    main = max(rows, key=lambda name: (len(rows[name]), rows[name][-1].deal.number if rows[name] else 0))
    return [Share(name, seat, own, name == main) for name, own in rows.items()]
