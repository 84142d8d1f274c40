"""The standard game, then a test for each option under the option's name."""

import pytest

from scorekeeper.rules.hand import Adjustment
from scorekeeper.rules.nines import Nines
from tests.rules import test_rule_sheets
from tests.rules.sheets import hand, nines, points, result, warnings, worded

ANN_MAKES_FOUR = "4 1 1 / 4 3 2"  # 14, 0 and 0


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("4 3 2 / 4 3 2", (14, 13, 12)),
        ("4 2 3 / 4 3 2", (14, 0, 0)),
        ("nil 0 9 / 0 0 9", (15, 15, 19)),
        ("nil 2 6 / 1 2 6", (0, 12, 16)),
        ("1 5 3 / 0 6 3", (0, 0, 13)),
    ],
)
def test_only_an_exact_bid_scores(line, expected):
    sheet = nines(line)
    assert (points(sheet), sheet.standing.bags) == (expected, (0, 0, 0))


def test_a_player_who_sits_out_scores_only_adjustments():
    sheet = nines(hand("5 . 4 . / 5 . 4 .", out=(1, 3), adjustments=(Adjustment(3, 20),)))
    assert points(sheet) == (15, 0, 14, 20)


@pytest.mark.parametrize(
    ("players", "rules", "ways"),
    [
        (5, {}, None),
        (3, {"cards": 17}, None),
        (4, {"cards": 13, "jokers": True}, None),
        (4, {"cards": 13}, ["Deal 12 each", "second deck", "both jokers"]),
        (6, {}, ["Deal 8 each", "second deck", "both jokers"]),
        (7, {}, ["Deal 7 each", "second deck"]),
    ],
)
def test_a_deck_that_is_too_small_gets_a_note(players, rules, ways):
    note = worded(Nines.of(players, rules).deck_note())
    if ways is None:
        assert note is None
    else:
        assert all(way in note for way in ways)
        assert ("jokers" in note) == ("both jokers" in ways)


def test_every_option_has_a_test():
    assert [
        name for name in Nines.options() if f"test_{name}" not in globals() | vars(test_rule_sheets)
    ] == []


def test_the_defaults_of_format_1():
    assert Nines.of(4).values == {
        **{"target": 50, "hand_limit": None, "cards": 9, "sequence": "fixed", "jokers": False},
        **{"made_bonus": 10, "nil": 15, "miss": "zero", "hook": False},
        **{"min_hands": None, "minutes": None, "trick_word": "tricks", "notes": ""},
        **{"made_each": 1, "nil_per_card": 0, "miss_each": 1, "miss_penalty": 0, "trump_order": ()},
        **{"deals": (), "deck": 52},
    }


def test_target():
    assert result(nines(ANN_MAKES_FOUR, totals=(36, 0, 0))) == "Ann"
    assert result(nines(ANN_MAKES_FOUR, totals=(35, 0, 0))) == "playing"
    assert result(nines(ANN_MAKES_FOUR, totals=(99, 0, 0), target=None)) == "playing"
    assert result(nines(ANN_MAKES_FOUR, totals=(99, 0, 0), sequence="down")) == "playing"
    assert result(nines(ANN_MAKES_FOUR, sequence="down", target=14)) == "Ann"


def test_deals():
    sheet = nines("1 0 / 1 0", "1 0 / 1 0", "2 0 / 2 1", deals=[1, 1, 3], totals=(99, 0))
    assert ([row.deal.cards for row in sheet.rows], str(sheet.outcome.reason)) == (
        [1, 1, 3],
        "Ann led after the last hand.",
    )
    assert nines("0 0 / 0 1", "0 0 / 1 0", deals=[1, 1], sequence="down").current.cards == 10


