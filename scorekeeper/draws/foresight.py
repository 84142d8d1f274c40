"""Whether a small Swiss can still be finished with no rematch. Entrants are bits, and so is the bye."""

from collections.abc import Iterator, Sequence

Pairs = tuple[tuple[int, int], ...]
Unmet = Sequence[int]  # For each entrant, the bits of those that they have yet to meet.


def ways_to_pair(unmet: Unmet, among: int = -1) -> Iterator[Pairs]:
    if not (among := among & ((1 << len(unmet)) - 1)):
        yield ()
        return
    one = (among & -among).bit_length() - 1
    for other in range(one + 1, len(unmet)):
        if (unmet[one] & among) >> other & 1:
            rest = among & ~(1 << one | 1 << other)
            yield from (((one, other), *others) for others in ways_to_pair(unmet, rest))


def after(unmet: Unmet, pairs: Pairs) -> list[int]:
    left = list(unmet)
    for one, other in pairs:
        left[one] &= ~(1 << other)
        left[other] &= ~(1 << one)
    return left


class Search:
    """It gives up after so many tries, which only late entries and withdrawals have been seen to need."""

    def __init__(self, tries: int) -> None:
        self.tries = tries

    def can_play(self, unmet: Unmet, rounds: int) -> bool:
        if not rounds:
            return True
        if min(each.bit_count() for each in unmet) < rounds:
            return False
        left = list(unmet)
        for pairs in ways_to_pair(unmet):
            # The order of the rounds does not matter, so the first entrant meets their opponents in order.
            left[0] = unmet[0] >> pairs[0][1] << pairs[0][1]
            self.tries -= 1
            if self.tries < 0 or left[0].bit_count() < rounds:
                return False
            if self.can_play(after(left, pairs), rounds - 1):
                return True
        return False
