"""A round has one clock, of which the matches seated at its draw hold copies. Later ones have their own."""

from datetime import datetime

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.events.models import Round
from scorekeeper.events.reads.fixtures import FixtureFacts
from scorekeeper.events.reads.state import Action, EventState
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.match import Match
from scorekeeper.tables.clock import Clock
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.refusals import Conflict

RUN, PAUSE, RESET = "run", "pause", "reset"


def set_clock(how: str) -> Action:
    def action(now: EventState) -> None:
        if not now.rounds:
            raise Conflict(_("Start the first round before its clock."))
        was, moment = Clock(*now.rounds[-1].clock), timezone.now()
        if now.is_in_a_league:
            raise Conflict(_("In a league, each match has its own clock."))
        if how == RESET:
            _share(now.rounds[-1].pk, Clock())
        else:
            _set_all(now.rounds[-1].pk, was.running(moment) if how == RUN else was.paused(moment))

    return action


def follow_keypad(facts: FixtureFacts, stored: StoredMatch) -> bool:
    """Pausing one table's pauses them all. Returns whether it reached beyond this match."""
    if not facts.is_in_a_league:
        own = Clock(*stored.clock)
        _set_all(
            facts.round_id,
            _following(Clock(*facts.round_clock), own) if facts.has_own_clock else own,
            stored.pk,
        )
    return not facts.is_in_a_league


def follow_hands(
    facts: FixtureFacts, stored: StoredMatch, old: Match, new: Match, tapped_at: datetime
) -> bool:
    """A first entry starts the match's own clock, and the round's. Returns whether it started the round's."""
    shared, started = Clock(*facts.round_clock), Clock().running(tapped_at)
    if facts.has_own_clock and bool(new.hands) != bool(old.hands):
        is_paused = shared.used and not shared.since
        stored.clock = (stored.clock or list(Clock() if is_paused else started)) if new.hands else []
    if facts.is_in_a_league or facts.round_clock or not new.hands:
        return False
    _share(facts.round_id, started, but_for=stored.pk)
    stored.clock = stored.clock if facts.has_own_clock else list(started)
    return True


def _set_all(round_id: int, clock: Clock, but_for: int = 0) -> None:
    """The round's, with which the matches' own stop and go on."""
    _share(round_id, clock, but_for)
    own = StoredMatch.objects.filter(fixture__round_id=round_id, fixture__has_own_clock=True, status=PLAYING)
    for pk, was in own.exclude(pk=but_for).values_list("pk", "clock"):
        if was:
            changed = _following(Clock(*was), clock)
            StoredMatch.objects.filter(pk=pk).update(clock=list(changed), version=F("version") + 1)


def _following(clock: Clock, other: Clock) -> Clock:
    """Running if the other is, and otherwise paused."""
    return clock.running(timezone.now()) if other.since else clock.paused(timezone.now())


def _share(round_id: int, clock: Clock, but_for: int = 0) -> None:
    """`but_for` is a match that the caller is about to save."""
    Round.objects.filter(pk=round_id).update(clock=list(clock))
    matches = StoredMatch.objects.filter(fixture__round_id=round_id, fixture__has_own_clock=False).exclude(
        pk=but_for
    )
    matches.update(clock=list(clock), version=F("version") + 1)
