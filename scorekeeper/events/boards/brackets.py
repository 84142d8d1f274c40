"""A knockout's bracket, arranged for showing: as trees, which a screen may cut into pieces."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scorekeeper import draws
from scorekeeper.draws.layout import REPLAY
from scorekeeper.events.boards.tiles import Tile
from scorekeeper.events.reads.memo import remembered
from scorekeeper.events.reads.state import EventState

MOST_ACROSS, MOST_DOWN = 4, 8  # In one piece.
MOST_DOWN_A_SHEET = 16


class TieSide(NamedTuple):
    name: str
    is_entrant: bool  # Otherwise a bye, or someone still to come.
    total: int | None = None
    has_won: bool = False


class Tie(NamedTuple):
    number: int  # In its column, by which "Winner of …" knows it.
    sides: tuple[TieSide, ...]
    is_settled: bool
    card_table: int | None  # While it is being played.
    is_series: bool = False  # Its totals are then matches won.


class TreeColumn(NamedTuple):
    name: str
    ties: tuple[Tie, ...]
    is_in_doubt: bool = False  # A replay of the final, which may not be needed.


class Tree(NamedTuple):
    key: str
    title: str
    columns: tuple[TreeColumn, ...]

    @property
    def joined(self) -> Iterator[tuple[TreeColumn, int]]:
        """Each column, with how many ties of the one before lead to each of its own."""
        for before, column in zip((None, *self.columns), self.columns, strict=False):
            yield column, len(before.ties) // len(column.ties) if before else 0

    @property
    def ties(self) -> list[Tie]:
        return [tie for column in self.columns for tie in column.ties]

    def with_scores(self, tiles: Iterable[Tile]) -> "Tree":
        """With the totals of the matches in play."""
        playing = {tile.card_table: tile for tile in tiles}

        def scored(tie: Tie) -> Tie:
            if tie.is_series or tie.card_table is None or tie.card_table not in playing:
                return tie
            sides = zip(tie.sides, playing[tie.card_table].sides, strict=True)
            return tie._replace(sides=tuple(side._replace(total=live.total) for side, live in sides))

        columns = (each._replace(ties=tuple(map(scored, each.ties))) for each in self.columns)
        return self._replace(columns=tuple(columns))


@remembered
def trees_of(now: EventState) -> tuple[Tree, ...]:
    """One, or in a double knockout the winners' half with the final, and then the losers' half."""

    def columns(*halves: draws.Half) -> tuple[TreeColumn, ...]:
        return tuple(_column(now, each) for each in now.bracket if each.half in halves)

    upper, lower = columns(draws.Half.winners, draws.Half.final), columns(draws.Half.losers)
    if third := columns(draws.Half.third):
        return Tree("upper", _("Bracket"), upper), Tree("third", _("Beside the final"), third)
    if lower:
        return Tree("upper", _("Winners’ bracket"), upper), Tree("lower", _("Losers’ bracket"), lower)
    return (Tree("upper", _("Bracket"), upper),) if upper else ()


def pieces_of(tree: Tree) -> list[Tree]:
    """For a screen: from the first column that is still open, and with earlier ones where there is room."""
    columns = [each for each in tree.columns if not each.is_in_doubt]

    def across(first: int) -> int:
        """Only a piece that fills the height is worth the small type of one more column."""
        return MOST_ACROSS - (len(columns[first].ties) < MOST_DOWN)

    still_open = (at for at, each in enumerate(columns) if not all(tie.is_settled for tie in each.ties))
    first = next(still_open, len(columns) - 1)
    fitting = (
        at for at in range(first) if len(columns) - at <= across(at) and len(columns[at].ties) <= MOST_DOWN
    )
    first = next(fitting, first)
    shown = columns[first : first + across(first)]
    is_last_empty = not any(side.is_entrant for tie in shown[-1].ties for side in tie.sides)
    if len(shown) > 2 and len(shown[0].ties) <= 2 and is_last_empty:
        shown.pop()  # Its width is better spent on larger type.
    return _titled(tree, _cut(shown, MOST_DOWN))


def sheets_of(tree: Tree) -> list[Tree]:
    """For paper: all of it, in pieces that fit a sheet with no name cut short."""
    width = ceil(len(tree.columns) / ceil(len(tree.columns) / MOST_ACROSS))
    runs = (tree.columns[at : at + width] for at in range(0, len(tree.columns), width))
    return _titled(tree, [piece for run in runs for piece in _cut(run, MOST_DOWN_A_SHEET)])


def _cut(columns: Sequence[TreeColumn], most_down: int) -> list[tuple[TreeColumn, ...]]:
    parts = max(1, len(columns[0].ties) // most_down)
    return [tuple(_part(each, part, parts) for each in columns) for part in range(parts)]


def _titled(tree: Tree, pieces: list[tuple[TreeColumn, ...]]) -> list[Tree]:
    if len(pieces) == 1:
        return [tree._replace(columns=pieces[0])]
    title = _("%(title)s, part %(part)s of %(parts)s")
    return [
        Tree(f"{tree.key}-{part}", title % {"title": tree.title, "part": part, "parts": len(pieces)}, columns)
        for part, columns in enumerate(pieces, 1)
    ]


def _part(column: TreeColumn, part: int, parts: int) -> TreeColumn:
    size = len(column.ties) // parts
    return column._replace(ties=column.ties[part * size : (part + 1) * size])


def _column(now: EventState, column: draws.Column) -> TreeColumn:
    first = column.matches[0]
    is_in_doubt = first.slot == REPLAY and bool(first.sides[0].awaits)
    return TreeColumn(
        str(column.name), tuple(_tie(now, *each) for each in enumerate(column.matches, 1)), is_in_doubt
    )


def _tie(now: EventState, number: int, match: draws.BracketMatch) -> Tie:
    totals = match.wins or (match.outcome and match.outcome.totals) or (None, None)
    sides = tuple(
        TieSide(
            str(place.awaits.title) if place.awaits else pgettext("in a knockout", "Bye"), is_entrant=False
        )
        if place.entrant is None
        else TieSide(now.named([place.entrant]), True, total, place.entrant == match.winner)
        for place, total in zip(match.sides, totals, strict=True)
    )
    is_empty = all(place.is_bye for place in match.sides)
    nobody_came = match.outcome is not None and not match.outcome.winners
    is_settled = match.winner is not None or is_empty or nobody_came
    fixture = None if is_settled else now.fixtures.get(match.fixture_id)
    card_table = fixture.card_table if fixture and fixture.round_id == now.rounds[-1].pk else None
    return Tie(number, sides, is_settled, card_table, bool(match.wins))
