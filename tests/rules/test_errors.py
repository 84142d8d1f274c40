"""What cannot have happened at a table."""

import pytest

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.hand import Adjustment
from scorekeeper.rules.nines import Nines
from scorekeeper.rules.spades.game import Spades
from tests.rules.sheets import hand, nines, spades

EVEN = "4 3 3 3 / 4 3 3 3"


def refusal(call, *arguments, **keywords):
    with pytest.raises(RuleError) as caught:
        call(*arguments, **keywords)
    return caught.value


@pytest.mark.parametrize(
    ("line", "words", "field", "seat"),
    [
        ("3 3 3 3 / 3 3 3 3", "That makes 12 tricks; 13 were played.", "tricks", None),
        ("3 3 3 3 / 7 7 & &", "That makes 14 tricks", "tricks", None),
        ("3 3 3 . / 7 7 . .", "That makes 14 tricks", "tricks", None),
        ("3 14 3 3", "Bob cannot bid 14 with 13 cards dealt.", "bids", 1),
        ("3 3 -1 3", "Cat cannot bid -1", "bids", 2),
        ("3 3 3 3 / 14 0 0 -1", "Ann cannot take 14", "tricks", 0),
        ("3 3 3 3 / 5 nil 4 4", "Bob's tricks must be a number", "tricks", 1),
        ("blind_14 3 & 3", "Ann cannot bid blind 14", "bids", 0),
        ("blind_0 3 & 3", "a blind number is 1 or more", "bids", 0),
        ("blind_7 3 2 3", "Cat cannot bid as well", "bids", 2),
        ("blind_7 3 nil 3", "Cat cannot bid as well", "bids", 2),
        ("& 3 & 3", "Either Ann or Cat must give the pair's bid.", "bids", 0),
        ("3 3 3 3 / 13 & 0 &", "Either Bob or Dan must give the pair's trick count.", "tricks", 1),
        ("0 3 & 3", "each need their own bid", "bids", 2),
        ("nil 3 3 3 / 0 7 & 6", "each need their own trick count", "tricks", 2),
        ("blind_nil 3 3 3 / & 7 3 3", "each need their own trick count", "tricks", 0),
        ("3 3 3", 'There are 4 players, but "bids" lists 3.', "bids", None),
        (hand(EVEN, dealer=4), "from 0 to 3, not 4", "dealer", None),
        (hand(EVEN, cards=0), "from 1 to 26, not 0", "cards", None),
        (hand(EVEN, renege=2), "from 0 to 1, not 2", "renege", None),
        (hand(EVEN, trump="clubs"), 'Spades has no "trump"', "trump", None),
        (hand(EVEN, out=(0,)), 'Spades has no "out"', "out", None),
        (hand(EVEN, adjustments=(Adjustment(-1, 5),)), "side must be from 0 to 1", "adjustments", None),
        (hand(EVEN, adjustments=(Adjustment(0, 100_001),)), "points must be from", "adjustments", None),
        (hand(EVEN, adjustments=(Adjustment(0, 1),) * 21), "at most 20", "adjustments", None),
    ],
)
def test_an_impossible_hand_of_spades(line, words, field, seat):
    error = refusal(spades, EVEN, line, blind_min=6)
    assert words in str(error.message)
    assert (error.hand, error.field, error.seat) == (2, field, seat)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("3 3 3 / 3 3 2", "That makes 8 tricks; 9 were played."),
        (hand("1 0 0 / 0 0 0", cards=1), "That makes 0 tricks; 1 was played."),
        ("3 blind_nil 3", "Bob cannot bid blind nil in Nines."),
        ("3 blind_6 3", "Bob cannot bid blind 6 in Nines."),
        ("3 3 &", "Cat has no partner"),
        (hand("3 3 3", renege=0), 'Nines has no "renege"'),
        (hand("3 3 3", trump="stars"), "not a trump suit"),
        (hand("3 0 3", out=(1,)), "Bob sits this hand out"),
        (hand("3 . 3 / 5 0 4", out=(1,)), "Bob sits this hand out"),
        (hand("3 . .", out=(1, 2)), "At least two players"),
        (hand("3 3 3", out=(3,)), "from 0 to 2, not 3"),
        (hand("3 . . 3", out=(1, 1)), "lists a seat twice"),
    ],
)
def test_an_impossible_hand_of_nines(line, words):
    assert words in str(refusal(nines, line).message)


def test_without_partners_nobody_shares_a_number():
    assert "Cat has no partner" in str(refusal(spades, "4 3 & 3", partners=False).message)


@pytest.mark.parametrize(
    ("line", "words"), [("4 3 . 3", "Cat has no bid"), ("4 3 3 3 / 4 . . .", "Bob has no trick count")]
)
def test_only_the_last_hand_may_be_open(line, words):
    assert str(refusal(spades, line, EVEN)).startswith(f"Hand 1: {words}")


def test_hands_after_the_end_are_still_checked():
    assert refusal(spades, EVEN, "3 3 3 3 / 3 3 3 3", target=10).hand == 2


@pytest.mark.parametrize(
    ("set_up", "field"),
    [
        ({"first_dealer": 4}, "first_dealer"),
        ({"totals": (0, 0, 0, 0)}, "totals"),
        ({"totals": (100_001, 0)}, "totals"),
        ({"bags": (10, 0)}, "bags"),
        ({"bags": (5, 0), "bag_limit": 5}, "bags"),
        ({"bags": (0, -1)}, "bags"),
        ({"played": -1}, "hands"),
        ({"players": 7}, "players"),
        ({"hook": True}, "hook"),
        ({"nil": True}, "nil"),
        ({"bag_carry": 1}, "bag_carry"),
        ({"set": "double"}, "set"),
        ({"overtrick": None}, "overtrick"),
    ],
)
def test_an_impossible_set_up(set_up, field):
    assert refusal(spades, **set_up).field == field


def test_nines_has_no_bags_and_needs_company():
    assert "no bags" in str(refusal(nines, bags=(1, 0, 0, 0)).message)
    assert "2 to 10 players" in str(refusal(Nines.of, 1).message)


def test_a_match_holds_500_hands():
    assert len(spades(*[EVEN] * 500, target=None).counted) == 500
    assert "at most 500 hands" in str(refusal(spades, *[EVEN] * 501, target=None).message)


@pytest.mark.parametrize("game", GAMES.values())
def test_a_number_outside_its_range_names_the_rule(game):
    spans = {name: option.span for name, option in game.options().items() if option.span}
    for name, (low, high) in spans.items():
        values = [low, high, low - 1, high + 1]
        values = [(each,) for each in values] if game.options()[name].default == () else values
        assert [game.of(4, {name: value}).values[name] for value in values[:2]] == values[:2]
        assert all(f'"{name}"' in str(refusal(game.of, 4, {name: value}).message) for value in values[2:])


def test_a_refused_rule_says_what_it_takes():
    assert str(refusal(Spades.of, 4, {"target": 0}).message) == (
        'The rule "target" cannot be 0; it takes a whole number from 1 to 100000 or null.'
    )
