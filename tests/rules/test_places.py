"""Where each side finishes."""

from dataclasses import replace

import pytest

from scorekeeper.formats.text import score_line, verdict
from scorekeeper.rules.match import Result
from scorekeeper.rules.places import fate_of
from scorekeeper.rules.replay import replay
from tests.rules.sheets import hand, nines, spades

DAN_IS_OUT = hand("4 1 1 . / 4 3 2 .", out=(3,))  # 14, 0 and 0


def settled(sheet, *totals, **said):
    return replay(replace(sheet.match, result=Result(totals, **said)))


def test_only_those_who_share_the_lead_draw():
    sheet = nines(players=5, totals=(51, 51, 30, 12, -8), ended="called")
    assert sheet.outcome.places == (1, 1, 3, 4, 5)
    assert [fate_of(sheet.outcome.places, side) for side in range(3)] == ["drawn", "drawn", "lost"]
    assert verdict(sheet) == "A draw between Ann and Bob"


def test_equal_sides_share_a_place_and_the_next_is_skipped():
    assert nines("4 1 1 1 / 4 3 2 0", totals=(40, 20, 20, 3)).outcome.places == (1, 2, 2, 4)


def test_a_beaten_side_is_below_a_lower_total():
    sheet = spades("6 6 5 / 5 7 5", totals=(300, 0, 0), sets_in_all=1)
    assert (sheet.outcome.places, score_line(sheet)) == ((3, 1, 2), "Bob 61, Cat 50, Ann 240")


def test_whoever_concedes_is_last_even_behind_the_beaten():
    assert nines(players=3, totals=(40, 13, 13), ended="conceded", conceded_by=0).outcome.places == (3, 1, 1)
    level = {"totals": (300, 0, 11, 400), "partners": False, "target": None, "sets_in_all": 1}
    sheet = spades("4 3 3 2 / 3 4 3 3", **level, ended="conceded", conceded_by=3)
    assert sheet.outcome.places == (4, 3, 2, 1)  # The hand had decided it, so conceding ended nothing.
    sheet = spades(
        "4 3 3 2 / 3 4 3 3", **level | {"totals": (300, 0, 1, 10)}, ended="conceded", conceded_by=3
    )
    assert sheet.outcome.places == (3, 1, 1, 4)


def test_winning_outright_comes_before_a_higher_total():
    assert spades("9 1 1 / 17 0 0", totals=(0, 400, 450), boston="wins").outcome.places == (1, 3, 2)


def test_an_absentee_has_no_place_unless_a_result_gives_totals_or_names_them():
    sheet = nines(DAN_IS_OUT, ended="called")
    assert sheet.outcome.places == (1, 2, 2, None)
    assert settled(sheet, winner=1).outcome.places == (2, 1, 2, None)
    assert settled(sheet, is_draw=True).outcome.places == (1, 1, 1, None)
    assert settled(sheet, winner=3).outcome.places == (2, 2, 2, 1)
    assert settled(sheet, 9, 8, 7, 6).outcome.places == (1, 2, 3, 4)


@pytest.mark.parametrize(
    ("totals", "said", "places"),
    [
        ((20, 55, 20, 3), {}, (2, 1, 2, 4)),
        ((20, 55, 20, 3), {"winner": 3}, (3, 2, 3, 1)),
        ((20, 55, 20, 3), {"is_draw": True}, (1, 1, 1, 4)),
        ((20, 55, 30, 3), {"is_draw": True}, (3, 1, 1, 4)),
        ((20, 55), {"is_draw": True}, (1, 1)),
    ],
)
def test_a_result_with_totals_orders_by_them_after_its_winner(totals, said, places):
    assert settled(nines(players=len(totals)), *totals, **said).outcome.places == places


@pytest.mark.parametrize("ended", [None, "abandoned"])
def test_there_are_none_in_play_or_once_abandoned(ended):
    assert nines(DAN_IS_OUT, ended=ended).outcome.places == ()
