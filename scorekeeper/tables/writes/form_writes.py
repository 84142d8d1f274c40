"""Writes from a form that may have been saved before.

Back restores a form with the state that it was first drawn with. So each is compared with what it last
saved, which the log has: every write from one drawing of a form has an id that begins alike.
"""

from dataclasses import replace

from django.db.models import QuerySet

from scorekeeper.rules.amending import with_dealer_kept
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.match import Match, Result
from scorekeeper.rules.merge import merge
from scorekeeper.rules.options import Value
from scorekeeper.rules.replay import replay
from scorekeeper.tables import tokens
from scorekeeper.tables.models import Change, StoredMatch
from scorekeeper.tables.refusals import Conflict
from scorekeeper.tables.writes import hand_writes, match_writes
from scorekeeper.tables.writes.operations import Edit, Operation
from scorekeeper.words import phrase


def write_id_for(form_id: str) -> str:
    """A new one each time. A form that is sent twice differs in nothing from what it last saved."""
    return f"{form_id}-{tokens.new_link()}"


def enter(form_id: str, was: Hand, wanted: Hand) -> Operation:
    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        last_saved = was
        for change in _saved_by(stored, form_id).exclude(undo_label="").filter(hand_key=was.key):
            before, after = (hand_writes.read_seen(each, match) for each in (change.before, change.after))
            last_saved = merge(last_saved, before, after).hand
        return hand_writes.say(last_saved, with_dealer_kept(replay(match), was, wanted))(stored, match)

    return operation


def insert(form_id: str, before_key: str, hand: Hand) -> Operation:
    """Saving it again corrects the hand that it inserted."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        last = _saved_by(stored, form_id).exclude(hand_key="").last()
        if last is None or match.index_of(last.hand_key) is None:
            return hand_writes.keeping_the_deal(hand_writes.insert(before_key, hand))(stored, match)
        was = hand_writes.read_seen(last.after, match)
        return hand_writes.enter(was, replace(hand, key=was.key))(stored, match)

    return operation


def set_result(was: Result | None, wanted: Result | None) -> Operation:
    """The form was checked against `was` before the table was held."""

    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        if match.result not in (was, wanted):
            raise Conflict(phrase("The match has been ended another way since."))
        return match_writes.set_result(wanted)(stored, match)

    return operation


def rules_saved(stored: StoredMatch, form_id: str) -> dict[str, Value]:
    options = stored.match().rules.options()
    saved = {name: value for each in _saved_by(stored, form_id) for name, value in (each.after or {}).items()}
    return {name: options[name].parsed(name, value) for name, value in saved.items() if name in options}


def _saved_by(stored: StoredMatch, form_id: str) -> QuerySet[Change]:
    return stored.changes.filter(write_id__startswith=f"{form_id}-").order_by("pk")
