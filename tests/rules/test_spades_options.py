"""A test for each option, under the option's name."""

import pytest

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.spades.game import Spades
from tests.rules import test_rule_sheets
from tests.rules.sheets import hand, points, result, spades, warnings

EVEN = "4 3 3 3 / 4 3 3 3"  # 70 and 60
ANN_SET = "4 3 4 3 / 3 3 3 4"  # -80 and 61


def test_every_option_has_a_test():
    assert [
        name for name in Spades.options() if f"test_{name}" not in globals() | vars(test_rule_sheets)
    ] == []


def test_the_defaults_of_format_1():
    assert Spades.of(4).values == {
        **{"min_hands": None, "minutes": None, "trick_word": "tricks", "notes": ""},
        **{"prices": (), "sets_in_all": None, "reneges_to_lose": None, "renege_tricks": None},
        **{"docked_tricks": "lost", "first_hand_min": None, "min_table_bid": 0, "barred_bids": ()},
        **{"trumps": "ace_high", "double_is_set": False},
        **{"target": 500, "floor": -200, "hand_limit": None, "sets_to_lose": None},
        **{"partners": True, "cards": 13, "bidding": "each", "min_bid": 0, "style": "standard"},
        **{"nil": 100, "failed_nil": "bags", "double_nil": None, "first_hand_bids_itself": False},
        **{"blind_nil": 200, "blind_behind": 100, "blind_min": None, "blind_loss": "double"},
        **{"set": "minus_bid", "ten_for_200": False, "boston": 0},
        **{"overtrick": 1, "bag_limit": 10, "bag_penalty": 100, "bag_carry": True},
    }


def test_target():
    assert result(spades(EVEN, target=70)) == "Ann & Cat"
    assert result(spades(EVEN, target=71)) == "playing"
    assert result(spades(EVEN, totals=(9000, 0), target=None)) == "playing"


def test_floor():
    assert result(spades(ANN_SET, floor=-80)) == "Bob & Dan"
    assert result(spades(ANN_SET, floor=-81)) == "playing"
    assert result(spades(ANN_SET, totals=(-9000, 0), floor=None)) == "playing"


def test_hand_limit():
    assert result(spades(EVEN, hand_limit=2)) == "playing"
    assert result(spades(EVEN, EVEN, hand_limit=2)) == "Ann & Cat"


def test_sets_to_lose():
    failed_nil = "nil 3 5 4 / 1 3 5 4"
    ahead = {"totals": (400, 0), "sets_to_lose": 2}
    assert result(spades(ANN_SET, ANN_SET, **ahead)) == "Bob & Dan"
    assert result(spades(ANN_SET, EVEN, ANN_SET, **ahead)) == "playing"
    assert result(spades(ANN_SET, failed_nil, ANN_SET, **ahead)) == "playing"


def test_partners():
    assert points(spades(EVEN, partners=False)) == (40, 30, 30, 30)
    assert [players for players in range(2, 7) if Spades.of(players).partners] == [4, 6]
    for players in (2, 3, 5):
        with pytest.raises(RuleError, match="Only 4 or 6"):
            Spades.of(players, {"partners": True})


def test_cards():
    assert [Spades.of(players).cards for players in range(2, 7)] == [13, 17, 13, 10, 17]
    assert points(spades("2 1 1 1 / 2 1 1 1", cards=5)) == (30, 20)
    assert points(spades(hand(EVEN, cards=13), cards=5)) == (70, 60)


def test_bidding():
    each, side = spades(EVEN), spades(EVEN, bidding="side")
    assert points(each) == points(side)
    assert [sheet.match.rules.keypad(sheet.current)["pairBids"] for sheet in (each, side)] == [False, True]


def test_min_bid():
    low = spades("1 4 2 4 / 2 4 2 5", min_bid=4)
    assert (points(low), warnings(low)) == ((31, 81), ["Ann & Cat bid 3; the minimum bid is 4."])
    assert warnings(spades("nil 4 3 4", min_bid=4))
    assert not warnings(spades("2 4 2 4", min_bid=4))
    assert not warnings(spades("nil 4 nil 4", min_bid=4))
    assert not warnings(spades("1 4 . 4", min_bid=4))


