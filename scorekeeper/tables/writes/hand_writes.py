"""Operations on hands: enter, correct, insert and delete."""

from dataclasses import replace

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.names import for_display
from scorekeeper.formats.reader import read_hand
from scorekeeper.rules import calling_time
from scorekeeper.rules.amending import with_cards_kept, with_open_deal_kept
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import Adjustment, Hand
from scorekeeper.rules.match import Match
from scorekeeper.rules.merge import merge, unsaid
from scorekeeper.rules.replay import replay
from scorekeeper.tables.log_lines import Line
from scorekeeper.tables.models import Change, StoredMatch
from scorekeeper.tables.recent_sheets import sheet_of
from scorekeeper.tables.refusals import Conflict, Missing
from scorekeeper.tables.writes import hand_keys
from scorekeeper.tables.writes.change_words import describe, spelled_out
from scorekeeper.tables.writes.match_writes import was_typed_over
from scorekeeper.tables.writes.operations import Edit, HandChange, Operation
from scorekeeper.words import Words, phrase

RESEATED = phrase("A player has joined, or the seats have changed, since this was entered.")


def read_seen(written: object, match: Match) -> Hand:
    """A hand as a page was given it, perhaps before the seats changed."""
    try:
        return read_hand(written, match.rules, match.players)
    except RuleError as error:
        if error.field in ("bids", "tricks"):
            raise Conflict(RESEATED) from None
        raise


def enter(was: Hand, wanted: Hand) -> Operation:
    """Change the hand that has `wanted`'s key, or begin it."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        if not wanted.key:
            raise FormatError(phrase('The hand has no "key".'))
        if wanted.key in stored.deleted_keys:
            raise Conflict(phrase("Someone has deleted this hand."))
        if len(was.bids) != len(match.players):
            raise Conflict(RESEATED)
        if (index := match.index_of(wanted.key)) is not None:
            return _merged(stored, match, index, match.hands[index], was, wanted, counts_by_seat=True)
        blank = match.blank_at(len(match.hands), wanted.key)
        if match.hands and not _is_complete(match, len(match.hands) - 1):
            raise Conflict(phrase("The hand before this one is not finished."))
        return _merged(stored, match, len(match.hands), blank, was, wanted, counts_by_seat=True)

    return operation


def say(was: Hand, wanted: Hand) -> Operation:
    """As `enter`, for a person. If another phone got there first with the same, either can take it back."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        if (edit := enter(was, wanted)(stored, match)) or (index := match.index_of(wanted.key)) is None:
            return edit
        held = match.hands[index]
        if (without := unsaid(held, was, wanted)) == held:
            return None
        label = describe(match, match.number_of(index), without, held).undo_label
        change = HandChange(index, without, held, False, label)
        return Edit(replay(match, sheet_of(stored)), Change.Kind.NOTHING, hand=change)

    return operation


def from_keypad(written_was: object, written: object, players: list[object], before: str = "") -> Operation:
    """The same, from the keypad, which says who it had in each seat.

    With no `was`, the hand is inserted `before` the one with that key, or else brought back.
    """

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        seated = for_display(match).players
        if before:
            change = insert(before, read_seen(written, match))
        elif written_was is None:
            change = bring_back(read_seen(written, match))
        else:
            was, wanted = read_seen(written_was, match), read_hand(written, match.rules, match.players)
            change = _in_time(stored, match, was, wanted) or say(was, wanted)
        has_moved = any(name in seated and seated.index(name) != seat for seat, name in enumerate(players))
        if has_moved and not was_typed_over(stored, match, players):
            raise Conflict(RESEATED)
        # Elsewhere an unknown name is a correction. In an event, others have been drawn into this match.
        if stored.is_refereed and any(name not in for_display(match).people for name in players):
            raise Conflict(RESEATED)
        return change(stored, match)

    return operation


