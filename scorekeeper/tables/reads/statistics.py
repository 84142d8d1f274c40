"""A table's figures for one game and one period."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from scorekeeper.formats.names import alphabetical
from scorekeeper.rules.places import Fate
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads.chronicle import Chronicle
from scorekeeper.tables.reads.feats import UNITS, Feat
from scorekeeper.tables.reads.finished import Finished
from scorekeeper.tables.reads.periods import Period
from scorekeeper.tables.reads.records import Record, Rivalry, proven_share
from scorekeeper.tables.reads.remembering import Chronicles
from scorekeeper.tables.reads.standings import Standings, standings

FORM_MATCHES = 5
FEWEST_TOGETHER = 2


class Best(NamedTuple):
    """A record that builds up over many matches."""

    title: str
    figure: int
    players: tuple[str, ...]


# With the least that is worth a mention.
BESTS: dict[str, tuple[Callable[[Record], int | None], int]] = {
    "Most wins in a row": (lambda record: record.longest_streak, 2),
    "Most losses in a row": (lambda record: record.longest_slump, 2),
    "Highest rating": (lambda record: record.peak, 1),
    "Most nils made": (lambda record: record.sums["nils_made"], 1),
}


class Statistics:
    """Hidden players keep their records, and their place in a period that has ended."""

    def __init__(
        self, chronicle: Chronicle, period: Period, hidden: Collection[str] = (), span: range | None = None
    ) -> None:
        self.chronicle, self.period = chronicle, period
        self.ledger = chronicle.ledger(chronicle.span(period) if span is None else span)
        self.matches = self.ledger.matches
        self.left_out = set() if period.has_ended else self.ledger.players.keys() & hidden

    @cached_property
    def standings(self) -> Standings:
        shown = (record for name, record in self.ledger.players.items() if name not in self.left_out)
        return standings(shown, self.period)

    @property
    def champions(self) -> list[str]:
        return self.standings.leaders if self.period.is_season and self.period.has_ended else []

    @cached_property
    def players(self) -> list[Record]:
        """As they stand, and then substitutes who have only hands to their name."""
        others = (each for name, each in self.ledger.players.items() if name not in self.left_out)
        return [*(row.record for row in self.standings.rows), *(each for each in others if not each.matches)]

    @cached_property
    def partnerships(self) -> list[Record]:
        """The best first."""
        shown = (pair for names, pair in self.ledger.pairs.items() if names.isdisjoint(self.left_out))
        return sorted(shown, key=_best_first)

    @cached_property
    def has_hands(self) -> bool:
        return any(each.sums["hands"] for each in self.players)

    @property
    def feats(self) -> list[Feat]:
        return [self.ledger.feats[title] for title in UNITS if title in self.ledger.feats]

    @property
    def bests(self) -> list[Best]:
        found = []
        for title, (figure_of, least) in BESTS.items():
            figures = {name: figure_of(record) or 0 for name, record in self.ledger.players.items()}
            if (most := max(figures.values(), default=0)) >= least:
                holders = sorted((name for name in figures if figures[name] == most), key=alphabetical)
                found.append(Best(title, most, tuple(holders)))
        return found

    def form_of(self, record: Record) -> list[Fate]:
        """The latest comes last."""
        latest = record.positions[-FORM_MATCHES:]
        return [self.chronicle.matches[position].side_of(record.name).fate for position in latest]

    def partners_of(self, name: str) -> list[tuple[str, Record]]:
        """The best first."""
        pairs = ((other, self.ledger.pairs[frozenset((name, other))]) for other in self._partners[name])
        return sorted(pairs, key=lambda each: _best_first(each[1]))

    def rivalry(self, name: str, other: str) -> Rivalry | None:
        """Two players of whom neither has won are no rivals."""
        rivalry = self.ledger.rivalries.get(frozenset((name, other)))
        return rivalry.seen_by(name) if rivalry and rivalry.decided else None

    def rivals_of(self, name: str) -> list[Rivalry]:
        """The hardest first."""
        rivalries = filter(None, (self.rivalry(name, other) for other in self._opponents[name]))
        return sorted(rivalries, key=_hardest_first)

    def best_partner(self, name: str) -> tuple[str, Record] | None:
        proven = (each for each in self.partners_of(name) if each[1].decided >= FEWEST_TOGETHER)
        return next((each for each in proven if each[1].wins), None)

    def nemesis(self, name: str) -> Rivalry | None:
        proven = (each for each in self.rivals_of(name) if each.decided >= FEWEST_TOGETHER)
        return next((each for each in proven if each.wins[1] > each.wins[0]), None)

    @cached_property
    def _partners(self) -> defaultdict[str, list[str]]:
        return self._by_player(self.ledger.pairs)

    @cached_property
    def _opponents(self) -> defaultdict[str, list[str]]:
        return self._by_player(self.ledger.rivalries)

    def _by_player(self, pairs: Iterable[frozenset[str]]) -> defaultdict[str, list[str]]:
        others = defaultdict(list)
        for one, other in filter(self.left_out.isdisjoint, pairs):
            others[one].append(other)
            others[other].append(one)
        return others


def hidden_at(table: Table) -> set[str]:
    return set(table.players.filter(is_hidden=True).values_list("name", flat=True))


def last_game_finished(chronicles: Chronicles, name: str | None = None) -> str | None:
    """By anyone, or by this player."""
    latest: list[Finished] = []
    for chronicle in chronicles.values():
        if name is None:
            latest += chronicle.matches[-1:]
        elif record := chronicle.ledger(range(len(chronicle.matches))).players.get(name):
            latest += [chronicle.matches[position] for position in record.positions[-1:]]
    return max(latest).game if latest else None


def _hardest_first(rivalry: Rivalry) -> tuple[float, int, tuple[str, ...]]:
    return proven_share(rivalry.wins[0], rivalry.decided), -rivalry.matches, rivalry.players


def _best_first(pair: Record) -> tuple[float, int, tuple[str, ...]]:
    return -proven_share(pair.wins, pair.decided), -pair.matches, pair.players
