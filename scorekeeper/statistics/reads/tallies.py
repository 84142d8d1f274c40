"""A run of matches, added up for each player, each partnership and each two opponents."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from operator import add
from typing import NamedTuple

from scorekeeper.ratings.rating import NEWCOMER, Move, Moves, Rating
from scorekeeper.rules.places import Fate
from scorekeeper.statistics.reads.bests import MatchBest, bests_in
from scorekeeper.statistics.reads.finished_matches import SUMMED, FinishedMatch, SideResult, Sums
from scorekeeper.words import Phrase

EVEN_MATCHES = 5
BYTES_IN_A_TALLY = 500
BYTES_IN_A_POSITION = 16


def proven_share(wins: int, decided: int) -> float:
    """As if a few more matches had been shared evenly, so that 2 of 2 does not beat 30 of 40."""
    return (wins + EVEN_MATCHES / 2) / (decided + EVEN_MATCHES)


@dataclass(slots=True)
class Tally:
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

    def add_result(self, side: SideResult, difference: float | None) -> None:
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


class Tallies:
    """Of the matches at these positions in a game's history. Threads share it, so it is only read."""

    def __init__(self, matches: Sequence[FinishedMatch], moves: Sequence[Moves], span: range) -> None:
        self.players: dict[str, Tally] = {}
        self.pairs: dict[frozenset[str], Tally] = {}
        self.rivalries: dict[frozenset[str], Rivalry] = {}
        self.match_bests: dict[Phrase, MatchBest] = {}
        for position in span:
            match = matches[position]
            self._add_results(position, match, moves[position])
            self._add_rivalries(match)
            for name, sums in match.hands:
                self._player(name).add_hands(sums)
            for best in bests_in(match, moves[position]):
                if best.beats(self.match_bests.get(best.title)):
                    self.match_bests[best.title] = best

    @property
    def size_in_bytes(self) -> int:
        tallies = len(self.players) + len(self.pairs) + len(self.rivalries)
        positions = sum(len(each.positions) for each in self.players.values())
        return (1 + tallies) * BYTES_IN_A_TALLY + positions * BYTES_IN_A_POSITION

    def _add_results(self, position: int, match: FinishedMatch, moves: Moves) -> None:
        for side in match.sides:
            difference = match.difference(side)
            for name in side.players:
                player = self._player(name)
                player.add_result(side, difference)
                player.add_move(position, moves[name])
            if len(side.players) == 2:
                pair = self._pair(side.players)
                pair.add_result(side, difference)
                pair.add_hands(side.sums)

    def _add_rivalries(self, match: FinishedMatch) -> None:
        for one, other in combinations(match.sides, 2):
            for names in product(one.players, other.players if one.number != other.number else ()):
                rivalry = self.rivalries.get(key := frozenset(names)) or Rivalry(names)
                self.rivalries[key] = rivalry.seen_by(names[0]).after(one.fate, other.fate)

    def _player(self, name: str) -> Tally:
        if name not in self.players:
            self.players[name] = Tally((name,))
        return self.players[name]

    def _pair(self, names: tuple[str, ...]) -> Tally:
        if (key := frozenset(names)) not in self.pairs:
            self.pairs[key] = Tally(names)
        return self.pairs[key]
