"""The games that people know by name: Spades, Nines, and the presets that are games of their own."""

from typing import NamedTuple

from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES, nearest_preset
from scorekeeper.words import Words


class NamedGame(NamedTuple):
    name: Words
    game: str  # Whose rules score it.


# By a game's key, or a preset's slug.
NAMED_GAMES = {
    key: NamedGame(name, game)
    for game, rules in GAMES.items()
    for key, name in [
        (game, rules.name),
        *((each.slug, each.name) for each in rules.presets if each.is_own_game),
    ]
}


def own_game(game: str, preset: str) -> str:
    return preset if preset in NAMED_GAMES else game


def key_of(rules: Rules) -> str:
    return own_game(rules.game, nearest_preset(rules).slug)
