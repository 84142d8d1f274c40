"""Which entrant has which seat. A drawn match's `sides` follow the match's own, and partners their seats."""

from collections.abc import Collection, Mapping, Sequence

from scorekeeper.formats.names import folded
from scorekeeper.rules.match import Match

Sides = Sequence[Sequence[int]]


def entrant_at(sides: Sides, seat: int) -> int:
    side = sides[seat % len(sides)]
    return side[seat // len(sides) % len(side)]


def seats_of(entrants: Collection[int], sides: Sides, match: Match) -> list[int]:
    return [seat for seat in range(len(match.players)) if entrant_at(sides, seat) in entrants]


def in_seat_order(sides: Sides, players: Mapping[int, Sequence[str]], match: Match) -> list[list[int]]:
    """Release 2 did not follow a mixer's partners when they changed seats."""
    seated = [folded(name) for name in match.players]
    ordered = [list(side) for side in sides]
    for at, side in enumerate(ordered):
        if len(side) == 2 and folded(players[side[1]][0]) == seated[at]:
            side.reverse()
    return ordered
