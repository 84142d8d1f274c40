"""The schemas of an event and its parts."""

from scorekeeper.draws import MAX_ENTRANTS, MAX_ROUNDS, Format, TieBreak
from scorekeeper.events.reads.state import FINISHED, OPEN, PLAYING
from scorekeeper.formats.events.plans import POINTS, WINS
from scorekeeper.formats.names import LONGEST_TITLE
from scorekeeper.openapi.matches import NAME, SIDE, STATUS, rules_of
from scorekeeper.openapi.shapes import (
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
STAGE = {"format": one_of(Format), "rounds": whole(1, MAX_ROUNDS), "entrants": whole(2, MAX_ENTRANTS)}
DRAWN = answered(
    {
        "id": WORDS,
        "table": WHOLE,
        "sides": many(NAMES),
        "status": STATUS,
        "winner": or_null(SIDE),
        "places": or_null(many(or_null(WHOLE))),
        "totals": or_null(many(WHOLE)),
        "forfeited": NAMES,
        "results": or_null(many(many(or_null(one_of(Fate))))),
    }
)


def _new_event(game: type[Rules]) -> Schema:
    own = {
        "game": one_of([game.game]),
        "preset": one_of(each.slug for each in game.presets),
        "fit_rounds": FLAG,
        "rules": rules_of(game),
        "stages": many(sent({**STAGE, "rules": rules_of(game)}, "format"), 2, least=1),
        "entrants": either(many(named("Entrant"), MAX_ENTRANTS), WORDS),
    }
    return sent(PLAN | own, "game", "stages")


SCHEMAS: dict[str, Schema] = {
    "Entrant": sent({"name": NAME, "players": many(NAME, 2)}),
    "NewEvent": either(*map(_new_event, GAMES.values())),
    "EventLinks": answered(
        {"id": WORDS, "url": URL, "organiser_url": URL, "token": WORDS}, {"table_url": URL, "owner_url": URL}
    ),
    "Placing": answered(
        {"name": WORDS, "why": WORDS, "points": {"type": "number"}, "total": {"type": "number"}}
        | dict.fromkeys(
            ("place", "played", "won", "drawn", "lost", "byes", "points_for", "points_against"), WHOLE
        )
    ),
    "Event": answered(
        {
            **PLAN,
            "id": WORDS,
            "game": one_of(GAMES),
            "rules": either(*map(rules_of, GAMES.values())),
            "stages": many(answered({"format": STAGE["format"]}, STAGE)),
            "status": one_of([OPEN, PLAYING, FINISHED]),
            "winner": or_null(WORDS),
            "entrants": many(answered({"name": WORDS, "players": NAMES, "withdrawn": FLAG})),
            "rounds": many(answered({"stage": whole(0, 1), "byes": NAMES, "matches": many(DRAWN)})),
            "standings": many(named("Placing")),
            "first_stage": many(named("Placing")),
        },
        {
            "preset": WORDS,
            "fit_rounds": FLAG,
            "cards": many(answered({"table": WHOLE, "url": URL, "token": WORDS})),
        },
    ),
}
