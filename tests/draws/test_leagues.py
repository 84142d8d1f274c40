"""A league's fixtures, and pools."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from scorekeeper import draws
from scorekeeper.draws import DrawError, Format, Stage
from tests.draws.evenings import DOUBLE_KNOCKOUT, KNOCKOUT, ROUND_ROBIN, Evening, chart, forfeited, swiss, top

LEAGUE = Stage(Format.league)


def pools(count, stage=ROUND_ROBIN):
    return replace(stage, groups=count)


def published(entrants, *stages):
    season = Evening(entrants, *stages)
    season.draw()
    return season


def fixtures_of(season):
    return [fixture for each in season.t.rounds for fixture in each.fixtures]


def play(season, written):
    for result in written.split():
        two = {*map(int, result.partition(":")[0].split(">"))}
        season.results(
            result,
            next(
                at
                for at, each in enumerate(season.t.rounds)
                if any({*one.entrants} == two for one in each.fixtures)
            ),
        )


def leave(season, leaver):
    season.t = replace(
        season.t,
        entrants=tuple(
            replace(each, withdrew=len(season.t.rounds)) if each.id == leaver else each
            for each in season.t.entrants
        ),
    )
    for index, each in enumerate(season.t.rounds):
        for at, fixture in enumerate(each.fixtures):
            if leaver in fixture.entrants and not fixture.outcome:
                season.record(index, at, forfeited(fixture, leaver))


@pytest.mark.parametrize("meetings", [1, 2])
@pytest.mark.parametrize("size", range(2, 17))
def test_all_meet_and_hosting_alternates_as_evenly_as_it_can(size, meetings):
    season = published(size, replace(LEAGUE, meetings=meetings))
    every = [each.entrants for each in fixtures_of(season)]
    assert Counter(map(frozenset, every)) == dict.fromkeys(
        map(frozenset, combinations(range(1, size + 1), 2)), meetings
    )
    assert (len(set(every)), len(season.t.rounds)) == (len(every), draws.round_count(season.t, 0))
    assert all(sorted(each.entrants) == list(range(1, size + 1)) for each in season.t.rounds)
    hosting = [[two[0] == one for two in every if one in two] for one in range(1, size + 1)]
    assert all(abs(2 * sum(each) - len(each)) <= 1 for each in hosting)
    # An even number must repeat size − 2 times in one round robin (de Werra), and an odd number never.
    repeats = [sum(one == other for one, other in pairwise(each)) for each in hosting]
    assert max(repeats) <= meetings
    assert meetings == 2 or sum(repeats) == (0 if size % 2 else size - 2)
    assert not any(
        each[at] == each[at + 1] == each[at + 2] for each in hosting for at in range(len(each) - 2)
    )


def test_a_match_that_is_put_off_holds_up_only_the_end():
    season = published(4, LEAGUE, top(2, KNOCKOUT))
    play(season, "1>2 1>3 2>3 2>4 3>4")
    assert (season.order(), draws.can_close(season.t)) == ("1 2 3 4", True)
    with pytest.raises(DrawError, match="Close it to leave them out"):
        season.draw()
    season.t = replace(season.t, rounds=tuple(replace(each, is_closed=True) for each in season.t.rounds))
    assert (season.draw(), season.line(1, 0).played) == ("1v2", 2)


def test_a_bye_in_a_league_scores_nothing():
    assert {each.points for each in published(5, LEAGUE).table()} == {0}


def test_a_leaver_with_under_half_played_counts_for_nobody():
    season = published(5, LEAGUE)
    play(season, "5>1 2>3")
    leave(season, 5)
    assert [(each.entrant, each.won, each.lost) for each in season.table()] == [
        (2, 1, 0),
        (1, 0, 0),
        (3, 0, 1),
        (4, 0, 0),
        (5, 1, 3),
    ]


def test_a_leaver_with_half_played_forfeits_the_rest_and_is_placed_last():
    season = published(5, LEAGUE)
    play(season, "5>1 5>2")
    leave(season, 5)
    assert (season.order(), season.line(3).won) == ("3=4 1=2 5", 1)


def test_pools_are_filled_in_snake_order_and_play_only_among_themselves():
    evening = Evening(11, pools(3))
    evening.play_on()
    assert evening.t.rounds[0].groups == ((1, 6, 7), (2, 5, 8, 11), (3, 4, 9, 10))
    due = {frozenset(two) for pool in evening.t.rounds[0].groups for two in combinations(pool, 2)}
    assert sorted(map(sorted, due)) == sorted(sorted(each.entrants) for each in fixtures_of(evening))


def test_across_pools_it_goes_by_place_then_share_of_wins_then_difference():
    season = published(7, pools(2, LEAGUE))  # 1, 4 and 5; 2, 3, 6 and 7.
    play(
        season,
        "1>4:500,400 1>5:500,400 4>5:500,0 2>3:500,300 2>6:500,300 2>7:500,300 3>6:500,490 3>7:500,490 6>7",
    )
    assert [(each.entrant, each.group, each.group_place) for each in season.table(0)] == [
        (2, 1, 1),
        (1, 0, 1),
        (3, 1, 2),
        (4, 0, 2),
        (6, 1, 3),
        (5, 0, 3),
        (7, 1, 4),
    ]


@pytest.mark.parametrize("second", [KNOCKOUT, DOUBLE_KNOCKOUT, swiss(1), ROUND_ROBIN])
@pytest.mark.parametrize(("count", "from_each"), [(2, 2), (2, 3), (3, 2), (4, 2), (3, 4), (5, 2), (2, 4)])
def test_each_pool_sends_as_many_on_and_poolmates_are_kept_apart(second, count, from_each):
    evening = Evening(4 * count, pools(count), top(count * from_each, second))
    evening.play_on(4)
    pool_of = {each.entrant: each.group for each in evening.table(0)}
    assert Counter(map(pool_of.get, evening.last.entrants)) == dict.fromkeys(range(count), from_each)
    assert all(
        pool_of[one] != pool_of[other] for one, other in (each.entrants for each in evening.last.fixtures)
    )
    assert not draws.has_stale_seeds(evening.t)


def test_a_swap_in_the_first_round_changes_pools():
    evening = published(6, pools(2))
    assert (chart(evening.last), evening.swap(4, 3)) == ("1v4 2v3 bye 5 6", "1v3 2v4 bye 5 6")
    evening.finish_round()
    evening.play_on()
    assert sorted(sorted(each.entrants) for each in fixtures_of(evening)) == [
        [1, 3],
        [1, 5],
        [2, 4],
        [2, 6],
        [3, 5],
        [4, 6],
    ]


@pytest.mark.parametrize(
    ("entrants", "stages", "field", "words"),
    [
        (5, [pools(3)], "groups", "3 pools need 6 entrants"),
        (9, [pools(3), top(4, KNOCKOUT)], "finalists", "a multiple of 3"),
        (7, [pools(2), top(8, KNOCKOUT)], "finalists", "the smallest has only 3"),
        (8, [pools(2, swiss(2))], "groups", "A Swiss has no pools"),
        (8, [replace(DOUBLE_KNOCKOUT, third_place=True)], "third_place", "no match for third place"),
        (8, [replace(KNOCKOUT, best_of=2)], "best_of", "1, 3 or 5"),
        (8, [replace(LEAGUE, meetings=3)], "meetings", "once or twice"),
        (4, [replace(LEAGUE, dates=(None, None))], "dates", "3 rounds, and 2 dates"),
        (8, [Stage(Format.open_play)], "minutes", "needs a number of minutes"),
        (8, [LEAGUE, Stage(Format.open_play, entrants=4, minutes=9)], "stages", "must be the first"),
        (101, [replace(LEAGUE, meetings=2)], "stages", "10,100 matches"),
    ],
)
def test_a_plan_that_cannot_be_played_says_why(entrants, stages, field, words):
    with pytest.raises(DrawError, match=words) as refusal:
        draws.check_plan(Evening(entrants, *stages).t, starting=True)
    assert refusal.value.field == field
