"""The rules that organisers publish, each under its option's name."""

from dataclasses import replace

import pytest

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.games import summary
from scorekeeper.rules.hand import Adjustment
from scorekeeper.rules.spades.game import Spades
from scorekeeper.rules.stakes import stakes
from scorekeeper.server import languages
from tests.rules.sheets import hand, nines, points, result, spades, warnings, worded

MADE = "7 5 & & / 8 5 & &"  # 71 and 50
ANN_SET = "9 5 & & / 8 5 & &"  # -90 and 50
TEN_AT_150 = [{"from": 10, "to": 12, "made": 150, "set": -150}, {"from": 13, "made": 200}]


def arithmetic(sheet, side=0):
    return worded(list(sheet.rows[-1].scores[side].parts))


@pytest.mark.parametrize(
    ("line", "rules", "scored"),
    [
        ("10 2 & & / 11 2 & &", {}, 151),
        ("12 4 & & / 9 4 & &", {"set": "zero"}, -150),
        ("9 4 & & / 9 4 & &", {}, 90),
        ("13 4 & & / 13 0 & &", {}, 200),
        ("13 1 & & / 12 1 & &", {}, -130),  # Its row has no price for a set.
        ("13 1 & & / 12 1 & &", {"ten_for_200": True}, -200),
        ("blind_10 3 & & / 10 3 & &", {"blind_min": 6}, 200),  # The rows are for seen bids.
        ("10 3 nil & / 10 3 0 &", {}, 250),
    ],
)
def test_prices(line, rules, scored):
    assert points(spades(line, prices=TEN_AT_150, **rules))[0] == scored


def test_a_blind_price_is_not_doubled_and_the_first_row_that_fits_applies():
    rows = [{"from": 7, "blind": True, "made": 100}, {"from": 6, "to": 13, "blind": True, "made": 500}]
    assert points(spades("blind_7 6 & & / 7 6 & &", blind_min=6, prices=rows)) == (100, 60)


def test_a_bid_can_win_the_match():
    wins = {"prices": [{"from": 6, "to": 13, "made": "wins"}], "totals": (0, 400)}
    sheet = spades(MADE, **wins)
    assert (points(sheet), str(sheet.outcome.reason)) == ((71, 50), "Ann & Cat made a bid of 7, which wins.")
    assert result(spades("7 6 & & / 7 6 & &", **wins)) == "Bob & Dan"
    assert result(spades(ANN_SET, **wins)) == "playing"
    assert "Ann & Cat win the match with a made 7" in worded(stakes(spades("7 . & .", **wins)))


@pytest.mark.parametrize(
    "row",
    [{"made": 200}, {"from": 10, "to": 9}, {"from": 27}, {"from": 10, "set": "wins"}, {"from": True}, 10],
)
def test_a_price_that_cannot_be_is_refused(row):
    with pytest.raises(RuleError, match="price"):
        Spades.of(4, {"prices": [row]})


def test_sets_in_all():
    rules = {"sets_in_all": 2, "totals": (400, 0)}
    assert worded(stakes(spades(ANN_SET, MADE, **rules)))[0] == "One more set loses for Ann & Cat"
    assert str(spades(ANN_SET, MADE, ANN_SET, **rules).outcome.reason) == "Ann & Cat were set twice."
    assert result(spades(ANN_SET, ANN_SET, sets_in_all=3, sets_to_lose=2)) == "Bob & Dan"


def test_renege_tricks():
    sheet = spades(hand("4 5 nil & / 8 5 0 &", renege=0), renege_tricks=3)
    assert arithmetic(sheet) == [("Bid 4, took 8, docked 3", 40), ("Cat's nil made", 100), ("1 bag", 1)]
    assert points(spades(hand(MADE, renege=0), renege_tricks=3)) == (-70, 50)
    assert not spades(hand("7 5 & &", renege=0), renege_tricks=3).rows[0].is_complete


def test_reneges_to_lose():
    reneged, rules = hand("4 5 & & / 8 5 & &", renege=0), {"renege_tricks": 3, "reneges_to_lose": 2}
    assert worded(stakes(spades(reneged, **rules)))[0] == "One more renege loses for Ann & Cat"
    sheet = spades(reneged, reneged, totals=(300, 0), **rules)
    assert (result(sheet), str(sheet.outcome.reason)) == ("Bob & Dan", "Ann & Cat reneged twice.")


@pytest.mark.parametrize(
    ("said", "rules", "scored"),
    [
        (hand(MADE, docked=(1, 0)), {}, (70, 50)),
        (hand(MADE, docked=(3, 0)), {"set": "minus_short"}, (-20, 50)),
        (hand(MADE, docked=(1, 0), renege=0), {"renege_tricks": 1}, (-70, 50)),
        (hand("7 1 & & / 13 0 & &", docked=(1, 0)), {"boston": 200}, (75, -10)),
        (hand(". . . . / 8 5 & &", docked=(0, 9)), {"first_hand_bids_itself": True}, (80, 0)),
        (hand("7 5 & &", renege=1, docked=(3, 0)), {}, (70, -50)),
    ],
    ids=["a bag", "into a set", "with a renege", "a Boston", "bids itself", "stopped"],
)
def test_docking(said, rules, scored):
    assert points(spades(said, **rules)) == scored