def _in_time(stored: StoredMatch, match: Match, was: Hand, wanted: Hand) -> Operation | None:
    """Points from a phone that had not heard time called on the hand before count as if they came first."""
    kept, added = wanted.adjustments[: len(was.adjustments)], wanted.adjustments[len(was.adjustments) :]
    if stored.status == PLAYING or not added or replace(wanted, adjustments=kept, key=was.key) != was:
        return None
    sheet = sheet_of(stored)
    following = hand_keys.keyed(sheet.current, match, stored.deleted_keys)
    if not (rows := sheet.counted) or following.hand.key != wanted.key:
        return None
    deal = rows[-1].deal
    if not deal.hand.last or deal.number + 1 != following.number:
        return None
    last = match.hands[len(rows) - 1]
    return enter(last, replace(last, adjustments=(*last.adjustments, *added)))


def unless_over(change: Operation) -> Operation:
    """For a tap that is either the next hand's first bid or, if there is no next hand, a double tap."""
    return lambda stored, match: change(stored, match) if stored.status == PLAYING else None


def put(number: int, written: object, written_was: object) -> Operation:
    """Change or begin the hand at a place, as the API words it."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        was = read_hand({} if written_was is None else written_was, match.rules, match.players)
        wanted = read_hand(written, match.rules, match.players, base=was)
        index = number - 1
        if 0 <= index < len(match.hands):
            held = match.hands[index]
            if wanted.key not in (None, held.key):
                raise Conflict(phrase("Hand %(number)s is now a different hand.", number=number), held)
        elif wanted.key in stored.deleted_keys or (wanted.key and match.index_of(wanted.key) is not None):
            raise Conflict(phrase("That hand is no longer hand %(number)s.", number=number))
        elif index == len(match.hands):
            held = Hand.blank(
                len(match.players), key=wanted.key or hand_keys.next_key(match, stored.deleted_keys)
            )
            # Where nothing was ever deleted, the hand that the writer saw has only been emptied.
            if stored.deleted_keys and not wanted.key and replace(was, key=held.key) != held:
                raise Conflict(phrase("Hand %(number)s is no longer there.", number=number))
        else:
            raise Missing(
                phrase(
                    "There is no hand %(number)s; the next one is hand %(next)s.",
                    number=number,
                    next=len(match.hands) + 1,
                )
            )
        return _merged(stored, match, index, held, was, wanted, counts_by_seat=False)

    return operation


def uncall_time(key: str, moved: tuple[Adjustment, ...], reversal: Operation) -> Operation:
    """The points that calling time moved onto that hand first go back to wait on the next."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        if (index := match.index_of(key)) is not None and match.hands[index].last:
            next_key = hand_keys.next_key(match, stored.deleted_keys)
            match = calling_time.with_moved_back(match, index, moved, next_key)
        return reversal(stored, match)

    return operation


def insert(before_key: str, hand: Hand) -> Operation:
    def operation(stored: StoredMatch, match: Match) -> Edit:
        if (index := match.index_of(before_key)) is None:
            raise Conflict(phrase("The hand that this should come before has been deleted."))
        return _inserted(match, index, replace(hand, key=hand_keys.inserted_key()))

    return operation


def delete(was: Hand) -> Operation:
    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        if (index := match.index_of(was.key)) is None:
            return None
        if match.hands[index] != was:
            raise Conflict(
                phrase("Someone has changed this hand since you looked at it."), match.hands[index]
            )
        number = match.number_of(index)
        change = HandChange(index, was, None, True, Line("deleting", number))
        rest = _with_starting_points_moved(match.spliced(index, 1), index, was, is_leaving=True)
        words = Line("deleted", number, spelled_out(match, was))
        return Edit(replay(with_cards_kept(match, rest)), Change.Kind.EDIT, words, change)

    return operation


def delete_keeping_seats(was: Hand) -> Operation:
    """As `delete`, for a person, who does not mean to change who is at the table."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        index = len(match.hands) - 1
        if index >= 0 and match.hands[index] == was:
            blank = match.blank_at(index, was.key)
            cleared = replace(blank, out=was.out, adjustments=_starting_points(was))
            if cleared not in (was, blank):
                return enter(was, cleared)(stored, match)
        return keeping_the_deal(delete(was))(stored, match)

    return operation


def keeping_the_deal(change: Operation) -> Operation:
    """For a person who inserts or deletes a hand while the table is bidding another."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        edit = change(stored, match)
        return edit and replace(edit, sheet=with_open_deal_kept(sheet_of(stored), edit.sheet))

    return operation


