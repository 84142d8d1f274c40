"""The event's say in a write to one of its matches: who may, until when, and what then follows."""

from dataclasses import replace
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper import draws
from scorekeeper.events.models import Entrant, Event, Fixture, Round
from scorekeeper.events.reads.days import LEAGUE_GRACE
from scorekeeper.events.reads.fixtures import FixtureFacts, facts_of
from scorekeeper.events.reads.memo import remembered_state
from scorekeeper.events.reads.state import EventState, current_state
from scorekeeper.events.writes import clocks, forfeiting, hall, rounds
from scorekeeper.events.writes.transactions import restamp
from scorekeeper.formats.events.plans import Plan
from scorekeeper.formats.events.seats import entrant_at
from scorekeeper.formats.names import for_display
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.forfeits import has_entry
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import Sheet
from scorekeeper.tables.access import Role, Writer
from scorekeeper.tables.models import Change, StoredMatch
from scorekeeper.tables.referee import provides_referees
from scorekeeper.tables.refusals import Conflict, NoRight
from scorekeeper.tables.writes.operations import Edit, Operation
from scorekeeper.tables.writes.write_path import now_to_the_second
from scorekeeper.words import counted, phrase

# The last table to finish ends the round, and needs as long as the others had to notice a slip.
GRACE = timedelta(minutes=2)
CLOSED = phrase("This match is closed. Only the organiser can change it now.")


class Closed(NoRight):
    """The writer plays in the match, but only the organiser can now change it."""


@provides_referees
def referee_for(stored: StoredMatch, writer: Writer) -> "EventReferee | None":
    facts = facts_of(stored.pk, device=writer.device, token=writer.token)
    return EventReferee(stored, facts) if facts else None


