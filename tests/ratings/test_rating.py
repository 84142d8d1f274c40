from itertools import pairwise, permutations, product
from math import exp
from random import Random
from statistics import correlation

from scorekeeper.ratings.rating import START, Contest, Rating, after_match, moves_through


def final_ratings(contests):
    return {name: move.after for moves in moves_through(contests) for name, move in moves.items()}


def gain(own=START, partner=START, opponents=START, places=(0, 1)):
    sides = [[Rating(own), Rating(partner)], [Rating(opponents)] * 2]
    return after_match(sides, places)[0][0].points - own


def test_a_win_is_worth_more_with_a_weak_partner_or_against_strong_opponents():
    assert gain(partner=800) > gain() > gain(partner=1200) > 0
    assert gain(opponents=1200) > gain() > gain(opponents=800) > 0


def test_a_loss_costs_less_with_a_weak_partner():
    assert gain(partner=1200, places=(1, 0)) < gain(partner=800, places=(1, 0)) < 0


def test_a_draw_favours_the_weaker_side():
    assert gain(opponents=1200, places=(0, 0)) > 0 == round(gain(places=(0, 0)))


def test_a_rating_moves_less_the_more_it_rests_on():
    moved = moves_through(Contest((("A",), ("B",)), (turn % 2, 1 - turn % 2)) for turn in range(60))
    assert abs(moved[-1]["A"].change) < moved[0]["A"].change / 2
    assert moved[-1]["A"].after.matches == 60


def test_every_place_counts_among_several_sides():
    ratings = final_ratings([Contest((("A",), ("B",), ("C",), ("D",)), (2, 0, 3, 1))])
    assert sorted(ratings, key=lambda name: -ratings[name].points) == ["B", "D", "A", "C"]


def test_it_sees_through_a_weak_player_who_is_carried():
    """The weakest of eight mostly sits with the strongest, and so wins more than their due."""
    lots, strengths = Random(1), dict(zip("ABCDEFGH", (2, 0.6, 0.4, 0.2, 0, -0.2, -0.4, -1), strict=True))
    played = []
    while len(played) < 1200:
        four = ["A", "H", *lots.sample("BCDEFG", 2)] if lots.random() < 0.5 else lots.sample("ABCDEFGH", 4)
        lead = sum(strengths[name] * sign for name, sign in zip(four, (1, 1, -1, -1), strict=True))
        places = (0, 1) if lots.random() < 1 / (1 + exp(-lead)) else (1, 0)
        played.append(Contest((tuple(four[:2]), tuple(four[2:])), places))

    def share(name):
        own = [each.places[name in each.sides[1]] for each in played if name in sum(each.sides, ())]
        return own.count(0) / len(own)

    ratings = final_ratings(played)
    assert share("H") > share("C")
    assert ratings["H"].points < ratings["C"].points
    assert correlation(list(strengths.values()), [ratings[name].points for name in strengths]) > 0.9


def moves(places, points=None):
    sides = [[Rating(each)] for each in points or [START] * len(places)]
    return [
        round(new.points - old.points, 3)
        for (old,), (new,) in zip(sides, after_match(sides, places), strict=True)
    ]


def test_the_figures_that_every_tables_history_rests_on():
    assert moves((1, 2)) == [39.244, -39.244]
    assert moves((1, 1), (1100, 900)) == [-7.598, 7.598]
    assert moves((1, 1, 3, 4, 5)) == [33.507, 33.507, 10.755, -14.065, -63.705]
    assert round(after_match([[Rating()], [Rating()]], (1, 1))[0][0].doubt, 3) == 196.176


def test_among_equals_a_better_place_always_gains_more():
    for players in range(2, 8):
        for is_tied in product((False, True), repeat=players - 1):
            places = [1]
            for place, with_the_last in enumerate(is_tied, 2):
                places.append(places[-1] if with_the_last else place)
            for (one, other), with_the_last in zip(pairwise(moves(places)), is_tied, strict=True):
                assert one == other if with_the_last else one > other, places


def test_seats_make_no_difference_to_a_tie():
    for seated in permutations(zip((1, 1, 1, 4), (900, 1000, 1250, 1100), strict=True)):
        found = sorted(zip(seated, moves(*zip(*seated, strict=True)), strict=True))
        assert [move for _, move in found] == moves((1, 1, 1, 4), (900, 1000, 1250, 1100))
