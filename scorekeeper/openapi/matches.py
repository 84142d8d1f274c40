"""The schemas of a match and its parts."""

from scorekeeper.formats.names import LONGEST_NAME, LONGEST_NOTE, LONGEST_TITLE
from scorekeeper.formats.reader import LONGEST_KEY, MOST_SEATS
from scorekeeper.formats.values import MOMENT_YEARS
from scorekeeper.openapi.house_rules import ANY_RULES, CARDS, rules_of
from scorekeeper.openapi.seats import by_number_of_players
from scorekeeper.openapi.shapes import (
    FLAG,
    NULL,
    URL,
    WHOLE,
    WORDS,
    Schema,
    answered,
    either,
    explained,
    filled,
    having,
    in_years,
    many,
    named,
    narrowed,
    one_of,
    or_null,
    sent,
    text,
    when,
    where,
    whole,
)
from scorekeeper.rules.checks import IN_EVERY_GAME, LAST_HAND_NUMBER, MOST_SUBSTITUTES, SET_LIMITS
from scorekeeper.rules.ending import DRAWN, PLAYING, WON
from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.hand import (
    BLIND_NIL,
    DETAILS,
    MOST_ADJUSTMENTS,
    MOST_CARDS,
    MOST_HANDS,
    MOST_POINTS,
    NIL,
    PARTNER,
    TRUMPS,
)
from scorekeeper.rules.match import ABANDONED, CALLED, CONCEDED

FEWEST_SEATS = min(game.seats[0] for game in GAMES.values())
SEAT = SIDE = whole(0, MOST_SEATS - 1)
POINTS = whole(-MOST_POINTS, MOST_POINTS)
NAME = filled(LONGEST_NAME)
MOMENT = in_years("date-time", MOMENT_YEARS)
STATUS = one_of([PLAYING, WON, DRAWN, ABANDONED])
FIGURES = many(WHOLE)
BLINDS = [BLIND_NIL, *(f"blind_{number}" for number in range(1, MOST_CARDS + 1))]


def _cells(*words: str) -> Schema:
    return many(either(CARDS, one_of([*words, None])), MOST_SEATS, FEWEST_SEATS)


def _by_side(figure: Schema) -> Schema:
    """An empty list is as good as none."""
    return {**many(figure, MOST_SEATS), "not": {"type": "array", "minItems": 1, "maxItems": 1}}


HAND = {
    "key": text(LONGEST_KEY),
    "bids": _cells(NIL, PARTNER, *BLINDS),
    "tricks": _cells(PARTNER),
    "dealer": SEAT,
    "cards": whole(1, MOST_CARDS),
    "adjustments": many(
        sent({"side": SIDE, "points": POINTS}, {"note": text(LONGEST_NOTE), "starting": FLAG}),
        MOST_ADJUSTMENTS,
    ),
    "renege": SIDE,
    "plays_on": FLAG,
    "docked": _by_side(CARDS),
    "last": FLAG,
    "trump": one_of(TRUMPS),
    "out": many(SEAT, MOST_SEATS),
}
# How a hand can say nothing of a field that its game does not have, apart from null.
UNSAID: dict[str, Schema] = {
    "plays_on": one_of([False, None]),
    "docked": {"items": one_of([0])},
    "out": {"maxItems": 0},
}
# The rule that a game must have for a match to start with more than none of these.
CARRIED_OVER = {"bags": "bag_limit", **SET_LIMITS}
SUBSTITUTE = sent({"seat": SEAT, "player": NAME, "from_hand": whole(1, LAST_HAND_NUMBER)})
MATCH = {
    "key": explained(text(LONGEST_KEY), "If the group has a match with this key, no other is made."),
    "title": text(LONGEST_TITLE),
    "first_dealer": SEAT,
    "side_names": many(or_null(text(LONGEST_NAME)), MOST_SEATS),
    "start": sent(
        {},
        {"totals": _by_side(POINTS), "bags": _by_side(whole(0, MOST_POINTS - 1))}
        | dict.fromkeys(SET_LIMITS, _by_side(whole(0, MOST_HANDS)))
        | {"hands": whole(0, MOST_HANDS)},
    ),
    "ended": one_of([CALLED, CONCEDED, ABANDONED]),
    "conceded_by": SIDE,
    "forfeited": many(SEAT, MOST_SEATS),
    "result": named("Result"),
    "substitutes": many(SUBSTITUTE, MOST_SUBSTITUTES),
    "started_at": MOMENT,
    "finished_at": MOMENT,
    "date_typed": FLAG,
    "hands": many(named("Hand"), MOST_HANDS),
}
HAND_SCORE = answered(
    dict.fromkeys(("points", "totals", "bags", "sandbags"), FIGURES)
    | {"dealer": SEAT, "cards": HAND["cards"], "warnings": many(WORDS)}
)
MATCH_SCORE = answered(
    dict.fromkeys(("totals", "bags", "sandbags"), FIGURES)
    | {"winner": or_null(SIDE), "status": STATUS, "version": WHOLE}
    | {"places": or_null(many(or_null(whole(1, MOST_SEATS))))}
)


def _only_what_is_played(game: type[Rules]) -> Schema:
    options = game.options()
    hand = {
        name: UNSAID.get(name, NULL) for name in DETAILS if name not in {*IN_EVERY_GAME, *game.hand_fields}
    }
    barred = [*([] if "partners" in options else [PARTNER]), *([] if "blind_nil" in options else BLINDS)]
    if barred:
        hand |= {cells: {"items": {"not": one_of(barred)}} for cells in ("bids", "tricks")}
    start = {name: {"items": one_of([0])} for name, rule in CARRIED_OVER.items() if rule not in options}
    return where({"hands": {"items": where(hand)}, "start": where(start)})


def _match(game: type[Rules]) -> Schema:
    players = {**many(NAME, game.seats[-1], game.seats[0]), "uniqueItems": True}
    return narrowed(
        sent({"game": one_of([game.game]), "players": players}, {"rules": rules_of(game), **MATCH}),
        when(having(ended=one_of([CONCEDED])), having(conceded_by=WHOLE), where({"conceded_by": NULL})),
        _only_what_is_played(game),
        *by_number_of_players(game),
    )


SCHEMAS: dict[str, Schema] = {
    "Result": narrowed(
        sent({}, {"totals": _by_side(POINTS), "winner": explained(SIDE, "A side, or null for a draw.")}),
        either({"required": ["winner"]}, where({"totals": many(WHOLE, least=FEWEST_SEATS)}, "totals")),
    ),
    "Hand": sent({}, HAND),
    "HandWrite": sent({"hand": named("Hand")}, {"was": named("Hand")}),
    **{f"{game.__name__}Match": _match(game) for game in GAMES.values()},
    "Match": either(*(named(f"{game.__name__}Match") for game in GAMES.values())),
    "ScoredMatch": answered(
        {
            "game": one_of(GAMES),
            "rules": ANY_RULES,
            "players": many(WORDS, MOST_SEATS, FEWEST_SEATS),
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
