"""A match as far as a row can tell it. A row has no key of its own, so it is known by this."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from scorekeeper.formats.identity import Aspect
from scorekeeper.formats.names import folded
from scorekeeper.rules.match import Match


class Side(NamedTuple):
    players: tuple[str, ...]  # Folded, in the order of their seats.
    total: int | None
    has_won: bool


@dataclass(frozen=True)
class Outline:
    game: str
    moment: datetime | None  # In the table's time zone.
    title: str
    sides: tuple[Side, ...]

    @property
    def day(self) -> date | None:
        return self.moment and self.moment.date()

    @cached_property
    def players(self) -> frozenset[str]:
        return frozenset(name for side in self.sides for name in side.players)

    @cached_property
    def line_ups(self) -> list[list[str]]:
        return sorted(sorted(side.players) for side in self.sides)

    @property
    def winners(self) -> set[str]:
        return {name for side in self.sides if side.has_won for name in side.players}

    @property
    def has_totals(self) -> bool:
        return self.sides[0].total is not None

    @cached_property
    def totals(self) -> tuple[int, ...]:
        return tuple(sorted(side.total for side in self.sides if side.total is not None))

    @property
    def essence(self) -> str:
        """Tables hold keys made from this, so it can never change. The order of seats is no part of it."""
        sides = sorted((sorted(side.players), side.total or 0, side.has_won) for side in self.sides)
        # Without totals, an evening's rows are much alike, and without a date so are a year's.
        precision = "%Y-%m-%d" if self.has_totals else "%Y-%m-%d %H:%M"
        return json.dumps([self.game, self.moment.strftime(precision) if self.moment else self.title, sides])


def sides_of(
    players: Sequence[str], count: int, totals: Sequence[int], winner: int | None
) -> tuple[Side, ...]:
    return tuple(
        Side(tuple(map(folded, players[side::count])), totals[side] if totals else None, side == winner)
        for side in range(count)
    )


def outline_of(row: Match) -> Outline:
    assert row.result
    totals, winner = row.result.totals, row.result.winner
    if winner is None and not row.result.is_draw and totals.count(max(totals)) == 1:
        winner = totals.index(max(totals))
    sides = sides_of(row.players, len(row.rules.sides), totals, winner)
    return Outline(row.rules.game, row.started_at, row.title, sides)


def differences(held: Outline, row: Outline) -> list[Aspect]:
    """What the row leaves out is no difference."""
    pairs = counterparts(held, row)
    found = {
        Aspect.GAME: held.game != row.game,
        Aspect.DATE: row.day not in (None, held.day),
        Aspect.PLAYERS: held.line_ups != row.line_ups,
        Aspect.TOTALS: row.has_totals and any(one.total != other.total for one, other in pairs),
        Aspect.WINNER: any(one.has_won != other.has_won for one, other in pairs),
    }
    return [name for name, differs in found.items() if differs]


def counterparts(held: Outline, row: Outline) -> list[tuple[Side, Side]]:
    """Each of the match's sides in turn, with the row's that is most like it."""
    ranked = sorted(
        (
            -len({*one.players} & {*other.players}),
            one.total != other.total,
            one.has_won != other.has_won,
            at,
            to,
        )
        for at, one in enumerate(held.sides)
        for to, other in enumerate(row.sides)
    )
    found: dict[int, int] = {}
    for *_, at, to in ranked:
        if at not in found and to not in found.values():
            found[at] = to
    return [(held.sides[at], row.sides[to]) for at, to in sorted(found.items())]


def swapped_names(held: Outline, row: Outline) -> dict[str, str]:
    """For each of the row's names that the match lacks, the name that it has in that place."""
    return {
        written: kept
        for one, other in counterparts(held, row)
        for kept, written in zip(
            (name for name in one.players if name not in other.players),
            (name for name in other.players if name not in one.players),
            strict=False,
        )
    }
