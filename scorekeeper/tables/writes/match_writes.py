"""Operations on a match as a whole: its rules, names, seats and ending."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from django.utils import timezone

from scorekeeper.formats.names import folded, for_display, isolated, repeated
from scorekeeper.formats.reader import read_match
from scorekeeper.formats.writer import Json
from scorekeeper.rules import amending, seating
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.forfeits import has_entry, with_leavers
from scorekeeper.rules.game import Rules
from scorekeeper.rules.match import ABANDONED, Match, Result, Start, Substitute
from scorekeeper.rules.options import Value
from scorekeeper.rules.playing_on import LIFTED, reopened, unstopped, ways_to_play_on
from scorekeeper.rules.replay import Sheet, replay
from scorekeeper.rules.substitutes import with_substitute
from scorekeeper.tables.clock import Clock, clock_of
from scorekeeper.tables.log_lines import Line, unpacked
from scorekeeper.tables.models import UNDATED, Change, StoredMatch
from scorekeeper.tables.refusals import Conflict, Refusal
from scorekeeper.tables.typed_dates import with_typed_date_marked
from scorekeeper.tables.writes import hand_keys
from scorekeeper.tables.writes.change_words import score, score_on, verdict_on
from scorekeeper.tables.writes.operations import Edit, Operation
from scorekeeper.words import phrase, phrase_in

TYPED_OVER = "typed-over"


def under_rules(match: Match, changed: Mapping[str, Value]) -> Sheet:
    return replay(amending.with_rules(match, changed))


def change_rules(changed: Mapping[str, Value]) -> Operation:
    """Only the rules named, so that two people changing different ones both succeed."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        sheet = under_rules(match, changed)
        if not (differences := _differences(match.rules, sheet.match.rules)):
            return None
        # What is changed to play on is for this match alone.
        if replay(match).outcome.is_over and not sheet.outcome.is_over:
            lifted = {name: was for name, was in match.rules.written(*changed).items() if name in LIFTED}
            stored.usual_rules = lifted | stored.usual_rules
        else:
            stored.usual_rules = {
                name: was for name, was in stored.usual_rules.items() if name not in changed
            }
        _note_sequence(stored, match, sheet.match, changed)
        if sheet.match.rules.minutes and not match.rules.minutes:
            stored.clock = list(Clock().running(timezone.now())) if match.hands else []
        return Edit(
            sheet,
            Change.Kind.MATCH,
            Line("rules", match.rules.game, differences),
            rules=sheet.match.rules.written(*changed),
        )

    return operation


def _differences(old: Rules, new: Rules) -> dict[str, list[object]]:
    before, after = old.written(), new.written()
    return {name: [before[name], after[name]] for name in after if old.values[name] != new.values[name]}


def _note_sequence(stored: StoredMatch, old: Match, new: Match, changed: Mapping[str, Value]) -> None:
    """Deals that were listed only to carry a sequence on are for this match alone."""
    if "deals" not in changed and new.rules.values.get("deals") != old.rules.values.get("deals"):
        stored.usual_rules = stored.usual_rules | {"deals": []}


def play_on(code: str) -> Operation:
    """Take the way that was offered under this code. With none, only take back a call."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        # After Back, the match is open again, and the other way is taken in place of the first.
        as_offered = amending.with_rules(match, stored.usual_rules) if code else match
        offered = ways_to_play_on(match) or ways_to_play_on(as_offered)
        if not (ways := {way.code: way.changes for way in offered}):
            return end(None)(stored, match)
        if code not in ways:
            raise Conflict(phrase("The score has changed since that was offered."))
        usual, changes = stored.usual_rules, dict(ways[code])
        going_on = unstopped(match)
        # A clock that has run out would only ask again which hand is the last.
        if clock_of(stored).is_up(match.rules.minutes, timezone.now()) and going_on.hands != match.hands:
            usual, changes["minutes"] = match.rules.written("minutes") | usual, None
        edit = change_rules(changes)(stored, going_on)
        stored.usual_rules |= usual
        if edit or going_on == match:
            return edit
        return Edit(replay(going_on), Change.Kind.MATCH, Line("played-on"))

    return operation


def end(ended: str | None, conceded_by: int | None = None) -> Operation:
    """Call the match, concede it or abandon it. None takes back any of those, or a forfeit that ended it."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        result = match.result if ended == ABANDONED or (not ended and match.ended == ABANDONED) else None
        changed = replace(reopened(match), ended=ended, conceded_by=conceded_by, result=result)
        if changed == match:
            return None
        sheet = replay(changed)
        by = [] if conceded_by is None else [isolated(match.names_of_sides[conceded_by])]
        return Edit(sheet, Change.Kind.MATCH, Line(ended or "taken-up", *by))

    return operation


