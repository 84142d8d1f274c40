"""A table's finished matches, game by game, rated and kept in this worker's memory.

No write tells it anything. Each look compares the database with what the kept copy was made from, and makes
it again whole if they differ, so it is right whichever worker wrote, and after a restore.
"""

import threading
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple
from weakref import WeakValueDictionary

from scorekeeper.ratings.rating import Moves, moves_through
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.named_games import NAMED_GAMES
from scorekeeper.server.memory import Memory
from scorekeeper.statistics.reads.finished_matches import FinishedMatch, fingerprint_of, read_finished
from scorekeeper.statistics.reads.tallies import Tallies
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads.periods import Period

FEWEST_TO_RATE = 5  # With fewer matches, a rating or a record says only who won last.
MEGABYTES = 100
BYTES_IN_AN_EMPTY_TABLE = 4000
# For each player in each match: the result and its move, and then room for the tallies of several periods.
BYTES_IN_A_RESULT = 700
BYTES_FOR_TALLIES = 400


class GameHistory:
    """One game's finished matches at a table, in order, and how each moved the ratings."""

    def __init__(self, key: str, matches: Iterable[FinishedMatch]) -> None:
        self.key, self.name = key, NAMED_GAMES[key].name
        self.matches: Sequence[FinishedMatch] = sorted(matches)
        self.moves = moves_through(each.contest for each in self.matches)
        results = sum(map(len, self.moves))
        self.most_bytes = results * (BYTES_IN_A_RESULT + BYTES_FOR_TALLIES)
        self._tallies = Memory[Tallies](results * BYTES_FOR_TALLIES / 1_000_000, attrgetter("size_in_bytes"))
        self._lock = threading.Lock()

    @property
    def is_rated(self) -> bool:
        """Whether pages show ratings and records. They are worked out all the same."""
        return len(self.matches) >= FEWEST_TO_RATE

    @property
    def matches_until_rated(self) -> int:
        return FEWEST_TO_RATE - len(self.matches)

    def moves_in(self, match_id: int) -> Moves:
        """Empty for a match that is not one of these."""
        latest_first = zip(reversed(self.matches), reversed(self.moves), strict=True)
        return next((moves for match, moves in latest_first if match.pk == match_id), {})

    def last_match_of(self, name: str | None) -> FinishedMatch | None:
        """With no name, the last of all."""
        latest_first = zip(reversed(self.matches), reversed(self.moves), strict=True)
        return next((match for match, moves in latest_first if name is None or name in moves), None)

    def span(self, period: Period) -> range:
        """The positions of its matches."""
        start, stop = (
            bisect_left(self.matches, moment, key=attrgetter("played_at"))
            for moment in (period.begins, period.ends)
        )
        return range(start, max(start, stop))

    def tallies(self, span: range) -> Tallies:
        """Kept by span and not by period, so a change of season or time zone cannot make them stale."""
        with self._lock:
            return self._tallies.get(span) or self._tallies.keep(
                span, Tallies(self.matches, self.moves, span)
            )


class GameHistories:
    """Each game whole, with its relatives' matches, and each relative that has been played alone."""

    def __init__(self, matches: Sequence[FinishedMatch]) -> None:
        self.whole = [GameHistory(game, (each for each in matches if each.game == game)) for game in GAMES]
        played = {each.own_game for each in matches}
        self.relatives = [
            GameHistory(key, (each for each in matches if each.own_game == key))
            for key in NAMED_GAMES
            if key in played and key not in GAMES
        ]

    def __getitem__(self, key: str) -> GameHistory:
        """Given one of `NAMED_GAMES`."""
        found = (each for each in (*self.whole, *self.relatives) if each.key == key)
        return next(found, None) or GameHistory(key, ())

    def within(self, history: GameHistory) -> list[GameHistory]:
        return [each for each in self.relatives if NAMED_GAMES[each.key].game == history.key]

    @property
    def distinct(self) -> list[GameHistory]:
        """A group that plays only Wizard does not meet the same figures again as Nines."""
        found = []
        for whole in self.whole:
            relatives = self.within(whole)
            is_repeat = any(len(each.matches) == len(whole.matches) for each in relatives)
            found += relatives if is_repeat else [whole, *relatives]
        return found

    def last_match(self, name: str | None = None) -> FinishedMatch | None:
        """Of anyone, or of this player."""
        return max(filter(None, (each.last_match_of(name) for each in self.whole)), default=None)


class _Kept(NamedTuple):
    fingerprint: int
    histories: GameHistories

    @property
    def most_bytes(self) -> int:
        histories = (*self.histories.whole, *self.histories.relatives)
        return BYTES_IN_AN_EMPTY_TABLE + sum(each.most_bytes for each in histories)


_kept = Memory[_Kept](MEGABYTES, attrgetter("most_bytes"))  # One for each table, by its id.
# A table has a lock while any request is looking at it, so that only the first works it out.
_table_locks: WeakValueDictionary[int, threading.Lock] = WeakValueDictionary()
_making_a_lock = threading.Lock()


def histories_of(table: Table) -> GameHistories:
    with _making_a_lock:
        lock = _table_locks.setdefault(table.pk, threading.Lock())
    with lock:
        if (kept := _kept.get(table.pk)) and kept.fingerprint == fingerprint_of(table):
            return kept.histories
        matches, fingerprint = read_finished(table)
        return _kept.keep(table.pk, _Kept(fingerprint, GameHistories(matches))).histories
