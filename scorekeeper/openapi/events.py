"""The schemas of an event and its parts."""

from scorekeeper.draws import MAX_ENTRANTS, MAX_MINUTES, MAX_ROUNDS, MAX_TABLES, SERIES, Format, TieBreak
from scorekeeper.events.reads.state import FINISHED, OPEN, PLAYING
from scorekeeper.events.writes.entrants import LONGEST_NOTE
from scorekeeper.formats.events.plans import MOST_DAYS_BETWEEN, POINTS, WINS
from scorekeeper.formats.names import LONGEST_TITLE
from scorekeeper.openapi.matches import NAME, SIDE, STATUS, rules_of
from scorekeeper.openapi.shapes import (
    DAY,
    FLAG,
    URL,
    WHOLE,
    WORDS,
    Schema,
    answered,
    either,
    many,
    named,
    one_of,
    or_null,
    sent,
    text,
    whole,
)
from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.places import Fate

NAMES = many(WORDS)
PLAN = {
    "title": text(LONGEST_TITLE),
    "pairs": FLAG,
    "tie_breaks": many(one_of(TieBreak)),
    "rank_by": one_of([WINS, POINTS]),
    "sign_up": FLAG,
}
DATED = {"date": or_null(DAY)}
HALL = {"tables": whole(1, MAX_TABLES), "days_between": whole(1, MOST_DAYS_BETWEEN)}
BEST_OF = {"type": "integer", "enum": list(SERIES)}
STAGE = {
    "format": one_of(Format),
    "rounds": whole(1, MAX_ROUNDS),
    "entrants": whole(2, MAX_ENTRANTS),
    "minutes": whole(1, MAX_MINUTES),
    "dates": many(or_null(DAY), MAX_ROUNDS),
    "meetings": whole(1, 2),
    "groups": whole(1, MAX_ENTRANTS // 2),
    "best_of": BEST_OF,
    "third_place": FLAG,
}
MARKS = {"here": FLAG, "paid": FLAG, "note": text(LONGEST_NOTE)}
ANY_RULES = either(*map(rules_of, GAMES.values()))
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


def _new_event(game: type[Rules]) -> Schema:
    final = sent({"rules": rules_of(game), "best_of": BEST_OF})
    own = {
        "game": one_of([game.game]),
        "preset": one_of(each.slug for each in game.presets),
        "fit_rounds": FLAG,
        "rules": rules_of(game),
        "stages": many(sent({**STAGE, "rules": rules_of(game), "final": final}, "format"), 2, least=1),
        "entrants": either(many(named("Entrant"), MAX_ENTRANTS), WORDS),
    }
    return sent(PLAN | HALL | own, "game", "stages")


SCHEMAS: dict[str, Schema] = {
    "Entrant": sent({"name": NAME, "players": many(NAME, 2)}),
    "EntrantChange": sent({**MARKS, "paused": FLAG, "withdrawn": FLAG}),
    "NewDate": sent(DATED, "date"),
    "NewEvent": either(*map(_new_event, GAMES.values())),
    "EventLinks": answered(
        {"id": WORDS, "url": URL, "organiser_url": URL, "token": WORDS}, {"table_url": URL, "owner_url": URL}
    ),
    "Placing": answered(
        {"name": WORDS, "why": WORDS, "points": {"type": "number"}, "total": {"type": "number"}}
        | dict.fromkeys(
            ("place", "played", "won", "drawn", "lost", "byes", "points_for", "points_against"), WHOLE
        ),
        {"group": whole(0, MAX_ENTRANTS), "group_place": WHOLE},
    ),
    "Event": answered(
        {
            **PLAN,
            "id": WORDS,
            "game": one_of(GAMES),
            "rules": ANY_RULES,
            "stages": many(
                answered(
                    {"format": STAGE["format"]},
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
            **HALL,
            "preset": WORDS,
            "fit_rounds": FLAG,
            "cards": many(answered({"table": WHOLE, "url": URL, "token": WORDS})),
        },
    ),
}
