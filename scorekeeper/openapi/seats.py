"""What the number of players settles in a match: how long its lists are, and its highest seat and side."""

from scorekeeper.openapi.shapes import Schema, either, having, named, one_of, when, where
from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.match import Start


def _exactly(count: int) -> Schema:
    return {"minItems": count, "maxItems": count}


def _in_each(fields: dict[str, Schema]) -> Schema:
    return {"items": where(fields)}


def _seats(count: int) -> Schema:
    seat, cells = {"maximum": count - 1}, _exactly(count)
    hand: dict[str, Schema] = {"bids": cells, "tricks": cells, "dealer": seat, "out": {"items": seat}}
    own: dict[str, Schema] = {"first_dealer": seat, "forfeited": {"items": seat}}
    return where(own | {"substitutes": _in_each({"seat": seat}), "hands": _in_each(hand)})


def _sides(count: int) -> Schema:
    side, listed = {"maximum": count - 1}, either(_exactly(count), _exactly(0))
    return where(
        {
            "side_names": listed,
            "conceded_by": side,
            "start": where(dict.fromkeys(Start().by_side, listed)),
            "result": where({"totals": listed, "winner": side}),
            "hands": _in_each({"renege": side, "docked": listed, "adjustments": _in_each({"side": side})}),
        }
    )


def _at_a_table(rules: Rules) -> Schema:
    seats, sides = named(f"SeatsOf{rules.players}"), named(f"SidesOf{len(rules.sides)}")
    if rules.has_partners:
        is_each_alone = having(rules=having(partners=one_of([False])))
        return {"allOf": [seats, when(is_each_alone, named(f"SidesOf{rules.players}"), sides)]}
    alone = [where({"rules": where({"partners": one_of([False])})})] if "partners" in rules.options() else []
    return {"allOf": [seats, sides, *alone]}


def by_number_of_players(game: type[Rules]) -> list[Schema]:
    return [when(having(players=_exactly(count)), _at_a_table(game.of(count))) for count in game.seats]


COUNTS = sorted({count for game in GAMES.values() for count in game.seats})
SCHEMAS = {f"SeatsOf{count}": _seats(count) for count in COUNTS} | {
    f"SidesOf{count}": _sides(count) for count in COUNTS
}
