"""A round of a mixer that seats two against two."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from scorekeeper.draws import history
from scorekeeper.draws.matching import cheapest_pairs
from scorekeeper.draws.values import Fixture, Round
from scorekeeper.draws.whist import whist_round

# Each outweighs all that a round of 256 can spend on those below it.
SAT_OUT = 2**50
SAME_PARTNER = 2**25
NEWCOMER_OUT = 2**16
LOT = 2**8

# Looking ahead may weigh this many possible pairs, in at most this many tries.
FORESIGHT = 250_000
MAX_TRIES = 200


@dataclass
class _Past:
    """The rounds so far, real or imagined, by each player's index."""

    partnered: list[list[int]]
    sat_out: list[int]
    newcomers: set[int]
    rounds: int

    def pairs(self, luck: int) -> list[tuple[int, int]]:
        """The same luck and past give the same pairs, so a series once foreseen is found again."""
        lots, size = Random(luck * 1000 + self.rounds), len(self.sat_out)

        def cost(one: int, other: int) -> int:
            return SAME_PARTNER * self.partnered[one][other] ** 2 + int(lots.random() * LOT)

        sitting_out = [
            SAT_OUT * self.sat_out[at] + NEWCOMER_OUT * (at in self.newcomers) for at in range(size)
        ]
        return cheapest_pairs(size, cost, sitting_out, size % 4)

    def fresh_rounds(self, luck: int, most: int) -> int:
        """How many more rounds this luck would draw before a partnership came twice."""
        future = _Past([row[:] for row in self.partnered], self.sat_out, self.newcomers, self.rounds)
        for done in range(most):
            pairs = future.pairs(luck)
            if any(future.partnered[one][other] for one, other in pairs):
                return done
            for one, other in pairs:
                future.partnered[one][other] = 1
            seated = {at for pair in pairs for at in pair}
            sat_out = [times + (at not in seated) for at, times in enumerate(future.sat_out)]
            future = _Past(future.partnered, sat_out, set(), future.rounds + 1)
        return most


def partners_round(stage: int, players: Sequence[int], rounds: Sequence[Round], planned: int) -> Round:
    if designed := whist_round(stage, players, rounds):
        return designed
    past = _past(players, rounds)
    sides = [(players[one], players[other]) for one, other in past.pairs(_best_luck(past, planned))]
    seated = {each for side in sides for each in side}
    return Round(stage, _opposed(sides, rounds), tuple(each for each in players if each not in seated))


def _past(players: Sequence[int], rounds: Sequence[Round]) -> _Past:
    partnered, sat_out = history.partners(rounds), _sat_out(players, rounds)
    return _Past(
        [[partnered[one].get(other, 0) for other in players] for one in players],
        [sat_out[each] for each in players],
        {at for at, each in enumerate(players) if not partnered[each]},
        len(rounds),
    )


def _sat_out(players: Sequence[int], rounds: Sequence[Round]) -> dict[int, int]:
    """Latecomers start level with whoever has sat out most, or they would be handed a run of byes."""
    times: dict[int, int] = {}
    for here, byes in [*((each.entrants, each.byes) for each in rounds), (players, ())]:
        most = max((times.get(each, 0) for each in here), default=0)
        times |= {each: times.get(each, most) + (each in byes) for each in here}
    return times


def _best_luck(past: _Past, planned: int) -> int:
    """Rounds that are each the best for now can leave no new partners for the last of a long series."""
    size = len(past.sat_out)
    if planned * 3 < size:
        return 0
    unused = sum(not past.partnered[one][other] for other in range(size) for one in range(other))
    most = min(planned - past.rounds, unused // (size // 4 * 2))
    reached = Counter({0: 0})
    for luck in range(min(MAX_TRIES, FORESIGHT // (most * size * size // 2)) if most > 1 else 0):
        reached[luck] = past.fresh_rounds(luck, most)
        if reached[luck] in (0, most):  # No luck can mend the very next round.
            break
    return reached.most_common(1)[0][0]


def _opposed(sides: list[tuple[int, int]], rounds: Sequence[Round]) -> tuple[Fixture, ...]:
    met = history.opponents(rounds)

    def cost(ours: int, theirs: int) -> int:
        return sum(met[one][other] ** 2 for one in sides[ours] for other in sides[theirs])

    return tuple(Fixture((sides[ours], sides[theirs])) for ours, theirs in cheapest_pairs(len(sides), cost))
