"""The deck and the worked hands of How to play."""

import pytest

from scorekeeper.rules.nines import Nines
from scorekeeper.rules.spades.game import Spades
from scorekeeper.rules.teaching import deck_of, examples
from tests.rules.test_presets import PRESETS


def preset(slug):
    game, found = PRESETS[slug]
    return game.of(found.usual_players, found.as_chosen(found.usual_players))


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        (preset("spades"), [60, 62, -60, -39, 160, -39]),
        (preset("board"), [60, 62, -60, -39, 200, -200, 120, -60]),
        (preset("tournament"), [60, 60, -60, 200, -100]),
        (preset("cutthroat"), [50, 52, -50, -49, 100, -99]),
        (preset("suicide"), [160, 162, 40, 61, -39]),
        (Spades.of(4, {"barred_bids": [6], "set": "zero", "nil": None, "bag_limit": None}), [50, 52, 0]),
        (Spades.of(4, {"cards": 3, "min_bid": 4}), []),
        (preset("nines"), [13, 0, 0, 15]),
        (preset("oh-hell"), [13, 5, 2, 10]),
        (Nines.of(4, {"cards": 1, "miss": "minus_difference"}), [11, -1, 15]),
    ],
)
def test_the_examples_are_scored_by_the_rules_in_play(rules, points):
    assert [each.points for each in examples(rules)] == points


@pytest.mark.parametrize(
    ("players", "chosen", "deck"),
    [
        (4, {}, (1, False, 0)),
        (4, {"trumps": "joker_joker"}, (1, True, 0)),
        (3, {}, (1, False, 1)),
        (3, {"trumps": "joker_joker", "cards": 18}, (1, False, 0)),
        (6, {}, (2, False, 2)),
    ],
)
def test_the_deck_covers_the_deal(players, chosen, deck):
    assert deck_of(Spades.of(players, chosen)) == deck
