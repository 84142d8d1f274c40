from collections import Counter
from dataclasses import replace

import pytest

from scorekeeper import draws
from tests.draws.evenings import KNOCKOUT, ROUND_ROBIN, Evening, mixer, swiss


def first_deals(evening):
    dealt = Counter(dict.fromkeys(evening.present, 0))
    while not draws.is_over(evening.t):
        evening.draw()
        dealers = draws.first_dealers(evening.t, len(evening.t.rounds) - 1, evening.last)
        assert [before for _, before in dealers] == [dealt[each] for each, _ in dealers]
        dealt.update(each for each, _ in dealers)
        fixtures = (
            replace(one, dealer=by) for one, (by, _) in zip(evening.last.fixtures, dealers, strict=True)
        )
        evening.keep((*evening.t.rounds[:-1], replace(evening.last, fixtures=tuple(fixtures))))
        evening.finish_round()
    return dealt


@pytest.mark.parametrize("size", range(2, 14))
def test_in_a_round_robin_everyone_deals_first_in_half_their_matches(size):
    assert set(first_deals(Evening(size, ROUND_ROBIN)).values()) <= {(size - 1) // 2, size // 2}


@pytest.mark.parametrize("size", [6, 8, 16, 30])
def test_in_a_swiss_nobody_is_more_than_one_deal_from_half(size):
    assert set(first_deals(Evening(size, swiss(4))).values()) <= {1, 2, 3}


@pytest.mark.parametrize(("size", "partners"), [(5, True), (4, False), (8, False)])
def test_in_a_mixer_the_first_deal_goes_round(size, partners):
    dealt = first_deals(Evening(size, mixer(4), partners=partners)).values()
    assert max(dealt) - min(dealt) <= 1


def test_the_top_seed_of_a_knockout_deals_first_in_half_their_matches():
    assert first_deals(Evening(16, KNOCKOUT))[1] == 2
