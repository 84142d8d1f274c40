"""Keeping an event's plan, its dates and enough cards for it."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.events.models import Event, Fixture
from scorekeeper.events.reads.state import Action, EventState
from scorekeeper.events.writes import cards
from scorekeeper.formats.events.plans import Plan, plan_json
from scorekeeper.tables.refusals import Conflict, Missing


def change_plan(plan: Plan) -> Action:
    """Its rules are for the rounds to come. Once one has been drawn, the formats stay as they are."""

    def action(now: EventState) -> None:
        old, entrants = now.event.plan, now.turnout
        if now.entrants and plan.in_pairs != old.in_pairs:
            raise Conflict(_("That format is for another kind of entrant. Remove these entrants first."))
        if now.rounds:
            _check_against_rounds(plan, now)
        new = _under_way(plan, now) if now.rounds else plan.fitted(entrants)
        if now.rounds and new.stages[0].is_all_play_all:  # Its pools and dates are for those who began it.
            entrants = len(now.tournament.rounds[0].entrants)
        new.check(entrants, expecting_more=now.event.is_signing_up or new.stages == old.stages)
        _keep(now.event, new, entrants)

    return action


def _under_way(plan: Plan, now: EventState) -> Plan:
    """A league that has been published keeps its dates."""
    old = now.event.plan
    begun = zip(plan.stages, old.stages[: now.stage + 1], strict=False)
    stages = (*(replace(new, dates=was.dates) for new, was in begun), *plan.stages[now.stage + 1 :])
    return replace(plan, stages=stages, fits_rounds=False, days_between=old.days_between)


def move_rounds(dates: Mapping[int, date | None]) -> Action:
    """By their numbers. A match that has been moved by itself stays where it was put."""

    def action(now: EventState) -> None:
        live = now.tournament.live_rounds
        if not now.is_in_a_league or any(number - 1 not in live for number in dates):
            raise Conflict(_("Only a round of the league that is being played has a date to change."))
        days = [dates.get(index + 1, now.dates[index]) for index in live]
        Event.objects.filter(pk=now.event.pk).update(
            record=plan_json(now.event.plan.with_dates(now.stage, days))
        )

    return action


def move_match(fixture_id: int, day: date | None) -> Action:
    """With no day, it goes back to its round's."""

    def action(now: EventState) -> None:
        if (fixture := now.fixtures.get(fixture_id)) is None:
            raise Missing(_("That match is no longer in the draw."))
        if (
            not now.is_in_a_league
            or (index := now.round_index[fixture.round_id]) not in now.tournament.live_rounds
        ):
            raise Conflict(_("Only a match of the league that is being played has a date to change."))
        Fixture.objects.filter(pk=fixture_id).update(day=None if day == now.dates[index] else day)

    return action


def leave_out_the_absent(now: EventState) -> None:
    """Before the first draw. They stay on the list as withdrawn, with their ticks and notes."""
    now.event.entrants.filter(is_here=False).update(withdrew=0)
    follow_turnout(now, now.event.entrants.filter(withdrew=None).count())


def follow_turnout(now: EventState, entrants: int) -> None:
    plan = now.event.plan if now.rounds else now.event.plan.fitted(entrants)
    plan.check(entrants, expecting_more=True)
    _keep(now.event, plan, entrants)


def close_entries(now: EventState) -> None:
    """At the first draw. The number of rounds is then the one that people have been told."""
    record = plan_json(replace(now.event.plan, fits_rounds=False))
    is_signing_up = now.event.is_signing_up and now.event.plan.stages[0].is_open_play
    Event.objects.filter(pk=now.event.pk).update(is_signing_up=is_signing_up, record=record)


def _keep(event: Event, plan: Plan, entrants: int) -> None:
    Event.objects.filter(pk=event.pk).update(record=plan_json(plan))
    cards.add(event, cards.tables_needed(plan, entrants))


def _check_against_rounds(plan: Plan, now: EventState) -> None:
    old, begun = now.event.plan, now.stage + 1
    kept = [
        [replace(each, rounds=None, minutes=None, dates=()) for each in one.stages[:begun]]
        for one in (old, plan)
    ]
    ended = [[each.rounds for each in one.stages[: now.stage]] for one in (old, plan)]
    if plan.game != old.game or kept[0] != kept[1] or ended[0] != ended[1]:
        raise Conflict(
            _("Play has begun, so the game and the format stay. Take the rounds back to change them.")
        )
    played = len(now.tournament.rounds_of(now.stage))
    if (plan.stages[now.stage].rounds or played) < played:
        raise Conflict(
            ngettext(
                "%(count)s round has been drawn already.", "%(count)s rounds have been drawn already.", played
            )
            % {"count": played}
        )
