from collections import Counter
from itertools import combinations
from random import Random

import pytest

from scorekeeper import draws
from scorekeeper.draws import Outcome
from tests.draws import oracles
from tests.draws.evenings import Evening, mixer, top, with_places

WHIST_SIZES = [4, 5, 8, 9, 12, 13, 16, 17, 20, 21]


def full_series(size):
    return mixer(size - 1 + size % 4)


def check_whist(evening):
    pairs = list(map(frozenset, combinations(evening.present, 2)))
    assert oracles.partnered_in(evening.t.rounds) == dict.fromkeys(pairs, 1)
    assert oracles.opposed_in(evening.t.rounds) == dict.fromkeys(pairs, 2)
    assert {each.byes for each in evening.table()} == {len(evening.present) % 4}


def test_four_players_take_each_partner_in_turn():
    assert Evening(4, mixer(3)).play_on() == ["1+2v3+4", "1+4v2+3", "1+3v4+2"]


@pytest.mark.parametrize("size", WHIST_SIZES)
def test_in_a_full_series_everyone_partners_everyone_once_and_opposes_them_twice(size):
    evening = Evening(Random(size).sample(range(100), size), full_series(size))
    evening.play_on()
    check_whist(evening)


@pytest.mark.parametrize("size", WHIST_SIZES)
def test_a_swap_in_the_first_round_keeps_the_design(size):
    evening = Evening(size, full_series(size))
    evening.draw()
    evening.swap(2, size)
    evening.finish_round()
    evening.play_on()
    check_whist(evening)


@pytest.mark.parametrize(
    ("size", "rounds"), [(6, 6), (7, 7), (10, 10), (11, 11), (14, 12), (24, 12), (63, 8)]
)
def test_fields_with_no_design_also_have_a_new_partner_each_round(size, rounds):
    evening = Evening(size, mixer(rounds))
    assert len(evening.play_on()) == rounds
    assert set(oracles.partnered_in(evening.t.rounds).values()) == {1}


def could_all_have_new_partners(players, before):
    """Under any choice of sitters that keeps the rounds sat out within one."""
    partnered, byes = oracles.partnered_in(before), oracles.byes_in(before)
    fewest = sorted(byes[each] for each in players)[: len(players) % 4]
    choices = combinations(players, len(fewest))
    fair = (sitters for sitters in choices if sorted(byes[each] for each in sitters) == fewest)
    return any(oracles.can_pair_anew(oracles.without(players, each), partnered) for each in fair)


@pytest.mark.parametrize("size", range(5, 13))
@pytest.mark.parametrize("leaves_after", [1, 3, None])
def test_no_partner_comes_twice_while_any_draw_avoids_it_and_sitting_out_is_shared(size, leaves_after):
    evening, could_avoid = Evening(size, mixer(2 * size)), set()
    while not draws.is_over(evening.t):
        before = evening.t.rounds
        if len(before) == leaves_after:
            evening.withdraw(2)
        evening.play_on(1)
        is_new = not oracles.partnered_in(before).keys() & oracles.partnered_in([evening.last]).keys()
        assert is_new == could_all_have_new_partners(evening.present, before)
        sat_out = [oracles.byes_in(evening.t.rounds)[each] for each in evening.present]
        assert max(sat_out) - min(sat_out) <= 1
        could_avoid.add(is_new)
    assert could_avoid == {True, False}


def test_sitting_out_is_a_bye_and_worth_a_win():
    line = Evening(5, mixer(2)).play("1>3").line(5)
    assert (line.played, line.won, line.byes, line.points) == (0, 0, 1, 1)


@pytest.mark.parametrize("rounds_missed", range(1, 8))
def test_a_late_player_plays_at_once_and_then_sits_out_no_more_than_the_others(rounds_missed):
    evening = Evening(6, mixer(rounds_missed + 7))
    evening.play_on(rounds_missed)
    evening.enter(7)
    evening.play_on(1)
    assert 7 not in evening.last.byes
    evening.play_on()
    assert evening.line(7).byes in (2, 3)  # A fair share of these seven rounds is three.


@pytest.mark.parametrize("partners", [True, False])
def test_only_the_leaver_forfeits(partners):
    evening = Evening(4, mixer(2), partners=partners)
    evening.draw()
    evening.withdraw(2)
    assert {each.entrant: each.points for each in evening.table()} == {1: 1, 2: 0, 3: 1, 4: 1}


def test_if_a_stand_in_finishes_the_match_the_others_keep_its_result():
    evening = Evening(4, mixer(2))
    assert evening.draw() == "1+2v3+4"
    evening.record(0, 0, Outcome((0,), (350, 200), forfeited=frozenset({2})))
    lines = {each.entrant: (each.points, each.points_for) for each in evening.table()}
    assert lines == {1: (1, 350), 2: (0, 0), 3: (0, 200), 4: (0, 200)}


def test_a_mixer_ends_when_too_few_are_left_for_a_table():
    evening = Evening(4, mixer(3)).play("1>3")
    evening.withdraw(4)
    assert (draws.is_over(evening.t), draws.can_join(evening.t)) == (True, False)


def table_sizes(size, rounds=3):
    (drawn,) = draws.next_rounds(Evening(size, mixer(rounds), partners=False).t)
    assert sorted(drawn.entrants) == list(range(1, size + 1))
    assert not drawn.byes
    return [len(each.sides) for each in drawn.fixtures]


def test_nines_tables():
    assert {size: table_sizes(size) for size in (3, 5, 6, 7, 10, 11, 12)} == {
        3: [3],
        5: [5],
        6: [3, 3],
        7: [4, 3],
        10: [5, 5],
        11: [4, 4, 3],
        12: [4, 4, 4],
    }


def test_nines_tables_seat_3_to_6_as_evenly_as_can_be():
    for size in [*range(3, 65), 255, 256]:
        sizes = table_sizes(size)
        assert 3 <= min(sizes) <= max(sizes) <= 6
        assert max(sizes) - min(sizes) == (0 if any(size % each == 0 for each in (3, 4, 5, 6)) else 1)


@pytest.mark.parametrize(("size", "rounds"), [(9, 4), (16, 3), (24, 4), (64, 8)])
def test_nines_players_meet_nobody_twice_where_there_is_room(size, rounds):
    evening = Evening(size, mixer(rounds), partners=False)
    evening.play_on()
    assert set(oracles.opposed_in(evening.t.rounds).values()) == {1}


def test_at_two_tables_of_four_as_few_as_possible_meet_again():
    evening = Evening(8, mixer(2), partners=False)
    evening.play_on()
    assert Counter(oracles.opposed_in(evening.t.rounds).values())[2] == 4


def test_a_nines_final_is_one_table_placed_by_its_totals():
    evening = Evening(12, mixer(1), top(6, mixer(1)), partners=False)
    assert evening.play_on(1) == ["1v4v7v10 2v5v8v11 3v6v9v12"]
    assert (str(draws.round_name(evening.t, 1)), evening.draw()) == ("Final", "1v2v3v4v5v6")
    evening.record(1, 0, with_places((4,), (10, 30, 20, 30, 50, -5)))
    assert evening.order() == "5 2=4 3 1 6 7=8=9=10=11=12"
    assert draws.winner(evening.t) == 5
