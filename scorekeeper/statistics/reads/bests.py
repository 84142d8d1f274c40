"""The bests that a single match can set: the highest score, the closest win and so on."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.ratings.rating import Moves
from scorekeeper.rules.places import Fate
from scorekeeper.statistics.reads.finished_matches import FinishedMatch, SideResult
from scorekeeper.words import Phrase, Words, phrase, phrase_in

HIGHEST_SCORE = phrase("Highest score")
BIGGEST_WIN = phrase("Biggest win")
CLOSEST_WIN = phrase("Closest win")
BIGGEST_COMEBACK = phrase("Biggest comeback")
BIGGEST_UPSET = phrase("Biggest upset")
UNITS: dict[Phrase, Words] = {
    HIGHEST_SCORE: "",
    BIGGEST_WIN: phrase_in("after a number of points", "ahead"),
    CLOSEST_WIN: phrase_in("after a number of points", "ahead"),
    BIGGEST_COMEBACK: phrase_in("after a number of points", "behind"),
    BIGGEST_UPSET: phrase("rating gap"),
}


class MatchBest(NamedTuple):
    title: Phrase
    figure: int
    players: tuple[str, ...]
    match: FinishedMatch

    @property
    def unit(self) -> Words:
        return UNITS[self.title]

    def beats(self, other: "MatchBest | None") -> bool:
        """A best that is only equalled stays with whoever set it."""
        if other is None:
            return True
        return self.figure < other.figure if self.title == CLOSEST_WIN else self.figure > other.figure


def bests_in(match: FinishedMatch, moves: Moves) -> Iterator[MatchBest]:
    for side in () if match.is_forfeit else match.sides:
        if side.total is not None:
            yield MatchBest(HIGHEST_SCORE, side.total, side.players, match)
        if side.fate == Fate.WON:
            for title, figure in _winners_figures(match, side, moves).items():
                if figure > 0:
                    yield MatchBest(title, figure, side.players, match)


def _winners_figures(match: FinishedMatch, winner: SideResult, moves: Moves) -> dict[Phrase, int]:
    strength = {side.players: sum(moves[name].before.shown for name in side.players) for side in match.sides}
    margin = match.margin(winner) or 0
    return {
        BIGGEST_WIN: margin,
        CLOSEST_WIN: margin,
        BIGGEST_COMEBACK: winner.comeback,
        BIGGEST_UPSET: max(strength.values()) - strength[winner.players],
    }
