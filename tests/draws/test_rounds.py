import pytest

from scorekeeper import draws
from scorekeeper.draws import DrawError
from tests.draws.evenings import KNOCKOUT, ROUND_ROBIN, Evening, mixer, swiss, top


def test_in_a_first_stage_the_seeds_are_the_order_of_entry():
    assert Evening([7, 3, 9], KNOCKOUT).draw() == "3v9 bye 7"


def test_a_second_press_of_next_round_is_refused():
    evening = Evening(4, swiss(2)).play("")
    with pytest.raises(DrawError, match="Round 1 still has 2 matches to finish"):
        evening.draw()


def test_a_result_taken_back_opens_its_round_again():
    evening = Evening(4, swiss(2)).play("1>3 2>4", "1>2 3>4")
    evening.record(0, 0, None)
    assert not draws.is_over(evening.t)
    with pytest.raises(DrawError, match="Round 1 still has 1 match to finish"):
        evening.draw()


def test_an_event_ends_by_itself_with_the_last_result():
    evening = Evening(4, swiss(1)).play("1>3")
    assert not draws.is_over(evening.t)
    evening.results("2>4")
    assert draws.is_over(evening.t)
    with pytest.raises(DrawError, match="The event is over"):
        evening.draw()


def test_a_second_stage_that_too_few_are_left_for_is_not_played():
    evening = Evening(2, swiss(1), top(2, KNOCKOUT)).play("2>1")
    evening.withdraw(1)
    assert draws.winner(evening.t) == 2


def test_rounds_are_named_within_their_stage():
    evening = Evening(4, swiss(2), top(3, ROUND_ROBIN))
    evening.play_on(2)
    names = [str(draws.round_name(evening.t, at)) for at in range(3)]
    assert names == ["Round 1 of 2", "Round 2 of 2", "Second stage, round 1 of 3"]


def test_a_swap_in_a_knockouts_first_round_moves_the_two_in_the_bracket():
    evening = Evening(6, KNOCKOUT)
    assert evening.draw() == "4v5 3v6 bye 1 2"
    assert evening.swap(1, 6) == "4v5 3v1 bye 6 2"
    evening.finish_round()
    assert evening.draw() == "6v4 2v1"


def test_any_round_of_a_swiss_can_be_swapped():
    assert Evening(4, swiss(2)).play("1>3 2>4", "").swap(2, 4) == "1v4 3v2"


@pytest.mark.parametrize(
    ("stage", "words"),
    [(KNOCKOUT, "its results decide"), (ROUND_ROBIN, "from meeting"), (mixer(7), "partners everyone")],
)
def test_a_later_swap_that_would_spoil_the_format_is_refused(stage, words):
    evening = Evening(8, stage)
    evening.play_on(1)
    evening.draw()
    with pytest.raises(DrawError, match=words):
        evening.swap(*(each.entrants[0] for each in evening.last.fixtures[:2]))


@pytest.mark.parametrize(
    ("two", "words"), [((2, 2), "Choose two"), ((2, 9), "Choose two"), ((1, 2), "has a result")]
)
def test_only_two_who_are_waiting_to_play_can_be_swapped(two, words):
    with pytest.raises(DrawError, match=words):
        Evening(4, swiss(2)).play("1>3").swap(*two)
