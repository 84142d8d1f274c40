"""A date that somebody typed means that day, whichever time zone the table is later given."""

from dataclasses import replace
from datetime import datetime, tzinfo

from scorekeeper.rules.match import Match


def is_known_by_its_day(match: Match) -> bool:
    """A result that was written down afterwards. One that settled a match in play has a time of finishing."""
    return bool(match.result and match.started_at and not match.hands and not match.finished_at)


def on_the_same_day(moment: datetime, old: tzinfo, new: tzinfo) -> datetime:
    """The moment itself where that will do, so that it keeps its place among the evening's matches."""
    typed = moment.astimezone(old)
    return moment if moment.astimezone(new).date() == typed.date() else typed.replace(tzinfo=new)


def with_day_kept(match: Match, old: tzinfo, new: tzinfo) -> Match:
    if match.started_at is None:
        return match
    started_at = on_the_same_day(match.started_at, old, new)
    finished_at = match.finished_at and match.finished_at + (started_at - match.started_at)
    return replace(match, started_at=started_at, finished_at=finished_at)
