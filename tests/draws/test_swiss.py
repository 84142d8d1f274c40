from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from scorekeeper import draws
from scorekeeper.draws import Outcome
from tests.draws import oracles
from tests.draws.evenings import Evening, swiss


def test_the_top_half_meets_the_bottom_half_and_then_winners_meet_winners():
    assert Evening(8, swiss(3)).play_on(2) == ["1v5 2v6 3v7 4v8", "1v3 2v4 5v7 6v8"]


def test_it_ends_after_its_rounds():
    assert len(Evening(8, swiss(5)).play_on()) == 5


def test_of_two_draws_as_near_in_record_it_is_the_one_in_which_the_leaders_meet():
    assert Evening(6, swiss(2)).play("1>4 2=5 3>6").draw() == "1v3 2v4 5v6"


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    evening = Evening(5, swiss(4))
    assert evening.draw() == "1v3 2v4 bye 5"
    evening.results("1>3:350,100 2>4:350,300")
    assert evening.order() == "1 2 5 4 3"
    assert evening.draw().endswith("bye 3")


def test_the_lowest_is_passed_over_for_a_second_bye():
    evening = Evening(5, swiss(4)).arrange("1=2 3=4 bye 5", "1>5:350,0 2=3 bye 4", "2>5:350,0 1=4 bye 3")
    assert evening.order().endswith(" 5")
    assert evening.draw().endswith("bye 2")


def test_the_leaders_are_kept_apart_if_meeting_would_force_a_rematch_below_them():
    evening = Evening(6, swiss(4)).arrange("1>3 2>4 5>6", "1>4 2>5 3>6", "1>5 2>6 3>4")
    evening.draw()
    assert max(oracles.opposed_in(evening.t.rounds).values()) == 1


def test_where_no_draw_avoids_a_rematch_there_is_just_one():
    evening = Evening(6, swiss(4)).arrange("1>4 2>5 3>6", "1>5 2>6 3>4", "1>6 2>4 3>5")
    evening.draw()
    assert sorted(oracles.opposed_in(evening.t.rounds).values()) == [1] * 10 + [2]


def test_a_late_entrant_joins_the_next_round_with_no_points_and_blocks_nothing():
    evening = Evening(5, swiss(3))
    evening.draw()
    assert draws.can_join(evening.t)
    evening.enter(6)
    evening.results("1>3 2>4")
    assert (evening.line(6).points, draws.unfinished(evening.t)) == (0, ())
    evening.draw()
    assert (sorted(evening.last.entrants), evening.last.byes) == ([1, 2, 3, 4, 5, 6], ())


def test_nobody_joins_once_the_last_round_is_drawn():
    evening = Evening(4, swiss(2)).play("1>3 2>4")
    evening.draw()
    assert not draws.can_join(evening.t)


def test_a_round_drawn_on_a_wrong_score_is_taken_back_and_drawn_again():
    evening = Evening(4, swiss(2)).play("1>3 2>4")
    assert evening.draw() == "1v2 3v4"
    evening.take_back()
    evening.results("4>2")
    assert evening.draw() == "1v4 2v3"


def test_a_winner_by_forfeit_is_passed_over_for_the_bye():
    evening = Evening(4, swiss(3))
    evening.draw()
    evening.results("1>3:100,90")
    evening.withdraw(2)
    evening.finish_round()
    evening.results("3=1:100,100")
    evening.t = replace(evening.t, by_points=True)
    assert (evening.order(), evening.draw()) == ("1=3 4 2", "1v4 bye 3")


