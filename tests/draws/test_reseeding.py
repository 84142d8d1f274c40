import pytest

from scorekeeper import draws
from tests.draws.evenings import KNOCKOUT, Evening, chart, swiss, top


@pytest.fixture
def evening():
    played = Evening(6, swiss(1), top(4, KNOCKOUT)).play("1>4:350,0 2>5:350,100 3>6:350,200")
    assert played.draw() == "1v6 2v3"
    return played


def test_a_correction_that_changes_the_seeds_shows(evening):
    evening.results("4>1:350,0", index=0)
    assert (draws.has_stale_seeds(evening.t), chart(*draws.reseeded(evening.t))) == (True, "4v6 2v3")


def test_one_that_leaves_them_does_not_even_after_a_swap_and_a_withdrawal(evening):
    evening.swap(6, 3)
    evening.withdraw(2)
    evening.results("1>4:400,0", index=0)
    assert not draws.has_stale_seeds(evening.t)


def test_while_a_match_is_open_again_nothing_can_be_said(evening):
    evening.record(0, 0, None)
    assert (draws.has_stale_seeds(evening.t), draws.reseeded(evening.t)) == (False, ())