@pytest.mark.parametrize(
    ("style", "bids", "warns"),
    [
        ("standard", "4 4 4 4", False),
        ("whiz", "4 4 nil 5", False),
        ("whiz", "4 nil nil 5", False),
        ("whiz", "5 5 4 .", True),
        ("whiz", "6 6 6", False),
        ("mirror", "4 3 3 3", False),
        ("mirror", "3 3 3 .", False),
        ("mirror", "3 3 3 3", True),
        ("mirror", "4 4 3 3", True),
        ("mirror", "3 3 3", False),
        ("suicide", "nil 5 6 blind_nil", False),
        ("suicide", "3 5 . .", False),
        ("suicide", "3 5 3 nil", True),
        ("suicide", "nil 5 nil nil", True),
        ("suicide", "3 3 3 3 3 3", False),
    ],
)
def test_style(style, bids, warns):
    assert bool(warnings(spades(bids, style=style, blind_behind=0))) == warns


def test_first_hand_bids_itself():
    rules = {"first_hand_bids_itself": True, "min_bid": 4}
    for bids in (". . . .", "nil 1 13 1", "blind_9 99 & &"):
        sheet = spades(f"{bids} / 9 4 & &", **rules)
        assert (points(sheet), sheet.standing.bags, warnings(sheet)) == ((90, 40), (0, 0), [])
    assert points(spades(". . . . / 9 4 & &", ANN_SET, **rules)) == (-80, 61)
    assert points(spades(ANN_SET, played=1, **rules)) == (-80, 61)


def test_nil():
    assert points(spades("nil nil 6 6 / 0 1 6 6", nil=50)) == (110, 11)
    assert points(spades("0 3 5 4 / 2 3 4 4", nil=None)) == (51, 70)
    with pytest.raises(RuleError, match="Ann cannot bid nil"):
        spades("nil 3 5 4", nil=None)


@pytest.mark.parametrize(
    ("treatment", "expected", "bags"), [("bags", -147, 3), ("helps", -48, 2), ("ignored", -150, 0)]
)
def test_failed_nil(treatment, expected, bags):
    sheet = spades("nil 3 5 3 / 3 3 4 3", failed_nil=treatment)
    assert (points(sheet)[0], sheet.standing.bags[0]) == (expected, bags)


def test_double_nil():
    assert points(spades("nil 6 blind_nil 6 / 0 6 0 7", double_nil=400)) == (400, 121)
    lost = spades("nil 5 nil 5 / 0 5 3 5", double_nil=400, bags=(8, 0))
    assert (points(lost), lost.standing.bags) == ((-400, 100), (8, 0))
    assert points(spades("nil 4 5 4 / 0 4 5 4", double_nil=400)) == (150, 80)
    assert points(spades("nil 6 nil 7 / 0 6 0 7", double_nil=400, partners=False)) == (100, 60, 100, 70)


def test_blind_nil():
    assert points(spades("blind_nil blind_nil 6 6 / 0 1 6 6", blind_nil=150)) == (210, -89)
    for rules in ({"blind_nil": None}, {"nil": None}):
        with pytest.raises(RuleError, match="Ann cannot bid blind nil"):
            spades("blind_nil 3 5 4", **rules)


def test_blind_min():
    rules = {"blind_min": 6, "blind_behind": 0}
    made = spades("blind_6 5 & & / 8 5 & &", **rules)
    assert (points(made), warnings(made)) == ((122, 50), [])
    assert warnings(spades("blind_5 5 & &", **rules)) == [
        "Ann & Cat bid blind 5; the minimum blind bid is 6."
    ]
    with pytest.raises(RuleError, match="Ann cannot bid blind 6"):
        spades("blind_6 5 & &")


def test_blind_loss():
    lost = "blind_7 8 & & / 5 8 & &"
    assert points(spades(lost, blind_min=6))[0] == -140
    assert points(spades(lost, blind_min=6, blind_loss="single"))[0] == -70
    assert points(spades(lost, blind_min=6, blind_loss="single", set="minus_short"))[0] == -20


