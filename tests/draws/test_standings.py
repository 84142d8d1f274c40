from dataclasses import replace

from scorekeeper import draws
from scorekeeper.draws import Standing, TieBreak
from tests.draws.evenings import ROUND_ROBIN, Evening, forfeited, mixer, swiss, with_places


def played(size, *rounds, **options):
    return Evening(size, swiss(len(rounds)), **options).arrange(*rounds)


def level_on_two_wins(**options):
    """1 beat 2, but 2 has the better difference. So it is with 3 and 4, on one win."""
    rounds = "1>2:350,340 3>4:350,340", "1>3:350,340 2>4:350,300", "4>1:350,300 2>3:350,200"
    return played(4, *rounds, **options)


def test_a_win_is_one_a_draw_a_half_and_a_bye_a_win():
    table = played(5, "1>2:350,120 3=4:200,200 bye 5").table()
    assert tuple(replace(each, why=each.why and str(each.why)) for each in table) == (
        # Entrant, place, played, won, drawn, lost, byes, points, for, against and total.
        Standing(1, 1, 1, 1, 0, 0, 0, 1, 350, 120, 350, "points difference +230 a match"),
        Standing(5, 2, 0, 0, 0, 0, 1, 1, 0, 0, 0, "points difference 0 a match"),
        Standing(3, 3, 1, 0, 1, 0, 0, 0.5, 200, 200, 200),
        Standing(4, 3, 1, 0, 1, 0, 0, 0.5, 200, 200, 200),
        Standing(2, 5, 1, 0, 0, 1, 0, 0, 120, 350, 120),
    )


def test_a_tie_goes_first_by_the_result_between_the_tied():
    evening = level_on_two_wins()
    assert evening.order() == "1 2 3 4"
    assert (evening.reasons()[1], evening.reasons()[2]) == ("beat the other", "lost to the other")


def test_the_organiser_orders_the_tie_breaks():
    evening = level_on_two_wins(tie_breaks=(TieBreak.difference, TieBreak.between))
    assert evening.order() == "2 1 4 3"
    assert evening.reasons()[1] == "points difference −10 a match"
    assert level_on_two_wins(tie_breaks=()).order() == "1=2 3=4"


def test_the_organiser_may_rank_by_total_points():
    evening = level_on_two_wins(by_points=True)
    assert [(each.entrant, each.points_for) for each in evening.table()] == [
        (2, 1040),
        (1, 1000),
        (4, 990),
        (3, 890),
    ]
    assert draws.winner(evening.t) == 2


def test_results_between_do_not_count_unless_all_the_tied_have_met():
    evening = played(6, "1>2:350,340 3>4:350,300 5>6:350,0", "5>1:350,300 2>6:350,0 4>3:350,340")
    assert evening.order() == "5 2 3 1=4 6"


def test_three_who_beat_each_other_go_by_difference():
    evening = played(3, "1>2:350,300 bye 3", "2>3:350,100 bye 1", "3>1:350,340 bye 2")
    assert evening.order() == "2 1 3"
    assert evening.reasons()[2] == "points difference +100 a match"


def test_three_who_have_all_met_go_by_their_wins_and_losses_between_them():
    evening = played(5, "3>2 1>4", "3>1 2>5", "2>1 4>3", "1>5")
    assert evening.order() == "3 2 1 4 5"
    assert evening.reasons() == {
        3: "won 2 more than lost between the tied",
        2: "won as many as lost between the tied",
        1: "lost 2 more than won between the tied",
    }


def test_when_a_tie_of_three_splits_the_two_still_level_go_by_their_own_match():
    evening = played(3, "1>2:350,340 bye 3", "2>3:400,340 bye 1", "3>1:350,250 bye 2")
    assert evening.order() == "2 3 1"
    level = played(3, "1>2:350,300 bye 3", "2>3:500,400 bye 1", "3>1:200,200 bye 2")
    assert (level.line(2).points_for > level.line(1).points_for, level.order()) == (True, "1 2 3")
    assert level.reasons() == {
        1: "beat the other",
        2: "lost to the other",
        3: "points difference −50 a match",
    }


