"""Another largest hand, part of the way through a sequence."""

from itertools import pairwise, product

import pytest

from scorekeeper.rules.amending import with_rules
from scorekeeper.rules.nines import Nines
from scorekeeper.rules.playing_on import ways_to_play_on
from scorekeeper.rules.replay import replay
from tests.rules.sheets import nines, worded


def after(hands, sequence, cards, *open_hand):
    dealt = Nines.of(2, {"sequence": sequence, "cards": cards}).schedule[:hands]
    return nines(
        *(f"{each} 1 / {each} 0" for each in dealt), *open_hand, players=2, sequence=sequence, cards=cards
    )


@pytest.mark.parametrize(
    ("sequence", "hands", "cards", "deals"),
    [
        ("down_up", 0, 4, "4321234"),
        ("down_up", 3, 4, "543 21234"),
        ("down_up", 1, 3, "5 32123"),
        ("down_up", 6, 4, "543212 34"),
        ("down_up", 2, 6, "54 32123456"),
        ("down", 2, 6, "54 321"),
        ("up", 2, 3, "12 3"),
        ("up", 4, 3, "1234 3"),
        ("up_down", 2, 3, "12 321"),
        ("up_down", 4, 3, "1234 321"),
        ("up_down", 6, 7, "123454 321"),
        ("down", 5, 3, "54321"),
    ],
)
def test_it_goes_on_from_the_step_that_it_has_reached(sequence, hands, cards, deals):
    changed = with_rules(after(hands, sequence, 5).match, {"cards": cards})
    assert "".join(map(str, changed.rules.schedule)) == deals.replace(" ", "")


def test_eight_cards_for_progressive_nines_follow_seven_with_six():
    sheet = replay(with_rules(after(3, "down_up", 9, "2 .").match, {"cards": 8}))
    assert [row.deal.cards for row in sheet.rows] == [9, 8, 7, 6]


def test_no_step_is_skipped_and_no_hand_changes_however_often_it_is_done():
    for sequence, hands, first, second in product(
        ("down_up", "down", "up", "up_down"), range(9), *[(4, 6)] * 2
    ):
        was = after(hands, sequence, 5)
        sheet = replay(with_rules(with_rules(was.match, {"cards": first}), {"cards": second}))
        assert (sheet.standing, sheet.outcome.is_over) == (was.standing, was.outcome.is_over)
        assert all(abs(one - other) <= 1 for one, other in pairwise(sheet.match.rules.schedule))


def test_a_sequence_that_was_carried_on_can_be_played_past_its_end():
    changed = with_rules(after(2, "down", 3).match, {"cards": 4})
    ended = changed.spliced(2, 0, after(3, "down", 3).match.hands[2])
    words, changes = worded(ways_to_play_on(ended)[0])
    assert (words, replay(with_rules(ended, changes)).current.cards) == ("Play on for 1 more hand of 4", 4)


@pytest.mark.parametrize("sequence", ["fixed", "down_up"])
def test_a_tables_own_list_is_only_held_to_a_smaller_deal(sequence):
    match = nines("9 0 / 9 0", deals=[9, 9, 5, 9], sequence=sequence, cards=9).match
    assert with_rules(match, {"cards": 8}).rules.schedule == (9, 8, 5, 8)
    assert with_rules(match, {"cards": 10}).rules.schedule == (9, 9, 5, 9)


def test_another_sequence_goes_on_from_one_that_was_carried_on():
    smaller = with_rules(after(3, "down", 5).match, {"cards": 4})
    assert with_rules(smaller, {"sequence": "down_up"}).rules.schedule == (5, 4, 3, 2, 1, 2, 3, 4)