def test_docked_tricks():
    assert points(spades(hand(MADE, docked=(1, 0)), docked_tricks="given")) == (70, 51)
    # Bob & Dan have only 2 to lose. Ann & Cat lose 3 and gain those 2, and Bob & Dan gain the 3.
    both = spades(hand("10 3 & & / 11 2 & &", docked=(3, 3)), docked_tricks="given")
    assert (points(both), arithmetic(both, 1)) == ((100, 30), [("Bid 3, took 2, docked 3, given 3", 30)])
    assert points(spades(hand("5 5 5 / 6 6 5", docked=(1, 0, 0)), docked_tricks="given")) == (50, 51, 50)


def test_first_hand_min():
    rules = {"first_hand_min": 4, "totals": (0, 300)}
    assert worded(stakes(spades(**rules)))[0] == "Fewer than 4 tricks in this hand loses"
    sheet = spades("7 3 & & / 10 3 & &", **rules)
    assert str(sheet.outcome.reason) == "Bob & Dan took 3 tricks in the first hand, and needed 4."
    for spared in ([hand(MADE, docked=(0, 3))], [MADE, "7 3 & & / 10 3 & &"], [hand("7 3 & &", renege=0)]):
        assert result(spades(*spared, **rules)) == "playing"


def test_min_table_bid():
    assert warnings(spades("5 5 & &", min_table_bid=11)) == ["The bids add up to 10; they must come to 11."]
    assert (
        warnings(spades("5 6 & &", min_table_bid=11)) == warnings(spades("5 . & .", min_table_bid=11)) == []
    )


def test_barred_bids():
    assert warnings(spades("4 9 5 .", barred_bids=[9])) == ["Ann & Cat bid 9, which nobody may bid."]


def test_a_failed_nils_tricks_can_be_bags_and_no_points():
    sheet = spades("nil 4 4 2 / 2 4 5 2", failed_nil="bags_only", bags=(8, 0))
    assert (points(sheet)[0], sheet.standing.bags[0]) == (40 - 100 + 1 - 100, 1)


def test_min_hands():
    assert worded(stakes(spades(MADE, target=70, min_hands=3))) == ["70 counts only from hand 3"]
    assert result(spades(MADE, MADE, MADE, target=70, min_hands=3)) == "Ann & Cat"
    assert result(spades(MADE, MADE, ANN_SET, target=160, min_hands=3)) == "playing"
    assert result(spades(ANN_SET, floor=-90, min_hands=3)) == "Bob & Dan"
    assert result(nines("4 1 1 / 4 3 2", target=10, min_hands=2)) == "playing"


def test_minutes():
    assert result(spades(MADE, minutes=1)) == "playing"
    assert str(spades(hand(MADE, last=True)).outcome.reason) == "Ann & Cat led when time was called."
    level = hand(MADE, last=True, adjustments=(Adjustment(1, 21),))
    assert (result(spades(level)), result(spades(level, ANN_SET))) == ("playing", "Bob & Dan")


@pytest.mark.parametrize(("totals", "winner"), [((90, 20, 10), "Bob"), ((90, 20, 20), "drawn")])
def test_a_side_that_concedes_cannot_win(totals, winner):
    assert result(spades(players=3, totals=totals, ended="conceded", conceded_by=0)) == winner


def test_a_concession_counts_the_open_hands_fines_and_does_not_undo_a_win():
    fined = hand(". . .", adjustments=(Adjustment(1, -50),))
    assert result(spades(fined, totals=(90, 20, 10), ended="conceded", conceded_by=0)) == "Cat"
    assert result(spades(MADE, target=70, ended="conceded", conceded_by=0)) == "Ann & Cat"
    for fields in ({"ended": "conceded"}, {"conceded_by": 0}, {"ended": "conceded", "conceded_by": 2}):
        with pytest.raises(RuleError, match="conceded_by"):
            spades(**fields)


def test_trick_word():
    books = {"trick_word": "books"}
    sheet = spades("7 1 & & / 13 0 & &", boston=50, **books)
    with languages.saying(sheet.match.rules.trick_word):
        assert arithmetic(sheet)[-1] == ("Boston: every book", 50)
        with pytest.raises(RuleError, match="That makes 12 books"):
            spades("7 5 & & / 7 5 & &", **books)


def test_notes():
    lines = summary(Spades.of(4, {"notes": "No tricks, please", "trick_word": "books"}))
    with languages.saying("books"):
        said = {str(words) for line in lines for words in line[:3]}
    assert {"No tricks, please", "Books lost for a renege", "Tricks", "Books"} <= said


def test_trumps():
    first = summary(Spades.of(4, {"trumps": "joker_joker_deuce"}))[0]
    assert worded(first[:2]) == ("Jokers", "Joker-Joker-Deuce")


def test_made_each():
    assert [points(nines("4 nil 1 / 4 0 5", made_each=each))[0] for each in (0, 5, "squared")] == [10, 30, 26]


def test_nil_per_card():
    assert [points(nines("4 nil 1 / 4 0 5", nil_per_card=1, nil=nil))[1] for nil in (5, None)] == [14, 19]


def test_miss_each():
    misses = ("minus_difference", "minus_squared", "tricks")
    assert [points(nines("4 nil 2 / 4 0 5", miss=miss, miss_each=10))[2] for miss in misses] == [-30, -90, 5]


def test_miss_penalty():
    assert points(nines("4 nil 2 / 4 0 5", miss="tricks", miss_penalty=7)) == (14, 15, -2)


def test_trump_order():
    said = hand("4 nil 2 / 4 0 5")
    sheet = nines(said, said, said, replace(said, trump="clubs"), trump_order=["hearts", "none"], target=None)
    assert [sheet.match.rules.trump_in(row.deal) for row in sheet.rows] == [
        "hearts",
        "none",
        "hearts",
        "clubs",
    ]
