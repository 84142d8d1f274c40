from collections import Counter

import pytest

from scorekeeper import draws
from scorekeeper.draws import DrawError, Half
from tests.draws import oracles
from tests.draws.evenings import DOUBLE_KNOCKOUT, KNOCKOUT, ROUND_ROBIN, Evening, swiss, top


def wall(evening, stage=0):
    def line(place):
        return "bye" if place.is_bye else str(place.awaits.title) if place.awaits else place.entrant

    columns = draws.bracket(evening.t, stage)
    return {str(each.name): tuple(map(line, each.sides)) for column in columns for each in column.matches}


def test_eight_seeds():
    evening = Evening(8, KNOCKOUT)
    assert evening.play_on() == ["1v8 4v5 2v7 3v6", "1v4 2v3", "1v2"]
    assert [str(draws.round_name(evening.t, at)) for at in range(3)] == [
        "Quarter-finals",
        "Semi-finals",
        "Final",
    ]
    assert (draws.winner(evening.t), evening.order()) == (1, "1 2 3=4 5=6=7=8")


@pytest.mark.parametrize("size", range(2, 65))
def test_byes_go_to_the_top_seeds_and_the_first_two_meet_only_in_the_final(size):
    evening = Evening(size, KNOCKOUT)
    charts = evening.play_on()
    assert 2 ** (len(charts) - 1) < size <= 2 ** len(charts)
    assert sorted(evening.t.rounds[0].byes) == list(range(1, 2 ** len(charts) - size + 1))
    assert charts[-1] == "1v2"
    assert len(oracles.matches_in(evening.t.rounds)) == size - 1
    assert len(charts) == draws.round_count(evening.t, 0)


def test_the_wall_says_who_is_awaited():
    evening = Evening(6, KNOCKOUT).play("5>4")
    assert wall(evening) == {
        "Quarter-final 1": (1, "bye"),
        "Quarter-final 2": (4, 5),
        "Quarter-final 3": (2, "bye"),
        "Quarter-final 4": (3, 6),
        "Semi-final 1": (1, 5),
        "Semi-final 2": (2, "Winner of quarter-final 4"),
        "Final": ("Winner of semi-final 1", "Winner of semi-final 2"),
    }
    first = draws.bracket(evening.t, 0)[0].matches
    assert [(each.fixture_id, each.winner) for each in first] == [(None, 1), (1, 5), (None, 2), (2, None)]
    assert evening.reasons()[4] == "out in the quarter-finals"


def test_only_a_knockout_has_a_bracket_and_its_seeds_follow_the_standings_until_it_starts():
    evening = Evening(4, swiss(2), top(2, KNOCKOUT)).play("3>1 4>2")
    assert (wall(evening), wall(evening, 1)) == ({}, {"Final": (3, 4)})


def test_a_drawn_match_holds_up_the_round_until_it_has_a_winner():
    evening = Evening(4, KNOCKOUT).play("1>4 2=3")
    assert draws.unfinished(evening.t) == (1,)
    with pytest.raises(DrawError, match="needs a winner"):
        evening.draw()
    evening.results("3>2")
    assert evening.draw() == "1v3"


def test_a_drawn_final_does_not_end_the_event():
    evening = Evening(2, KNOCKOUT).play("1=2")
    assert (draws.is_over(evening.t), draws.winner(evening.t)) == (False, None)


def test_when_neither_side_comes_both_lose_and_their_next_opponent_has_a_bye():
    evening = Evening(8, KNOCKOUT).play("1>8 4x5 2>7 3>6")
    assert (evening.line(4).lost, evening.line(5).lost) == (1, 1)
    assert evening.play_on() == ["2v3 bye 1", "1v2"]


def test_a_bye_that_meets_a_bye_advances():
    evening = Evening(8, KNOCKOUT).play("1x8 4x5 2>7 3>6")
    assert (wall(evening)["Semi-final 1"], wall(evening)["Final"][0]) == (("bye", "bye"), "bye")
    assert evening.play_on() == ["2v3"]
    assert draws.winner(evening.t) == 2


def test_nobody_wins_a_final_that_nobody_came_to():
    evening = Evening(4, KNOCKOUT).play("1>4 2>3", "1x2")
    assert (draws.is_over(evening.t), draws.winner(evening.t)) == (True, None)