def test_ranked_by_points_a_bye_or_a_forfeit_scores_the_entrants_own_average():
    evening = Evening(5, swiss(3), by_points=True)
    evening.arrange("1>2:300,290 3>4:310,280 bye 5", "5>3:320,300 2>4:300,100 bye 1", "1>4 5>2:301,290 bye 3")
    evening.record(2, 0, forfeited(evening.last.fixtures[0], 4))
    assert [(each.entrant, each.points_for, each.total) for each in evening.table()] == [
        (5, 621, 931.5),
        (3, 610, 915),
        (1, 300, 900),
        (2, 880, 880),
        (4, 380, 380),
    ]


def test_whoever_went_home_with_a_match_to_play_is_placed_below_all_who_stayed():
    evening = Evening(4, swiss(3)).play("1>3:500,0 2>4:350,340", "1>2:500,0 3>4:350,340")
    evening.withdraw(1)
    evening.play_on()
    assert (evening.order().endswith(" 1"), evening.line(1).won, draws.winner(evening.t)) == (True, 2, 2)


def test_if_everyone_goes_home_nobody_wins():
    evening = Evening(2, mixer(2), partners=False)
    evening.enter(3)
    evening.play_on(1)
    for each in (1, 2, 3):
        evening.withdraw(each)
    assert (draws.is_over(evening.t), draws.winner(evening.t)) == (True, None)


def test_difference_is_for_each_match_played_so_a_bye_costs_nothing():
    evening = played(5, "1>3:350,250 4>5:350,0 bye 2", "1>4:350,250 2>5:350,200 bye 3")
    assert evening.order().startswith("2 1 ")


def test_then_a_tie_goes_by_points_scored_for_each_match_played():
    evening = played(4, "1>3:350,300 2>4:420,370")
    assert evening.order() == "2 1 4 3"
    assert evening.reasons()[2] == "scored 420 a match"


def test_those_whom_nothing_separates_share_a_place_and_the_better_seed_wins():
    evening = played(4, "2>4:350,300 1>3:350,300")
    assert (evening.order(), draws.winner(evening.t)) == ("1=2 3=4", 1)


def test_at_a_big_table_points_against_are_the_average_of_the_others():
    evening = Evening(4, mixer(1), partners=False)
    evening.draw()
    evening.record(0, 0, with_places((1, 2), (30, 60, 60, 0)))
    assert [(each.entrant, each.points, each.points_against) for each in evening.table()] == [
        (2, 0.5, 30),
        (3, 0.5, 30),
        (1, 0, 40),
        (4, 0, 50),
    ]


def test_when_neither_side_comes_both_lose():
    evening = played(2, "1x2")
    assert [(each.played, each.lost, each.points) for each in evening.table()] == [(1, 1, 0)] * 2
    assert (draws.is_over(evening.t), draws.winner(evening.t)) == (True, None)


def test_a_leavers_results_stay_their_open_match_is_forfeited_and_they_are_drawn_no_more():
    evening = Evening(4, swiss(3)).play("1>3:350,100 2>4:350,200", "3>4")
    evening.withdraw(1)
    leaver, opponent = evening.line(1), evening.line(2)
    assert (leaver.won, leaver.lost, leaver.points_for) == (1, 1, 350)
    assert (opponent.won, opponent.points, opponent.points_for) == (2, 2, 350)
    assert evening.draw() == "2v3 bye 4"


def test_finished_standings_do_not_move_when_someone_leaves():
    evening = level_on_two_wins()
    finished = evening.table()
    evening.withdraw(1)
    assert (evening.table(), draws.winner(evening.t)) == (finished, 1)


def test_someone_who_left_before_playing_is_listed_last():
    evening = Evening(3, ROUND_ROBIN)
    evening.withdraw(1)
    assert evening.play_on() == ["2v3"]
    assert (evening.order(), evening.reasons()) == ("2 3 1", {1: "withdrew"})


def test_standings_follow_a_correction_made_after_the_next_draw():
    evening = Evening(4, swiss(2)).play("1>3 2>4", "")
    evening.results("4>2", index=0)
    assert (evening.order(), evening.redraw()) == ("1=4 2=3", ["1v3 2v4", "1v2 3v4"])
