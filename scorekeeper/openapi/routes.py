"""The routes, and the view that serves the whole description."""

from importlib.metadata import version

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from scorekeeper.openapi import events, matches
from scorekeeper.openapi.shapes import DAY, FLAG, WORDS, Schema, named, one_of, whole
from scorekeeper.play.bearers import SHORTEST_SECRET_KEY
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.hand import MOST_HANDS
from scorekeeper.tables import tokens

ERRORS = {
    400: "Unreadable: not JSON, an unknown key or word, a wrong type, or text that is too long.",
    403: "The token is missing, wrong, replaced, or does not open this. Or X-Invite is needed.",
    404: "There is no such thing, or its link has been replaced.",
    408: "The body stalled on its way.",
    409: "It conflicts with how things now stand. Nothing was saved.",
    413: "The body is too large.",
    422: "It is against the rules of the game, or could not be played.",
    429: "Too many from this address. See Retry-After.",
    503: "The database or the server is unavailable, or short of room. Retry with the same Idempotency-Key.",
}
READ_ERRORS = (400, 404, 429, 503)
TOKEN: list[Schema] = [{"token": []}]
TOKEN_IF_ANY = [{}, *TOKEN]
KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "schema": WORDS,
    "description": "A repeat changes nothing. To make a table, with no token, it counts only with "
    f"{SHORTEST_SECRET_KEY} characters or more, which should be random.",
}
INVITE = {
    "name": "X-Invite",
    "in": "header",
    "schema": WORDS,
    "description": "The invitation phrase, if the host has set one, for making a table or an event.",
}
ONLY_HERE = {
    "name": "only_here",
    "in": "query",
    "schema": FLAG,
    "description": "At the first draw, leave out the entrants who are not ticked as here.",
}


def _in_path(name: str, schema: Schema) -> Schema:
    return {"name": name, "in": "path", "required": True, "schema": schema}


def _json(schema: str) -> Schema:
    return {"content": {"application/json": {"schema": named(schema)}}}


def _read(
    name: str, summary: str, answer: str, status: int = 200, errors: tuple[int, ...] = READ_ERRORS
) -> Schema:
    refusals = {str(each): {"description": ERRORS[each], **_json("Error")} for each in errors}
    responses = {str(status): {"description": summary, **_json(answer)}, **refusals}
    return {"operationId": name, "summary": summary, "responses": responses}


def _write(
    name: str, summary: str, body: str | None, answer: str, status: int = 200, security: list[Schema] = TOKEN
) -> Schema:
    operation = {
        **_read(name, summary, answer, status, tuple(ERRORS)),
        "security": security,
        "parameters": [KEY],
    }
    return operation | ({"requestBody": {"required": True, **_json(body)}} if body else {})


def _founding(name: str, summary: str, body: str, answer: str) -> Schema:
    return _write(name, summary, body, answer, 201, TOKEN_IF_ANY) | {"parameters": [KEY, INVITE]}


ID = _in_path("id", {**WORDS, "pattern": f"^{tokens.PATTERN}$"})
NUMBER = _in_path("n", whole(1, MOST_HANDS))
STANDINGS_QUERY = {"game": one_of(GAMES), "from": DAY, "to": DAY, "season": WORDS}
PATHS = {
    "/api/matches": {"post": _founding("startMatch", "Start a match", "Match", "MatchLinks")},
    "/api/matches/{id}": {"parameters": [ID], "get": _read("readMatch", "Read a match", "ScoredMatch")},
    "/api/matches/{id}/hands/{n}": {
        "parameters": [ID, NUMBER],
        "put": _write("putHand", "Enter or correct a hand", "HandWrite", "ScoredMatch"),
    },
    "/api/matches/{id}/result": {
        "parameters": [ID],
        "put": _write("putResult", "Settle a match by its result", "Result", "ScoredMatch"),
        "delete": _write("deleteResult", "Take the result back", None, "ScoredMatch"),
    },
    "/api/events": {"post": _founding("makeEvent", "Make an event", "NewEvent", "EventLinks")},
    "/api/events/{id}": {
        "parameters": [ID],
        "get": {**_read("readEvent", "Read an event", "Event"), "security": TOKEN_IF_ANY},
    },
    "/api/events/{id}/rounds": {
        "parameters": [ID],
        "post": _write(
            "startRound", "Draw and start the next round, or all of a league's", None, "Event", 201
        )
        | {"parameters": [KEY, ONLY_HERE]},
    },
    "/api/events/{id}/rounds/{n}": {
        "parameters": [ID, NUMBER],
        "delete": _write("takeBackRound", "Take back the last round, or all of a league's", None, "Event"),
        "patch": _write("moveRound", "Change the date of a league's round", "NewDate", "Event"),
    },
    "/api/events/{id}/matches/{match}": {
        "parameters": [ID, {**ID, "name": "match"}],
        "patch": _write("moveMatch", "Change the date of a league's match", "NewDate", "Event"),
    },
    "/api/events/{id}/close": {
        "parameters": [ID],
        "post": _write("closeStage", "Close open play or a league", None, "Event"),
        "delete": _write("openStageAgain", "Open it again", None, "Event"),
    },
    "/api/events/{id}/entrants": {
        "parameters": [ID],
        "post": _write("enter", "Add an entrant", "Entrant", "Event", 201, TOKEN_IF_ANY),
    },
    "/api/events/{id}/entrants/{name}": {
        "parameters": [ID, _in_path("name", {**WORDS, "minLength": 1})],
        "delete": _write("withdraw", "Withdraw an entrant", None, "Event"),
        "patch": _write("changeEntrant", "Tick, pause or bring back an entrant", "EntrantChange", "Event"),
    },
    "/t/{id}/standings.json": {
        "parameters": [
            ID,
            *({"name": name, "in": "query", "schema": each} for name, each in STANDINGS_QUERY.items()),
        ],
        "get": _read("readStandings", "A table's players, in rank order", "Standings"),
    },
}


@csrf_exempt
@require_safe
def document(request: HttpRequest) -> HttpResponse:
    about = "The server also forgives other spellings of keys and words, and numbers written as text."
    return JsonResponse(
        {
            "openapi": "3.1.0",
            "info": {"title": "Scorekeeper", "version": version("scorekeeper"), "description": about},
            "paths": PATHS,
            "components": {
                "schemas": matches.SCHEMAS | events.SCHEMAS,
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            },
        }
    )
