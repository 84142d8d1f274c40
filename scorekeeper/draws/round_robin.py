"""A round robin by the circle method: one entrant stays put, and the rest move round."""

from collections.abc import Callable, Sequence
from itertools import combinations

from scorekeeper.draws.league import still_in
from scorekeeper.draws.values import Fixture, Round, Tournament


def round_robin_length(entrants: int) -> int:
    return entrants - 1 + entrants % 2 if entrants > 1 else 0


def has_pairs_to_meet(t: Tournament, stage: int) -> bool:
    have_met = _have_met(t.rounds_of(stage))
    return not all(have_met(one, other) for one, other in combinations(still_in(t, stage), 2))


def round_robin_round(t: Tournament, stage: int) -> Round | None:
    """The next turn of the circle that has a match left in it. Whoever was to meet a leaver has a bye."""
    playing, rounds = still_in(t, stage), t.rounds_of(stage)
    circle = _circle(rounds[0]) if rounds else [None] * (len(playing) % 2) + [*playing]
    have_met, here, turns = _have_met(rounds), set(playing), len(circle) - 1
    for turn in range(len(rounds), len(rounds) + turns):
        due = [two for two in _facing(circle, turn % turns) if here.issuperset(two) and not have_met(*two)]
        if due:
            idle = here.difference(*due)
            fixtures = tuple(Fixture(((one,), (other,))) for one, other in due)
            return Round(stage, fixtures, tuple(each for each in playing if each in idle))
    return None


def _have_met(rounds: Sequence[Round]) -> Callable[[int, int], bool]:
    met = {fixture.sides for each in rounds for fixture in each.fixtures}
    return lambda one, other: ((one,), (other,)) in met or ((other,), (one,)) in met


def _circle(first: Round) -> list[int | None]:
    """Read from the first round as it was played, so no swap or reseeding upsets it. None is the bye."""
    highs, lows = zip(*(each.entrants for each in first.fixtures), strict=True)
    return [*[None] * len(first.byes), *highs, *reversed(lows), *first.byes]


def _facing(circle: list[int | None], turn: int) -> list[tuple[int, int]]:
    cut = len(circle) - turn
    turned = [circle[0], *circle[cut:], *circle[1:cut]]
    pairs = ((turned[at], turned[-1 - at]) for at in range(len(turned) // 2))
    return [(one, other) for one, other in pairs if one is not None and other is not None]
