"""A round has one clock. Each of its matches holds a copy, which is what their boards show."""

from django.db.models import F
from django.utils import timezone

from scorekeeper.events.models import Round
from scorekeeper.events.reads.state import EventState
from scorekeeper.events.writes.transactions import Action
from scorekeeper.tables.clock import Clock
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.refusals import Conflict

RUN, PAUSE, RESET = "run", "pause", "reset"


def set_clock(how: str) -> Action:
    def action(now: EventState) -> None:
        if not now.rounds:
            raise Conflict("Start the first round before its clock.")
        was, moment = Clock(*now.rounds[-1].clock), timezone.now()
        share(now.rounds[-1].pk, {RUN: was.running(moment), PAUSE: was.paused(moment)}.get(how, Clock()))

    return action


def share(round_id: int, clock: Clock, but_for: int = 0) -> None:
    """`but_for` is a match that the caller is about to save."""
    Round.objects.filter(pk=round_id).update(clock=list(clock))
    matches = StoredMatch.objects.filter(fixture__round_id=round_id).exclude(pk=but_for)
    matches.update(clock=list(clock), version=F("version") + 1)
