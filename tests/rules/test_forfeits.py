"""Walking out of a match."""

from dataclasses import replace

import pytest

from scorekeeper.formats.text import verdict
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.forfeits import has_entry, with_forfeits_taken_in, with_leavers
from scorekeeper.rules.match import Result
from scorekeeper.rules.replay import replay
from tests.rules.sheets import hand, nines, result, spades

ANN_AND_CAT_MAKE_100 = "5 1 5 1 / 5 1 5 2"
DAN_IS_OUT = hand("4 1 1 . / 4 3 2 .", out=(3,))  # 14, 0 and 0


def left(sheet, *seats, **said):
    return replay(replace(sheet.match, forfeited=seats, **said))


def test_in_spades_it_ends_the_match_whatever_the_score():
    sheet = left(spades(ANN_AND_CAT_MAKE_100, target=100), 0, 2)
    assert (result(sheet), sheet.outcome.places, sheet.standing.totals) == ("Bob & Dan", (2, 1), (100, 21))
    assert (verdict(sheet), str(sheet.outcome.reason)) == (
        "Bob & Dan win by forfeit",
        "Ann & Cat walked out.",
    )


def test_the_leavers_partner_has_a_win_too():
    sheet = left(spades(), 0)
    assert (sheet.fates, verdict(sheet)) == (("lost", "won", "won", "won"), "Bob, Cat and Dan win by forfeit")
    assert left(spades(), 0, 1).fates == ("lost", "lost", "won", "won")
    assert left(spades(players=3), 1).fates == ("won", "lost", "won")


@pytest.mark.parametrize("game", [spades, nines])
def test_if_every_seat_forfeits_all_lose_and_there_are_no_places(game):
    sheet = left(game(), 0, 1, 2, 3)
    assert (sheet.outcome.is_over, sheet.outcome.places, sheet.fates) == (True, (), ("lost",) * 4)


def test_in_nines_the_others_play_on_and_the_leaver_is_last_whatever_their_total():
    assert result(left(nines(DAN_IS_OUT, totals=(10, 5, 0, 40)), 3)) == "playing"
    sheet = left(nines(DAN_IS_OUT, totals=(10, 5, 0, 40), hand_limit=1), 3)
    assert (verdict(sheet), sheet.outcome.places) == ("Ann wins by 19", (1, 2, 3, 4))
    assert left(nines(totals=(10, 5, 0, 40), ended="called"), 3).outcome.places == (1, 2, 3, 4)


def test_a_leaver_who_never_played_is_last_and_not_absent():
    assert left(nines(DAN_IS_OUT, hand_limit=1), 3).fates == ("won", "lost", "lost", "lost")


def test_a_result_cannot_place_a_leaver_above_anyone():
    assert left(nines(), 1, result=Result((20, 90, 30, 10))).outcome.places == (2, 4, 1, 3)
    assert left(nines(), 1, result=Result(is_draw=True)).outcome.places == (1, 4, 1, 1)


def test_leaving_a_tie_break_settles_it_and_changes_nothing_before():
    level = nines("4 1 1 1 / 4 3 2 0", totals=(40, 0, 0, 54))
    assert (result(level), result(left(level, 3)), result(left(level, 1))) == ("playing", "Ann", "playing")


def test_the_last_one_at_a_table_of_nines_wins():
    assert verdict(left(nines(players=3, totals=(40, 0, 30)), 0, 2)) == "Bob wins by forfeit"


def test_a_seat_that_is_not_there_cannot_forfeit():
    with pytest.raises(RuleError, match='A seat in "forfeited" must be from 0 to 3, not 4'):
        left(spades(), 4)


def test_the_hand_that_a_leaver_was_in_is_dealt_again_and_they_return_to_the_one_being_bid():
    gone = with_leavers(nines("2 3 . .").match, [1])
    assert (gone.hands, has_entry(gone)) == ((hand(". . . .", out=(1,)),), False)
    assert with_leavers(gone, []).hands == ()
    assert with_leavers(replace(gone, hands=(hand("2 . 1 .", out=(1,)),)), []).hands[0].out == ()
    with pytest.raises(RuleError, match="counting a hand"):
        with_leavers(replace(gone, hands=(hand("2 . 1 1 / 2 . . .", out=(1,)),)), [])


@pytest.mark.parametrize(
    ("sheet", "seats", "fates"),
    [
        (spades(ended="conceded", conceded_by=0), [0, 2], "lost won lost won"),
        (spades(ANN_AND_CAT_MAKE_100, target=100), [0, 2], "lost won lost won"),
        (left(spades(), result=Result(winner=0)), [0, 2], "won lost won lost"),
        (spades(ended="abandoned"), [0], "lost won won won"),
        (spades(ANN_AND_CAT_MAKE_100, target=100), [1], "won lost won lost"),
        (nines(DAN_IS_OUT, totals=(10, 5, 0, 40), hand_limit=1), [3], "won lost lost lost"),
        (nines(DAN_IS_OUT, totals=(10, 24, 0, 40), hand_limit=1), [3], "drawn drawn lost lost"),
        (left(nines(totals=(10, 5, 0, 40)), result=Result(winner=3)), [3], "drawn drawn drawn lost"),
        (nines(players=3, ended="abandoned"), [0, 1], "lost lost won"),
    ],
)
def test_a_forfeit_from_beside_the_match_keeps_whoever_went_through(sheet, seats, fates):
    assert replay(with_forfeits_taken_in(sheet.match, seats)).fates == tuple(fates.split())


def test_the_concession_that_stood_for_such_a_forfeit_goes_with_it():
    taken_in = with_forfeits_taken_in(spades(ended="conceded", conceded_by=0).match, [0, 2])
    assert with_leavers(taken_in, []) == spades().match
