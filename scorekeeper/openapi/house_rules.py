"""The schemas of each game's house rules."""

from scorekeeper.openapi.shapes import (
    FLAG,
    Schema,
    either,
    many,
    named,
    one_of,
    only,
    or_null,
    sent,
    text,
    whole,
)
from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.hand import MOST_CARDS
from scorekeeper.rules.options import LONGEST_NOTES, ListOption, Option, TextOption
from scorekeeper.rules.spades.prices import MOST_PRICE, WINS, PricesOption

CARDS = whole(0, MOST_CARDS)
WORTH = whole(-MOST_PRICE, MOST_PRICE)
PRICE = sent(
    {"from": CARDS}, {"to": CARDS, "blind": FLAG, "made": either(WORTH, one_of([WINS])), "set": WORTH}
)


def rules_of(game: type[Rules]) -> Schema:
    return named(f"{game.__name__}Rules")


def _single(option: Option) -> Schema:
    numbers = [whole(*option.span)] if option.span else []
    return either(*numbers, *([one_of(option.choices)] if option.choices else []))


def _option(option: Option) -> Schema:
    """Here null is a value, such as no target, so only some rules take it."""
    if isinstance(option, TextOption):
        schema = or_null(text(LONGEST_NOTES))
    elif isinstance(option, ListOption):
        schema = or_null(many(PRICE if isinstance(option, PricesOption) else _single(option), option.most))
    else:
        schema = _single(option)
    return {**schema, "title": str(option.label)} | ({"description": str(option.help)} if option.help else {})


ANY_RULES = either(*map(rules_of, GAMES.values()))
SCHEMAS = {
    f"{game.__name__}Rules": only({name: _option(option) for name, option in game.options().items()})
    for game in GAMES.values()
}
