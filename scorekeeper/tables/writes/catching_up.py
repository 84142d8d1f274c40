"""A match that a phone began with no server."""

from datetime import datetime, timedelta

from django.utils import timezone

from scorekeeper.formats.writer import hand_json
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.match import Match
from scorekeeper.tables.models import SAME_SITTING, StoredMatch
from scorekeeper.tables.reads import history
from scorekeeper.tables.writes import starting
from scorekeeper.tables.writes.transactions import Writer, writing

SAME_DEAL = timedelta(minutes=10)  # Between two phones' taps on Rematch, with no bid made yet.


def start(writer: Writer, match: Match, time_zone: str) -> StoredMatch:
    """As from the home page."""
    if table := history.usual_table(writer.device, match.players):
        return starting.start(table, writer, match)
    return starting.start_at_new_table(writer, match, time_zone=time_zone)


def start_rematch(previous: StoredMatch, writer: Writer, match: Match, first: Hand) -> StoredMatch:
    """If another phone has the same rematch, this one joins it. Where hands differ, it is then asked."""
    with writing(previous.table_id, writer):
        if own := starting.started_before(writer):
            return own
        began = timezone.now() - writer.waited
        for other in previous.rematches.filter(is_deleted=False).order_by("-active_at", "-pk"):
            if tuple(other.record["players"]) == match.players and _is_the_same(other, first, began):
                return other
        started = starting.start(previous.table, writer, match, previous, is_rematch=True)
        if first.is_begun:
            started.changes.update(after=hand_json(first))  # Its entries are on their way.
        return started


def _is_the_same(other: StoredMatch, first: Hand, began: datetime) -> bool:
    hands, apart = other.match().hands, abs(other.played_at - began)
    if apart > SAME_SITTING:
        return False
    if other.status != PLAYING:
        # Only if both phones scored it: this one was under way before that one's end came in.
        return other.changed_at > began and bool(hands) and _is_much_alike(hands[0], first)
    if hands or other.changes.filter(version=1, after__isnull=False).exists():
        return True
    return not first.is_begun and apart < SAME_DEAL


def _is_much_alike(theirs: Hand, ours: Hand) -> bool:
    """Counted on both phones, with at most one bid misheard."""
    return ours.has_all(ours.tricks) and sum(a != b for a, b in zip(theirs.bids, ours.bids, strict=True)) <= 1
