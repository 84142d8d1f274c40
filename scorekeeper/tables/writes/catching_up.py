"""A match that a phone began with no server.

Two phones that began the same rematch, in the same seats, must end up with one match, and two different
rematches with two. So one joins a finished match only if both phones scored it at the time, and an empty
one only if another phone began it within `SAME_DEAL` and nothing has been played since.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from scorekeeper.formats.writer import hand_json
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.match import Match
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import SAME_SITTING, StoredMatch
from scorekeeper.tables.writes import starting
from scorekeeper.tables.writes.transactions import writing

SAME_DEAL = timedelta(minutes=10)  # Between two phones' taps on Rematch.


def start_rematch(previous: StoredMatch, writer: Writer, match: Match, first: Hand) -> StoredMatch:
    """If another phone has the same rematch, this one joins it. Where hands differ, it is then asked."""
    with writing(previous.table_id, writer):
        if own := starting.started_before(writer):
            return own
        began = timezone.now() - writer.waited
        for other in previous.rematches.filter(is_deleted=False).order_by("-active_at", "-pk"):
            if tuple(other.record["players"]) == match.players and _is_the_same(other, first, began, writer):
                return other
        started = starting.start(previous.table, writer, match, previous, is_rematch=True)
        if first.is_begun:
            started.changes.update(after=hand_json(first))  # Its entries are on their way.
        return started


def _is_the_same(other: StoredMatch, first: Hand, began: datetime, writer: Writer) -> bool:
    hands, apart = other.match().hands, abs(other.played_at - began)
    if apart > SAME_SITTING:
        return False
    if other.status != PLAYING:
        return _was_scored_on_both(other, first, began)
    if hands or other.changes.filter(version=1, after__isnull=False).exists():
        return True
    return apart < SAME_DEAL and not _is_left_behind(other, writer)


def _was_scored_on_both(finished: StoredMatch, first: Hand, began: datetime) -> bool:
    """This phone was under way before the other's end came in, and has its first hand but for a bid."""
    theirs = finished.match()
    if (
        not (theirs.hands and theirs.finished_at and first.has_all(first.tricks))
        or finished.changed_at < began
    ):
        return False
    misheard = sum(one != other for one, other in zip(theirs.hands[0].bids, first.bids, strict=True))
    is_copied = theirs.hands[0].tricks == first.tricks and began - theirs.finished_at < SAME_DEAL
    return misheard <= 1 and (began < theirs.finished_at or is_copied)


def _is_left_behind(empty: StoredMatch, writer: Writer) -> bool:
    """A slip: this phone started it and went back, or the table has played another match since."""
    later = empty.table.matches.filter(pk__gt=empty.pk, is_deleted=False, summary__is_begun=True)
    return later.exists() or empty.changes.filter(version=1, grant__device=writer.device).exists()