def set_result(result: Result | None) -> Operation:
    """None takes it back. It replaces a forfeit that ended the match, since they had finished on paper."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        is_replaced = result and (match.ended == ABANDONED or match.is_walkover)
        if (settled := replace(reopened(match) if is_replaced else match, result=result)) == match:
            return None
        if result and result.winner in settled.forfeited:
            name = isolated(match.names_of_sides[result.winner])
            why = (
                phrase_in("a pair", "%(name)s walked out, and so cannot win.", name=name)
                if match.rules.has_partners
                else phrase("%(name)s walked out, and so cannot win.", name=name)
            )
            raise RuleError(why, field="winner")
        sheet, shown = replay(settled), replay(for_display(settled))
        words = Line("result", verdict_on(shown), score_on(shown)) if result else Line("no-result")
        return Edit(sheet, Change.Kind.EDIT if result and match.result else Change.Kind.MATCH, words)

    return operation


def put_back(ending: Json) -> Operation:
    """A result that was taken back, with whatever else had ended the match."""

    def operation(stored: StoredMatch, match: Match) -> Edit:
        if match.result or match.ended:
            raise Conflict(phrase("The match has been ended another way since."))
        sheet = replay(read_match({**stored.record, **ending}))
        return Edit(sheet, Change.Kind.MATCH, Line("result-back"))

    return operation


def clear(stored: StoredMatch, match: Match) -> Edit | None:
    """Back to before the first bid. The log keeps what the score was."""
    blank = replace(match, hands=(), start=Start(), ended=None, conceded_by=None, result=None, substitutes=())
    if not has_entry(match) and replace(blank, hands=match.hands) == match:
        return None
    stored.deleted_keys = [*stored.deleted_keys, *(hand.key for hand in match.hands)]
    shown = replay(for_display(match))
    words = Line("cleared", len(shown.counted), score_on(shown))
    blank = hand_keys.all_keyed(with_leavers(blank, blank.forfeited), stored.deleted_keys)
    return reseated(stored, blank, words, Change.Kind.EDIT)


def substitute(new: Substitute) -> Operation:
    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        spelling = next((name for name in match.people if folded(name) == folded(new.player)), new.player)
        if (known := replace(new, player=spelling)) in match.substitutes:
            return None
        leaver = match.players_in(known.from_hand - 1)[known.seat]
        words = Line("substitute", isolated(spelling), isolated(leaver), known.from_hand)
        return Edit(replay(with_substitute(match, known)), Change.Kind.MATCH, words)

    return operation


def set_clock(*, is_paused: bool) -> Operation:
    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        was, now = clock_of(stored), timezone.now()
        if (clock := was.paused(now) if is_paused else was.running(now)) == was:
            return None
        stored.clock = list(clock._replace(is_set_by_hand=True))
        return Edit(replay(match), Change.Kind.MATCH, Line("clock-paused" if is_paused else "clock-started"))

    return operation


def retitle(title: str, side_names: tuple[str, ...]) -> Operation:
    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        renamed = replace(match, title=title, side_names=side_names)
        return None if renamed == match else Edit(replay(renamed), Change.Kind.MATCH, Line("retitled"))

    return operation


def redate(started_at: datetime) -> Operation:
    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        if started_at == stored.played_at.replace(second=0, microsecond=0):
            return None
        finished_at = match.finished_at and started_at + (match.finished_at - stored.played_at)
        finished_at = finished_at if stored.is_dated else None
        dated = replace(match, started_at=started_at, finished_at=finished_at, date_typed=True)
        words = Line("dated", started_at.replace(tzinfo=None).isoformat(timespec="minutes"))
        return Edit(replay(dated), Change.Kind.EDIT, words)

    return operation


def carry_over(start: Start) -> Operation:
    """Correct what came from paper."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        if start == match.start:
            return None
        sheet = replay(amending.with_start(match, start))
        totals = score(list(map(isolated, match.names_of_sides)), sheet.opening.totals)
        counts = (
            Line(name.replace("_", "-"), *numbers)
            for name, numbers in start.by_side.items()
            if numbers and name != "totals"
        )
        return Edit(sheet, Change.Kind.EDIT, Line("paper", totals, *counts, Line("hands", start.hands)))

    return operation


