"""A match's clock. It changes no score, and so is kept beside the record and not in it."""

from datetime import datetime
from typing import NamedTuple

from scorekeeper.tables.models import StoredMatch


class Clock(NamedTuple):
    used: float = 0  # Seconds, up to the last pause.
    since: float | None = None  # When it was last set going, in Unix time. None while it stands still.
    is_set_by_hand: bool = False  # Otherwise it follows the first entry, and that entry's Undo.

    def paused(self, now: datetime) -> "Clock":
        if self.since is None:
            return self
        return self._replace(used=self.used + now.timestamp() - self.since, since=None)

    def running(self, now: datetime) -> "Clock":
        return self._replace(since=self.since or now.timestamp())

    def is_up(self, minutes: int | None, now: datetime) -> bool:
        return minutes is not None and self.paused(now).used >= 60 * minutes


def clock_of(stored: StoredMatch) -> Clock:
    """A match that arrived with hands in it has been running since it was begun."""
    if stored.clock:
        return Clock(*stored.clock)
    return Clock().running(stored.played_at) if stored.record["hands"] else Clock()
