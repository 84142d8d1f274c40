"""What How to play and the printed card are both written from."""

from typing import NamedTuple

from django.urls import reverse

from scorekeeper.play.forms.set_up_draft import Draft
from scorekeeper.rules import games, teaching
from scorekeeper.rules.game import Preset, Rules
from scorekeeper.rules.nines import Nines
from scorekeeper.rules.nines_presets import DECK, POCHA_DECK, WIZARD_DECK
from scorekeeper.rules.spades.game import Spades

# The games that have a guide at an address of their own, by slug.
NAMED = {
    preset.slug: Draft.as_usual(game, preset)
    for game in games.GAMES.values()
    for preset in game.presets
    if preset.is_own_game or preset == game.presets[0]
}


class NinesDeck(NamedTuple):
    """The deck decides how the cards are played, so a table's own scoring keeps its game's guide."""

    is_usual: bool
    has_wizards: bool
    is_spanish: bool
    is_dealt_out: bool  # In some hand, which leaves no card to turn.


def context_for(rules: Rules) -> dict[str, object]:
    return {
        "rules": rules,
        "preset": games.nearest_preset(rules),
        "game_template": f"play/guide/{rules.game}.html",
        "deck": teaching.deck_of(rules) if isinstance(rules, Spades) else _nines_deck(rules),
        "examples": teaching.examples(rules),
    }


def goes_to_the_right(rules: Rules) -> bool:
    return isinstance(rules, Nines) and rules.deck == POCHA_DECK


def variants_of(game: type[Rules]) -> list[tuple[Preset, str]]:
    """Each with the address of its guide."""
    path = reverse("guide", args=[game.game])
    variants = (preset for preset in game.presets[1:] if not preset.is_own_game)
    return [(preset, f"{path}?{Draft.as_usual(game, preset).query}") for preset in variants]


def games_besides(shown: Preset) -> list[tuple[Preset, str]]:
    return [
        (each.preset, reverse("guide", args=[slug])) for slug, each in NAMED.items() if slug != shown.slug
    ]


def _nines_deck(rules: Rules) -> NinesDeck | None:
    if not isinstance(rules, Nines):
        return None
    dealt = rules.players * max(rules.schedule, default=rules.cards)
    return NinesDeck(
        is_usual=rules.deck == DECK,
        has_wizards=rules.deck == WIZARD_DECK,
        is_spanish=rules.deck == POCHA_DECK,
        is_dealt_out=not rules.turns_a_card and dealt == rules.deck + teaching.JOKERS * rules.jokers,
    )