class EventReferee:
    def __init__(self, stored: StoredMatch, facts: FixtureFacts) -> None:
        self.stored, self.facts, self.role = stored, facts, facts.role
        self.was, self.clock_was = self._result(), stored.clock
        self.had_entry = stored.summary["has_entry"]
        self.is_moved, self.takes_totals = False, facts.is_in_a_league

    def vet(self, writer: Writer, operation: Operation, role: Role) -> Operation:
        if role == Role.CARD and (self.is_closed() or self._is_too_late_to_begin(writer.waited)):
            raise Closed(CLOSED)

        def reviewed(stored: StoredMatch, match: Match) -> Edit | None:
            if (edit := operation(stored, match)) is None or edit.kind == Change.Kind.NOTHING:
                if edit is None and role != Role.CARD and (match.ended or match.result):
                    self._confirm_ending()
                return edit
            is_reopened = self.was and not edit.sheet.outcome.is_over
            if role == Role.CARD and is_reopened and self._has_room_moved_on():
                raise Closed(_("Another match has begun since, so only the organiser can reopen this one."))
            return replace(edit, sheet=self._review(match, edit.sheet, writer.waited))

        return reviewed

    def _confirm_ending(self) -> None:
        """A ruling that repeats what the players said changes no score, but is no longer theirs to undo."""
        if self._fixture.exclude(ended_by_card_at=None).update(ended_by_card_at=None):
            restamp(self.facts.event_id)

    def is_closed(self) -> bool:
        """To those who have only its card, or an entrant's link."""
        if not self.facts.is_live or (self.facts.is_in_a_league and self.facts.is_round_closed):
            return True
        if self.stored.status == PLAYING:
            return False
        said, at = self.stored.summary, self._fixture.values_list("ended_by_card_at", flat=True).get()
        is_settled = said["result"] and not self.takes_totals
        if is_settled or said["is_walkover"] or (at is None and (said["ended"] or said["result"])):
            return True
        if self.facts.is_in_a_league:
            finished_at = self.stored.match().finished_at
            return finished_at is None or timezone.now() - finished_at >= LEAGUE_GRACE
        is_fresh = at and timezone.now() - at < GRACE
        return not is_fresh and (self._state.has_round_ended or self._has_room_moved_on())

    def _has_room_moved_on(self) -> bool:
        """A match has begun at its table, or with any of its entrants."""
        drawn = () if self.facts.is_in_a_league else self._state.tournament.rounds[-1].fixtures
        own = (each for each in drawn if each.id == self.facts.fixture_id)
        return any(since.is_begun for each in own for since in draws.seated_since(drawn, each))

    def _is_too_late_to_begin(self, waited: timedelta) -> bool:
        """Open play's time is up, and nobody has looked since."""
        if not self.facts.is_event_due or self.stored.summary["has_entry"]:
            return False
        closes_at = self._state.closes_at
        return closes_at is not None and closes_at <= timezone.now() - waited

    def _review(self, old: Match, sheet: Sheet, waited: timedelta) -> Sheet:
        new = sheet.match
        if (new.players, new.rules.sides) != (old.players, old.rules.sides):
            self._follow_seats(old, new)
        if old.forfeited or new.forfeited:
            _check_forfeits(old, new)
        if self.facts.is_live and self.stored.clock != self.clock_was and old == new:
            self.is_moved |= clocks.follow_keypad(self.facts, self.stored)
        elif self.facts.is_live and new.rules.minutes:
            self.is_moved |= clocks.follow_hands(self.facts, self.stored, old, new, timezone.now() - waited)
        if self.facts.has_own_clock and has_entry(new) != self.stored.summary["has_entry"]:
            # It was drawn before it could be played, so it is dated by its first entry.
            new = replace(new, started_at=now_to_the_second() - waited) if has_entry(new) else new
            sheet, self.is_moved = replace(sheet, match=new), True
        # Undoing a hand also opens a match again, but only so that the hand can be put right.
        if self.was and not sheet.outcome.is_over and new.hands in ((), old.hands):
            return self._without_leavers(sheet)
        return sheet

    def _follow_seats(self, old: Match, new: Match) -> None:
        """People may sit where they like, as long as the sides are the ones that were drawn."""
        before, after = ([{m.players[seat] for seat in side} for side in m.rules.sides] for m in (old, new))
        if len(before) != len(after) or any(side not in before for side in after):
            raise Conflict(
                _("The draw says who plays this match, and with whom. The organiser can change it.")
            )
        drawn = self._fixture.get().sides
        entrants = [entrant_at(drawn, old.players.index(name)) for name in new.players]
        self._fixture.update(
            sides=[[*dict.fromkeys(entrants[each] for each in side)] for side in new.rules.sides]
        )
        self.is_moved = True

    def _without_leavers(self, sheet: Sheet) -> Sheet:
        """A match that cannot go on without them is forfeited, until it is given a result again."""
        fixture = self._fixture.select_related("round").get()
        in_stage = Round.objects.filter(event_id=self.facts.event_id, stage=fixture.round.stage)
        during = (
            in_stage.values_list("number", flat=True) if self.facts.is_in_a_league else [fixture.round.number]
        )
        gone = Entrant.objects.filter(event_id=self.facts.event_id, withdrew__in=during)
        left = forfeiting.without([each.pk for each in gone], fixture.sides, self.stored, sheet.match)
        return left if left.match.is_walkover else sheet

    def follow(self) -> bool:
        if is_new := self._result() != self.was:
            now = timezone.now()
            self._fixture.update(ended_by_card_at=now if self.role == Role.CARD else None)
            if not (self.was and self._result()):
                self._fixture.update(ended_at=None if self.was else now.timestamp())
        if self.had_entry and not self.stored.summary["has_entry"]:
            self._follow_emptying()
        if is_new or self.is_moved:
            event = Event.objects.get(pk=self.facts.event_id)
            if not self.facts.is_live:
                rounds.follow_results(event, self.facts.round_id)
            if self._may_seat_others(event.plan) and (is_new or not self.facts.is_live):
                hall.seat_next(event)
            restamp(event.pk)
        return is_new or self.is_moved

    def _follow_emptying(self) -> None:
        """That may have been the only entry that kept a second stage's old seeds."""
        if event := Event.objects.filter(rounds=self.facts.round_id, rounds__stage__gt=0).first():
            rounds.follow_seeds(current_state(event))
            self.is_moved = True

    def _may_seat_others(self, plan: Plan) -> bool:
        """Finding out takes a read of the whole event, which most results can do without."""
        is_in_step = not (plan.tables or any(each.is_open_play or each.has_series for each in plan.stages))
        return not (self.facts.is_live and (self.facts.is_in_a_league or (is_in_step and not self.was)))

    @property
    def _state(self) -> EventState:
        return remembered_state(Event.objects.get(pk=self.facts.event_id))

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
        raise Conflict(_("In an event, a forfeit is recorded by withdrawing the entrant."))
    if was - now and not (old.is_walkover and new.result):
        gone = for_display(old).named(old.forfeited)
        raise Conflict(
            counted(
                "%(names)s withdrew. The organiser can bring them back, or give the match's result.",
                "%(names)s withdrew. The organiser can bring them back, or give the match's result.",
                len(old.forfeited),
                names=gone,
            )
        )
