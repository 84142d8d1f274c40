from collections import Counter
from itertools import combinations

import pytest

from scorekeeper import draws
from tests.draws.evenings import ROUND_ROBIN, Evening, top


def meetings(rounds):
    return sorted(tuple(sorted(fixture.entrants)) for each in rounds for fixture in each.fixtures)


def test_four_entrants_meet_in_three_rounds_and_the_first_two_seeds_last():
    assert Evening(4, ROUND_ROBIN).play_on() == ["1v4 2v3", "1v3 4v2", "1v2 3v4"]


@pytest.mark.parametrize("size", [*range(2, 20), 33, 63, 64])
def test_each_meets_each_other_once_and_an_odd_number_have_one_bye_each(size):
    evening = Evening(size, ROUND_ROBIN)
    planned = draws.round_count(evening.t, 0)
    assert len(evening.play_on()) == planned == (size if size % 2 else size - 1)
    assert meetings(evening.t.rounds) == list(combinations(range(1, size + 1), 2))
    assert {each.byes for each in evening.table()} == {size % 2}


def test_whoever_was_to_meet_a_leaver_has_a_bye():
    evening = Evening(4, ROUND_ROBIN).play("1>4 2>3")
    evening.withdraw(4)
    assert evening.play_on() == ["1v3 bye 2", "1v2 bye 3"]


def test_a_round_with_no_match_left_in_it_is_skipped():
    evening = Evening(4, ROUND_ROBIN).play("1>4 2>3")
    evening.withdraw(3)
    evening.withdraw(4)
    assert evening.play_on() == ["1v2"]


@pytest.mark.parametrize("size", [6, 7])
def test_everyone_still_meets_once_after_any_swap_in_the_first_round(size):
    for two in combinations(range(1, size + 1), 2):
        evening = Evening(size, ROUND_ROBIN)
        evening.draw()
        evening.swap(*two)
        evening.finish_round()
        assert len(evening.play_on()) == draws.round_count(evening.t, 0) - 1
        assert meetings(evening.t.rounds) == list(combinations(range(1, size + 1), 2))


def test_correcting_the_first_stage_does_not_disturb_a_second_stages_circle():
    evening = Evening(6, ROUND_ROBIN, top(6, ROUND_ROBIN))
    evening.play_on(7)
    evening.results("6>1 5>2 4>3", index=0)
    evening.results("2>1", index=4)
    assert evening.order(0).startswith("2 1 ")
    assert len(evening.play_on()) == 3
    assert set(Counter(meetings(evening.t.rounds_of(1))).values()) == {1}
    assert not any(each.byes for each in evening.t.rounds)


def test_a_bye_scores_nothing():
    evening = Evening(3, ROUND_ROBIN)
    evening.play_on()
    assert [(each.points, each.byes) for each in evening.table()] == [(2, 1), (1, 1), (0, 1)]


def test_the_matches_of_someone_who_left_with_under_half_played_count_for_nobody_else():
    evening = Evening(4, ROUND_ROBIN).play("4>1:500,0 2>3:350,300")
    evening.withdraw(4)
    evening.play_on()
    assert [(each.entrant, each.played, each.won, each.points_against) for each in evening.table()] == [
        (1, 2, 2, 0),
        (2, 2, 1, 300),
        (3, 2, 0, 350),
        (4, 3, 1, 0),
    ]


def test_with_half_or_more_played_the_rest_are_forfeits():
    evening = Evening(4, ROUND_ROBIN).play("1>4 2>3", "1>3 4>2")
    evening.withdraw(1)
    evening.play_on()
    assert [(each.entrant, each.played, each.won) for each in evening.table()] == [
        (2, 3, 2),
        (3, 3, 1),
        (4, 3, 1),
        (1, 3, 2),
    ]


def test_leaving_in_the_second_stage_does_not_move_the_first():
    evening = Evening(4, ROUND_ROBIN, top(3, ROUND_ROBIN)).play("1>4 2>3", "1>3 4>2")
    evening.withdraw(1)
    evening.play_on(2)
    finished = evening.table(0)
    evening.withdraw(2)
    assert evening.table(0) == finished
