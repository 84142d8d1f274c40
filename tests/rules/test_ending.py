from dataclasses import replace

import pytest

from scorekeeper.rules.hand import Adjustment
from scorekeeper.rules.replay import replay
from scorekeeper.rules.spades.game import Spades
from tests.rules.sheets import hand, nines, result, spades

EVEN = "4 3 3 3 / 4 3 3 3"  # 70 and 60
BOTH_SET = "4 4 4 3 / 4 3 3 3"  # -80 and -70


@pytest.mark.parametrize(
    ("line", "totals", "winner", "reason"),
    [
        (EVEN, (429, 0), "playing", ""),
        (EVEN, (430, 0), "Ann & Cat", "Ann & Cat reached 500."),
        (EVEN, (440, 451), "Bob & Dan", "More than one side reached 500, and Bob & Dan had the most."),
        (EVEN, (440, 450), "playing", ""),
        (BOTH_SET, (-119, 0), "playing", ""),
        (BOTH_SET, (-120, 0), "Bob & Dan", "Ann & Cat fell to the floor of −200."),
    ],
)
def test_the_end_is_judged_after_each_hand(line, totals, winner, reason):
    sheet = spades(line, totals=totals)
    assert (result(sheet), str(sheet.outcome.reason)) == (winner, reason)


def test_when_every_side_is_beaten_the_highest_wins():
    assert result(spades(BOTH_SET, totals=(-130, -150))) == "Ann & Cat"


def test_a_beaten_side_loses_even_at_the_target():
    assert result(spades("nil 3 7 3 / 0 4 6 3", totals=(490, 0), sets_to_lose=1)) == "Bob & Dan"


def test_one_beaten_player_ends_the_match_for_all():
    assert result(spades("9 4 5 / 7 5 5", totals=(-150, 20, 0))) == "Bob"


def test_a_match_that_is_due_stays_due():
    sheet = spades(EVEN, BOTH_SET, totals=(430, 440))
    assert (sheet.standing.totals, result(sheet)) == ((420, 430), "Bob & Dan")
    assert str(sheet.outcome.reason) == "Bob & Dan led after the tie-break."


def test_anyone_may_win_the_tie_break():
    assert result(nines("4 4 0 / 4 4 1", "1 1 3 / 3 3 3", totals=(40, 40, 45))) == "Cat"


def test_a_beaten_side_stays_beaten():
    sheet = spades("9 6 6 / 5 6 6", "9 3 4 / 10 3 4", totals=(300, 0, 0), sets_to_lose=1)
    assert (sheet.standing.totals, result(sheet)) == ((301, 90, 100), "Cat")


def test_a_sandbag_or_an_adjustment_counts_before_the_end_is_judged():
    assert result(spades("3 3 3 3 / 4 3 3 3", totals=(450, 0), bags=(9, 0))) == "playing"
    assert result(spades(hand(EVEN, adjustments=(Adjustment(1, 440),)))) == "Bob & Dan"


def test_the_start_alone_never_ends_a_match():
    assert result(spades(totals=(600, -300), played=9, hand_limit=5)) == "playing"
    assert result(spades("4 3 3 3", totals=(600, -300))) == "playing"
    assert result(spades(BOTH_SET, totals=(510, 0))) == "playing"


def test_hands_on_paper_count_toward_the_limit():
    assert result(spades(EVEN, played=3, hand_limit=5)) == "playing"
    assert str(spades(EVEN, played=4, hand_limit=5).outcome.reason) == "Ann & Cat led after the last hand."
    assert result(spades(EVEN, played=9, hand_limit=5)) == "Ann & Cat"


def test_hands_after_the_end_wait_until_the_match_reopens():
    sheet = spades(EVEN, EVEN, EVEN, target=100)
    assert (len(sheet.rows), len(sheet.counted), sheet.standing.totals) == (3, 2, (140, 120))
    reopened = replay(sheet.match.under(Spades.of(4)))
    assert (reopened.standing.totals, result(reopened)) == ((210, 180), "playing")


def test_a_called_match_goes_to_the_leader():
    assert result(spades(EVEN, "nil . . .", ended="called")) == "Ann & Cat"
    assert result(spades(EVEN, totals=(0, 10), ended="called")) == "drawn"
    assert result(spades(ended="called")) == "drawn"


def test_calling_a_match_neither_changes_a_result_nor_revives_a_beaten_side():
    beaten = {"sets_to_lose": 1, "ended": "called"}
    assert result(spades("4 3 4 3 / 4 3 3 3", totals=(400, 0), **beaten)) == "Bob & Dan"
    assert result(spades("9 6 6 / 5 6 6", totals=(300, 0, 0), **beaten)) == "drawn"


def test_an_abandoned_match_has_no_winner_until_that_is_taken_back():
    sheet = spades(EVEN, target=70, ended="abandoned")
    assert (result(sheet), sheet.standing.totals) == ("abandoned", (70, 60))
    assert result(replay(replace(sheet.match, ended=None))) == "Ann & Cat"


def test_when_both_pairs_are_set_twice_the_reason_says_why_one_of_them_won():
    sheet = spades(BOTH_SET, BOTH_SET, sets_to_lose=2)
    assert (sheet.standing.totals, result(sheet)) == ((-160, -140), "Bob & Dan")
    assert str(sheet.outcome.reason).endswith(", so the highest total wins.")
