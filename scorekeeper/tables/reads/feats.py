"""The records that a single match can set."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.ratings.ladder import Moves
from scorekeeper.rules.places import Fate
from scorekeeper.tables.reads.finished import Finished, Side

HIGHEST_SCORE = "Highest score"
BIGGEST_WIN = "Biggest win"
CLOSEST_WIN = "Closest win"
BIGGEST_COMEBACK = "Biggest comeback"
BIGGEST_UPSET = "Biggest upset"
UNITS = {
    HIGHEST_SCORE: "",
    BIGGEST_WIN: "ahead",
    CLOSEST_WIN: "ahead",
    BIGGEST_COMEBACK: "behind",
    BIGGEST_UPSET: "rating gap",
}


class Feat(NamedTuple):
    title: str
    figure: int
    players: tuple[str, ...]
    match: Finished

    @property
    def unit(self) -> str:
        return UNITS[self.title]

    def beats(self, other: "Feat | None") -> bool:
        """A record that is only equalled stays with whoever set it."""
        if other is None:
            return True
        return self.figure < other.figure if self.title == CLOSEST_WIN else self.figure > other.figure


def feats_of(match: Finished, moves: Moves) -> Iterator[Feat]:
    for side in () if match.is_forfeit else match.sides:
        if side.total is not None:
            yield Feat(HIGHEST_SCORE, side.total, side.players, match)
        if side.fate == Fate.WON:
            figures = _winners_figures(match, side, moves).items()
            yield from (Feat(title, figure, side.players, match) for title, figure in figures if figure > 0)


def _winners_figures(match: Finished, winner: Side, moves: Moves) -> dict[str, int]:
    strength = {side.players: sum(moves[name].before.shown for name in side.players) for side in match.sides}
    margin = match.margin(winner) or 0
    return {
        BIGGEST_WIN: margin,
        CLOSEST_WIN: margin,
        BIGGEST_COMEBACK: winner.comeback,
        BIGGEST_UPSET: max(strength.values()) - strength[winner.players],
    }