def _starting_points(hand: Hand) -> tuple[Adjustment, ...]:
    return tuple(each for each in hand.adjustments if each.starting)


def _with_starting_points_moved(match: Match, index: int, hand: Hand, *, is_leaving: bool) -> Match:
    """A latecomer's points pass from a hand that is deleted to the one at `index`, and back if it returns."""
    if not (points := _starting_points(hand)) or index >= len(match.hands):
        return match
    next_hand = match.hands[index]
    own = tuple(each for each in next_hand.adjustments if not (each.starting and each in points))
    return match.spliced(index, 1, replace(next_hand, adjustments=(*points, *own) if is_leaving else own))


def bring_back(hand: Hand) -> Operation:
    """Put a deleted hand where it was."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        if match.index_of(hand.key) is not None:
            return enter(Hand.blank(len(match.players), key=hand.key), hand)(stored, match)
        deletions = stored.changes.filter(
            hand_key=hand.key or "", after__isnull=True, hand_index__isnull=False
        )
        if (deletion := deletions.order_by("pk").last()) is None:
            raise Conflict(phrase("This match has never had that hand."))
        index = min(deletion.hand_index or 0, len(match.hands))
        # A log or a phone may have the hand from before starting points were marked.
        marked = {each: each for later in match.hands[index : index + 1] for each in _starting_points(later)}
        back = replace(hand, adjustments=tuple(marked.get(each, each) for each in hand.adjustments))
        return _inserted(_with_starting_points_moved(match, index, back, is_leaving=False), index, back)

    return operation


def _inserted(match: Match, index: int, hand: Hand) -> Edit:
    number = match.number_of(index)
    longer = with_cards_kept(match, match.spliced(index, 0, hand))
    moved = calling_time.waiting_after(longer, index) if hand.last else ()
    sheet = replay(calling_time.with_waiting_moved(longer, index) if moved else longer)
    change = HandChange(index, None, hand, True, Line("inserting", number), moved)
    return Edit(sheet, Change.Kind.EDIT, Line("inserted", number, spelled_out(match, hand)), change)


def _merged(
    stored: StoredMatch,
    match: Match,
    index: int,
    held: Hand,
    was: Hand,
    wanted: Hand,
    *,
    counts_by_seat: bool,
) -> Edit | None:
    result = merge(held, was, wanted, counts_by_seat=counts_by_seat)
    if result.hand == held:
        return None
    if result.clashes:
        raise _conflict(match, index, wanted, held, phrase("Someone else has entered this differently."))
    # A last hand with nothing left in it goes, so that the one before can be reopened.
    is_emptied = index == len(match.hands) - 1 and result.hand == match.blank_at(index, held.key)
    moved = calling_time.waiting_after(match, index) if result.hand.last and not held.last else ()
    try:
        changed = match.spliced(index, 1) if is_emptied else match.spliced(index, 1, result.hand)
        changed = calling_time.with_waiting_moved(changed, index) if moved else changed
        sheet = replay(changed, sheet_of(stored))
    except RuleError as error:
        if result.hand == replace(wanted, key=held.key):
            raise
        message = phrase("This does not fit what is already entered. %(why)s", why=error.message)
        raise _conflict(match, index, wanted, held, message) from None
    story = describe(match, number := match.number_of(index), held, result.hand)
    is_correction = index < len(match.hands) and _is_complete(match, index) and not story.is_aside
    kind = Change.Kind.EDIT if story.overwrites or is_correction else Change.Kind.ENTRY
    said = story.said or [Line("rewritten")]
    words = Line("hand", number, *said, *([Line("waited", number + 1)] if moved else []))
    return Edit(
        sheet, kind, words, HandChange(index, held, result.hand, is_correction, story.undo_label, moved)
    )


def _conflict(match: Match, index: int, wanted: Hand, held: Hand, message: Words) -> Conflict:
    """Raises RuleError instead if the writer's hand is wrong even on its own."""
    replay(replace(match, hands=(*match.hands[:index], wanted)))
    return Conflict(message, held if index < len(match.hands) else None)


def _is_complete(match: Match, index: int) -> bool:
    return match.rules.is_complete(match.hands[index], match.number_of(index))
