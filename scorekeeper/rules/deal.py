"""What a game is given to score one hand, and what it gives back."""

from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.rules.hand import Hand
from scorekeeper.words import (
    Phrase,
    Words,
)


class Standing(NamedTuple):
    """Where each side stands between hands."""

    totals: tuple[int, ...]
    bags: tuple[int, ...]
    sandbags: tuple[int, ...]
    sets_running: tuple[int, ...]
    sets: tuple[int, ...]
    reneges: tuple[int, ...]

    def behind(self, side: int) -> int:
        return max(self.totals) - self.totals[side]


@dataclass(frozen=True, slots=True)
class Deal:
    """A hand in its place in the match."""

    hand: Hand
    number: int  # Includes the hands played on paper.
    dealer: int
    cards: int
    before: Standing
    players: tuple[str, ...]
    side_names: tuple[str, ...]

    @property
    def boldest_bid(self) -> int:
        """Beyond a side's share of the tricks and four more, a bid is too unlikely to be worth a mention."""
        return min(self.cards, self.cards // (len(self.side_names) - len(self.hand.out)) + 4)

    @property
    def bidding_order(self) -> list[int]:
        return sorted(self.hand.seats_in, key=lambda seat: (seat - self.dealer - 1) % len(self.players))


class Part(NamedTuple):
    """One line of a hand's arithmetic."""

    words: Phrase
    points: int


class Mark(NamedTuple):
    """Something that stands out on the sheet."""

    words: Phrase
    is_good: bool
    spoken: Phrase | None = None  # Where the words are not plain without their colour.


class SideScore(NamedTuple):
    parts: tuple[Part, ...]
    summary: Words  # "bid 6, took 7", or nothing if a mark says it all.
    marks: tuple[Mark, ...] = ()
    contract: int | None = None
    took: int | None = None
    overtricks: int = 0
    bags: int = 0  # The counter after the hand.
    sandbags: int = 0
    is_set: bool = False
    wins_outright: bool = False
    how_it_wins: Words = ""  # A sentence, if it wins outright.
    how_it_loses: Words = ""  # A clause, as from `Rules.why_beaten`.

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts)
