"""What How to play and the printed card are both written from."""

from scorekeeper.play.forms.set_up_draft import Draft
from scorekeeper.rules import games, teaching
from scorekeeper.rules.game import Rules
from scorekeeper.rules.spades.game import Spades


def context_for(rules: Rules) -> dict[str, object]:
    return {
        "rules": rules,
        "preset": games.nearest_preset(rules),
        "game_template": f"play/guide/{rules.game}.html",
        "deck": teaching.deck_of(rules) if isinstance(rules, Spades) else None,
        "examples": teaching.examples(rules),
    }


def variants_of(game: type[Rules]) -> list[Draft]:
    return [
        Draft.of(game.of(preset.usual_players, preset.as_chosen(preset.usual_players)))
        for preset in game.presets
    ]
