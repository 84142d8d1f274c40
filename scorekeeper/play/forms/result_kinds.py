"""The games that a result can be recorded for."""

from typing import NamedTuple

from scorekeeper.rules.game import Preset, Rules
from scorekeeper.rules.games import GAMES
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads import history
from scorekeeper.words import Words, phrase


class Kind(NamedTuple):
    name: Words
    game: type[Rules]
    in_pairs: bool
    preset: Preset | None = None  # For one that goes by a name of its own.

    @property
    def sides(self) -> range:
        seats = (self.preset or self.game).seats
        return range(2, seats[-1] // 2 + 1) if self.in_pairs else seats

    def rules_at(self, table: Table, players: int) -> Rules:
        partners = {"partners": self.in_pairs} if "partners" in self.game.options() else {}
        standard = self.game.of(players, (self.preset.as_chosen(players) if self.preset else {}) | partners)
        return history.usual_rules(table, standard)


def _of_preset(game: type[Rules], preset: Preset) -> Kind:
    rules = game.of(preset.usual_players, preset.rules(preset.usual_players))
    return Kind(preset.name, game, rules.has_partners, preset)


KINDS = {
    "spades": Kind(phrase("Spades in pairs"), GAMES["spades"], in_pairs=True),
    "spades-alone": Kind(phrase("Spades alone"), GAMES["spades"], in_pairs=False),
    "nines": Kind(GAMES["nines"].name, GAMES["nines"], in_pairs=False),
    **{
        preset.slug: _of_preset(game, preset)
        for game in GAMES.values()
        for preset in game.presets
        if preset.is_own_game
    },
}
