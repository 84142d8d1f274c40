"""A league's days: which it is today, and how one is said."""

from datetime import date, timedelta

from django.utils import timezone

from scorekeeper.events.reads.state import EventState
from scorekeeper.play.filters import written

LEAGUE_GRACE = timedelta(days=1)  # For its entrants to correct a result.


def today_in(now: EventState) -> date:
    """Outside a league it makes no difference, so what is remembered need not be made again at midnight."""
    return timezone.localdate(timezone=now.event.table.zone) if now.is_in_a_league else date.min


def in_words(day: date) -> str:
    return written(day, "weekday")


def in_short(day: date) -> str:
    return written(day, "day")
