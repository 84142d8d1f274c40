"""The schemas of a match and its parts."""

from scorekeeper.formats.names import LONGEST_NAME, LONGEST_NOTE, LONGEST_TITLE
from scorekeeper.formats.reader import LONGEST_KEY, MOST_SEATS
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
from scorekeeper.rules.checks import SET_LIMITS
from scorekeeper.rules.ending import DRAWN, PLAYING, WON
from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.hand import (
    BLIND_NIL,
    MOST_ADJUSTMENTS,
    MOST_CARDS,
    MOST_HANDS,
    MOST_POINTS,
    NIL,
    PARTNER,
    TRUMPS,
)
from scorekeeper.rules.match import ABANDONED, CALLED, CONCEDED
from scorekeeper.rules.options import LONGEST_NOTES, ListOption, Option, TextOption
from scorekeeper.rules.spades.prices import MOST_PRICE, WINS, PricesOption

SEAT = SIDE = whole(0, MOST_SEATS - 1)
CARDS = whole(0, MOST_CARDS)
POINTS = whole(-MOST_POINTS, MOST_POINTS)
NAME = text(LONGEST_NAME)
MOMENT: Schema = {**WORDS, "format": "date-time", "description": "In a year from 1901 to 9998."}
STATUS = one_of([PLAYING, WON, DRAWN, ABANDONED])
FIGURES = many(WHOLE)
PRICE = sent(
    {
        "from": CARDS,
        "to": or_null(CARDS),
        "blind": FLAG,
        "made": or_null(either(whole(-MOST_PRICE, MOST_PRICE), one_of([WINS]))),
        "set": or_null(whole(-MOST_PRICE, MOST_PRICE)),
    },
    "from",
)
BLIND_NUMBER: Schema = {**WORDS, "pattern": "^blind_[1-9][0-9]?$"}
HAND = {
    "key": text(LONGEST_KEY),
    "bids": many(or_null(either(CARDS, one_of([NIL, BLIND_NIL, PARTNER]), BLIND_NUMBER)), MOST_SEATS),
    "tricks": many(or_null(either(CARDS, one_of([PARTNER]))), MOST_SEATS),
    "dealer": SEAT,
    "cards": CARDS,
    "adjustments": many(
        sent(
            {"side": SIDE, "points": POINTS, "note": text(LONGEST_NOTE), "starting": FLAG}, "side", "points"
        ),
        MOST_ADJUSTMENTS,
    ),
    "renege": SIDE,
    "plays_on": FLAG,
    "docked": many(CARDS, MOST_SEATS),
    "last": FLAG,
    "trump": one_of(TRUMPS),
    "out": many(SEAT, MOST_SEATS),
}
MATCH = {
    "key": text(LONGEST_KEY),
    "title": text(LONGEST_TITLE),
    "players": many(NAME, MOST_SEATS, least=2),
    "first_dealer": SEAT,
    "side_names": many(NAME, MOST_SEATS),
    "start": sent(
        {"totals": many(POINTS, MOST_SEATS), "bags": many(POINTS, MOST_SEATS), "hands": whole(0, MOST_HANDS)}
        | dict.fromkeys(SET_LIMITS, many(whole(0, MOST_HANDS), MOST_SEATS))
    ),
    "ended": one_of([CALLED, CONCEDED, ABANDONED]),
    "conceded_by": SIDE,
    "forfeited": many(SEAT, MOST_SEATS),
    "result": named("Result"),
    "substitutes": many(
        sent(
            {"seat": SEAT, "player": NAME, "from_hand": whole(1, 2 * MOST_HANDS)},
            "seat",
            "player",
            "from_hand",
        )
    ),
    "started_at": MOMENT,
    "finished_at": MOMENT,
    "date_typed": FLAG,
    "hands": many(named("Hand"), MOST_HANDS),
}
HAND_SCORE = answered(
    dict.fromkeys(("points", "totals", "bags", "sandbags"), FIGURES)
    | {"dealer": SEAT, "cards": CARDS, "warnings": many(WORDS)}
)
MATCH_SCORE = answered(
    dict.fromkeys(("totals", "bags", "sandbags"), FIGURES)
    | {"winner": or_null(SIDE), "status": STATUS, "version": WHOLE}
    | {"places": or_null(many(or_null(whole(1, MOST_SEATS))))}
)


def rules_of(game: type[Rules]) -> Schema:
    return named(f"{game.__name__}Rules")


def _option(option: Option) -> Schema:
    single = either(
        *([whole(*option.span)] if option.span else []), *([one_of(option.choices)] if option.choices else [])
    )
    if isinstance(option, TextOption):
        schema = text(LONGEST_NOTES)
    elif isinstance(option, ListOption):
        schema = many(PRICE if isinstance(option, PricesOption) else single, option.most)
    else:
        schema = single
    return {**schema, "title": str(option.label), "description": str(option.help)}


SCHEMAS: dict[str, Schema] = {
    **{
        f"{game.__name__}Rules": sent({name: _option(option) for name, option in game.options().items()})
        for game in GAMES.values()
    },
    "Result": sent({"totals": many(POINTS, MOST_SEATS), "winner": or_null(SIDE)}),
    "Hand": sent({name: or_null(schema) for name, schema in HAND.items()} | {"score": {}}),
    "HandWrite": sent({"hand": named("Hand"), "was": or_null(named("Hand"))}, "hand"),
    "Match": either(
        *(
            sent({"game": one_of([key]), "rules": rules_of(game), **MATCH, "score": {}}, "game", "players")
            for key, game in GAMES.items()
        )
    ),
    "ScoredMatch": answered(
        {
            "game": one_of(GAMES),
            "rules": either(*map(rules_of, GAMES.values())),
            "players": MATCH["players"],
            "hands": many(
                answered({"bids": HAND["bids"], "tricks": HAND["tricks"], "score": or_null(HAND_SCORE)}, HAND)
            ),
            "score": MATCH_SCORE,
        },
        MATCH,
    ),
    "MatchLinks": answered(
        {"id": WORDS, "url": URL, "table_url": URL, "scorer_url": URL, "token": WORDS}, {"owner_url": URL}
    ),
    "Standings": answered(
        {
            "players": many(
                answered({"name": WORDS} | dict.fromkeys(("played", "won", "drawn", "rating"), WHOLE))
            )
        }
    ),
    "Error": answered({"error": WORDS}, {"hand": or_null(named("Hand"))}),
}
