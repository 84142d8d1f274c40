"""Undo: one of this device's logged changes, reversed, as a write that is checked like any other."""

from dataclasses import replace

from django.db.models import QuerySet

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.reader import read_adjustments, read_hand
from scorekeeper.rules.amending import with_open_deal_in_turn
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.match import Match
from scorekeeper.tables import queries
from scorekeeper.tables.access import Writer, write_id_from
from scorekeeper.tables.log_lines import Line, unpacked
from scorekeeper.tables.models import Change, StoredMatch
from scorekeeper.tables.refusals import Conflict
from scorekeeper.tables.writes import hand_writes, match_writes
from scorekeeper.tables.writes.operations import Edit, Operation
from scorekeeper.tables.writes.transactions import atomic_write
from scorekeeper.tables.writes.write_path import MOVED, Saved, write
from scorekeeper.words import phrase

UNDO_DEPTH = 12  # How far back a phone can undo without hearing from the server again.


def undo(target: StoredMatch, writer: Writer, write_id: str) -> Saved:
    if write_id_from(write_id) == writer.write_id:
        raise FormatError(phrase("An entry cannot undo itself."))
    own = _own_change(target, writer.device, write_id)

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        if (change := own.first()) is None:
            # The entry may be unsent, or still on its way. Logging its id makes it too late.
            stored.changes.get_or_create(
                write_id=write_id_from(write_id),
                defaults={"version": stored.version, "kind": Change.Kind.NOTHING},
            )
            return None
        try:
            edit = _reversal(change, match)(stored, match)
        except RuleError:
            raise Conflict(phrase("The match has moved on, so that can no longer be taken back.")) from None
        own.update(undo_label="")
        if edit is None:
            return None
        hand = edit.hand and replace(edit.hand, undo_label=None)
        is_hand_moved = hand and not (hand.before and hand.after)
        return Edit(
            with_open_deal_in_turn(edit.sheet) if is_hand_moved else edit.sheet,
            Change.Kind.UNDO,
            Line("undo", edit.words),
            hand,
            was_stored=change.version == stored.version,
        )

    try:
        return write(target, writer, operation)
    except Conflict:
        # Stop offering it, or it would stand for good between the device and its earlier changes.
        with atomic_write():
            own.update(undo_label="")
        raise


def _own_change(stored: StoredMatch, device: str, write_id: str) -> QuerySet[Change]:
    logged = Change.objects.filter(match_id=stored.pk, write_id=write_id_from(write_id), grant__device=device)
    return logged.exclude(undo_label="")


def previewed(device: str, write_id: str) -> Operation:
    """What `undo` would do to the match, with nothing logged."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        change = _own_change(stored, device, write_id).first()
        edit = _reversal(change, match)(stored, match) if change else None
        return replace(edit, words=Line("undo-of", unpacked(change.undo_label))) if change and edit else None

    return operation


def undoable(stored: StoredMatch, grant_id: int | None) -> list[dict[str, object]]:
    """This device's latest changes that can still be taken back, oldest first."""
    latest = queries.undoable_changes(stored.pk, grant_id or 0, UNDO_DEPTH)
    return [
        {"id": each.write_id, "label": str(unpacked(each.undo_label)), "before": None, "after": None}
        | ({"before": each.before, "after": each.after} if each.hand_key else {})
        | ({"isShared": True} if each.kind == Change.Kind.NOTHING else {})
        for each in reversed(latest)
        if each.after is None or each.hand_key not in stored.deleted_keys
    ]


def _reversal(change: Change, match: Match) -> Operation:
    if not change.hand_key:
        return match_writes.put_back(change.before or {})
    before, after = (
        each and read_hand(each, match.rules, match.players) for each in (change.before, change.after)
    )
    if before and after and (moved_on := _reversal_where_moved(change, match, before, after)):
        return moved_on
    if after:
        reversal = hand_writes.enter(after, before) if before else hand_writes.delete(after)
        moved = read_adjustments((change.after or {}).get(MOVED))
        return hand_writes.uncall_time(change.hand_key, moved, reversal) if moved else reversal
    if before and match.index_of(change.hand_key) is None:
        return hand_writes.bring_back(before)
    return lambda stored, match: None


def _reversal_where_moved(change: Change, match: Match, before: Hand, after: Hand) -> Operation | None:
    """For points that another phone's call of time has since moved onto the hand before."""
    added = after.adjustments[len(before.adjustments) :]
    if len(added) != 1 or after != replace(before, adjustments=(*before.adjustments, *added)):
        return None
    for later in Change.objects.filter(match_id=change.match_id, pk__gt=change.pk).exclude(hand_key=""):
        index = match.index_of(later.hand_key)
        if index is None or added[0] not in read_adjustments((later.after or {}).get(MOVED)):
            continue
        if (last := match.hands[index]).last and added[0] in last.adjustments:
            kept = list(last.adjustments)
            kept.remove(added[0])
            return hand_writes.enter(last, replace(last, adjustments=tuple(kept)))
    return None
