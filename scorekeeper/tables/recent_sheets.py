"""The sheets of matches in play, so that an entry reads and scores only the hands that it can have changed.

No write has to tell this anything. Each look compares the record that it is given with the one that it kept.
"""

from dataclasses import replace
from typing import NamedTuple

from scorekeeper.formats.reader import read_hand
from scorekeeper.formats.writer import Json, hand_json, match_json
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import Sheet, alike_at_first, replay
from scorekeeper.server.memory import Memory
from scorekeeper.tables.models import StoredMatch

MEGABYTES = 48


class _Read(NamedTuple):
    record: Json
    sheet: Sheet


def bytes_in(sheet: Sheet) -> int:
    """With its record. An estimate from above, which a test holds to what Python really allocates."""
    match = sheet.match
    adjustments = sum([len(hand.adjustments) for hand in match.hands if hand.adjustments])
    set_up = 16_000 + 1_000 * len(match.people)
    return set_up + len(match.hands) * (1_500 + 1_000 * len(match.rules.sides)) + 3_000 * adjustments


_recent = Memory[_Read](MEGABYTES, lambda read: bytes_in(read.sheet))


def sheet_of(stored: StoredMatch) -> Sheet:
    """The same as `stored.sheet()`. The record must not be changed in place afterwards."""
    earlier = _recent.get(stored.pk)
    if earlier and earlier.record == stored.record:
        return earlier.sheet
    sheet = replay(_match(stored, earlier), earlier.sheet) if earlier else stored.sheet()
    return _recent.keep(stored.pk, _Read(stored.record, sheet)).sheet


def record_of(stored: StoredMatch, sheet: Sheet) -> Json:
    """The record that `stored` is to have. Hands before the first change are not written out again."""
    earlier, match = sheet_of(stored).match, sheet.match
    kept = alike_at_first(earlier.hands, match.hands)
    hands = [*stored.record["hands"][:kept], *map(hand_json, match.hands[kept:])]
    record = {**match_json(replace(match, hands=())), "hands": hands}
    if replace(earlier, hands=match.hands) == match:  # Only hands read back exactly as they were written.
        _recent.keep(stored.pk, _Read(record, sheet))
    return record


def _match(stored: StoredMatch, earlier: _Read) -> Match:
    if {**stored.record, "hands": None} != {**earlier.record, "hands": None}:
        return stored.match()
    match, written = earlier.sheet.match, stored.record["hands"]
    kept = alike_at_first(earlier.record["hands"], written)
    rest = (read_hand(each, match.rules, match.players) for each in written[kept:])
    return replace(match, hands=(*match.hands[:kept], *rest))
