import pytest

from scorekeeper import draws
from scorekeeper.draws import DrawError, Format, Stage
from tests.draws.evenings import DOUBLE_KNOCKOUT, KNOCKOUT, ROUND_ROBIN, Evening, mixer, swiss, top


@pytest.mark.parametrize(
    ("evening", "field", "words"),
    [
        (Evening(4), "stages", "one stage or two"),
        (Evening(4, swiss(1), top(4, swiss(1)), top(2, KNOCKOUT)), "stages", "one stage or two"),
        (Evening(4, KNOCKOUT, top(2, KNOCKOUT)), "stages", "must be the last stage"),
        (Evening(8, mixer(2), top(2, KNOCKOUT)), "stages", "both must be"),
        (Evening(4, Stage(Format.knockout, 2)), "stages", "give it no number"),
        (Evening(4, swiss(None)), "stages", "needs a number of rounds"),
        (Evening(4, mixer(0)), "stages", "needs a number of rounds"),
        (Evening(4, mixer(256)), "stages", "from 1 to 255"),
        (Evening(4, top(2, swiss(1))), "stages", "Everyone plays in the first stage"),
        (Evening(4, swiss(1), KNOCKOUT), "stages", "how many entrants go on"),
        (Evening(8, mixer(1), top(3, mixer(1))), "stages", "from 4 to 256"),
        (Evening(4, swiss(4)), "stages", "these 4 have only 3. Play fewer rounds, or a round robin"),
        (Evening(16, swiss(4), top(3, swiss(3))), "stages", "these 3 have only 2"),
        (Evening(142, ROUND_ROBIN), "stages", "10,011 matches"),
        (Evening(256, swiss(78), top(16, DOUBLE_KNOCKOUT)), "stages", "10,015 matches"),
        (Evening(256, mixer(157)), "stages", "10,048 matches"),
        (Evening(255, mixer(197), partners=False), "stages", "10,047 matches"),
        (Evening(257, KNOCKOUT), "entrants", "at most 256 entrants"),
        (Evening(1, KNOCKOUT), "entrants", "at least 2 entrants"),
        (Evening(3, mixer(1)), "entrants", "at least 4 players"),
        (Evening(2, mixer(1), partners=False), "entrants", "at least 3 players"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused(evening, field, words):
    with pytest.raises(DrawError, match=words) as refusal:
        draws.check_plan(evening.t, starting=True)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("evening", "rounds"),
    [
        (Evening(4, swiss(3)), [3]),
        (Evening(141, ROUND_ROBIN), [141]),
        (Evening(256, swiss(76), top(256, KNOCKOUT)), [76, 8]),
        (Evening(5, swiss(3), top(12, DOUBLE_KNOCKOUT)), [3, 6]),
        (Evening(3, mixer(9), top(3, mixer(1)), partners=False), [9, 1]),
    ],
)
def test_a_plan_at_the_limits_is_accepted_and_says_how_long_it_is(evening, rounds):
    draws.check_plan(evening.t, starting=True)
    assert [draws.round_count(evening.t, at) for at in range(len(rounds))] == rounds


def test_a_swiss_is_not_held_to_its_entrants_while_more_may_sign_up():
    t = Evening(2, swiss(4)).t
    draws.check_plan(t, starting=False, expecting_more=True)
    with pytest.raises(DrawError, match="round robin"):
        draws.check_plan(t, starting=True, expecting_more=True)


def test_others_having_left_does_not_bar_a_late_entrant():
    evening = Evening(4, swiss(3), top(4, swiss(3))).play("1>3 2>4")
    evening.withdraw(3)
    evening.withdraw(4)
    evening.enter(5)
    draws.check_plan(evening.t, starting=False)
    assert 5 in draws.next_rounds(evening.t)[0].entrants


@pytest.mark.parametrize("size", [0, 1])
@pytest.mark.parametrize("stage", [ROUND_ROBIN, swiss(3), mixer(3), KNOCKOUT, DOUBLE_KNOCKOUT])
@pytest.mark.parametrize("partners", [True, False])
def test_an_event_still_short_of_entrants_can_be_shown_but_not_started(size, stage, partners):
    evening = Evening(size, stage, partners=partners)
    draws.check_plan(evening.t, starting=False)
    assert (len(evening.table()), draws.bracket(evening.t, 0), draws.is_over(evening.t)) == (size, (), False)
    assert str(draws.round_name(evening.t, 0)).startswith("Round 1")
    with pytest.raises(DrawError, match="needs at least"):
        evening.draw()
