"""Seating whoever is next, after a result, a change by the organiser, or the passing of time."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from math import ceil

from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper import draws
from scorekeeper.events.models import Event
from scorekeeper.events.reads.alerts import waiting_strays
from scorekeeper.events.reads.state import Action, EventState, current_state
from scorekeeper.events.writes import seating, strays
from scorekeeper.formats.events.plans import plan_json
from scorekeeper.tables.refusals import Conflict, Missing

MORE_MINUTES = 15


def seat_next(event: Event) -> None:
    """The caller holds the table, so two results are seated one after the other."""
    now, moment = current_state(event), timezone.now()
    t, closes_at = now.tournament, now.closes_at
    if closes_at and closes_at <= moment:
        t, closes_at = t.with_round(0, draws.closed(t)), None
    if now.rounds:
        t = t.with_round(len(now.rounds) - 1, draws.seated(t, moment.timestamp()))
    rematch_at = draws.rematch_at(draws.queue(t), moment.timestamp())
    due = min(filter(None, [closes_at, rematch_at and datetime.fromtimestamp(rematch_at, UTC)]), default=None)
    if due != now.event.due_at:
        Event.objects.filter(pk=event.pk).update(due_at=due)
    if now.rounds and seating.store(now, now.rounds[-1], t.rounds[-1]):
        strays.deliver(now.event)


def close(now: EventState) -> None:
    if now.is_in_a_league:
        now.event.rounds.filter(stage=now.stage).update(is_closed=True)
    elif not now.is_in_open_play:
        raise Conflict(_("Only open play or a league can be closed, while it is being played."))
    elif not now.rounds[-1].is_closed:
        seating.store(now, now.rounds[-1], draws.closed(now.tournament))


def open_again(now: EventState) -> None:
    if not (now.is_in_a_league or now.is_in_open_play):
        raise Conflict(_("Only open play or a league can be opened again, until the next stage is drawn."))
    now.event.rounds.filter(stage=now.stage).update(is_closed=False)
    now.event.former_fixtures.update(is_dropped=False)
    if current_state(now.event).is_time_up:
        raise Conflict(_("Its time is up. The desk can give it more."))


def add_time(now: EventState) -> None:
    """Opens it again, for a while from now."""
    if not now.is_in_open_play or now.closes_at:
        return  # A second tap.
    plan, so_far = now.event.plan, ceil((timezone.now() - now.rounds[0].started_at) / timedelta(minutes=1))
    if so_far + MORE_MINUTES > draws.MAX_MINUTES:
        raise Conflict(_("Open play can last a day at most."))
    stages = (replace(plan.stages[0], minutes=so_far + MORE_MINUTES), *plan.stages[1:])
    Event.objects.filter(pk=now.event.pk).update(record=plan_json(replace(plan, stages=stages)))
    open_again(now)


def put_back(former_id: int) -> Action:
    """A match of open play that left the draw, but was played all the same: on paper, or with no signal."""

    def action(now: EventState) -> None:
        if not (former := now.event.former_fixtures.filter(pk=former_id).first()):
            raise Missing(_("That match is no longer remembered."))
        if not (former.is_dropped or waiting_strays(now.event).filter(former=former).exists()):
            return  # A second tap.
        drawn = draws.Fixture(tuple(map(tuple, former.sides)))
        if not (now.rounds and former.was_in_open_play and now.entrants.keys() >= set(drawn.entrants)):
            raise Conflict(_("Only a match of open play can be put back, while both sides are in the event."))
        played = now.tournament.rounds[0]
        meeting = sum(each.line_up == drawn.line_up for each in played.fixtures)
        now.event.former_fixtures.filter(pk=former_id).update(is_dropped=False, meeting=meeting)
        seating.store(now, now.rounds[0], replace(played, fixtures=(*played.fixtures, drawn)))
        strays.deliver(now.event)

    return action
