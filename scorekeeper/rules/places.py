"""Where each side finished. Standings, ratings and exports read their wins, draws and losses from this."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from scorekeeper.rules.match import Match

Places = Sequence[int | None]  # By side, from 1. None for an absentee.


class Fate(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


def ranked(marks: Mapping[int, tuple[int, int]], sides: int) -> tuple[int | None, ...]:
    """A lower mark is better. Equal sides share a place, and the next is skipped."""
    return tuple(
        1 + sum(other < marks[side] for other in marks.values()) if side in marks else None
        for side in range(sides)
    )


def firsts(places: Places) -> list[int]:
    return [side for side, place in enumerate(places) if place == 1]


def fate_of(places: Places, side: int) -> Fate:
    if places[side] != 1:
        return Fate.LOST
    return Fate.WON if len(firsts(places)) == 1 else Fate.DRAWN


def own_place(fate: Fate, places: Places, side: int) -> int | None:
    """A player's. It is their side's, unless a forfeit has parted them from their partner."""
    if not places:
        return None
    return max(2, places[side] or 0) if fate == Fate.LOST else 1


def fates(match: Match, places: Places) -> tuple[Fate | None, ...]:
    """By seat, since a forfeit can part partners. Empty if there is no result, and None for an absentee."""
    seats = range(len(match.players))
    if match.is_walkover:
        return tuple(Fate.LOST if seat in match.forfeited else Fate.WON for seat in seats)
    sides = map(match.rules.side_of, seats if places else ())
    return tuple(fate_of(places, side) if places[side] else None for side in sides)
