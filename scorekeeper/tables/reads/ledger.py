"""The figures of a run of matches, added up in order."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from typing import TypeVar

from scorekeeper.ratings.ladder import Moves
from scorekeeper.tables.reads.feats import Feat, feats_of
from scorekeeper.tables.reads.finished import Finished
from scorekeeper.tables.reads.records import Record, Rivalry

Key = TypeVar("Key")


@dataclass
class Ledger:
    """Of the matches from `start` up to `stop` in a game's history. Threads share it, so it is only read."""

    start: int
    stop: int
    players: dict[str, Record] = field(default_factory=dict)
    pairs: dict[frozenset[str], Record] = field(default_factory=dict)
    rivalries: dict[frozenset[str], Rivalry] = field(default_factory=dict)
    feats: dict[str, Feat] = field(default_factory=dict)

    @property
    def matches(self) -> int:
        return self.stop - self.start

    def then(self, matches: Iterable[tuple[Finished, Moves]]) -> "Ledger":
        clerk = _Clerk(self)
        for match, moves in matches:
            clerk.enter(match, moves)
        return clerk.ledger


class _Clerk:
    """Writes a longer ledger, which shares with the old one every record that stays as it was."""

    def __init__(self, old: Ledger) -> None:
        self.old = old
        self.ledger = replace(
            old,
            players=old.players.copy(),
            pairs=old.pairs.copy(),
            rivalries=old.rivalries.copy(),
            feats=old.feats.copy(),
        )

    def enter(self, match: Finished, moves: Moves) -> None:
        self._enter_results(match, moves)
        self._enter_rivalries(match)
        for name, sums in match.hands:
            self._own(self.ledger.players, self.old.players, name, (name,)).add_hands(sums)
        for feat in feats_of(match, moves):
            if feat.beats(self.ledger.feats.get(feat.title)):
                self.ledger.feats[feat.title] = feat
        self.ledger.stop += 1

    def _enter_results(self, match: Finished, moves: Moves) -> None:
        for side in match.sides:
            difference = match.difference(side)
            for name in side.players:
                player = self._own(self.ledger.players, self.old.players, name, (name,))
                player.add_result(side, difference)
                player.add_move(self.ledger.stop, moves[name])
            if len(side.players) == 2:
                pair = self._own(self.ledger.pairs, self.old.pairs, frozenset(side.players), side.players)
                pair.add_result(side, difference)
                pair.add_hands(side.sums)

    def _enter_rivalries(self, match: Finished) -> None:
        for one, other in combinations(match.sides, 2):
            for names in product(one.players, other.players if one.number != other.number else ()):
                rivalry = self.ledger.rivalries.get(key := frozenset(names)) or Rivalry(names)
                self.ledger.rivalries[key] = rivalry.seen_by(names[0]).after(one.fate, other.fate)

    @staticmethod
    def _own(new: dict[Key, Record], old: dict[Key, Record], key: Key, players: tuple[str, ...]) -> Record:
        if key not in new:
            new[key] = Record(players)
        elif new[key] is old.get(key):
            new[key] = new[key].copy()
        return new[key]