@pytest.mark.parametrize("size", range(4, 13))
def test_a_small_swiss_of_any_length_has_no_rematch_and_no_second_bye(size):
    for rounds in range(size // 2, size):
        for lots in map(Random, range(20 if size < 9 else 2)):
            evening = Evening(size, swiss(rounds))
            evening.play_on(outcome_of=lambda fixture, lots=lots: Outcome((lots.randrange(2),)))
            counts = oracles.opposed_in(evening.t.rounds) + oracles.byes_in(evening.t.rounds)
            assert (len(evening.t.rounds), set(counts.values())) == (rounds, {1})


def check_foresight(before, drawn, order, to_come):
    """Returns whether any draw left the rounds to come possible. The best of those must have been made."""
    people = [*order, *["bye"] * (len(order) % 2)]
    met = oracles.opposed_in(before) + Counter(frozenset((each, "bye")) for each in oracles.byes_in(before))
    records, unlucky = oracles.records_in(before, order), oracles.forfeit_winners_in(before)

    def faults(pairs):
        sitters = [one for one, other in pairs if other == "bye"]
        gaps = sum((records[one] - records[other]) ** 2 for one, other in pairs if other != "bye")
        return [-order.index(each) for each in sitters], gaps

    made = [*(each.entrants for each in drawn.fixtures), *((each, "bye") for each in drawn.byes)]
    for barred in (met + Counter(frozenset((each, "bye")) for each in unlucky), met):

        def is_sound(pairs, barred=barred):
            used = Counter(map(frozenset, pairs))
            return not used & barred and oracles.can_play_anew(people, barred + used, to_come)

        if best := next(filter(is_sound, sorted(oracles.ways_to_pair(people), key=faults)), None):
            assert is_sound(made)
            assert faults(made) == faults(best) or (unlucky and barred is met)
            return True
    return False


@pytest.mark.parametrize("size", range(4, 9))
def test_it_is_the_best_of_the_draws_that_leave_the_later_rounds_possible(size):
    foreseen = 0
    for lots in map(Random, range(12)):
        evening = Evening(size, swiss(rounds := lots.randrange(size // 2, size)))
        while not draws.is_over(evening.t):
            before = evening.t.rounds
            order = [each.entrant for each in evening.table() if each.entrant in evening.present]
            evening.draw()
            foreseen += check_foresight(before, evening.last, order, rounds - len(before) - 1)
            if lots.random() < 0.15:
                evening.withdraw(lots.choice(evening.present))
            evening.finish_round(lambda fixture, lots=lots: Outcome(lots.choice([(0,), (1,), (0, 1)])))
    assert foreseen > 20


def check_against_every_draw(before, drawn, order):
    """Returns whether a rematch could be avoided."""
    met, byes = oracles.opposed_in(before), oracles.byes_in(before)
    sitters = [(each,) for each in reversed(order)] if len(order) % 2 else [()]
    possible = [each for each in sitters if oracles.can_pair_anew(oracles.without(order, each), met)]
    if not possible:
        return False
    assert not met.keys() & oracles.opposed_in([drawn]).keys()
    unlucky = oracles.forfeit_winners_in(before)
    assert drawn.byes == min(possible, key=lambda each: [(byes[one], one in unlucky) for one in each])
    records = oracles.records_in(before, order)

    def unlikeness(pairs):
        return sum((records[one] - records[other]) ** 2 for one, other in pairs)

    ways = oracles.ways_to_pair(oracles.without(order, drawn.byes), lambda *two: not met[frozenset(two)])
    assert unlikeness(each.entrants for each in drawn.fixtures) == min(map(unlikeness, ways))
    return True


@pytest.mark.parametrize("size", range(2, 11))
def test_no_other_last_round_has_fewer_rematches_a_fairer_bye_or_nearer_records(size):
    could_avoid = []
    for lots in map(Random, range(12)):
        evening = Evening(size, swiss(1))
        while len(before := evening.t.rounds) <= size and len(evening.present) > 1:
            evening.t = replace(evening.t, stages=(swiss(len(before) + 1),))
            order = [each.entrant for each in evening.table() if each.entrant in evening.present]
            evening.draw()
            could_avoid.append(check_against_every_draw(before, evening.last, order))
            if lots.random() < 0.1:
                evening.withdraw(lots.choice(evening.present))
            elif lots.random() < 0.1 and len(evening.present) < 10:
                evening.enter(len(evening.t.entrants) + 1)
            for at in draws.unfinished(evening.t):
                winners = lots.choice([(0,), (0,), (1,), (1,), (0, 1), ()])
                evening.record(-1, at, Outcome(winners, (lots.randrange(350), lots.randrange(350))))
    assert set(could_avoid) == {True, False}
