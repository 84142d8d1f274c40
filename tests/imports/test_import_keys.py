"""The keys that the first release gave to matches without one. If they move, old files import twice."""

from dataclasses import dataclass, replace

import pytest

from scorekeeper.formats.reader import read_match
from scorekeeper.imports.plans import with_keys
from scorekeeper.rules.nines import Nines
from scorekeeper.rules.options import ENDING, Option
from tests.tables.scorers import match_of, written

PLAIN = match_of("4 3 3 2 / 8 5 & &")
NINES = match_of(
    written("4 0 . / 4 5 .", out=[2], trump="hearts"), game="nines", players=["Ann", "Bob", "Cat"]
)
FINE = {"side": 1, "points": -5, "note": "talk"}
WITH_EVERY_FIELD = match_of(
    written("0 3 3 2", key="a", dealer=1, cards=12, renege=0, adjustments=[FINE]),
    players=["Zoë", "Bob", "Cat", "Dan"],
    title="Été",
    side_names=["Us", ""],
    rules={"target": 300, "nil": 50},
    first_dealer=2,
    start={"totals": [10, 0], "bags": [1, 0], "hands": 1},
    ended="called",
    started_at="2026-03-06T20:15:00-05:00",
    finished_at="2026-03-06T21:00:00-05:00",
)


@pytest.mark.parametrize(
    ("match", "keys"),
    [
        (PLAIN, ["8f4cfa5f3e6ebea7", "428d7a1dd8756a74"]),
        (WITH_EVERY_FIELD, ["e66c02d57739ae0c", "8f7d693a85d6efab"]),
        (NINES, ["5950a911d72d62ee", "4c37d6ce231bedca"]),
    ],
)
def test_a_match_and_its_twin_get_the_keys_that_they_always_did(match, keys):
    assert [each.key for each in with_keys([read_match(match)] * 2)] == keys


@dataclass(frozen=True)
class LaterNines(Nines):
    curfew: int = Option(0, ENDING, "Curfew", span=(0, 24)).declare()


@pytest.mark.parametrize(("chosen", "is_same"), [({}, True), ({"curfew": 23}, False)])
def test_a_new_option_counts_only_when_it_is_used(chosen, is_same):
    (match,) = with_keys([replace(read_match(NINES), rules=LaterNines.of(3, chosen))])
    assert (match.key == "5950a911d72d62ee") == is_same
