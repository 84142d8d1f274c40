"""Reading an event, drawing its rounds, and changing who is in it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scorekeeper.events.models import Event
from scorekeeper.events.opening import open_event
from scorekeeper.events.reads.exports import as_api_json
from scorekeeper.events.reads.state import EventState, current_state
from scorekeeper.events.writes import entrants, rounds
from scorekeeper.events.writes.transactions import organise
from scorekeeper.formats.decoding import decode
from scorekeeper.formats.events.entrants import read_entrant
from scorekeeper.formats.names import clean, folded
from scorekeeper.play.bearers import bearing_writer, tokenless_writer
from scorekeeper.play.opening import client_of
from scorekeeper.server import limits
from scorekeeper.server.addresses import origin_of
from scorekeeper.tables.access import ONLY_THE_ORGANISER, Writer
from scorekeeper.tables.refusals import Missing, NoRight


def created(request: HttpRequest, event: Event, *, is_at_new_table: bool) -> HttpResponse:
    origin = origin_of(request)
    links = {
        "id": event.link,
        "url": origin + event.get_absolute_url(),
        "organiser_url": origin + reverse("organise", args=[event.organiser_token]),
        "token": event.organiser_token,
    }
    if is_at_new_table:  # Whoever makes a table owns it, as with a match.
        links["table_url"] = origin + event.table.get_absolute_url()
        links["owner_url"] = origin + reverse("own", args=[event.table.owner_token])
    return JsonResponse(
        links, status=201, headers={"Location": origin + reverse("api-event", args=[event.link])}
    )


@csrf_exempt
@require_safe
def read(request: HttpRequest, link: str) -> HttpResponse:
    return _told(request, open_event(request, link))


@csrf_exempt
@require_POST
def start_round(request: HttpRequest, link: str) -> HttpResponse:
    event, writer = _open_to_write(request, link)
    limits.DRAWING.spend(client_of(request))
    organise(event, writer, rounds.start_next(event))
    return _told(request, event, 201)


@csrf_exempt
@require_http_methods(["DELETE"])
def take_back_round(request: HttpRequest, link: str, number: int) -> HttpResponse:
    event, writer = _open_to_write(request, link)
    organise(event, writer, rounds.take_back(number))
    return _told(request, event)


@csrf_exempt
@require_POST
def enter(request: HttpRequest, link: str) -> HttpResponse:
    if "Authorization" not in request.headers and (event := open_event(request, link)).is_signing_up:
        limits.SIGNING_UP.spend(client_of(request))
        entrants.sign_up(event, tokenless_writer(request), read_entrant(decode(request.body)))
    else:
        event, writer = _open_to_write(request, link)
        organise(event, writer, entrants.enter([read_entrant(decode(request.body))]))
    return _told(request, event, 201)


@csrf_exempt
@require_http_methods(["DELETE"])
def withdraw(request: HttpRequest, link: str, name: str) -> HttpResponse:
    def action(now: EventState) -> None:
        named = [each.pk for each in now.entrants.values() if folded(each.name) == folded(clean(name))]
        if not named:
            raise Missing("This event has no entrant of that name.")
        entrants.withdraw(named[0])(now)

    event, writer = _open_to_write(request, link)
    organise(event, writer, action)
    return _told(request, event)


def _open_to_write(request: HttpRequest, link: str) -> tuple[Event, Writer]:
    event, writer = open_event(request, link), bearing_writer(request)
    if writer.token != event.organiser_token:
        limits.GUESSING.spend(client_of(request), writer.token)
        raise NoRight(f"{ONLY_THE_ORGANISER} That token is not theirs, or has been replaced.")
    return event, writer


def _told(request: HttpRequest, event: Event, status: int = 200) -> HttpResponse:
    answer = as_api_json(now := current_state(event))
    if request.headers.get("Authorization", "").split()[-1:] == [now.event.organiser_token]:
        answer["cards"] = [
            {
                "table": card.card_table,
                "url": origin_of(request) + card.get_absolute_url(),
                "token": card.token,
            }
            for card in event.cards.all()
        ]
    return JsonResponse(answer, status=status)
