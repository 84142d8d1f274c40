"""The running figures of a player, of a partnership, and of two opponents."""

from dataclasses import dataclass, field, replace
from operator import add
from typing import NamedTuple, Self

from scorekeeper.ratings.ladder import NEWCOMER, Move
from scorekeeper.ratings.rating import Rating
from scorekeeper.rules.places import Fate
from scorekeeper.tables.reads.finished import SUMMED, Side, Sums

EVEN_MATCHES = 5


def proven_share(wins: int, decided: int) -> float:
    """As if a few more matches had been shared evenly, so that 2 of 2 does not beat 30 of 40."""
    return (wins + EVEN_MATCHES / 2) / (decided + EVEN_MATCHES)


@dataclass(slots=True)
class Record:
    """One player's figures, or one partnership's."""

    players: tuple[str, ...]
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0
    longest_streak: int = 0
    slump: int = 0  # Losses in a row.
    longest_slump: int = 0
    best: int | None = None
    comeback: int = 0
    scored: int = 0  # The matches whose totals are known.
    points: float = 0
    hand_sums: Sums = (0,) * len(SUMMED)
    # Only for a player.
    first_rating: Rating = NEWCOMER
    rating: Rating = NEWCOMER
    peak: int | None = None
    positions: list[int] = field(default_factory=list)  # Of their matches, in the game's history.

    def copy(self) -> Self:
        return replace(self, positions=self.positions.copy())

    def add_result(self, side: Side, difference: float | None) -> None:
        if side.fate == Fate.WON:
            self.wins, self.streak, self.slump = self.wins + 1, self.streak + 1, 0
            self.longest_streak = max(self.longest_streak, self.streak)
        elif side.fate == Fate.LOST:
            self.losses, self.streak, self.slump = self.losses + 1, 0, self.slump + 1
            self.longest_slump = max(self.longest_slump, self.slump)
        else:
            self.draws += 1
        self.comeback = max(self.comeback, side.comeback)
        if side.total is not None and difference is not None:
            self.best = side.total if self.best is None else max(self.best, side.total)
            self.scored, self.points = self.scored + 1, self.points + difference

    def add_hands(self, sums: Sums) -> None:
        if sums:
            self.hand_sums = tuple(map(add, self.hand_sums, sums))

    def add_move(self, position: int, move: Move) -> None:
        if not self.positions:
            self.first_rating = move.before
        self.positions.append(position)
        self.rating = move.after
        if move.after.matches and (self.peak is None or move.after.shown > self.peak):
            self.peak = move.after.shown

    @property
    def name(self) -> str:
        return " & ".join(self.players)

    @property
    def matches(self) -> int:
        return self.decided + self.draws

    @property
    def decided(self) -> int:
        return self.wins + self.losses

    @property
    def share(self) -> float | None:
        return self.wins / self.decided if self.decided else None

    @property
    def difference(self) -> int | None:
        return round(self.points) if self.scored else None

    @property
    def sums(self) -> dict[str, int]:
        return dict(zip(SUMMED, self.hand_sums, strict=True))

    @property
    def contracts_made(self) -> int:
        return self.sums["contracts"] - self.sums["sets"]


class Rivalry(NamedTuple):
    """Two players' matches on different sides, and how many each of them won."""

    players: tuple[str, str]
    matches: int = 0
    wins: tuple[int, int] = (0, 0)

    @property
    def decided(self) -> int:
        return sum(self.wins)

    def after(self, first: Fate, second: Fate) -> "Rivalry":
        wins = self.wins[0] + (first == Fate.WON), self.wins[1] + (second == Fate.WON)
        return Rivalry(self.players, self.matches + 1, wins)

    def seen_by(self, name: str) -> "Rivalry":
        return self if name == self.players[0] else Rivalry(self.players[::-1], self.matches, self.wins[::-1])