def add_latecomer(name: str, seat: int, points: int, cards: int | None = None) -> Operation:
    """With `cards`, everyone is dealt that many from this hand on."""

    def operation(stored: StoredMatch, match: Match) -> Edit:
        if repeated([*match.people, name]) is not None:
            raise RuleError(phrase("%(name)s is already playing.", name=name), field="name")
        if (sheet := replay(match)).outcome.is_over:
            raise RuleError(phrase("This match is over. Seat them in the next one."))
        joined = hand_keys.all_keyed(seating.with_latecomer(sheet, name, seat, points), stored.deleted_keys)
        words = Line("joined-with", isolated(name), points) if points else Line("joined", isolated(name))
        if cards and cards != match.rules.cards:
            joined = amending.with_rules(joined, {"cards": cards})
            _note_sequence(stored, match, joined, {})
            code = "most-cards-from" if match.rules.schedule else "cards-from"
            words = Line(";", words, Line(code, cards, sheet.current.number))
        return reseated(stored, joined, words)

    return operation


def rearrange(order: Sequence[int], names: Mapping[str, str]) -> Operation:
    """`order` lists the old seats as people sit. `names` gives the right name for each of its people."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        if tuple(names) != match.people:
            raise Conflict(phrase("Someone has just changed the seats."))
        moved = seating.rearranged(match, order)
        if (named := moved.renamed(names.__getitem__)) == match:
            return None
        code = TYPED_OVER if moved == match and match.hands else "seats"
        old, new = (Line(",", *for_display(each).people) for each in (match, named))
        return reseated(stored, named, Line(code, old, new), Change.Kind.EDIT)

    return operation


def was_typed_over(stored: StoredMatch, match: Match, seen: Sequence[object]) -> bool:
    """Whether typing over alone made these players into today's. Numbers then stay in their seats."""
    edits = stored.changes.filter(kind=Change.Kind.EDIT, hand_key="").order_by("-pk")
    lines = (each for each in map(unpacked, edits.values_list("words", flat=True)) if isinstance(each, Line))
    latest = next((each for each in lines if each.code in (TYPED_OVER, "seats")), None)
    if latest is None or latest.code != TYPED_OVER:
        return False
    shown, (old, new) = for_display(match), (each.values for each in latest.values)
    now = [new[old.index(name)] if name in old else None for name in seen]
    return (
        new == shown.people
        and len(now) == len(match.players)
        and all(name in shown.people_at(seat) for seat, name in enumerate(now))
    )


def swap_partners(stored: StoredMatch, match: Match) -> Edit:
    if match.hands or not match.rules.has_partners:
        raise Refusal(phrase("Partners can be swapped only before the first bid."))
    return reseated(stored, seating.with_partners_swapped(match), Line("swapped"))


def reseated(stored: StoredMatch, match: Match, words: Line, kind: Change.Kind = Change.Kind.MATCH) -> Edit:
    # Earlier changes no longer fit the seats.
    stored.changes.exclude(undo_label="").update(undo_label="")
    return Edit(replay(match), kind, words)


def replace_with(filed: Match, *, was_stored: bool = False) -> Operation:
    def operation(stored: StoredMatch, match: Match) -> Edit:
        known = dict.fromkeys([*stored.deleted_keys, *(hand.key or "" for hand in match.hands)])
        keyed = hand_keys.all_keyed(filed)
        kept = {hand.key for hand in keyed.hands}
        stored.deleted_keys = [key for key in known if key not in kept]
        if filed.rules != match.rules:
            stored.usual_rules = {}
        if filed.result and not filed.hands:
            stored.played_at, keyed = UNDATED, with_typed_date_marked(keyed)
        edit = reseated(stored, keyed, Line("replaced"), Change.Kind.EDIT)
        return replace(edit, was_stored=was_stored)

    return operation