@pytest.mark.parametrize("bids", ["blind_nil . . .", "blind_7 . & ."])
def test_blind_behind(bids):
    assert not warnings(spades(bids, totals=(0, 50), blind_behind=50, blind_min=6))
    assert not warnings(spades(bids, totals=(300, 0), blind_behind=0, blind_min=6))
    assert warnings(spades(bids, totals=(1, 50), blind_behind=50, blind_min=6)) == [
        "Ann & Cat bid blind without being 50 behind."
    ]


@pytest.mark.parametrize(("way", "expected"), [("minus_bid", -80), ("zero", 0), ("minus_short", -20)])
def test_set(way, expected):
    assert points(spades(ANN_SET, set=way)) == (expected, 61)


@pytest.mark.parametrize(
    ("bid", "took", "expected"),
    [(9, 10, 91), (10, 10, 200), (11, 12, 201), (10, 9, -200), ("blind_10", 10, 400), ("blind_10", 9, -400)],
)
def test_ten_for_200(bid, took, expected):
    sheet = spades(f"{bid} 1 & & / {took} {13 - took} & &", ten_for_200=True, blind_min=6)
    assert points(sheet)[0] == expected


def test_boston():
    every_trick = "4 1 4 1 / 7 0 6 0"
    assert points(spades(every_trick)) == (85, -20)
    assert points(spades(every_trick, boston=200)) == (285, -20)
    assert points(spades("4 1 4 1 / 7 1 5 0", boston=200)) == (84, -20)
    assert points(spades("nil 1 9 1 / 1 0 12 0", boston=200)) == (90 - 100 + 4 + 200, -20)
    assert points(spades(every_trick, boston=200, first_hand_bids_itself=True)) == (330, 0)
    assert result(spades(every_trick, boston="wins", totals=(-400, 900))) == "Ann & Cat"


@pytest.mark.parametrize(("worth", "expected"), [(1, 53), (0, 50), (-1, 47), (-10, 20)])
def test_overtrick(worth, expected):
    sheet = spades("5 5 & & / 8 5 & &", overtrick=worth)
    assert (points(sheet)[0], sheet.standing.bags[0]) == (expected, 3)


@pytest.mark.parametrize(("limit", "expected", "bags"), [(7, 26, 6), (6, -74, 0), (4, -74, 2), (None, 26, 0)])
def test_bag_limit(limit, expected, bags):
    sheet = spades("2 5 & & / 8 5 & &", bag_limit=limit)
    assert (points(sheet)[0], sheet.standing.bags[0]) == (expected, bags)


def test_bag_penalty():
    assert points(spades("7 5 & & / 8 5 & &", bags=(9, 0), bag_penalty=30)) == (41, 50)


def test_bag_carry():
    line = "4 4 & & / 8 5 & &"
    assert spades(line, bags=(9, 3)).standing.bags == (3, 4)
    assert spades(line, bags=(9, 3), bag_carry=False).standing.bags == (0, 4)


def test_a_blind_bid_is_marked_whether_it_is_made_or_set():
    sheet = spades("blind_6 3 & 3 / 5 8 & &", totals=(0, 200), blind_min=6)
    assert [str(mark.words) for mark in sheet.rows[0].scores[0].marks] == ["blind", "set"]


@pytest.mark.parametrize(
    ("line", "rules", "expected"),
    [
        ("2 2 2 2 / 8 5 & &", {}, (-40, 41)),
        ("2 2 2 2 / 7 6 & &", {}, (43, 42)),
        ("2 2 2 2 / 9 4 & &", {"set": "minus_short"}, (-40, 40)),
        ("2 2 2 2 / 8 5 & &", {"prices": [{"from": 4, "made": "wins", "set": -5}]}, (-5, 41)),
        ("nil 3 3 3 / 1 3 6 3", {}, (-129, 60)),
        ("nil 3 3 3 / 1 4 5 3", {"failed_nil": "helps"}, (-130, 61)),
        ("0 5 0 5 / 2 5 1 5", {"nil": None}, (3, 100)),
        (hand("2 2 2 2 / 8 5 & &", docked=(1, 0)), {}, (43, 41)),
    ],
)
def test_double_is_set(line, rules, expected):
    assert points(spades(line, double_is_set=True, **rules)) == expected


def test_twice_the_bid_counts_toward_a_limit_on_sets():
    assert result(spades("2 2 2 2 / 8 5 & &", double_is_set=True, sets_in_all=1)) == "Bob & Dan"
