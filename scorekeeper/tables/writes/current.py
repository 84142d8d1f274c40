"""Which match has the table's board: the one whose `active_at` is latest. The caller holds the table."""

from datetime import datetime, timedelta

from django.utils import timezone

from scorekeeper.rules.ending import PLAYING
from scorekeeper.tables.models import SAME_SITTING, StoredMatch, Table


def behind(current: StoredMatch | None) -> datetime:
    """The latest `active_at` that leaves this match on the board."""
    return current.active_at - timedelta.resolution if current else timezone.now()


def in_play(table: Table) -> StoredMatch | None:
    """The match on the board, if it is being played tonight."""
    current = table.current_match()
    is_playing = current and current.status == PLAYING
    return current if current and is_playing and timezone.now() - current.active_at < SAME_SITTING else None


def _under_way(table: Table) -> StoredMatch | None:
    current = in_play(table)
    return current if current and current.record["hands"] else None


def note_arrival(stored: StoredMatch, table: Table) -> None:
    """A rematch may be a slip, and waits for its first entry. A result was played elsewhere, or before."""
    if stored.summary["is_result"]:
        rounded_up = stored.played_at + timedelta(seconds=1)
        stored.active_at = min(rounded_up, behind(in_play(table)))
    elif (stored.rematch_of_id or stored.status != PLAYING) and (current := _under_way(table)):
        stored.active_at = behind(current)


def note_play(stored: StoredMatch, waited: timedelta) -> None:
    """An entry that comes late does not take the board from a newer match."""
    tapped_at = timezone.now() - waited
    if waited and not stored.is_refereed:
        current = stored.table.current_match()
        if current and current.pk > stored.pk and current.status == PLAYING and current.record["hands"]:
            return
        if current and current.pk < stored.pk:
            tapped_at = timezone.now()  # The older match's own late entries may only just have come.
    stored.active_at = max(stored.active_at, tapped_at)


def note_ending(stored: StoredMatch) -> None:
    """The board goes back to a newer match that is being played."""
    playing = StoredMatch.objects.filter(
        table_id=stored.table_id,
        active_at__gt=timezone.now() - SAME_SITTING,
        pk__gt=stored.pk,
        status=PLAYING,
        summary__is_begun=True,
        is_deleted=False,
        is_refereed=False,
    )
    if newer := playing.order_by("-active_at").first():
        stored.active_at = min(stored.active_at, behind(newer))


def note_reopening(stored: StoredMatch) -> None:
    if not _under_way(stored.table):
        stored.active_at = timezone.now()
