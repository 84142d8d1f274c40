"""A match's link leads on to the match that was started from it. The caller of each write holds the table."""

from django.db.models import F, QuerySet
from django.utils import timezone

from scorekeeper.rules.ending import PLAYING
from scorekeeper.tables.models import SAME_SITTING, StoredMatch

NextMatchState = StoredMatch.NextMatchState


def lead_on(previous: StoredMatch, stored: StoredMatch) -> None:
    """One evening's link must not open next week's matches."""
    last_played = previous.match().finished_at or (
        previous.active_at if previous.status == PLAYING else previous.played_at
    )
    if previous.next_match_state != NextMatchState.NEVER and timezone.now() - last_played <= SAME_SITTING:
        _set(StoredMatch.objects.filter(pk=previous.pk), NextMatchState.READY, next_match=stored)


def note_first_entry(stored: StoredMatch) -> None:
    """Also reaches back past any match that was started and never played."""
    reached = [stored.pk]
    while reached:
        waiting = StoredMatch.objects.filter(next_match__in=reached, next_match_state=NextMatchState.READY)
        if reached := list(waiting.values_list("pk", flat=True)):
            _set(StoredMatch.objects.filter(pk__in=reached), NextMatchState.BEGUN)


def cut(matches: QuerySet[StoredMatch]) -> None:
    _set(matches.exclude(next_match=None), NextMatchState.NOWHERE, next_match=None)


def latest(stored: StoredMatch) -> StoredMatch:
    while stored.next_match:
        stored = stored.next_match
    return stored


def _set(
    matches: QuerySet[StoredMatch], next_match_state: NextMatchState, **fields: StoredMatch | None
) -> None:
    matches.update(next_match_state=next_match_state, version=F("version") + 1, **fields)