def test_a_leavers_next_opponent_has_a_bye():
    evening = Evening(8, KNOCKOUT).play("1>8 4>5 2>7 3>6")
    evening.withdraw(1)
    assert evening.play_on() == ["2v3 bye 4", "4v2"]
    assert evening.order() == "2 4 1=3 5=6=7=8"


def test_someone_who_had_a_leavers_bye_and_leaves_later_keeps_what_they_won():
    evening = Evening(8, KNOCKOUT).play("1>8 4>5 2>7 3>6")
    evening.withdraw(1)
    evening.play("2>3", "4>2")
    evening.withdraw(4)
    assert (draws.winner(evening.t), evening.order()) == (4, "4 2 1=3 5=6=7=8")


def test_that_holds_even_if_rounds_were_taken_back_between_the_two_leaving():
    evening = Evening(8, KNOCKOUT).play("1>8 4>5 2>7 3>6", "1>4 2>3", "")
    evening.withdraw(1)
    evening.take_back()
    evening.take_back()
    evening.play("2>3", "4>2")
    evening.withdraw(4)
    assert draws.winner(evening.t) == 4


def test_nobody_joins_a_knockout_or_a_round_robin_that_has_started():
    for stage in (KNOCKOUT, DOUBLE_KNOCKOUT, ROUND_ROBIN):
        evening = Evening(4, stage)
        assert draws.can_join(evening.t)
        evening.draw()
        assert not draws.can_join(evening.t)


def test_after_a_correction_the_new_winner_takes_the_place():
    evening = Evening(8, KNOCKOUT).play("1>8 4>5 2>7 3>6", "3>2")
    evening.results("5>4", index=0)
    assert evening.redraw()[1] == "1v5 2v3"
    assert draws.unfinished(evening.t) == (0,)


def test_a_correction_shows_which_played_match_it_would_undo():
    evening = Evening(4, KNOCKOUT).play("1>4 2>3", "1>2")
    evening.results("3>2", index=0)
    assert (evening.redraw()[1], evening.last.fixtures[0].outcome) == ("1v3", None)


def test_a_correction_of_totals_alone_moves_nobody():
    evening = Evening(4, KNOCKOUT).play("1>4 2>3", "1>2")
    evening.results("2>3:500,120", index=0)
    assert draws.redrawn(evening.t) == evening.t.rounds


def test_a_correction_can_turn_a_bye_into_a_match():
    evening = Evening(8, KNOCKOUT).play("1>8 4x5 2>7 3>6", "")
    evening.results("5>4", index=0)
    assert evening.redraw()[1] == "2v3 1v5"


def test_a_correction_never_seats_a_leaver():
    evening = Evening(8, KNOCKOUT).play("1>8 4>5 2>7 3>6", "")
    evening.withdraw(5)
    evening.results("5>4", index=0)
    assert evening.redraw()[1] == "2v3 bye 1"


def test_a_final_emptied_by_a_result_taken_back_is_still_to_be_played():
    evening = Evening(4, KNOCKOUT).play("1>4 2>3", "")
    evening.record(0, 1, None)
    assert evening.redraw() == ["1v4 2v3"]
    evening.results("3>2")
    assert evening.draw() == "1v3"


def test_a_match_that_a_correction_has_left_out_of_its_round_holds_up_the_next():
    evening = Evening(8, KNOCKOUT).play("1>8 4>5 2>7 3>6", "1>4")
    evening.record(0, 3, None)
    assert evening.redraw()[1] == "1v4"
    evening.results("6>3", index=0)
    with pytest.raises(DrawError, match="Take that round back"):
        evening.draw()
    assert evening.redraw()[1] == "1v4 2v6"


def test_a_replay_that_a_corrected_final_makes_needless_leaves_no_round():
    evening = Evening(2, DOUBLE_KNOCKOUT).play("1>2", "2>1", "")
    evening.results("1>2", index=1)
    assert (evening.redraw(), draws.winner(evening.t)) == (["1v2", "1v2"], 1)


def test_when_both_sides_of_a_match_withdraw_both_lose_and_neither_goes_through():
    evening = Evening(8, KNOCKOUT)
    evening.draw()
    evening.withdraw(1)
    evening.withdraw(8)
    evening.finish_round()
    assert evening.play_on() == ["2v3 bye 4", "4v2"]
    assert (evening.order(), evening.line(8).won, evening.line(8).lost) == ("2 4 3 1=5=6=7=8", 0, 1)


