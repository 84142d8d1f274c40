"""Every route, with the least role that may GET it and POST to it."""

from django.urls import URLResolver, get_resolver, reverse

from scorekeeper.tables.access import Role
from scorekeeper.tables.models import Grant
from scorekeeper.tables.writes import phone_moves

VIEWER, _, _, SCORER, OWNER = Role
READ, FORM, ACTION = (VIEWER, None), (SCORER, SCORER), (None, SCORER)
OWNERS_ACTION, OPEN_FORM = (None, OWNER), (VIEWER, VIEWER)

MATCH_ROUTES = {
    **dict.fromkeys(["match", "television", "match-live", "match-board", "current-hand", "arithmetic"], READ),
    **dict.fromkeys(["next-match", "match-guide"], READ),
    "rating-moves": READ,
    "clock": ACTION,
    **dict.fromkeys(["keep-rules", "play-on", "seats", "paper", "result", "substitute"], FORM),
    **dict.fromkeys(
        ["changes", "rules", "share", "match-code", "match-exports", "print", "match-export"], READ
    ),
    **dict.fromkeys(["insert-hand", "delete-hand", "change-rules", "match-settings", "latecomer"], FORM),
    "end-match": FORM,
    "match-name": OPEN_FORM,
    **dict.fromkeys(["entries", "undo", "delete-match", "rematch", "swap-partners"], ACTION),
    "hand": (VIEWER, SCORER),
    "replace-match-link": OWNERS_ACTION,
    "api-match": READ,
    **dict.fromkeys(["api-hand", "api-result"], (None, None)),
}
TABLE_ROUTES = {
    **dict.fromkeys(["table", "table-live", "table-board", "table-code", "statistics", "player"], READ),
    **dict.fromkeys(["links", "table-export", "rule-sets", "table-share"], READ),
    "table-name": OPEN_FORM,
    **dict.fromkeys(["send-television", "new-match", "table-import", "edit-player", "table-settings"], FORM),
    **dict.fromkeys(["owner-link-kept", "replace-link"], OWNERS_ACTION),
    **dict.fromkeys(["name-device", "record-result"], FORM),
    **dict.fromkeys(["standings", "recap", "seasons"], READ),
    **dict.fromkeys(["new-season", "edit-season"], FORM),
    **dict.fromkeys(["remove-season", "hide-player"], ACTION),
    "import-undo": (SCORER, OWNER),  # Or the device that made the import.
    "table-events": READ,
    "new-table-event": FORM,
    "withdraw": (OWNER, OWNER),
    **dict.fromkeys(["bring-back", "remove-rules"], ACTION),
    "delete-table": (OWNER, OWNER),
}
OTHER_ROUTES = {
    **dict.fromkeys(["guide", "health", "manifest", "service-worker", "offline"], READ),
    **dict.fromkeys(
        ["prices", "preset-prices", "offline-keypad", "our-rules", "tv", "tv-with-slash", "tv-code"], READ
    ),
    **dict.fromkeys(["home", "import", "join", "own", "open-link", "about", "begun-offline"], OPEN_FORM),
    "language": OPEN_FORM,
    "script-words": READ,
    "progress": READ,
    "forget": (None, VIEWER),
    **dict.fromkeys(["move", "move-code"], OPEN_FORM),
    **dict.fromkeys(["api-matches", "api-events"], (None, VIEWER)),
    "new-event": OPEN_FORM,
    "api-description": READ,
    "scorer-details": (SCORER, None),
}
ROUTES = MATCH_ROUTES | TABLE_ROUTES | OTHER_ROUTES

# The routes of a match that a part in its event opens. Every other stays closed to that part.
OPEN_TO_A_CARD = {"hand", "entries", "undo", "seats", "end-match", "scorer-details", "whereabouts"}
OPEN_TO_AN_ORGANISER = OPEN_TO_A_CARD | {
    *("insert-hand", "delete-hand", "paper", "clock", "change-rules", "play-on", "result", "substitute")
}
# An event's own routes, with whether each takes a GET and a POST.
PAGE, BUTTON, BOTH = (True, False), (False, True), (True, True)
EVENT_ROUTES = {
    **dict.fromkeys(["event", "event-live", "event-board", "event-share", "event-code"], PAGE),
    **dict.fromkeys(
        ["projector", "projector-live", "projector-board", "event-results", "event-export"], PAGE
    ),
    **dict.fromkeys(["api-event", "event-calendar"], PAGE),
    **dict.fromkeys(["sign-up", "card", "organise", "event-name", "entrant"], BOTH),
}
DESK_ROUTES = {
    **dict.fromkeys(["desk", "desk-rounds", "desk-links", "desk-entrant-links"], PAGE),
    **dict.fromkeys(["desk-close", "desk-tick", "desk-pause"], BUTTON),
    **dict.fromkeys(["desk-dates", "desk-move"], BOTH),
    **dict.fromkeys(["next-round", "take-back-round", "desk-clock", "desk-ruling", "desk-late"], BUTTON),
    **dict.fromkeys(["desk-shuffle", "desk-sign-up", "desk-withdraw", "desk-replace"], BUTTON),
    **dict.fromkeys(["desk-swap", "desk-match", "desk-entrants", "desk-entrant", "desk-plan"], BOTH),
    **dict.fromkeys(
        ["desk-projector", "desk-delete", "desk-cards", "desk-former", "desk-replace-player"], BOTH
    ),
}
ORGANISERS_API = {
    "api-rounds": "POST",
    "api-round": "DELETE",
    "api-entrants": "POST",
    "api-entrant": "DELETE",
    "api-close": "POST",
    "api-move": "PATCH",
}
# These need an event at the table, so tests/events/test_rights.py tries them.
NEEDING_AN_EVENT = {"whereabouts": (SCORER, None), "revoke-event": OWNERS_ACTION}


def declared(patterns=None, inherited=()):
    """The name of each route in urls.py, with the names of its parameters."""
    found = {}
    for each in get_resolver().url_patterns if patterns is None else patterns:
        parameters = (*inherited, *each.pattern.regex.groupindex)
        found |= (
            declared(each.url_patterns, parameters)
            if isinstance(each, URLResolver)
            else {each.name: parameters}
        )
    return found


def paths(match, **others):
    """A path for every route, to things that this match's table has."""
    table = match.table
    values = {
        **{
            "place": 1,
            "number": 1,
            "suffix": "json",
            "which": "scorer",
            "game": "spades",
            "secret": "s",
            "set_id": 1,
            "digest": "d",
            "language": "es",
        },
        "player_id": table.players.earliest("pk").pk,
        "season_id": table.seasons.get_or_create(name="Spring", first_day="2024-01-01")[0].pk,
        "import_id": table.imports.get_or_create(state="whole", file_name="Spring.csv")[0].pk,
        "code": phone_moves.offer("an old phone").code.lower(),
        "match_id": match.stored.pk,
        "handle": match.stored.handle,
        "grant_id": Grant.objects.filter(table=table).order_by("pk").values_list("pk", flat=True).first()
        or 0,
    }
    found = {}
    for name, parameters in declared().items():
        if name not in ROUTES:
            continue
        link = match.id if name in MATCH_ROUTES else table.link
        token = table.owner_token if name == "own" else table.scorer_token
        given = {**values, "link": link, "token": token, **others}
        found[name] = reverse(name, kwargs={parameter: given[parameter] for parameter in parameters})
    return found


def readable(match):
    return [path for name, path in paths(match).items() if ROUTES[name][0] is not None]
