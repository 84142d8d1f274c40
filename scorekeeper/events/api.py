"""Reading an event, drawing its rounds, and changing who is in it."""

from collections.abc import Collection
from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scorekeeper.events.models import Event, Fixture
from scorekeeper.events.opening import open_event
from scorekeeper.events.reads.exports import as_api_json
from scorekeeper.events.reads.state import EventState, current_state
from scorekeeper.events.writes import entrants, hall, leaving, planning, rounds
from scorekeeper.events.writes.transactions import organise
from scorekeeper.formats import values
from scorekeeper.formats.decoding import FormatError, decode
from scorekeeper.formats.events.entrants import read_entrant
from scorekeeper.formats.events.plans import read_date
from scorekeeper.play.bearers import bearing_writer, tokenless_writer
from scorekeeper.play.opening import client_of
from scorekeeper.server import limits
from scorekeeper.server.addresses import origin_of
from scorekeeper.tables.access import ONLY_THE_ORGANISER, Writer
from scorekeeper.tables.refusals import NoRight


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
    only_here = values.flag(request.GET.get("only_here"), '"only_here"')
    organise(event, writer, rounds.start_next(event, only_here=only_here))
    return _told(request, event, 201)


@csrf_exempt
@require_http_methods(["DELETE", "PATCH"])
def change_round(request: HttpRequest, link: str, number: int) -> HttpResponse:
    event, writer = _open_to_write(request, link)
    is_moving = request.method == "PATCH"
    organise(
        event,
        writer,
        planning.move_rounds({number: _date_in(request)}) if is_moving else rounds.take_back(number),
    )
    return _told(request, event)


@csrf_exempt
@require_http_methods(["PATCH"])
def move_match(request: HttpRequest, link: str, match: str) -> HttpResponse:
    event, writer = _open_to_write(request, link)
    fixture_id = Fixture.objects.filter(match__link=match).values_list("pk", flat=True).first()
    organise(event, writer, planning.move_match(fixture_id or 0, _date_in(request)))
    return _told(request, event)


@csrf_exempt
@require_http_methods(["POST", "DELETE"])
def close(request: HttpRequest, link: str) -> HttpResponse:
    event, writer = _open_to_write(request, link)
    organise(event, writer, hall.close if request.method == "POST" else hall.open_again)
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
@require_http_methods(["DELETE", "PATCH"])
def change_entrant(request: HttpRequest, link: str, name: str) -> HttpResponse:
    event, writer = _open_to_write(request, link)
    keys = {"here", "paid", "note", "paused", "withdrawn"}
    asked = _body(request, keys) if request.method == "PATCH" else {"withdrawn": True}
    flags = {key: values.flag(value, f'"{key}"') for key, value in asked.items() if key != "note"}
    marks: dict[str, bool | str] = {
        field: flags[key] for key, field in entrants.TICKS.items() if key in flags
    }
    if "note" in asked:
        marks["note"] = values.text(asked["note"], '"note"', entrants.LONGEST_NOTE)

    def action(now: EventState) -> None:
        pk = now.entrant_called(name).pk
        entrants.mark(pk, **marks)(now)
        if "withdrawn" in flags:
            (leaving.withdraw if flags["withdrawn"] else leaving.bring_back)(pk)(now)
        if "paused" in flags:
            leaving.set_paused(pk, flags["paused"])(current_state(event))

    organise(event, writer, action)
    return _told(request, event)


def _body(request: HttpRequest, keys: Collection[str]) -> dict[str, Any]:
    return values.optional_fields(decode(request.body) if request.body else None, "The body", keys)


def _date_in(request: HttpRequest) -> date | None:
    if "date" not in (body := _body(request, {"date"})):
        raise FormatError('The body has no "date".')
    return read_date(body["date"])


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
        for told, entrant in zip(answer["entrants"], now.entrants.values(), strict=True):
            told |= {"url": origin_of(request) + entrant.get_absolute_url(), "token": entrant.token}
            told |= {"here": entrant.is_here, "paid": entrant.has_paid, "note": entrant.note}
    return JsonResponse(answer, status=status)
