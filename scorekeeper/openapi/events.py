"""The schemas of an event as it reads back, and of the changes to one."""

from scorekeeper.draws import MAX_POOLS, Format
from scorekeeper.events.reads.state import FINISHED, OPEN, PLAYING
from scorekeeper.events.writes.entrants import LONGEST_NOTE
from scorekeeper.openapi.house_rules import ANY_RULES
from scorekeeper.openapi.matches import SIDE, STATUS
from scorekeeper.openapi.plans import BEST_OF, DATE, OPTIONAL_PLAN, PLAN, STAGE
from scorekeeper.openapi.shapes import (
    FLAG,
    URL,
    WHOLE,
    WORDS,
    Schema,
    answered,
    many,
    named,
    one_of,
    or_null,
    sent,
    text,
    whole,
)
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.places import Fate

NAMES = many(WORDS)
DATED = {"date": or_null(DATE)}
MARKS = {"here": FLAG, "paid": FLAG, "note": text(LONGEST_NOTE)}
DRAWN = answered(
    {
        "id": WORDS,
        "table": or_null(WHOLE),
        "sides": many(NAMES),
        "status": STATUS,
        "winner": or_null(SIDE),
        "places": or_null(many(or_null(WHOLE))),
        "totals": or_null(many(WHOLE)),
        "forfeited": NAMES,
        "results": or_null(many(many(or_null(one_of(Fate))))),
    },
    DATED,
)


SCHEMAS: dict[str, Schema] = {
    "EntrantChange": sent({}, {**MARKS, "paused": FLAG, "withdrawn": FLAG}),
    "NewDate": sent(DATED),
    "EventLinks": answered(
        {"id": WORDS, "url": URL, "organiser_url": URL, "token": WORDS}, {"table_url": URL, "owner_url": URL}
    ),
    "Placing": answered(
        {"name": WORDS, "why": WORDS, "points": {"type": "number"}, "total": {"type": "number"}}
        | dict.fromkeys(
            ("place", "played", "won", "drawn", "lost", "byes", "points_for", "points_against"), WHOLE
        ),
        {"group": whole(0, MAX_POOLS - 1), "group_place": WHOLE},
    ),
    "Event": answered(
        {
            **PLAN,
            "id": WORDS,
            "game": one_of(GAMES),
            "rules": ANY_RULES,
            "stages": many(
                answered(
                    {"format": one_of(Format)},
                    STAGE
                    | {"rules": ANY_RULES, "final": answered({}, {"rules": ANY_RULES, "best_of": BEST_OF})},
                )
            ),
            "status": one_of([OPEN, PLAYING, FINISHED]),
            "winner": or_null(WORDS),
            "entrants": many(
                answered(
                    {"name": WORDS, "players": NAMES, "withdrawn": FLAG, "paused": FLAG},
                    {"url": URL, "token": WORDS, **MARKS},
                )
            ),
            "rounds": many(
                answered({"stage": whole(0, 1), "closed": FLAG, "byes": NAMES, "matches": many(DRAWN)}, DATED)
            ),
            "queue": NAMES,
            "standings": many(named("Placing")),
            "first_stage": many(named("Placing")),
        },
        {
            **OPTIONAL_PLAN,
            "preset": WORDS,
            "cards": many(answered({"table": WHOLE, "url": URL, "token": WORDS})),
        },
    ),
}
