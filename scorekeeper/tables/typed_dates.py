"""A date that somebody typed means that day, whichever time zone the table is later given."""

from dataclasses import replace
from datetime import datetime, tzinfo

from scorekeeper.rules.match import Match


def with_typed_date_marked(match: Match) -> Match:
    """A result that was written down afterwards has one. One that settled play has a time of finishing."""
    is_written_down = match.result and match.started_at and not match.hands and not match.finished_at
    return replace(match, date_typed=True) if is_written_down else match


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
