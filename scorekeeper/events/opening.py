"""What an event's links open, and whether this device is its organiser."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from scorekeeper.events.models import Card, Entrant, Event
from scorekeeper.events.writes.transactions import catch_up
from scorekeeper.play.devices import device_of
from scorekeeper.play.opening import wrong_guess
from scorekeeper.tables.refusals import NoRight
from scorekeeper.tables.writes.expiring import note_opened


def open_event(request: HttpRequest, link: str, *, by: str = "link") -> Event:
    if (event := Event.objects.select_related("table").filter(**{by: link}).first()) is None:
        raise wrong_guess(request, link)
    note_opened(event.table_id, event.table.opened_on)
    return up_to_date(event)


def up_to_date(event: Event) -> Event:
    return Event.objects.select_related("table").get(pk=event.pk) if catch_up(event) else event


def is_organiser(request: HttpRequest, event: Event) -> bool:
    return event.organisers.filter(device=device_of(request)).exists()


def open_desk(request: HttpRequest, link: str) -> Event:
    if not is_organiser(request, event := open_event(request, link)):
        raise NoRight(
            _("This is the organiser's page. To use it here, open the organiser's link on this device.")
        )
    return event


def open_card(request: HttpRequest, token: str) -> Card:
    if (
        card := Card.objects.select_related("event")
        .filter(token=token, event__table__is_deleted=False)
        .first()
    ) is None:
        raise wrong_guess(request, token)
    card.event = up_to_date(card.event)
    return card


def open_entrant(request: HttpRequest, token: str) -> Entrant:
    if (entrant := Entrant.objects.filter(token=token).first()) is None:
        raise wrong_guess(request, token)
    entrant.event = open_event(request, token, by="entrants__token")
    return entrant
