"""What events add to ordinary play's pages, and what becomes of an entry that a match refuses."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from scorekeeper import draws
from scorekeeper.events.models import Card, Entrant, Event, Fixture, FormerFixture
from scorekeeper.events.reads.alerts import fate_of_strays
from scorekeeper.events.reads.carry_on import carry_on_link, entrant_of
from scorekeeper.events.reads.memo import remembered_state
from scorekeeper.events.reads.whereabouts import entrant_with, whereabouts
from scorekeeper.events.referee import Closed
from scorekeeper.events.writes import late_entries, strays, table_changes
from scorekeeper.formats.names import isolated
from scorekeeper.play import signals
from scorekeeper.play.boards.board import board_of
from scorekeeper.play.devices import device_of, writer_of_entry
from scorekeeper.play.filters import day_of
from scorekeeper.play.home_lists import Listed
from scorekeeper.play.opening import DeadLink, open_match
from scorekeeper.play.remembered import Remembered
from scorekeeper.play.views.entries import details_of_a_gone_match, entry_in
from scorekeeper.tables.models import FormerLink, Grant, StoredMatch
from scorekeeper.tables.refusals import Missing, NoRight

EVENTS_ON_HOME = 5


def _organised_by(request: HttpRequest) -> QuerySet[Event]:
    return Event.objects.filter(organisers__device=device_of(request)).select_related("table").order_by("-pk")


@receiver(signals.drawing_page, sender="home")
def event_tonight(request: HttpRequest, **signal: Any) -> dict[str, object]:
    return {"tonight": carry_on_link(device_of(request), _organised_by(request).first())}


@receiver(signals.drawing_page, sender="home lists")
def events_on_home(request: HttpRequest, remembered: Remembered, **signal: Any) -> dict[str, object]:
    organised, links = list(_organised_by(request)[:EVENTS_ON_HOME]), remembered.links("event")
    found = Event.objects.select_related("table").in_bulk(links, field_name="link")
    watched = [event for link in links if (event := found.get(link)) and event not in organised]
    return {"events": [*map(_desk, organised), *(_watched(each, remembered) for each in watched)]}


def _desk(event: Event) -> Listed:
    detail = _("%(day)s · the organiser’s desk") % {"day": day_of(event.created_at, event.table.zone)}
    return Listed(reverse("desk", args=[event.link]), isolated(str(event)), detail, event.table_id)


def _watched(event: Event, remembered: Remembered) -> Listed:
    detail = day_of(event.created_at, event.table.zone)
    if name := remembered.name_at(event.table_id):
        now = remembered_state(event)
        detail = whereabouts(now).get(entrant_with(now, name), detail)
    return Listed(event.get_absolute_url(), isolated(str(event)), detail, event.table_id, event.link)


@receiver(signals.drawing_page, sender="keypad")
def card_table(request: HttpRequest, stored: StoredMatch, **signal: Any) -> dict[str, object]:
    if not stored.is_refereed:
        return {}
    fixture = Fixture.objects.select_related("round__event").get(match=stored)
    event, at = fixture.round.event, fixture.round.stage
    stage = event.plan.stages[at]
    may_have_a_name = at or stage.is_knockout  # Finding out can take a read of the whole event.
    name = may_have_a_name and draws.name_of_match(remembered_state(event).tournament, at, fixture.slot)
    return {
        "template": "events/score.html",
        "fixture": fixture,
        "event": event,
        "stage": stage,
        "round_name": name or fixture.round,
        "entrant": entrant_of(device_of(request), event),
    }


@receiver(signals.drawing_page, sender="withdraw")
def events_run_by(grant: Grant, **signal: Any) -> dict[str, object]:
    return {"events": table_changes.run_by(grant), "scripted_events": table_changes.open_to_scripts_of(grant)}


@receiver(signals.unknown_link)
def link_of_a_former_fixture(link: str, **signal: Any) -> None:
    """No guess, or a hall that shares one address would be shut out by taking a round back."""
    if FormerFixture.objects.filter(link=link).exists() and not FormerLink.objects.filter(link=link):
        raise DeadLink(_("The draw has changed. Find your table, and scan the card again."))


@receiver(signals.unknown_token)
def token_of_an_event(token: str, **signal: Any) -> None:
    holders = (
        Event.objects.filter(organiser_token=token),
        Card.objects.filter(token=token),
        Entrant.objects.filter(token=token),
    )
    if any(each.exists() for each in holders):
        raise NoRight(_("An event's token opens only what belongs to that event."))


@receiver(signals.unknown_handle)
def handle_of_a_former_fixture(request: HttpRequest, handle: str, **signal: Any) -> HttpResponse | None:
    if (former := FormerFixture.objects.scored_by(device_of(request)).filter(handle=handle).last()) is None:
        return None
    redrawn = {"entries": fate_of_strays(former, device_of(request))}
    return details_of_a_gone_match(request, former.link, str(former), redrawn=redrawn)


@receiver(signals.entry_refused)
def hold_entry(request: HttpRequest, link: str, refusal: Exception, **signal: Any) -> HttpResponse | None:
    """One for a match that has closed, or has left the draw, is kept for the organiser."""
    formers = list(FormerFixture.objects.scored_by(device_of(request)).filter(link=link))
    if not (formers or isinstance(refusal, Closed)):
        return None
    writer = writer_of_entry(request, entry := entry_in(request))
    has_keypad = isinstance(refusal, Closed) or not isinstance(refusal, Missing | NoRight)
    if formers and strays.hold(formers, writer, entry, has_keypad=has_keypad):
        return JsonResponse({"undoable": [], "held": True})
    if not isinstance(refusal, Closed):
        return None
    late_entries.hold(stored := open_match(request, link)[0], writer, entry)
    return JsonResponse({"board": board_of(stored).html, "undoable": [], "held": True})
