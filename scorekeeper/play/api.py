"""The API for matches. A cookie gives it no right to write, which is why it can do without CSRF tokens."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scorekeeper.formats import names, reader, values
from scorekeeper.formats.decoding import FormatError, decode
from scorekeeper.formats.results import read_result
from scorekeeper.formats.writer import hand_json, scored_json
from scorekeeper.play.bearers import bearing_writer, founder_of, table_of
from scorekeeper.play.opening import client_of, open_match
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.replay import Sheet
from scorekeeper.server import limits
from scorekeeper.server.addresses import origin_of
from scorekeeper.tables.access import Role, Writer, access_to_match
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.refusals import Conflict, NoRight
from scorekeeper.tables.writes import hand_writes, match_writes, starting
from scorekeeper.tables.writes.write_path import write


@csrf_exempt
@require_POST
def create_match(request: HttpRequest) -> HttpResponse:
    limits.CREATING.spend(client_of(request))
    table, writer = founder_of(request)
    match = reader.read_match(decode(request.body))
    for seat, name in enumerate(match.people, 1):
        if not names.is_visible(name):
            raise RuleError(f"Player {seat} has no name.")
    stored = starting.start(table, writer, match) if table else starting.start_at_new_table(writer, match)
    origin, table_made, table = origin_of(request), table is None, stored.table
    links = {
        "id": stored.link,
        "url": origin + stored.get_absolute_url(),
        "table_url": origin + table.get_absolute_url(),
        "scorer_url": origin + reverse("join", args=[table.scorer_token]),
        "token": table.scorer_token,
    }
    if table_made:
        links["owner_url"] = origin + reverse("own", args=[table.owner_token])
    return JsonResponse(
        links, status=201, headers={"Location": origin + reverse("api-match", args=[stored.link])}
    )


@csrf_exempt
@require_safe
def read_match(request: HttpRequest, link: str) -> HttpResponse:
    stored, _ = open_match(request, link)
    return _scored(stored, stored.sheet())


@csrf_exempt
@require_http_methods(["PUT"])
def put_hand(request: HttpRequest, link: str, number: int) -> HttpResponse:
    stored, writer = _open_to_write(request, link)
    body = values.fields(decode(request.body), "The body", {"hand", "was"})
    if body.get("hand") is None:
        raise FormatError('The body has no "hand".')
    try:
        saved = write(stored, writer, hand_writes.put(number, body["hand"], body.get("was")))
    except Conflict as conflict:
        return JsonResponse(
            {"error": str(conflict), "hand": conflict.stored and hand_json(conflict.stored)}, status=409
        )
    return _scored(saved.stored, saved.sheet)


@csrf_exempt
@require_http_methods(["PUT", "DELETE"])
def result(request: HttpRequest, link: str) -> HttpResponse:
    stored, writer = _open_to_write(request, link, is_result=True)
    wanted = read_result(decode(request.body)) if request.method == "PUT" else None
    saved = write(stored, writer, match_writes.set_result(wanted))
    return _scored(saved.stored, saved.sheet)


def _open_to_write(request: HttpRequest, link: str, *, is_result: bool = False) -> tuple[StoredMatch, Writer]:
    stored, _ = open_match(request, link)
    writer = bearing_writer(request)
    try:
        access = access_to_match(stored, writer)
    except NoRight:
        table_of(request)  # Counts it as a guess if it opens nothing at all.
        raise
    access.require(access.role_for_a_result if is_result else Role.CARD)
    return stored, writer


def _scored(stored: StoredMatch, sheet: Sheet) -> HttpResponse:
    match = scored_json(sheet)
    match["score"]["version"] = stored.version
    return JsonResponse(match)
