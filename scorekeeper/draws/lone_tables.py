"""A round of a mixer in which everyone plays for themselves, at tables of 3 to 6."""

from collections.abc import Sequence
from random import Random

from scorekeeper.draws import history
from scorekeeper.draws.values import Fixture, Round

SMALLEST, USUAL, LARGEST = 3, 4, 6
SWAPS_A_PLAYER = 250  # The bound on the search.


def table_count(players: int, planned: int) -> int:
    """Tables of one size if there can be, since a win is then as hard at each; and near the usual size."""
    if players < SMALLEST:
        return 0
    if planned == 1 and players <= LARGEST:
        return 1
    counts = range(-(-players // LARGEST), players // SMALLEST + 1)
    return min(counts, key=lambda count: (players % count > 0, abs(players / count - USUAL)))


def lone_round(stage: int, players: Sequence[int], rounds: Sequence[Round], planned: int) -> Round:
    count, met = table_count(len(players), planned), history.opponents(rounds)
    tables = [list(range(first, len(players), count)) for first in range(count)]
    if count > 1:
        costs = [[met[one].get(other, 0) ** 2 for other in players] for one in players]
        _mix(tables, costs, Random(len(rounds)))
    return Round(stage, tuple(Fixture(tuple((players[at],) for at in table)) for table in tables))


def _mix(tables: list[list[int]], costs: list[list[int]], lots: Random) -> None:
    """Tries swaps at random. One that gains nothing is kept too, as it may open the way for one that does."""
    seats = [(table, at) for table in tables for at in range(len(table))]
    total = sum(costs[one][other] for table in tables for one in table for other in table) // 2
    for _ in range(SWAPS_A_PLAYER * len(seats)):
        if not total:
            return
        (here, mine), (there, yours) = lots.choices(seats, k=2)
        if here is not there and (change := _change(costs, here, here[mine], there, there[yours])) <= 0:
            here[mine], there[yours] = there[yours], here[mine]
            total += change


def _change(costs: list[list[int]], here: list[int], one: int, there: list[int], other: int) -> int:
    ours, theirs = costs[one], costs[other]
    change = -2 * ours[other]  # The loops count each of the two as meeting the other.
    for each in here:
        change += theirs[each] - ours[each]
    for each in there:
        change += ours[each] - theirs[each]
    return change
