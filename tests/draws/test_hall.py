"""Who is seated next."""

from dataclasses import replace
from random import Random

import pytest

from scorekeeper import draws
from scorekeeper.draws import Entrant, Outcome
from scorekeeper.draws.open_play import REMATCH_SECONDS
from tests.draws.evenings import DOUBLE_KNOCKOUT, KNOCKOUT, ROUND_ROBIN, mixer, swiss, top
from tests.draws.rooms import OPEN_PLAY, Room

BEST_OF_3 = replace(KNOCKOUT, best_of=3)


def test_with_enough_tables_a_round_is_seated_at_its_draw():
    assert Room(6, swiss(1)).start().chart == "1:1v4 2:2v5 3:3v6"


def test_a_match_beyond_the_tables_takes_the_next_that_frees():
    room = Room(8, swiss(1), tables=2).start()
    assert room.chart == "1:1v5 2:2v6 -:3v7 -:4v8"
    assert room.beats("2>6").chart == "1:1v5 2:3v7 -:4v8"
    assert room.leave(5).chart == "1:4v8 2:3v7"


def test_a_reopened_match_takes_its_table_back_from_one_with_no_entry():
    room = Room(6, swiss(1), tables=1).start().beats("1>4")
    assert room.reopen(1, 4).chart == "1:1v4 -:2v5 -:3v6"


def test_a_reopened_match_waits_its_turn_if_the_next_has_begun():
    room = Room(6, swiss(1), tables=1).start().beats("1>4").begin(2, 5)
    assert room.reopen(1, 4).chart == "1:2v5 -:3v6 -:1v4"


def test_a_room_that_loses_tables_lets_those_who_have_begun_finish():
    room = Room(8, swiss(1)).start().begin(4, 8)
    room.t = replace(room.t, tables=2)
    assert room.seat().chart == "1:1v5 2:2v6 4:4v8 -:3v7"
    assert room.beats("4>8").chart == "1:1v5 2:2v6 -:3v7"


def test_open_play_pairs_the_longest_waiter_with_whoever_they_have_met_least():
    room = Room(5, OPEN_PLAY, tables=2).start()
    assert (room.chart, room.queue) == ("1:1v2 2:3v4", [5])
    assert (room.beats("1>2").chart, room.queue) == ("1:5v1 2:3v4", [2])
    assert (room.beats("5>1").chart, room.queue) == ("1:2v5 2:3v4", [1])


def test_two_who_have_just_met_wait_for_others_or_for_five_minutes():
    room = Room(4, OPEN_PLAY).start().beats("1>2")
    assert (room.chart, draws.rematch_at(draws.queue(room.t), room.now)) == ("2:3v4", room.now + 300)
    assert room.seat(REMATCH_SECONDS - 1).chart == "2:3v4"
    assert room.seat(1).chart == "1:1v2 2:3v4"
    assert Room(4, OPEN_PLAY).start().beats("1>2 3>4").chart == "1:1v3 2:2v4"


def test_two_who_have_just_met_play_again_at_once_if_no_match_is_in_play():
    assert Room(2, OPEN_PLAY).start().beats("1>2").chart == "1:1v2"


def test_a_break_before_the_first_bid_costs_the_opponent_no_place():
    room = Room(4, OPEN_PLAY, tables=1).start().pause(1)
    assert (room.chart, room.queue) == ("1:2v3", [4])
    assert room.pause(1, False).queue == [4, 1]
    assert room.begin(2, 3).pause(2).chart == "1:2v3"


def test_reopening_in_open_play_undoes_the_pairings_made_since():
    room = Room(6, OPEN_PLAY, tables=2).start().beats("1>2 3>4")
    assert room.chart == "1:5v6 2:1v3"
    assert (room.reopen(1, 2).chart, room.queue) == ("1:1v2 2:5v6", [3, 4])


def test_closing_drops_matches_with_no_entry_and_lets_the_others_finish():
    room = Room(5, OPEN_PLAY).start().begin(3, 4).close()
    assert (room.chart, draws.is_over(room.t), draws.can_join(room.t)) == ("2:3v4", False, False)
    assert (room.beats("4>3").chart, draws.winner(room.t)) == ("", 4)


def test_open_play_ranks_by_most_wins_then_fewest_losses_and_a_leaver_keeps_their_place():
    room = Room(3, OPEN_PLAY, top(2, KNOCKOUT)).start().beats("1>2 3>1 3>2 1>2").pause(3).leave(3).close()
    assert [(each.entrant, each.won, each.lost) for each in room.table()] == [(3, 2, 0), (1, 2, 1), (2, 0, 3)]
    assert room.draw() == "1v2"


def test_one_who_goes_through_without_a_match_is_placed_by_the_play_off_though_they_leave():
    room = Room(3, OPEN_PLAY, top(2, KNOCKOUT), tables=1).start().beats("1>2").close().start()
    assert (room.chart, room.leave(3).order()) == ("1:1v3", "1 3 2")


def test_nobody_wins_open_play_in_which_nothing_was_played():
    room = Room(4, OPEN_PLAY).start().close()
    assert (draws.is_over(room.t), draws.winner(room.t)) == (True, None)


def test_a_series_keeps_its_table_until_one_side_has_won_most():
    room = Room(4, BEST_OF_3, tables=1).start()
    assert room.beats("1>4 4>1").chart == "1:1v4 -:2v3"
    assert (room.beats("4>1").chart, len(room.last.fixtures)) == ("1:2v3", 4)
    assert room.beats("2>3 2>3").start().chart == "1:4v2"


