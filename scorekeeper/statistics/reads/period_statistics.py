"""A table's figures for one game and one period."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

# Before Python 3.12, functools' has one lock for all instances, so one table would wait for another.
from django.utils.functional import cached_property

from scorekeeper.formats.names import alphabetical
from scorekeeper.rules.places import Fate
from scorekeeper.statistics.reads.bests import UNITS, MatchBest
from scorekeeper.statistics.reads.game_histories import GameHistory
from scorekeeper.statistics.reads.standings import Standings, standings
from scorekeeper.statistics.reads.tallies import Rivalry, Tally, proven_share
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads.periods import Period, RankedBy
from scorekeeper.words import Phrase, counted, joined, phrase

FORM_MATCHES = 5
FEWEST_TOGETHER = 2


class PlayerBest(NamedTuple):
    """A best that builds up over many matches."""

    title: Phrase
    figure: int
    players: tuple[str, ...]


# With the least that is worth a mention.
PLAYER_BESTS: dict[Phrase, tuple[Callable[[Tally], int | None], int]] = {
    phrase("Most wins in a row"): (lambda tally: tally.longest_streak, 2),
    phrase("Most losses in a row"): (lambda tally: tally.longest_slump, 2),
    phrase("Highest rating"): (lambda tally: tally.peak, 1),
    phrase("Most nils made"): (lambda tally: tally.sums["nils_made"], 1),
}
RANKINGS = {
    RankedBy.SHARE: phrase("Ranked by share of wins."),
    RankedBy.RATING: phrase("Ranked by rating."),
    RankedBy.WON: phrase("Ranked by matches won."),
    RankedBy.DIFFERENCE: phrase("Ranked by points difference."),
}


class Statistics:
    """Hidden players keep their bests, and their place in a period that has ended."""

    def __init__(
        self, history: GameHistory, period: Period, hidden: Collection[str] = (), span: range | None = None
    ) -> None:
        self.history, self.period = history, period
        self.span = history.span(period) if span is None else span
        self.tallies = history.tallies(self.span)
        self.matches = len(self.span)
        self.left_out = set() if period.has_ended else self.tallies.players.keys() & hidden

    @cached_property
    def standings(self) -> Standings:
        shown = (tally for name, tally in self.tallies.players.items() if name not in self.left_out)
        return standings(shown, self.period)

    @property
    def ranking(self) -> Phrase:
        ranking = RANKINGS[RankedBy(self.period.ranked_by)]
        if not self.standings.has_unranked:
            return ranking
        fewest = self.standings.fewest_matches
        return joined(
            [ranking, counted("A place needs %(count)s match.", "A place needs %(count)s matches.", fewest)],
            " ",
        )

    @property
    def champions(self) -> list[str]:
        return self.standings.leaders if self.period.is_season and self.period.has_ended else []

    @cached_property
    def players(self) -> list[Tally]:
        """As they stand, and then substitutes who have only hands to their name."""
        others = (each for name, each in self.tallies.players.items() if name not in self.left_out)
        return [*(row.tally for row in self.standings.rows), *(each for each in others if not each.matches)]

    @cached_property
    def partnerships(self) -> list[Tally]:
        """The best first."""
        shown = (pair for names, pair in self.tallies.pairs.items() if names.isdisjoint(self.left_out))
        return sorted(shown, key=_best_first)

    @cached_property
    def has_hands(self) -> bool:
        return any(each.sums["hands"] for each in self.players)

    @property
    def match_bests(self) -> list[MatchBest]:
        return [self.tallies.match_bests[title] for title in UNITS if title in self.tallies.match_bests]

    @property
    def player_bests(self) -> list[PlayerBest]:
        found = []
        for title, (figure_of, least) in PLAYER_BESTS.items():
            figures = {name: figure_of(tally) or 0 for name, tally in self.tallies.players.items()}
            if (most := max(figures.values(), default=0)) >= least:
                holders = sorted((name for name in figures if figures[name] == most), key=alphabetical)
                found.append(PlayerBest(title, most, tuple(holders)))
        return found

    def form_of(self, tally: Tally) -> list[Fate]:
        """The latest comes last."""
        latest = tally.positions[-FORM_MATCHES:]
        return [self.history.matches[position].side_of(tally.name).fate for position in latest]

    def partners_of(self, name: str) -> list[tuple[str, Tally]]:
        """The best first."""
        pairs = ((other, self.tallies.pairs[frozenset((name, other))]) for other in self._partners[name])
        return sorted(pairs, key=lambda each: _best_first(each[1]))

    def rivalry(self, name: str, other: str) -> Rivalry | None:
        """Two players of whom neither has won are no rivals."""
        rivalry = self.tallies.rivalries.get(frozenset((name, other)))
        return rivalry.seen_by(name) if rivalry and rivalry.decided else None

    def rivals_of(self, name: str) -> list[Rivalry]:
        """The hardest first."""
        rivalries = filter(None, (self.rivalry(name, other) for other in self._opponents[name]))
        return sorted(rivalries, key=_hardest_first)

    def best_partner(self, name: str) -> tuple[str, Tally] | None:
        proven = (each for each in self.partners_of(name) if each[1].decided >= FEWEST_TOGETHER)
        return next((each for each in proven if each[1].wins), None)

    def nemesis(self, name: str) -> Rivalry | None:
        proven = (each for each in self.rivals_of(name) if each.decided >= FEWEST_TOGETHER)
        return next((each for each in proven if each.wins[1] > each.wins[0]), None)

    @cached_property
    def _partners(self) -> defaultdict[str, list[str]]:
        return self._by_player(self.tallies.pairs)

    @cached_property
    def _opponents(self) -> defaultdict[str, list[str]]:
        return self._by_player(self.tallies.rivalries)

    def _by_player(self, pairs: Iterable[frozenset[str]]) -> defaultdict[str, list[str]]:
        others = defaultdict(list)
        for one, other in filter(self.left_out.isdisjoint, pairs):
            others[one].append(other)
            others[other].append(one)
        return others


def hidden_at(table: Table) -> set[str]:
    return set(table.players.filter(is_hidden=True).values_list("name", flat=True))


def _hardest_first(rivalry: Rivalry) -> tuple[float, int, tuple[str, ...]]:
    return proven_share(rivalry.wins[0], rivalry.decided), -rivalry.matches, rivalry.players


def _best_first(pair: Tally) -> tuple[float, int, tuple[str, ...]]:
    return -proven_share(pair.wins, pair.decided), -pair.matches, pair.players
