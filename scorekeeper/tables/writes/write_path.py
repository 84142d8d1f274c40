"""The one way that a match changes: check the right, decide, apply the rules, raise the version, log."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from scorekeeper.formats.names import for_display
from scorekeeper.formats.writer import adjustment_json, hand_json, match_json
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import Sheet, replay
from scorekeeper.tables import queries, sizes, summaries
from scorekeeper.tables.access import Access, Role, Writer, access_to_match
from scorekeeper.tables.clock import Clock
from scorekeeper.tables.log_lines import Line, packed
from scorekeeper.tables.models import Change, StoredMatch
from scorekeeper.tables.recent_sheets import record_of, sheet_of
from scorekeeper.tables.refusals import Missing
from scorekeeper.tables.writes import change_words, current, next_matches, players
from scorekeeper.tables.writes.operations import Edit, HandChange, Operation
from scorekeeper.tables.writes.transactions import changing, raise_news
from scorekeeper.words import phrase

match_played = Signal()  # Sent after the commit, with `stored` and `sheet`, and before `table_changed`.

ENDING = ("result", "ended", "conceded_by", "forfeited", "finished_at")  # What Undo puts back after Reopen.
MOVED = "x_moved"  # In a logged hand. Readers of hands pass over such a key, and the keypad's Undo reads it.
CHANGING_FIELDS = (
    *("record", "version", "changed_at", "active_at", "corrected_keys", "deleted_keys", "usual_rules"),
    *("clock", "next_match_id", "next_match_state", "title_line"),
    *("game", "status", "played_at", "is_date_typed", "summary"),
)


@dataclass(frozen=True)
class Saved:
    stored: StoredMatch
    sheet: Sheet
    grant_id: int | None


def write(target: StoredMatch, writer: Writer, operation: Operation, access: Access | None = None) -> Saved:
    """A view that has just opened the target can pass the writer's access. The target is then used up."""
    last_seen = target.table_revision if access else None
    with changing(target.table_id, is_news=False, last_seen=last_seen) as revision:
        # Every change to a match or a right raises the revision. If this is the first since, both still hold.
        if access and last_seen == revision - 1:
            stored, target.table_revision = target, revision
        else:
            stored = _as_it_is_now(target)
            access = access_to_match(stored, writer)
        if stored.is_refereed and not access.referee:
            raise Missing(phrase("This match has been taken out of its event."))
        access.require(Role.CARD)
        if queries.is_logged(writer.write_id, stored.pk):
            return Saved(stored, sheet_of(stored), access.grant_id)
        if access.referee:
            operation = access.referee.vet(writer, operation, access.role)
        version, sheet = stored.version, _apply(stored, operation, writer, access.grant_id)
        if access.referee and stored.version != version and access.referee.follow():
            _raise_news(stored)
        return Saved(stored, sheet, access.grant_id)


def write_for_event(stored: StoredMatch, operation: Operation) -> None:
    """An event's own change to one of its matches. The caller holds the table, and raises its news."""
    _apply(stored, operation, Writer(), None)


def _as_it_is_now(target: StoredMatch) -> StoredMatch:
    if (stored := queries.match_with("id", target.pk)) is None:
        raise Missing(phrase("This match has been deleted."))
    return stored


def _apply(stored: StoredMatch, operation: Operation, writer: Writer, grant_id: int | None) -> Sheet:
    before, held = sheet_of(stored), {name: copy(getattr(stored, name)) for name in CHANGING_FIELDS}
    match = before.match
    edit = operation(stored, match) or Edit(before, Change.Kind.NOTHING)
    if not edit.was_stored:
        sizes.check(edit.sheet.match, was=match)
    change = Change(
        match=stored, write_id=writer.write_id, grant_id=grant_id, kind=edit.kind, words=packed(edit.words)
    )
    change.at, change.after = timezone.now() - writer.waited, edit.rules
    if edit.hand:
        _log_hand(stored, edit.hand, change)
    elif match.result and match.result != edit.sheet.match.result and match.people == edit.sheet.match.people:
        _log_former_result(before, edit, change)
    sheet = (
        edit.sheet if edit.kind == Change.Kind.NOTHING else _store(stored, held, match, edit, writer.waited)
    )
    change.version = stored.version
    change.save()
    return sheet


