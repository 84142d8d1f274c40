from dataclasses import replace

import pytest

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.match import Start
from scorekeeper.rules.replay import replay
from scorekeeper.rules.seating import rearranged
from tests.rules.sheets import nines, result, spades

WE_ARE_SET, BOTH_MAKE = "4 3 3 2 / 6 7 & &", "4 3 3 2 / 8 5 & &"


def from_paper(sheet, **sets):
    return replay(replace(sheet.match, start=Start((300, 100), hands=4, **sets)))


def test_sets_count_toward_the_limit_for_the_match():
    sheet = spades(BOTH_MAKE, WE_ARE_SET, sets_in_all=2)
    assert result(from_paper(sheet, sets=(1, 0))) == "Bob & Dan"
    assert result(from_paper(sheet, sets=(0, 1))) == "playing"


def test_sets_in_a_row_count_until_a_contract_is_made():
    assert result(from_paper(spades(WE_ARE_SET, sets_to_lose=2), sets_in_a_row=(1, 0))) == "Bob & Dan"
    assert (
        result(from_paper(spades(BOTH_MAKE, WE_ARE_SET, sets_to_lose=2), sets_in_a_row=(1, 0))) == "playing"
    )


def test_they_follow_their_pair_to_other_seats():
    match = from_paper(spades(sets_in_all=3), sets=(2, 0)).match
    assert rearranged(match, [1, 2, 3, 0]).start.sets == (0, 2)


@pytest.mark.parametrize(
    ("sheet", "sets", "words"),
    [
        (spades(sets_in_all=2), {"sets": (0, 2)}, "With 2 sets on paper, Bob & Dan would already have lost."),
        (spades(sets_to_lose=1), {"sets_in_a_row": (1, 0)}, "Ann & Cat would already have lost."),
        (spades(), {"sets": (-1, 0)}, "must be from 0 to 500"),
        (spades(), {"sets": (1,)}, 'There are 2 sides, but "sets" lists 1.'),
        (nines(players=2), {"sets": (1, 0)}, "Nines has no sets to start with."),
    ],
)
def test_what_cannot_have_been_is_refused(sheet, sets, words):
    with pytest.raises(RuleError, match=words):
        from_paper(sheet, **sets)