def test_a_level_match_of_a_series_must_be_given_a_winner():
    room = Room(2, BEST_OF_3).start()
    room.change(room.match(1), outcome=Outcome((0, 1)), is_begun=True)
    assert (room.chart, draws.has_round_ended(room.t)) == ("", False)
    assert room.beats("2>1").chart == "1:1v2"


def test_a_correction_that_decides_a_series_removes_its_next_match():
    room = Room(2, BEST_OF_3).start().beats("1>2 2>1")
    room.change(room.last.fixtures[0], outcome=Outcome((1,)))
    assert (len(room.last.fixtures), draws.winner(room.t)) == (2, 2)


def test_a_withdrawal_forfeits_the_series():
    room = Room(2, replace(KNOCKOUT, best_of=5)).start().beats("1>2 1>2").leave(1)
    assert (room.chart, draws.winner(room.t)) == ("", 2)


def test_only_the_final_is_a_series_and_third_place_is_played_beside_it():
    room = Room(4, replace(KNOCKOUT, final_best_of=3, third_place=True)).start().beats("1>4 3>2").start()
    assert (room.chart, str(draws.round_name(room.t, 1))) == ("1:1v3 2:4v2", "Final and third place")
    assert (room.beats("3>1 3>1").order(), draws.is_over(room.t)) == ("3 1 2=4", False)
    assert (room.beats("4>2").order(), draws.winner(room.t)) == ("3 1 4 2", 3)


def test_third_place_needs_no_match_if_one_of_the_two_has_left_or_never_was():
    stage = replace(KNOCKOUT, third_place=True)
    room = Room(4, stage).start().leave(4).beats("2>3").start()
    assert (room.chart, room.last.byes, room.beats("1>2").order()) == ("1:1v2", (), "1 2 3 4")
    assert Room(3, stage).start().beats("2>3").start().beats("1>2").order() == "1 2 3"


STAGES = {
    "open play": OPEN_PLAY,
    "swiss": swiss(3),
    "pools": replace(ROUND_ROBIN, groups=2),
    "mixer": mixer(2),
    "series": replace(BEST_OF_3, final_best_of=5, third_place=True),
    "double knockout": replace(DOUBLE_KNOCKOUT, best_of=3),
}


def finish(room, fixture, lots):
    room.change(fixture, outcome=Outcome((lots.randrange(2),)), is_begun=True)


def mishap(room, lots):
    seated = [each for each in room.open if each.table]
    played = [
        each
        for each in room.last.fixtures
        if each.outcome and not each.outcome.is_walkover and {*each.entrants} <= {*room.present}
    ]
    match lots.choice(
        ["finish"] * 5 + ["begin", "begin", "reopen", "correct", "leave", "pause", "join", "wait"]
    ):
        case "finish" if seated:
            finish(room, lots.choice(seated), lots)
        case "begin" if room.open:
            room.change(lots.choice(room.open), is_begun=True)
        case "reopen" if played:
            room.change(lots.choice(played[-4:]), outcome=None)
        case "correct" if played:
            finish(room, lots.choice(played), lots)
        case "leave" if len(room.present) > 4 and lots.random() < 0.3:
            room.leave(lots.choice(room.present))
        case "pause" if room.t.stages[0].is_open_play:
            room.pause(lots.choice(room.present), lots.random() < 0.5)
        case "join" if room.t.stages[0].is_open_play:
            room.t = replace(
                room.t, entrants=(*room.t.entrants, Entrant(len(room.t.entrants) + 1, 1, queued_at=room.now))
            )
            room.seat()
        case _:
            room.seat(lots.choice([1, 100, 400]))


def check_room(room):
    seated = [each for each in room.open if each.table]
    busy, tables = [one for each in seated for one in each.entrants], [each.table for each in seated]
    assert len(set(busy)) == len(busy), "Somebody is at two tables."
    assert len(set(tables)) == len(tables), "A table has two matches."
    assert max(tables, default=0) <= (room.t.tables or draws.MAX_TABLES)
    if len(tables) < (room.t.tables or draws.MAX_TABLES):
        assert not [each for each in room.open if not each.table and not set(each.entrants) & set(busy)]
        playing = {one for each in room.open for one in each.entrants}
        free = [
            each.id
            for each in room.t.entrants
            if each.id in room.present and not each.is_paused and each.id not in playing
        ]
        if room.t.stages[0].is_open_play and len(free) > 1:
            just_met = [
                each
                for each in room.last.fixtures
                if {*each.entrants} == {*free} and room.now - each.ended_at < REMATCH_SECONDS
            ]
            assert just_met, "A table stands idle."
            assert seated, "A table stands idle."
    again = draws.seated(room.t, room.now)
    assert [(each.id, each.table, each.turn) for each in again.fixtures] == [
        (each.id, each.table, each.turn) for each in room.last.fixtures
    ]


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("name", STAGES)
def test_nobody_is_at_two_tables_no_table_is_idle_and_nobody_waits_for_ever(name, seed):
    lots = Random(f"{name} {seed}")
    room = Room(lots.randint(4, 13), STAGES[name], tables=lots.choice([1, 2, 3, None])).start()
    for _ in range(60):
        if draws.has_round_ended(room.t) and not draws.is_over(room.t):
            room.start()
        mishap(room, lots)
        check_room(room)
    # With no more mishaps, whoever waits now is seated within a few matches for each entrant.
    waiting = {*room.queue, *(one for each in room.open if not each.table for one in each.entrants)}
    for _ in range(max(STAGES[name].best_of, 2) * len(room.t.entrants)):
        if seated := [each for each in room.open if each.table]:
            waiting -= {one for each in seated for one in each.entrants}
            finish(room, min(seated, key=lambda each: each.turn), lots)
            check_room(room)
    assert not waiting or (room.queue == [*waiting] and not room.open), (
        "Only someone all alone may still wait."
    )
