"""One evening's results, and the tables as that evening left them."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection
from datetime import datetime, time, timedelta, tzinfo
from operator import attrgetter
from typing import NamedTuple

from scorekeeper.statistics.reads.finished_matches import FinishedMatch
from scorekeeper.statistics.reads.game_histories import GameHistories, GameHistory
from scorekeeper.statistics.reads.period_statistics import Statistics
from scorekeeper.tables.models import SAME_SITTING, UNDATED
from scorekeeper.tables.reads.periods import Period

DAWN, NOON = time(6), time(12)

_played_at = attrgetter("played_at")


class GameOfEvening(NamedTuple):
    matches: list[FinishedMatch]
    statistics: Statistics
    changes: dict[str, int]  # Of rating, for those who played that evening.
    is_last: bool  # The period has no later match.


class Evening:
    """The matches within a few hours of one. A result with no date stands alone."""

    def __init__(self, histories: GameHistories, around: FinishedMatch, zone: tzinfo) -> None:
        self._histories, self._around, self._zone = histories, around, zone
        self._spans = [(each, _span(each, around, zone)) for each in histories.whole]
        self.matches = sorted(each.matches[at] for each, span in self._spans for at in span)

    @property
    def began(self) -> datetime:
        return self.matches[0].played_at

    @property
    def previous(self) -> FinishedMatch | None:
        before = (each.matches[span.start - 1] for each, span in self._spans if span.start)
        return max((each for each in before if each.played_at != UNDATED), default=None)

    @property
    def next(self) -> FinishedMatch | None:
        after = (each.matches[span.stop : span.stop + 1] for each, span in self._spans)
        return min((each for found in after for each in found if each.played_at != UNDATED), default=None)

    def games(self, period: Period, hidden: Collection[str]) -> list[GameOfEvening]:
        """For each game that was played, in the order in which they were begun."""
        found = []
        for game in dict.fromkeys(each.own_game for each in self.matches):
            history = self._histories[game]
            span = _span(history, self._around, self._zone)
            whole = history.span(period)
            so_far = range(whole.start, max(whole.start, min(whole.stop, span.stop)))
            statistics = Statistics(history, period, hidden, so_far)
            matches = [each for each in self.matches if each.own_game == game]
            found.append(GameOfEvening(matches, statistics, _changes(history, span), so_far == whole))
        return found


def latest_finished(histories: GameHistories, link: str = "") -> FinishedMatch | None:
    """The one with this link, or else the last of all."""
    wanted = (
        next((match for match in reversed(each.matches) if not link or match.link == link), None)
        for each in histories.whole
    )
    return max(filter(None, wanted), default=None)


def _span(history: GameHistory, around: FinishedMatch, zone: tzinfo) -> range:
    matches = history.matches
    if around.played_at == UNDATED:
        return range(bisect_left(matches, around), bisect_right(matches, around))
    return range(
        *(bisect_left(matches, end, key=_played_at) for end in _bounds_of_evening(around.played_at, zone))
    )


def _bounds_of_evening(moment: datetime, zone: tzinfo) -> tuple[datetime, datetime]:
    """Its first moment, and the first after it.

    A result that has only a day stands at noon. So an evening runs at least from its noon until dawn,
    and takes in neither the night before nor the next noon.
    """
    first, after = moment - SAME_SITTING + timedelta.resolution, moment + SAME_SITTING
    day = (moment.astimezone(zone) - timedelta(hours=DAWN.hour)).date()
    dawn, noon, next_dawn, next_noon = (
        datetime.combine(each, hour, zone) for each in (day, day + timedelta(days=1)) for hour in (DAWN, NOON)
    )
    if moment < noon:
        return first, after
    return min(max(first, dawn), noon), min(max(after, next_dawn), next_noon)


def _changes(history: GameHistory, span: range) -> dict[str, int]:
    changes: Counter[str] = Counter()
    for position in span:
        changes.update({name: move.change for name, move in history.moves[position].items()})
    return dict(changes)
