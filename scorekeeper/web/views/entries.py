"""What a scorer's scripts talk to: where each tap is sent, and what no board can tell them."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.events.models import FormerFixture
from scorekeeper.events.parts import Closed, Part
from scorekeeper.events.reads.alerts import fate_of_strays
from scorekeeper.events.writes import late_entries, strays
from scorekeeper.formats import values
from scorekeeper.formats.decoding import decode
from scorekeeper.live.board import board_of
from scorekeeper.live.compression import accepts_gzip, gzipped
from scorekeeper.rules.errors import RuleError
from scorekeeper.tables.reads import history
from scorekeeper.tables.refusals import Conflict, Missing, NoRight
from scorekeeper.tables.writes import entries, undoing
from scorekeeper.tables.writes.write_path import Admitted
from scorekeeper.web.access import Role, open_by_handle, open_match
from scorekeeper.web.devices import device_of, late_writer_of


@require_POST
def save(request: HttpRequest, link: str) -> HttpResponse:
    try:
        return _save(request, link)
    except (Missing, NoRight):
        if handed_in := _as_a_stray(request, link, has_keypad=False):
            return handed_in
        raise


def _save(request: HttpRequest, link: str) -> HttpResponse:
    stored, access = open_match(request, link, Role.SCORER, Part.CARD)
    writer = late_writer_of(request, entry := _entry(request))
    try:
        saved = entries.save(stored, writer, entry, Admitted(access.grant_id, access.place))
    except (Closed, Conflict, RuleError) as error:
        if stored.is_refereed and (handed_in := _as_a_stray(request, link, has_keypad=True)):
            return handed_in
        if isinstance(error, Closed):
            late_entries.hold(stored, writer, entry)
            return JsonResponse({"board": board_of(stored).html, "undoable": [], "held": True})
        board = board_of(open_match(request, link)[0])
        status, sentence = (422, error.message) if isinstance(error, RuleError) else (409, str(error))
        return JsonResponse({"error": sentence, "board": board.html}, status=status)
    board, undoable = board_of(saved.stored, saved.sheet), undoing.undoable(saved.stored, saved.grant_id)
    return _compressed(request, JsonResponse({"board": board.html, "undoable": undoable}))


def _entry(request: HttpRequest) -> dict[str, Any]:
    return values.fields(decode(request.body), "An entry", entries.FIELDS)


def _as_a_stray(request: HttpRequest, link: str, *, has_keypad: bool) -> HttpResponse | None:
    if not (formers := list(FormerFixture.objects.scored_by(device_of(request)).filter(link=link))):
        return None
    writer = late_writer_of(request, entry := _entry(request))
    is_held = strays.hold(formers, writer, entry, has_keypad=has_keypad)
    return JsonResponse({"undoable": [], "held": True}) if is_held else None


def _compressed(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """The middleware would do it, but always at the level that is too slow for a long match."""
    if accepts_gzip(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        response.content = gzipped(response.content)
        response["Content-Encoding"] = "gzip"
    return response


@require_safe
def bearings(request: HttpRequest, handle: str) -> HttpResponse:
    """With this, any page can send a match's waiting entries, even once its link has been replaced."""
    try:
        stored, access = open_by_handle(request, handle)
    except NoRight:
        if former := FormerFixture.objects.scored_by(device_of(request)).filter(handle=handle).last():
            return _redrawn(request, former)
        raise
    newer = history.match_to_join(stored)
    return JsonResponse(
        {
            "url": stored.get_absolute_url(),
            "title": stored.summary["headline"],
            "csrf": get_token(request),
            "undoable": undoing.undoable(stored, access.grant_id),
            "newer": newer and {"url": newer.get_absolute_url(), "title": newer.summary["headline"]},
        }
    )


def _redrawn(request: HttpRequest, former: FormerFixture) -> HttpResponse:
    return JsonResponse(
        {
            "url": reverse("match", args=[former.link]),
            "title": str(former),
            "csrf": get_token(request),
            "undoable": [],
            "newer": None,
            "redrawn": {"entries": fate_of_strays(former, device_of(request))},
        }
    )