def test_a_winner_who_has_gone_home_does_not_go_through_on_a_bye():
    evening = Evening(8, KNOCKOUT).play("1>8 4x5 2>7 3>6")
    evening.withdraw(1)
    assert evening.play_on() == ["2v3"]
    assert (evening.order(), evening.reasons()[1]) == ("2 1=3 4=5=6=7=8", "out in the semi-finals")


def test_those_who_are_still_in_have_no_place_yet():
    evening = Evening(4, KNOCKOUT).play("1>4 2>3")
    assert [each.is_still_in for each in evening.table()] == [True, True, False, False]
    evening.play_on()
    assert not any(each.is_still_in for each in evening.table())


@pytest.mark.parametrize(
    ("size", "names"), [(40, ["First round", "Round of 32"]), (32, ["Round of 32", "Round of 16"])]
)
def test_a_round_is_named_for_its_size_only_if_so_many_play_in_it(size, names):
    assert [str(each.name) for each in draws.bracket(Evening(size, KNOCKOUT).t, 0)][:2] == names


def test_a_double_knockout_of_four():
    evening = Evening(4, DOUBLE_KNOCKOUT)
    assert evening.play_on() == ["1v4 2v3", "1v2 4v3", "2v3", "1v2"]
    assert str(draws.round_name(evening.t, 1)) == "Winners’ final and losers’ round 1"
    assert [each.half for each in draws.bracket(evening.t, 0)] == [
        *[Half.winners] * 2,
        *[Half.losers] * 2,
        Half.final,
    ]
    assert evening.reasons() == {
        1: "won the final",
        2: "out in the final",
        3: "out in the losers’ final",
        4: "out in losers’ round 1",
    }


@pytest.mark.parametrize(("replay", "order"), [("1>2", "1 2 3 4"), ("2>1", "2 1 3 4")])
def test_the_final_is_replayed_if_its_unbeaten_entrant_loses_it(replay, order):
    evening = Evening(4, DOUBLE_KNOCKOUT).play("1>4 2>3", "1>2 3>4", "2>3", "2>1")
    assert str(draws.round_name(evening.t, 4)) == "Final, replayed"
    evening.play(replay)
    assert (draws.is_over(evening.t), evening.order()) == (True, order)


def test_an_unbeaten_entrant_who_leaves_the_final_is_not_waited_for_again():
    evening = Evening(2, DOUBLE_KNOCKOUT).play("1>2", "")
    evening.withdraw(1)
    assert draws.winner(evening.t) == 2


def test_neither_of_two_who_did_not_come_drops_to_the_losers_half():
    evening = Evening(4, DOUBLE_KNOCKOUT).play("1x4 2>3")
    assert evening.play_on() == ["2v3"]
    assert evening.order() == "2 3 1=4"


def test_a_second_stage_is_seeded_by_the_standings_and_placed_above_the_rest():
    evening = Evening(6, swiss(1), top(4, KNOCKOUT)).play("4>1:350,340 5>2:350,100 6>3:350,200")
    first = evening.table(0)
    assert (evening.order(0), evening.table(1)) == ("5 6 4 1 3 2", ())
    assert evening.draw() == "5v1 6v4"
    evening.results("1>5:500,0 4>6:500,0")
    evening.play("1>4:500,0")
    assert evening.order() == "1 4 5=6 3 2"
    assert evening.table(0) == first
    assert Counter(each.played for each in evening.table()) == {3: 2, 2: 2, 1: 2}


def test_the_top_twelve_give_four_byes():
    evening = Evening(16, ROUND_ROBIN, top(12, KNOCKOUT))
    assert evening.play_on()[15] == "8v9 5v12 7v10 6v11 bye 1 4 2 3"


def test_a_leaver_gives_up_their_place_in_the_second_stage_but_not_in_the_first():
    evening = Evening(4, ROUND_ROBIN, top(2, KNOCKOUT))
    evening.play_on(3)
    evening.withdraw(1)
    assert (evening.draw(), evening.order(0)) == ("2v3", "1 2 3 4")


def test_correcting_the_first_stage_does_not_change_a_knockout_that_has_started():
    evening = Evening(4, swiss(1), top(2, KNOCKOUT)).play("1>3 2>4", "")
    evening.results("4>2", index=0)
    assert (evening.redraw()[1], evening.order(0), evening.order()) == ("1v2", "1=4 2=3", "1=2 4 3")
