"""The event's say in a write to one of its matches: who may, until when, and what then follows."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from scorekeeper.events.models import Event, Fixture
from scorekeeper.events.parts import SCAN_THE_CARD, Closed, Part, Place, place_of
from scorekeeper.events.reads.fixtures import drawn_matches
from scorekeeper.events.reads.proceedings import proceedings_of
from scorekeeper.events.writes import clocks, rounds
from scorekeeper.events.writes.transactions import restamp
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.match import ABANDONED, Match
from scorekeeper.tables import hot_queries
from scorekeeper.tables.clock import Clock
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.refusals import Conflict, Missing, NoRight
from scorekeeper.tables.writes.transactions import Writer, check_right
from scorekeeper.tables.writes.write_path import raise_news

# The last table to finish ends the round, and needs as long as the others had to notice a slip.
GRACE = timedelta(minutes=2)


class EventReferee:
    def __init__(self, stored: StoredMatch, writer: Writer, place: Place | None = None) -> None:
        if (place := place or place_of(stored.pk, device=writer.device, token=writer.token)) is None:
            raise Missing("This match has been taken out of its event.")
        self.stored, self.writer, self.place = stored, writer, place
        self.was = self._result()
        self.is_moved = False

    def admit(self) -> int | None:
        if self.place.part == Part.NONE:
            try:
                return check_right(self.stored.table_id, self.writer)
            except NoRight:
                raise NoRight(SCAN_THE_CARD) from None
        grant = hot_queries.grant_of(self.writer.device, self.stored.table_id) if self.writer.device else None
        return grant.pk if grant else None

    def check_open(self) -> None:
        if self.place.part == Part.CARD and self._is_closed():
            try:
                check_right(self.stored.table_id, self.writer)
            except NoRight:
                raise Closed("This match is closed. Only the organiser can change it now.") from None

    def _is_closed(self) -> bool:
        if not self.place.is_in_last_round:
            return True
        if self.stored.status == PLAYING:
            return False
        is_forfeit = Fixture.objects.filter(~Q(forfeited=[]), pk=self.place.fixture_id).exists()
        if self.stored.summary["result"] or self.stored.status == ABANDONED or is_forfeit:
            return True
        is_fresh = timezone.now() - self.stored.changed_at < GRACE
        return not is_fresh and proceedings_of(Event.objects.get(pk=self.place.event_id)).has_round_ended

    def review(self, old: Match, new: Match) -> None:
        if (new.players, new.rules.sides) != (old.players, old.rules.sides):
            self._follow_seats(old, new)
        if new.hands and not self.place.round_clock and new.rules.minutes and self.place.is_in_last_round:
            clock = Clock().running(timezone.now() - self.writer.waited)
            clocks.share(self.place.round_id, clock, but_for=self.stored.pk)
            self.stored.clock, self.is_moved = list(clock), True

    def _follow_seats(self, old: Match, new: Match) -> None:
        """People may sit where they like, as long as the sides are the ones that were drawn."""
        before, after = ([{m.players[seat] for seat in side} for side in m.rules.sides] for m in (old, new))
        if len(before) != len(after) or any(side not in before for side in after):
            raise Conflict("The draw says who plays this match, and with whom. The organiser can change it.")
        (drawn,) = drawn_matches(pk=self.place.fixture_id)
        Fixture.objects.filter(pk=drawn.id).update(sides=[drawn.sides[before.index(side)] for side in after])
        self.is_moved = True

    def follow(self) -> None:
        if self.is_moved or self._result() != self.was:
            restamp(self.place.event_id)
            raise_news(self.stored)
            if not self.place.is_in_last_round:
                rounds.follow_results(Event.objects.get(pk=self.place.event_id))

    def _result(self) -> object:
        """All that the standings can depend on."""
        said = self.stored.summary
        figures = (said["totals"], said["places"], said["result"], said["ended"], bool(said["hands"]))
        return self.stored.status != PLAYING and (self.stored.status, *figures)
