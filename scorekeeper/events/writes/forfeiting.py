"""What withdrawing and coming back do to a match."""

from collections.abc import Collection
from dataclasses import replace

from scorekeeper.formats.events.seats import Sides, seats_of
from scorekeeper.formats.reader import read_hand
from scorekeeper.rules.forfeits import with_leavers
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import Sheet, replay
from scorekeeper.tables.log_lines import Line
from scorekeeper.tables.models import Change, StoredMatch
from scorekeeper.tables.writes import hand_keys, match_writes
from scorekeeper.tables.writes.change_words import spelled_out
from scorekeeper.tables.writes.operations import Edit, HandChange, Operation


def without(entrants: Collection[int], sides: Sides, stored: StoredMatch, match: Match) -> Sheet:
    seats = {*match.forfeited, *seats_of(entrants, sides, match)}
    left = with_leavers(match, seats) if seats else match
    return replay(hand_keys.all_keyed(left, stored.deleted_keys))


def walk_out(entrant: int, sides: Sides, name: str) -> Operation:
    def operation(stored: StoredMatch, match: Match) -> Edit:
        sheet, last = without([entrant], sides, stored, match), len(match.hands) - 1
        if last < 0 or not match.hands[last].is_begun or match.hands[last] == sheet.match.hands[last]:
            return Edit(sheet, Change.Kind.MATCH, Line("withdrew", name))
        had = spelled_out(match, match.hands[last])
        words = Line(".", Line("withdrew", name), Line("dealt-again", match.number_of(last), had))
        dealt_again = HandChange(last, match.hands[last], sheet.match.hands[last], False)
        return replace(match_writes.reseated(stored, sheet.match, words), hand=dealt_again)

    return operation


def come_back(entrant: int, sides: Sides, name: str) -> Operation:
    """Their forfeit stands if the others have finished without them."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        if replay(match).outcome.is_over and not match.is_walkover:
            return None
        seats = set(seats_of([entrant], sides, match))
        back = with_leavers(_with_hand_as_it_was(stored, match, seats), set(match.forfeited) - seats)
        return Edit(
            replay(hand_keys.all_keyed(back, stored.deleted_keys)), Change.Kind.MATCH, Line("came-back", name)
        )

    return operation


def _with_hand_as_it_was(stored: StoredMatch, match: Match, seats: set[int]) -> Match:
    """If their leaving emptied the last hand, and no hand or seat has changed since."""
    asides = (Change.Kind.MATCH, Change.Kind.NOTHING)
    last = stored.changes.exclude(hand_key="", kind__in=asides).order_by("pk").last()
    if last is None or last.kind != Change.Kind.MATCH:
        return match
    before, after = (read_hand(each, match.rules, match.players) for each in (last.before, last.after))
    if match.hands[-1:] != (after,) or set(after.out) - set(before.out) != seats:
        return match
    return match.spliced(len(match.hands) - 1, 1, before)
