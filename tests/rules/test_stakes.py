import pytest

from scorekeeper.rules.hand import Adjustment
from scorekeeper.rules.stakes import stakes
from tests.rules.sheets import hand, nines, spades, worded

EVEN = "4 3 3 3 / 4 3 3 3"


def test_nothing_hangs_on_an_ordinary_hand_or_a_finished_match():
    assert worded(stakes(spades(EVEN))) == []
    assert worded(stakes(spades(EVEN, totals=(450, 430)))) == []


@pytest.mark.parametrize(
    ("bids", "total", "made"),
    [
        (". . . .", 440, "6"),
        (". . . .", 439, "7"),
        (". . . .", 400, "10"),
        (". . . .", 399, None),
        ("6 . 5 .", 399, "11"),
        ("6 . . .", 440, "7"),
        ("3 . 3 .", 440, "6"),
        ("3 . 2 .", 440, None),
        ("nil . . .", 370, "3 and nil"),
        ("blind_7 . & .", 360, "blind 7"),
        ("blind_7 . . .", 360, "blind 7"),
        ("blind_7 . . .", 359, None),
        (hand(". . . .", renege=0), 440, None),
    ],
)
def test_the_lowest_bid_that_reaches_the_target(bids, total, made):
    lines = worded(stakes(spades(bids, totals=(total, 300), blind_min=6, blind_behind=0)))
    assert lines == ([f"Ann & Cat reach 500 with a made {made}"] if made else [])


def test_an_adjustment_on_the_open_hand_is_mentioned_and_allowed_for():
    fined = hand(". . . .", adjustments=(Adjustment(0, -20),))
    assert worded(stakes(spades(fined, totals=(440, 400)))) == [
        "Ann & Cat reach 500 with a made 8",
        "Bob & Dan reach 500 with a made 10",
    ]
    assert worded(stakes(spades(fined))) == ["−20 for Ann & Cat counts with this hand"]


def test_in_nines_the_leaders_come_first_and_two_lines_are_enough():
    assert worded(stakes(nines(totals=(33, 36, 38, 0)))) == [
        "Cat reaches 50 with a made 2",
        "Bob reaches 50 with a made 4",
    ]


def test_a_small_hand_may_leave_only_nil():
    assert worded(stakes(nines(totals=(35, 0, 0, 0), cards=2))) == ["Ann reaches 50 with a made nil"]


def test_nothing_is_at_stake_for_a_player_who_sits_out():
    assert stakes(nines(hand(". . .", out=(0,)), totals=(49, 0, 0))) == []


@pytest.mark.parametrize(
    ("sheet", "line"),
    [
        (spades(EVEN, hand_limit=2), "Last hand"),
        (spades(EVEN, totals=(430, 440)), "Tie-break: the leader after this hand wins"),
        (spades(first_hand_bids_itself=True), "This hand bids itself: 10 a trick"),
        (spades("4 3 4 3 / 4 3 3 3", totals=(140, 0), sets_to_lose=2), "Ann & Cat lose if set again"),
        (spades(bags=(9, 6)), "1 more bag costs Ann & Cat 100"),
        (spades(bags=(0, 7)), "3 more bags cost Bob & Dan 100"),
        (spades(totals=(100, 0)), "Blind nil is open to Bob & Dan"),
        (spades(totals=(0, 100), blind_min=6), "A blind bid is open to Ann & Cat"),
    ],
)
def test_other_stakes(sheet, line):
    assert worded(stakes(sheet)) == [line]
