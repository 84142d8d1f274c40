"""The event's say in a write to one of its matches: who may, until when, and what then follows."""

from dataclasses import replace
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from scorekeeper.events.models import Entrant, Event, Fixture
from scorekeeper.events.reads.fixtures import FixtureFacts, facts_of
from scorekeeper.events.reads.memo import remembered_state
from scorekeeper.events.writes import clocks, forfeiting, rounds
from scorekeeper.events.writes.transactions import restamp
from scorekeeper.formats.events.seats import entrant_at
from scorekeeper.formats.names import for_display
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import Sheet
from scorekeeper.tables.access import Role, Writer
from scorekeeper.tables.clock import Clock
from scorekeeper.tables.models import Change, StoredMatch
from scorekeeper.tables.referee import provides_referees
from scorekeeper.tables.refusals import Conflict, NoRight
from scorekeeper.tables.writes.operations import Edit, Operation

# The last table to finish ends the round, and needs as long as the others had to notice a slip.
GRACE = timedelta(minutes=2)


class Closed(NoRight):
    """The writer has the match's card, but only the organiser can now change it."""


@provides_referees
def referee_for(stored: StoredMatch, writer: Writer) -> "EventReferee | None":
    facts = facts_of(stored.pk, device=writer.device, token=writer.token)
    return EventReferee(stored, facts) if facts else None


class EventReferee:
    def __init__(self, stored: StoredMatch, facts: FixtureFacts) -> None:
        self.stored, self.facts, self.role = stored, facts, facts.role
        self.was, self.clock_was = self._result(), stored.clock
        self.is_moved = False

    def vet(self, writer: Writer, operation: Operation, role: Role) -> Operation:
        if role == Role.CARD and self.is_closed():
            raise Closed("This match is closed. Only the organiser can change it now.")

        def reviewed(stored: StoredMatch, match: Match) -> Edit | None:
            if (edit := operation(stored, match)) is None or edit.kind == Change.Kind.NOTHING:
                return edit
            return replace(edit, sheet=self._review(match, edit.sheet, writer.waited))

        return reviewed

    def is_closed(self) -> bool:
        """To those who have only its card."""
        if not self.facts.is_in_latest_round:
            return True
        if self.stored.status == PLAYING:
            return False
        said, at = self.stored.summary, self._fixture.values_list("ended_by_card_at", flat=True).get()
        if said["result"] or said["is_walkover"] or (said["ended"] and at is None):
            return True
        is_fresh = at and timezone.now() - at < GRACE
        return not is_fresh and remembered_state(Event.objects.get(pk=self.facts.event_id)).has_round_ended

    def _review(self, old: Match, sheet: Sheet, waited: timedelta) -> Sheet:
        new = sheet.match
        if (new.players, new.rules.sides) != (old.players, old.rules.sides):
            self._follow_seats(old, new)
        if old.forfeited or new.forfeited:
            _check_forfeits(old, new)
        if self.facts.is_in_latest_round:
            self._follow_clock(old, new, waited)
        # Undoing a hand also opens a match again, but only so that the hand can be put right.
        if self.was and not sheet.outcome.is_over and new.hands in ((), old.hands):
            return self._without_leavers(sheet)
        return sheet

    def _follow_seats(self, old: Match, new: Match) -> None:
        """People may sit where they like, as long as the sides are the ones that were drawn."""
        before, after = ([{m.players[seat] for seat in side} for side in m.rules.sides] for m in (old, new))
        if len(before) != len(after) or any(side not in before for side in after):
            raise Conflict("The draw says who plays this match, and with whom. The organiser can change it.")
        drawn = self._fixture.get().sides
        entrants = [entrant_at(drawn, old.players.index(name)) for name in new.players]
        self._fixture.update(
            sides=[[*dict.fromkeys(entrants[each] for each in side)] for side in new.rules.sides]
        )
        self.is_moved = True

    def _follow_clock(self, old: Match, new: Match, waited: timedelta) -> None:
        """The first entry at any table starts the round's clock, and pausing one table's pauses it."""
        if self.stored.clock != self.clock_was and old == new:
            clock = Clock(*self.stored.clock)
        elif new.hands and not self.facts.round_clock and new.rules.minutes:
            clock = Clock().running(timezone.now() - waited)
        else:
            return
        clocks.share(self.facts.round_id, clock, but_for=self.stored.pk)
        self.stored.clock, self.is_moved = list(clock), True

    def _without_leavers(self, sheet: Sheet) -> Sheet:
        """A match that cannot go on without them is forfeited, until it is given a result again."""
        fixture = self._fixture.select_related("round").get()
        gone = Entrant.objects.filter(event_id=self.facts.event_id, withdrew=fixture.round.number)
        left = forfeiting.without([each.pk for each in gone], fixture.sides, self.stored, sheet.match)
        return left if left.match.is_walkover else sheet

    def follow(self) -> bool:
        if is_new := self._result() != self.was:
            self._fixture.update(ended_by_card_at=timezone.now() if self.role == Role.CARD else None)
        if is_new or self.is_moved:
            restamp(self.facts.event_id)
            if not self.facts.is_in_latest_round:
                rounds.follow_results(Event.objects.get(pk=self.facts.event_id), self.facts.round_id)
        return is_new or self.is_moved

    @property
    def _fixture(self) -> QuerySet[Fixture]:
        return Fixture.objects.filter(pk=self.facts.fixture_id)

    def _result(self) -> object:
        """All that the standings can depend on. False while the match is in play."""
        said = self.stored.summary
        figures = [said[each] for each in ("totals", "places", "fates", "result", "ended", "is_walkover")]
        return self.stored.status != PLAYING and (self.stored.status, *figures, bool(said["hands"]))


def _check_forfeits(old: Match, new: Match) -> None:
    """Only withdrawing and coming back change them, or a result in place of a walkover."""
    was, now = ({match.players[seat] for seat in match.forfeited} for match in (old, new))
    if now - was:
        raise Conflict("In an event, a forfeit is recorded by withdrawing the entrant.")
    if was - now and not (old.is_walkover and new.result):
        gone = for_display(old).named(old.forfeited)
        raise Conflict(f"{gone} withdrew. The organiser can bring them back, or give the match's result.")
