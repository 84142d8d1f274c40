from collections import Counter

import pytest

from scorekeeper.draws.taking_turns import next_line_up
from tests.rules.sheets import NAMES


def evening(people, matches, sides=2, side_size=2):
    tonight = []
    for _ in range(matches):
        tonight.append(next_line_up(NAMES[:people], sides, side_size, tonight, []))
    return tonight


@pytest.mark.parametrize("people", range(5, 11))
@pytest.mark.parametrize(("sides", "side_size"), [(2, 2), (4, 1)])
def test_nobody_is_ever_two_matches_behind(people, sides, side_size):
    played = Counter(dict.fromkeys(NAMES[:people], 0))
    for line_up in evening(people, 12, sides, side_size):
        played.update(name for side in line_up for name in side)
        assert max(played.values()) - min(played.values()) <= 1


@pytest.mark.parametrize("people", range(6, 11))
def test_nobody_has_the_same_partner_twice_in_five_matches(people):
    pairs = [frozenset(side) for line_up in evening(people, 5) for side in line_up]
    assert len(set(pairs)) == 10


def test_other_nights_settle_the_first_partners():
    earlier = [(("Ann", "Bob"), ("Cat", "Dan")), (("Ann", "Cat"), ("Bob", "Dan"))]
    assert next_line_up(NAMES[:4], 2, 2, [], earlier) == (("Ann", "Dan"), ("Bob", "Cat"))
