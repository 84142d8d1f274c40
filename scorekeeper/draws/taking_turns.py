"""One table and more people than seats: who plays next, and with whom."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

LineUp = tuple[tuple[str, ...], ...]  # Each side's people.
MOST_TRIED = 3_000


def next_line_up(
    here: Sequence[str], sides: int, side_size: int, tonight: Sequence[LineUp], earlier: Sequence[LineUp]
) -> LineUp:
    """Those who have played least tonight play. Among equals, new partners come first, then a short wait."""
    played = Counter(name for line_up in tonight for side in line_up for name in side)
    last = {name: turn for turn, line_up in enumerate(tonight) for side in line_up for name in side}
    queue = sorted(here, key=lambda name: (played[name], last.get(name, -1)))
    seats = sides * side_size
    cut = played[queue[seats - 1]]
    due = [name for name in queue if played[name] < cut]
    level = [name for name in queue if played[name] == cut]
    partnered, opposed, before = _partners_in(tonight), _opponents_in(tonight), _partners_in(earlier)

    def cost(line_up: LineUp) -> tuple[int, ...]:
        pairs = _partners_in([line_up])
        return (
            sum(partnered[pair] for pair in pairs),
            sum(last.get(name, -1) for side in line_up for name in side),
            sum(opposed[pair] for pair in _opponents_in([line_up])),
            sum(before[pair] for pair in pairs),
        )

    chosen = ([*due, *others] for others in combinations(level, seats - len(due)))
    return min(
        islice((each for people in chosen for each in _splits(people, side_size)), MOST_TRIED), key=cost
    )


def _splits(people: Sequence[str], size: int) -> Iterator[LineUp]:
    if not people:
        yield ()
        return
    for partners in combinations(people[1:], size - 1):
        rest = [name for name in people[1:] if name not in partners]
        yield from (((people[0], *partners), *others) for others in _splits(rest, size))


def _partners_in(line_ups: Sequence[LineUp]) -> Counter[frozenset[str]]:
    return Counter(frozenset(pair) for each in line_ups for side in each for pair in combinations(side, 2))


def _opponents_in(line_ups: Sequence[LineUp]) -> Counter[frozenset[str]]:
    facing = (sides for each in line_ups for sides in combinations(each, 2))
    return Counter(frozenset(pair) for sides in facing for pair in product(*sides))
