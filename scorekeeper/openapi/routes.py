"""The routes, and the view that serves the whole description."""

from importlib.metadata import version

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from scorekeeper.formats.events.rounds import MOST_FILED_ROUNDS
from scorekeeper.openapi import event_files, events, house_rules, matches, plans, seats
from scorekeeper.openapi.shapes import DAY, FLAG, WORDS, Schema, named, one_of, or_null, whole
from scorekeeper.play.bearers import SHORTEST_SECRET_KEY
from scorekeeper.rules.hand import MOST_HANDS
from scorekeeper.rules.named_games import NAMED_GAMES
from scorekeeper.server.limits import MOST_BODY_BYTES
from scorekeeper.tables import tokens
from scorekeeper.tables.reads.periods import ALL_TIME, THIS_YEAR

ABOUT = """\
A request that fits this description is not refused for its shape. It can still be refused for what is \
stored, such as the game and seats of the match that a hand is sent to, or because its values do not agree \
with each other: tricks that do not add up, a bid that the house rules lack, an open hand before the last, \
a name or key given twice, a plan that these entrants cannot play, or a file whose rounds do not fit its \
entrants and matches.

The server also forgives what is not described here: other spellings of keys, words and dates, a number or \
a flag written as text, a name written as a number, and a wrong value where it has no effect."""

ERRORS = {
    400: "Unreadable: not JSON, an unknown key or word, a wrong type, text that is too long, or a file that "
    "contradicts itself.",
    403: "The token is missing, wrong, replaced, or does not open this. Or X-Invite is needed.",
    404: "There is no such thing, or its link has been replaced.",
    408: "The body stalled on its way.",
    409: "It conflicts with how things now stand. Nothing was saved.",
    413: f"The body is over {MOST_BODY_BYTES:,} bytes.",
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
    "description": "A repeat changes nothing. To make a group, with no token, it counts only with "
    f"{SHORTEST_SECRET_KEY} characters or more, which should be random.",
}
INVITE = {
    "name": "X-Invite",
    "in": "header",
    "schema": WORDS,
    "description": "The invitation phrase, if the host has set one, for making a group or an event.",
}


def _in_path(name: str, schema: Schema) -> Schema:
    return {"name": name, "in": "path", "required": True, "schema": schema}


def _in_query(name: str, schema: Schema, description: str) -> Schema:
    return {"name": name, "in": "query", "schema": schema, "description": description}


def _json(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}


def _read(
    name: str, summary: str, answer: str, status: int = 200, errors: tuple[int, ...] = READ_ERRORS
) -> Schema:
    refusals = {str(each): {"$ref": f"#/components/responses/Error{each}"} for each in errors}
    responses = {str(status): {"description": summary, **_json(named(answer))}, **refusals}
    return {"operationId": name, "summary": summary, "responses": responses}


def _write(
    name: str, summary: str, body: str | None, answer: str, status: int = 200, security: list[Schema] = TOKEN
) -> Schema:
    operation = {
        **_read(name, summary, answer, status, tuple(ERRORS)),
        "security": security,
        "parameters": [KEY],
    }
    return operation | ({"requestBody": {"required": True, **_json(named(body))}} if body else {})


def _founding(name: str, summary: str, body: str, answer: str) -> Schema:
    return _write(name, summary, body, answer, 201, TOKEN_IF_ANY) | {"parameters": [KEY, INVITE]}


ID = _in_path("id", {**WORDS, "pattern": f"^{tokens.PATTERN}$"})
ONLY_HERE = _in_query("only_here", FLAG, "At the first draw, leave out those who are not ticked as here.")
STANDINGS_QUERY = [
    _in_query("game", one_of(NAMED_GAMES), "By default, the game that was finished last."),
    _in_query("from", DAY, "The first day, in the group's time zone."),
    _in_query("to", DAY, "The last day, which is not before the first."),
    _in_query(
        "season",
        {**WORDS, "pattern": f"^({ALL_TIME}|{THIS_YEAR}|[1-9][0-9]*)$"},
        "A number is that of one of the group's seasons. It cannot go with from or to.",
    ),
]
CALENDAR = {
    "operationId": "readCalendar",
    "summary": "A league's dated matches",
    "parameters": [_in_query("entrant", WORDS, "Only those of the entrant with this name.")],
    "responses": {
        "200": {"description": "All-day events", "content": {"text/calendar": {"schema": WORDS}}},
        "default": {"description": "A page that says what is wrong", "content": {"text/html": {}}},
    },
}
PATHS = {
    "/api/matches": {"post": _founding("startMatch", "Start a match", "Match", "MatchLinks")},
    "/api/matches/{id}": {"parameters": [ID], "get": _read("readMatch", "Read a match", "ScoredMatch")},
    "/api/matches/{id}/hands/{n}": {
        "parameters": [ID, _in_path("n", whole(1, MOST_HANDS))],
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
        "parameters": [ID, _in_path("n", whole(1, MOST_FILED_ROUNDS))],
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
        "patch": _write("changeEntrant", "Tick, pause or bring back an entrant", None, "Event")
        | {"requestBody": _json(or_null(named("EntrantChange")))},
    },
    "/e/{id}/calendar.ics": {"parameters": [ID], "get": CALENDAR},
    "/t/{id}/standings.json": {
        "parameters": [ID, *STANDINGS_QUERY],
        "get": _read("readStandings", "A group's players, in rank order", "Standings"),
    },
}


@csrf_exempt
@require_safe
def document(request: HttpRequest) -> HttpResponse:
    parts = (house_rules, matches, plans, event_files, events, seats)
    return JsonResponse(
        {
            "openapi": "3.1.0",
            "info": {"title": "Scorekeeper", "version": version("scorekeeper"), "description": ABOUT},
            "paths": PATHS,
            "components": {
                "schemas": {name: schema for part in parts for name, schema in part.SCHEMAS.items()},
                "responses": {
                    f"Error{status}": {"description": words, **_json(named("Error"))}
                    for status, words in ERRORS.items()
                },
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            },
        }
    )