def test_hand_limit():
    assert result(nines(ANN_MAKES_FOUR, hand_limit=2)) == "playing"
    assert result(nines(ANN_MAKES_FOUR, ANN_MAKES_FOUR, hand_limit=2)) == "Ann"
    assert result(nines(ANN_MAKES_FOUR, hand_limit=1, sequence="down")) == "Ann"
    assert result(nines("1 1 / 1 0", hand_limit=5, sequence="down", cards=1)) == "Ann"


def test_cards():
    assert [Nines.of(players).cards for players in (2, 3, 10)] == [10, 9, 9]
    assert points(nines("2 1 1 / 2 1 1", cards=4)) == (12, 11, 11)


@pytest.mark.parametrize(
    ("sequence", "dealt"),
    [("down", [3, 2, 1]), ("up", [1, 2, 3]), ("down_up", [3, 2, 1, 2, 3]), ("up_down", [1, 2, 3, 2, 1])],
)
def test_sequence(sequence, dealt):
    hands = [f"{cards} 1 / {cards} 0" for cards in dealt]
    assert result(nines(*hands[:-1], cards=3, sequence=sequence)) == "playing"
    assert result(nines(*hands, cards=3, sequence=sequence)) == "Ann"


def test_a_hands_own_cards_do_not_shift_the_sequence():
    assert nines(hand("2 0 / 2 0", cards=2), cards=5, sequence="down").current.cards == 4


def test_a_tie_break_after_the_sequence_deals_the_largest_hand():
    sheet = nines("1 1 / 2 0", "0 1 / 1 0", cards=2, sequence="down")
    assert (result(sheet), sheet.current.cards) == ("playing", 2)


def test_jokers():
    assert points(nines("4 nil 1 / 4 0 5", jokers=True)) == (14, 15, 0)


def test_made_bonus():
    assert points(nines("4 nil 1 / 4 0 5", made_bonus=5)) == (9, 15, 0)


@pytest.mark.parametrize("zero", ["0", "nil"])
def test_nil(zero):
    assert points(nines(f"9 {zero} 1 / 9 0 0", nil=20)) == (19, 20, 0)
    assert points(nines(f"9 {zero} 1 / 9 0 0", nil=0)) == (19, 0, 0)
    assert points(nines(f"9 {zero} 1 / 9 0 0", nil=None, made_bonus=7)) == (16, 7, 0)


@pytest.mark.parametrize(
    ("way", "expected"),
    [("zero", (0, 0, 0, 13)), ("tricks", (4, 1, 1, 13)), ("minus_difference", (-2, -3, -1, 13))],
)
def test_miss(way, expected):
    assert points(nines("2 4 nil 3 / 4 1 1 3", miss=way)) == expected


def test_hook():
    hooked = nines("4 3 2 / 4 3 2", hook=True)
    assert points(hooked) == (14, 13, 12)
    assert warnings(hooked) == ["The bids add up to 9, which the hook forbids."]
    assert warnings(nines(hand("5 . 4", out=(1,)), hook=True))
    assert not warnings(nines("5 . 4", hook=True))
    assert not warnings(nines("4 3 3", hook=True))
    assert not warnings(nines("4 3 2"))


@pytest.mark.parametrize(
    ("players", "rules", "note"),
    [
        (6, {"deck": 104}, ""),
        (4, {"deck": 40, "cards": 10}, ""),
        (3, {"deck": 60, "cards": 20}, ""),
        (5, {"deck": 40}, "5 hands of 9 need 45 cards. Deal 8 each, or keep 9 and add a second deck."),
        (
            4,
            {"deck": 32},
            "4 hands of 9 and a card for trump need 37 cards. Deal 7 each, or keep 9 and add a second deck.",
        ),
        (5, {"deck": 40, "deals": [1, 8]}, ""),
        (
            4,
            {"deck": 40, "deals": [1, 11]},
            "4 hands of 11 need 44 cards. Deal 10 each, or keep 11 and add a second deck.",
        ),
    ],
)
def test_deck(players, rules, note):
    assert str(Nines.of(players, rules).deck_note() or "") == note
