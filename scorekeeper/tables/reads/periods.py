"""Stretches of a table's history: all time, this year, a season, or any run of days."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from scorekeeper.tables.models import UNDATED, Table
from scorekeeper.words import Words, phrase

ALL_TIME, THIS_YEAR = "all", "year"
ALL_TIME_NAME = phrase("All time")
# No dated match lies outside these, and no time zone can push them out of the calendar.
EARLIEST, LATEST = UNDATED.date() + timedelta(days=7), date.max - timedelta(days=7)


class RankedBy(models.TextChoices):
    SHARE = "share", gettext_lazy("Share of wins")
    RATING = "rating", gettext_lazy("Rating")
    WON = "won", gettext_lazy("Matches won")
    DIFFERENCE = "difference", gettext_lazy("Points difference")


@dataclass(frozen=True)
class Period:
    zone: ZoneInfo
    first_day: date | None = None
    last_day: date | None = None
    key: str = ALL_TIME  # As `?season=` has it.
    name: Words = ALL_TIME_NAME
    fewest_matches: int | None = None
    ranked_by: str = RankedBy.SHARE  # A rating carries on from before, so only all time has it by default.

    @property
    def is_all_time(self) -> bool:
        return not (self.first_day or self.last_day)

    @property
    def is_season(self) -> bool:
        return self.key not in (ALL_TIME, THIS_YEAR)

    @property
    def begins(self) -> datetime:
        """Results with no date count only in all time."""
        return UNDATED if self.is_all_time else self._midnight(self.first_day or EARLIEST)

    @property
    def ends(self) -> datetime:
        """The first moment after it."""
        return self._midnight(self.last_day or LATEST, days_later=1)

    @property
    def has_ended(self) -> bool:
        return self.ends <= timezone.now()

    def holds(self, moment: datetime) -> bool:
        return self.begins <= moment < self.ends

    def _midnight(self, day: date, days_later: int = 0) -> datetime:
        day = min(max(day, EARLIEST), LATEST) + timedelta(days=days_later)
        return datetime.combine(day, time(), self.zone).astimezone(UTC)


def between(zone: ZoneInfo, first_day: date | None, last_day: date | None) -> Period:
    if first_day or last_day:
        return Period(zone, first_day, last_day)
    return Period(zone, ranked_by=RankedBy.RATING)


def periods_of(table: Table) -> dict[str, Period]:
    """By key: the two that are built in, and then the seasons, the latest first."""
    year = timezone.now().astimezone(table.zone).year
    periods = (
        between(table.zone, None, None),
        Period(table.zone, date(year, 1, 1), date(year, 12, 31), THIS_YEAR, phrase("This year")),
        *(each.period for each in table.seasons.order_by("-first_day", "-pk")),
    )
    return {period.key: period for period in periods}


def season_at(periods: Iterable[Period], moment: datetime) -> Period | None:
    """Where seasons overlap, the one that began last."""
    return next((each for each in periods if each.is_season and each.holds(moment)), None)
