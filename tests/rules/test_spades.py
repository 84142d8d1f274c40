"""The standard game, and the renege."""

import pytest

from scorekeeper.rules.hand import Adjustment
from tests.rules.sheets import hand, points, result, spades, worded


@pytest.mark.parametrize(
    ("line", "expected", "bags"),
    [
        pytest.param("4 3 4 2 / 4 3 4 2", (80, 50), (0, 0), id="both exact"),
        pytest.param("3 2 3 2 / 4 2 4 3", (62, 41), (2, 1), id="overtricks"),
        pytest.param("5 3 1 4 / 1 3 5 4", (60, 70), (0, 0), id="partners cover each other"),
        pytest.param("5 2 4 2 / 4 3 4 2", (-90, 41), (0, 1), id="one short is set"),
        pytest.param("4 4 4 4 / 3 3 4 3", (-80, -80), (0, 0), id="both set"),
        pytest.param("6 & & 5 / & 6 7 &", (61, 51), (1, 1), id="numbers for the pair"),
        pytest.param("nil 3 5 4 / 0 3 6 4", (151, 70), (1, 0), id="nil made"),
        pytest.param("0 3 5 4 / 0 3 6 4", (151, 70), (1, 0), id="zero is nil"),
        pytest.param("nil 3 6 3 / 0 4 5 4", (40, 62), (0, 2), id="nil made, partner set"),
        pytest.param("nil 3 4 4 / 2 3 4 4", (-58, 70), (2, 0), id="nil failed"),
        pytest.param("nil 3 4 4 / 3 3 3 4", (-137, 70), (3, 0), id="a failed nil's bags count when set"),
        pytest.param("blind_nil 4 5 4 / 0 4 5 4", (250, 80), (0, 0), id="blind nil made"),
        pytest.param("blind_nil 4 4 4 / 1 4 4 4", (-159, 80), (1, 0), id="blind nil failed"),
        pytest.param("nil 6 nil 5 / 0 6 2 5", (2, 110), (2, 0), id="two nils stand apart"),
    ],
)
def test_a_hand(line, expected, bags):
    sheet = spades(line)
    assert (points(sheet), sheet.standing.bags) == (expected, bags)


def test_the_tenth_bag_costs_100_and_the_rest_stay():
    sheet = spades(
        "2 3 2 2 / 4 3 4 2",  # 44, 4 bags
        "2 3 1 2 / 4 3 4 2",  # 35, 9 bags
        "3 3 2 2 / 4 3 4 2",  # 53 - 100, 12 bags
    )
    assert [row.after.totals[0] for row in sheet.rows] == [44, 79, 32]
    assert [row.after.bags[0] for row in sheet.rows] == [4, 9, 2]
    assert sheet.standing.sandbags == (1, 0)


def test_two_sandbags_can_fall_in_one_hand():
    sheet = spades("1 1 & & / 13 0 & &", totals=(300, 0), bags=(9, 0))
    assert points(sheet) == (10 + 12 - 200, -10)
    assert (sheet.standing.bags, sheet.standing.sandbags) == ((1, 0), (2, 0))


def test_bags_are_not_the_last_digit_of_the_total():
    sheet = spades("3 3 3 3 / 4 3 3 3", totals=(59, 0), bags=(2, 0))
    assert (sheet.standing.totals, sheet.standing.bags) == ((120, 60), (3, 0))


def test_adjustments_count_in_the_hand_and_leave_bags_alone():
    fines = (Adjustment(0, -25, "misdeal"), Adjustment(0, 9), Adjustment(1, 5))
    sheet = spades(hand("3 3 3 3 / 4 3 3 3", adjustments=fines))
    assert (points(sheet), sheet.standing.bags) == ((45, 65), (1, 0))


def test_the_arithmetic_is_spelled_out():
    fine = (Adjustment(0, -5, "misdeal"),)
    sheet = spades(hand("nil 3 4 4 / 1 3 5 4", adjustments=fine), bags=(8, 0))
    assert worded(sheet.rows[0].scores[0].parts) == (
        ("Bid 4, took 5", 40),
        ("Ann's nil failed, taking 1", -100),
        ("2 bags", 2),
        ("Bag 10: sandbag", -100),
        ("Adjustment: misdeal", -5),
    )


@pytest.mark.parametrize(
    ("line", "rules", "expected"),
    [
        ("3 2 3 2 / 4 2 4 3", {}, (-60, 41)),
        ("3 2 3 2 / 4 2 4 3", {"set": "zero"}, (0, 41)),
        ("3 2 3 2 / 3 4 2 4", {"set": "minus_short"}, (-60, 44)),
        ("nil 4 5 4 / 0 4 5 4", {}, (-150, 80)),
        ("nil 4 3 4 / 2 4 3 4", {}, (-130, 80)),
        ("nil 4 3 4 / 2 4 3 4", {"failed_nil": "helps"}, (-130, 80)),
        ("nil 6 nil 7 / 0 6 0 7", {"double_nil": 350}, (-350, 130)),
        ("4 1 4 1 / 7 0 6 0", {"boston": 150}, (-80, -20)),
        ("1 4 1 4 / 0 7 0 6", {"boston": 150}, (-20, 235)),
        (". . . . / 5 2 4 2", {"first_hand_bids_itself": True}, (0, 40)),
    ],
)
def test_a_renege_sets_the_side_and_earns_it_no_bags(line, rules, expected):
    sheet = spades(hand(line, renege=0), bags=(4, 0), **rules)
    assert (points(sheet), sheet.standing.bags[0]) == (expected, 4)


@pytest.mark.parametrize(
    ("bids", "rules", "expected"),
    [
        ("4 3 2 3", {}, (-60, 60)),
        ("4 nil 2 5", {}, (-60, 150)),
        ("4 nil 2 nil", {"double_nil": 350}, (-60, 350)),
        ("4 blind_7 2 &", {"blind_min": 6}, (-60, 140)),
        ("1 7 1 6", {"boston": "wins"}, (-20, 130)),
    ],
)
def test_when_a_renege_stops_the_hand_the_others_make_their_bids_exactly(bids, rules, expected):
    sheet = spades(hand(bids, renege=0), **rules)
    assert (points(sheet), sheet.standing.bags, result(sheet)) == (expected, (0, 0), "playing")


@pytest.mark.parametrize(
    ("line", "rules"),
    [("4 3 2 .", {}), ("4 3 2 3 / 4 . . .", {}), ("4 3 2 3", {"first_hand_bids_itself": True})],
)
def test_a_renege_does_not_complete_any_other_open_hand(line, rules):
    assert spades(hand(line, renege=0), **rules).counted == []


def test_a_renege_counts_as_a_set_even_with_no_contract():
    assert result(spades(hand("nil 6 nil 7", renege=0), sets_to_lose=1, floor=None)) == "Bob & Dan"
