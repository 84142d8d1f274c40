"""Nines, its variants and its relatives, by name."""

from scorekeeper.rules.game import Preset
from scorekeeper.rules.options import Value
from scorekeeper.words import phrase, phrase_in

DECK = 52
POCHA_DECK, WIZARD_DECK = 40, 60  # These may be dealt out whole, with no card left to turn.


def _oh_hell(players: int, sequence: str) -> dict[str, Value]:
    cards = min(10, (DECK - 1) // players)
    return {"cards": cards, "sequence": sequence, "nil": None, "miss": "tricks", "hook": True}


def _pocha_deals(players: int) -> tuple[int, ...]:
    """Everyone deals the smallest hand, then the largest, and then the smallest again."""
    most = POCHA_DECK // players
    rising = (*[1] * players, *range(2, most))
    return (*rising, *[most] * players, *reversed(rising))


PRESETS = (
    Preset(
        "nines",
        phrase_in("game", "Nines"),
        phrase("Nine cards each. Bid your tricks exactly; first to 50."),
        range(3, 11),
    ),
    Preset(
        "two-player-nines",
        phrase_in("game", "Two-player Nines"),
        phrase("Ten cards each, and a face-down dummy that feeds each trick's winner."),
        range(2, 3),
    ),
    Preset(
        "jokers-wild",
        phrase_in("game", "Jokers Wild"),
        phrase("Nines with two jokers as the top trumps."),
        range(2, 11),
        lambda players: {"jokers": True},
    ),
    Preset(
        "progressive-nines",
        phrase_in("game", "Progressive Nines"),
        phrase("Nine cards down to one and back: 17 hands, highest total wins."),
        range(2, 11),
        lambda players: {"sequence": "down_up", "cards": 9},
    ),
    Preset(
        "oh-hell",
        phrase_in("game", "Oh Hell"),
        phrase("Down to one card and back. Every trick scores, and the bids may not add up."),
        range(2, 11),
        lambda players: _oh_hell(players, "down_up"),
        is_own_game=True,
    ),
    Preset(
        "up-and-down-the-river",
        phrase_in("game", "Up and Down the River"),
        phrase("Up from one card and back. Every trick scores, and the bids may not add up."),
        range(2, 11),
        lambda players: _oh_hell(players, "up_down"),
        is_own_game=True,
    ),
    Preset(
        "wizard",
        phrase_in("game", "Wizard"),
        phrase("Up from one card until all 60 are dealt. An exact bid scores 20, plus 10 a trick."),
        range(3, 7),
        lambda players: {
            "deck": WIZARD_DECK,
            "cards": WIZARD_DECK // players,
            "sequence": "up",
            "made_bonus": 20,
            "made_each": 10,
            "nil": None,
            "miss": "minus_difference",
            "miss_each": 10,
        },
        is_own_game=True,
        incidental=("cards", "sequence"),
    ),
    Preset(
        "pocha",
        phrase_in("game", "Pocha"),
        phrase("A 40-card deck, up from one card and back. An exact bid scores 10, plus 5 a trick."),
        range(4, 9),
        lambda players: {
            "deck": POCHA_DECK,
            "cards": POCHA_DECK // players,
            "deals": _pocha_deals(players),
            "made_each": 5,
            "nil": None,
            "miss": "minus_difference",
            "miss_each": 5,
            "hook": True,
        },
        is_own_game=True,
        incidental=("cards", "deals", "hook"),
    ),
)
