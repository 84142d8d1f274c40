"""The games that people know by name: Spades, Nines, and the presets that are games of their own."""

from typing import NamedTuple

from scorekeeper.rules.games import GAMES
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
