"""Keeping an event's plan, and enough cards for it, as the turnout changes."""

from dataclasses import replace

from scorekeeper.events.models import Event
from scorekeeper.events.reads.state import EventState
from scorekeeper.events.writes import links
from scorekeeper.events.writes.transactions import Action
from scorekeeper.formats.events.plans import Plan, plan_json
from scorekeeper.tables.refusals import Conflict


def change_plan(plan: Plan) -> Action:
    """Its rules are for the rounds to come. Once one has been drawn, the formats stay as they are."""

    def action(now: EventState) -> None:
        old, entrants = now.event.plan, len(now.entrants) - len(now.tournament.withdrawn)
        if now.entrants and plan.in_pairs != old.in_pairs:
            raise Conflict("That format is for another kind of entrant. Remove these entrants first.")
        if now.rounds:
            _check_against_rounds(plan, now)
        new = replace(plan, fits_rounds=False) if now.rounds else plan.fitted(entrants)
        new.check(entrants, expecting_more=now.event.is_signing_up or new.stages == old.stages)
        _keep(now.event, new, entrants)

    return action


def follow_turnout(now: EventState, entrants: int) -> None:
    plan = now.event.plan if now.rounds else now.event.plan.fitted(entrants)
    plan.check(entrants, expecting_more=True)
    _keep(now.event, plan, entrants)


def close_entries(now: EventState) -> None:
    """At the first draw. The number of rounds is then the one that people have been told."""
    record = plan_json(replace(now.event.plan, fits_rounds=False))
    Event.objects.filter(pk=now.event.pk).update(is_signing_up=False, record=record)


def _keep(event: Event, plan: Plan, entrants: int) -> None:
    Event.objects.filter(pk=event.pk).update(record=plan_json(plan))
    links.add_cards(event, links.tables_needed(plan, entrants))


def _check_against_rounds(plan: Plan, now: EventState) -> None:
    old, begun = now.event.plan, now.stage + 1
    kept = [[replace(each, rounds=None) for each in one.stages[:begun]] for one in (old, plan)]
    if plan.game != old.game or kept[0] != kept[1] or old.stages[: now.stage] != plan.stages[: now.stage]:
        raise Conflict(
            "Play has begun, so the game and the format stay. Take the rounds back to change them."
        )
    played = len(now.tournament.rounds_of(now.stage))
    if (plan.stages[now.stage].rounds or played) < played:
        raise Conflict(f"{played} rounds have been drawn already.")
