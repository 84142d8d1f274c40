"""Undo: one of this device's logged changes, reversed, as a write that is checked like any other."""

from dataclasses import replace

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.reader import read_adjustments, read_hand
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.match import Match
from scorekeeper.tables import hot_queries
from scorekeeper.tables.models import Change, StoredMatch
from scorekeeper.tables.refusals import Conflict
from scorekeeper.tables.writes import hand_writes, match_writes
from scorekeeper.tables.writes.transactions import Writer, atomic_write, write_id_from
from scorekeeper.tables.writes.write_path import MOVED, Edit, Operation, Saved, write

UNDO_DEPTH = 12  # How far back a phone can undo without hearing from the server again.


def undo(target: StoredMatch, writer: Writer, write_id: str) -> Saved:
    if write_id_from(write_id) == writer.write_id:
        raise FormatError("An entry cannot undo itself.")
    own = Change.objects.filter(
        match_id=target.pk, write_id=write_id_from(write_id), grant__device=writer.device
    )
    own = own.exclude(undo_label="")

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
            raise Conflict("The match has moved on, so that can no longer be taken back.") from None
        own.update(undo_label="")
        if edit is None:
            return None
        hand = edit.hand and replace(edit.hand, undo_label="")
        return Edit(edit.sheet, Change.Kind.UNDO, f"Undo. {edit.words}", hand)

    try:
        return write(target, writer, operation)
    except Conflict:
        # Stop offering it, or it would stand for good between the device and its earlier changes.
        with atomic_write():
            own.update(undo_label="")
        raise


def undoable(stored: StoredMatch, grant_id: int | None) -> list[dict[str, object]]:
    """This device's latest changes that can still be taken back, oldest first."""
    latest = hot_queries.undoable_changes(stored.pk, grant_id or 0, UNDO_DEPTH)
    return [
        {"id": write_id, "label": label, "before": before if key else None, "after": after if key else None}
        | ({"isShared": True} if kind == Change.Kind.NOTHING else {})
        for write_id, kind, label, key, before, after in reversed(latest)
        if after is None or key not in stored.deleted_keys
    ]


def _reversal(change: Change, match: Match) -> Operation:
    if not change.hand_key:
        return match_writes.put_back(change.before or {})
    before, after = (
        each and read_hand(each, match.rules, match.players) for each in (change.before, change.after)
    )
    if after:
        reversal = hand_writes.enter(after, before) if before else hand_writes.delete(after)
        moved = read_adjustments((change.after or {}).get(MOVED))
        return hand_writes.uncall_time(change.hand_key, moved, reversal) if moved else reversal
    if before and match.index_of(change.hand_key) is None:
        return hand_writes.bring_back(before)
    return lambda stored, match: None
