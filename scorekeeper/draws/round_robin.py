"""A round robin or a league by the circle method: one entrant stays put, and the rest move round."""

from collections.abc import Callable, Sequence
from itertools import chain, combinations, zip_longest

from scorekeeper.draws.pools import first_pools, kept_apart
from scorekeeper.draws.seeding import pools_of, still_in
from scorekeeper.draws.values import Fixture, Round, Tournament

Circle = list[int | None]  # None is the bye.
Turn = list[tuple[int, int]]


def round_robin_length(entrants: int) -> int:
    return entrants - 1 + entrants % 2 if entrants > 1 else 0


def has_pairs_to_meet(t: Tournament, stage: int) -> bool:
    have_met, gone = _have_met(t.rounds_of(stage)), t.withdrawn
    return not all(have_met(*two) for pool in pools_of(t, stage) for two in combinations(set(pool) - gone, 2))


def round_robin_round(t: Tournament, stage: int) -> Round:
    """Each pool's next turn that has a match left in it. Whoever was to meet a leaver has a bye."""
    playing, rounds = still_in(t, stage), t.rounds_of(stage)
    have_met, here = _have_met(rounds), set(playing)

    def next_turn(circle: Circle) -> Turn:
        turns = (
            _facing(circle, (len(rounds) + ahead) % (len(circle) - 1)) for ahead in range(len(circle) - 1)
        )
        due = ([two for two in turn if here.issuperset(two) and not have_met(*two)] for turn in turns)
        return next(filter(None, due), [])

    circles = _circles(t, stage)
    return _round(stage, circles, list(map(next_turn, circles)), playing, is_first=not rounds)


def league_rounds(t: Tournament, stage: int) -> tuple[Round, ...]:
    """All of them. The first side of each match hosts it."""
    playing, circles = still_in(t, stage), _circles(t, stage)
    seasons = (_season(circle, t.stages[stage].meetings) for circle in circles)
    return tuple(
        _round(stage, circles, [turn or [] for turn in turns], playing, is_first=not at)
        for at, turns in enumerate(zip_longest(*seasons))
    )


def _season(circle: Circle, meetings: int) -> list[Turn]:
    """An odd place of the circle hosts. Everyone moves on one place a turn, and so alternates."""
    turns = [_facing(circle, turn, by_host=True) for turn in range(len(circle) - 1)]
    returns = [[(visitor, host) for host, visitor in turn] for turn in turns]
    # With the first return put last, nobody hosts or visits three times running. Fewer repeats could be had
    # only by bringing some return matches close to the first meetings.
    return turns if meetings == 1 else [*turns, *returns[1:], *returns[:1]]


def _round(
    stage: int, circles: Sequence[Circle], turns: Sequence[Turn], playing: Sequence[int], *, is_first: bool
) -> Round:
    """A pool that has played all its matches has no byes."""
    idle = {each for circle, turn in zip(circles, turns, strict=True) if turn or is_first for each in circle}
    idle.difference_update(*chain(*turns))
    pools = tuple(tuple(each for each in playing if each in own) for own in map(set, circles))
    return Round(
        stage,
        tuple(Fixture(((one,), (other,))) for one, other in chain(*turns)),
        tuple(each for each in playing if each in idle),
        groups=pools if is_first and len(pools) > 1 else (),
    )


def _have_met(rounds: Sequence[Round]) -> Callable[[int, int], bool]:
    met = {fixture.sides for each in rounds for fixture in each.fixtures}
    return lambda one, other: ((one,), (other,)) in met or ((other,), (one,)) in met


def _circles(t: Tournament, stage: int) -> list[Circle]:
    """Once there is a first round they are read from it, so no swap or reseeding upsets them."""
    rounds, circles = t.rounds_of(stage), list[Circle]()
    for pool in pools_of(t, stage):
        if rounds:
            twos = [each.entrants for each in rounds[0].fixtures if each.entrants[0] in pool]
            paired = [*(high for high, _ in twos), *(low for _, low in reversed(twos))]
            byes = [each for each in rounds[0].byes if each in pool]
        else:
            even = len(pool) // 2 * 2
            paired, byes = kept_apart(pool[:even], first_pools(t, stage)), list(pool[even:])
        circles.append([*[None] * len(byes), *paired, *byes])
    return circles


def _facing(circle: Circle, turn: int, *, by_host: bool = False) -> Turn:
    cut = len(circle) - turn
    turned = [circle[0], *circle[cut:], *circle[1:cut]]
    pairs = [(turned[at], turned[-1 - at]) for at in range(len(turned) // 2)]
    if by_host:  # The one who stays put goes by the turn.
        pairs = [two if (at or turn + 1) % 2 else (two[1], two[0]) for at, two in enumerate(pairs)]
    return [(one, other) for one, other in pairs if one is not None and other is not None]
