"""An entry from the keypad. Phones keep unsent ones across upgrades, so its fields never change meaning."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.formats import values
from scorekeeper.tables.access import LONGEST_ID, Access, Writer
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.writes import hand_writes, undoing
from scorekeeper.tables.writes.operations import Operation
from scorekeeper.tables.writes.write_path import Saved, write

FIELDS = frozenset({"id", "undo", "was", "hand", "players", "before", "repeat", "waited"})


def save(
    stored: StoredMatch, writer: Writer, entry: Mapping[str, Any], access: Access | None = None
) -> Saved:
    if entry.get("undo"):
        return undoing.undo(stored, writer, values.text(entry["undo"], '"undo"', LONGEST_ID))
    return write(stored, writer, operation_of(entry), access)


def operation_of(entry: Mapping[str, Any]) -> Operation:
    players = values.items(entry.get("players"), '"players"')
    before = values.text(entry.get("before"), '"before"', LONGEST_ID)
    change = hand_writes.from_keypad(entry.get("was"), entry.get("hand"), players, before)
    return hand_writes.unless_over(change) if values.flag(entry.get("repeat"), '"repeat"') else change