def now_to_the_second() -> datetime:
    return timezone.now().replace(microsecond=0)


def _store(
    stored: StoredMatch, held: Mapping[str, object], old: Match, edit: Edit, waited: timedelta
) -> Sheet:
    """`held` is what the row has. Only what differs is written, which leaves most indexes alone."""
    now, was_over = timezone.now(), stored.status != PLAYING
    # A hand that Undo has reopened is marked as corrected, and tapping it in again is not play either.
    is_new = edit.hand and not edit.hand.is_correction and edit.hand.key not in stored.corrected_keys
    is_play = bool(is_new and not was_over)
    is_reopened = was_over and not edit.sheet.outcome.is_over and edit.kind == Change.Kind.MATCH
    is_put_back = edit.kind == Change.Kind.UNDO and not edit.hand  # A result, with its own time.
    match = edit.sheet.match if is_put_back else _with_finish_time(edit.sheet, old, waited, was_over=was_over)
    sheet = replace(edit.sheet, match=match)
    stored.corrected_keys = [key for key in stored.corrected_keys if match.index_of(key) is not None]
    stored.deleted_keys = stored.deleted_keys[-sizes.MOST_DELETED_KEYS :]
    if match.people != old.people:
        sheet = replay(players.reseat(stored, match))
    if bool(match.hands) != bool(old.hands) and not stored.is_refereed:
        clock = Clock(*stored.clock)
        if match.hands or not clock.is_set_by_hand:
            stored.clock = list(clock.running(now - waited)) if match.hands else []
    summaries.record(stored, sheet, record_of(stored, sheet))
    stored.version += 1
    stored.changed_at = now
    if is_play:
        current.note_play(stored, waited)
    elif is_reopened:
        current.note_reopening(stored)
    if sheet.outcome.is_over and not was_over and not stored.is_refereed:
        current.note_ending(stored)
    if is_reopened and stored.next_match and not stored.next_match.record["hands"]:
        stored.next_match, stored.next_match_state = None, StoredMatch.NextMatchState.NOWHERE
    stored.save(update_fields=[name for name, value in held.items() if getattr(stored, name) != value])
    if match.hands and not old.hands:
        next_matches.note_first_entry(stored)
    if is_play:
        transaction.on_commit(lambda: match_played.send(StoredMatch, stored=stored, sheet=sheet), robust=True)
    elif not stored.is_refereed:  # A hall full of phones need not hear of every Undo.
        _raise_news(stored)
    return sheet


def _raise_news(stored: StoredMatch) -> None:
    raise_news(stored.table_id)
    stored.table_news += 1


def _with_finish_time(sheet: Sheet, old: Match, waited: timedelta, *, was_over: bool) -> Match:
    if sheet.outcome.is_over == was_over or sheet.match.finished_at != old.finished_at:
        return sheet.match
    return replace(sheet.match, finished_at=now_to_the_second() - waited if sheet.outcome.is_over else None)


def _log_former_result(was: Sheet, edit: Edit, change: Change) -> None:
    """Its totals were typed, and are nowhere else."""
    shown = replay(for_display(was.match))
    former = Line("result-was", change_words.verdict_on(shown), change_words.score_on(shown))
    change.words = packed(Line(".", edit.words, former))
    if edit.kind == Change.Kind.MATCH and not (edit.sheet.match.result or edit.sheet.match.ended):
        written = match_json(replace(was.match, hands=()))
        change.before = {name: written.get(name) for name in ENDING}
        change.undo_label = packed(Line("reopening"))


def _log_hand(stored: StoredMatch, hand: HandChange, change: Change) -> None:
    change.hand_key, change.hand_index = hand.key, hand.index
    change.before = hand.before and hand_json(hand.before)
    moved = {MOVED: [adjustment_json(each) for each in hand.moved]} if hand.moved else {}
    change.after = hand.after and hand_json(hand.after) | moved
    change.is_correction, change.undo_label = hand.is_correction, packed(hand.undo_label)
    stored.deleted_keys = [key for key in stored.deleted_keys if key != hand.key]
    if hand.after is None:
        stored.deleted_keys.append(hand.key)
    elif hand.is_correction and hand.key not in stored.corrected_keys:
        stored.corrected_keys.append(hand.key)
