from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from scorekeeper.rules.game import Rules
from scorekeeper.rules.hand import Hand
from scorekeeper.words import (
    Words,
    listed,
)

CALLED = "called"
ABANDONED = "abandoned"
CONCEDED = "conceded"


@dataclass(frozen=True, slots=True)
class Start:
    """A match carried over from paper. An empty tuple stands for zeros."""

    totals: tuple[int, ...] = ()
    bags: tuple[int, ...] = ()
    hands: int = 0
    sets: tuple[int, ...] = ()
    sets_in_a_row: tuple[int, ...] = ()

    @property
    def by_side(self) -> dict[str, tuple[int, ...]]:
        """The fields that have a number for each side."""
        return {name: getattr(self, name) for name in self.__slots__ if name != "hands"}

    def with_sides(self, change: Callable[[tuple[int, ...]], tuple[int, ...]]) -> "Start":
        changed = {name: numbers and change(numbers) for name, numbers in self.by_side.items()}
        return Start(hands=self.hands, **changed)


@dataclass(frozen=True, slots=True)
class Result:
    """Settles a match whatever its hands say. With no winner and no draw given, the totals decide."""

    totals: tuple[int, ...] = ()
    winner: int | None = None
    is_draw: bool = False


@dataclass(frozen=True, slots=True)
class Substitute:
    """Someone who takes over a seat. The seat keeps its column, its score and its partner."""

    seat: int
    player: str
    from_hand: int  # As the sheet numbers it.


@dataclass(frozen=True, slots=True)
class Match:
    """Everything said at the table. The replay derives the rest."""

    rules: Rules
    players: tuple[str, ...]
    hands: tuple[Hand, ...] = ()
    first_dealer: int = 0
    start: Start = Start()
    ended: str | None = None
    title: str = ""
    side_names: tuple[str, ...] = ()
    started_at: datetime | None = None
    finished_at: datetime | None = None
    key: str | None = None
    conceded_by: int | None = None
    result: Result | None = None
    substitutes: tuple[Substitute, ...] = ()  # In the order in which they came in.
    forfeited: tuple[int, ...] = ()  # The seats that walked out.
    date_typed: bool = False  # `started_at` then means that day, in whichever time zone.

    @property
    def is_walkover(self) -> bool:
        """A forfeit has ended it, since the game cannot go on without them."""
        can_go_on = "out" in self.rules.hand_fields and len(self.players) - len(self.forfeited) >= 2
        return bool(self.forfeited) and not can_go_on

    @property
    def gone(self) -> tuple[int, ...]:
        """The leavers of a match that goes on without them. Each is a side alone."""
        return () if self.is_walkover else self.forfeited

    def named(self, seats: tuple[int, ...]) -> Words:
        """Whoever has these seats now, or their side's name if they are one."""
        if seats in self.rules.sides:
            return self.names_of_sides[self.rules.side_of(seats[0])]
        return listed([self.people_at(seat)[-1] for seat in seats])

    @property
    def people(self) -> tuple[str, ...]:
        """The players, and then their substitutes."""
        return tuple(dict.fromkeys((*self.players, *(each.player for each in self.substitutes))))

    def people_at(self, seat: int) -> tuple[str, ...]:
        later = (each.player for each in self.substitutes if each.seat == seat)
        return tuple(dict.fromkeys((self.players[seat], *later)))

    def players_in(self, number: int) -> tuple[str, ...]:
        """Who has each seat in the hand with this number."""
        taken = {each.seat: each.player for each in self.substitutes if each.from_hand <= number}
        return tuple(taken.get(*seated) for seated in enumerate(self.players)) if taken else self.players

    def renamed(self, new_name: Callable[[str], str]) -> Self:
        substitutes = tuple(replace(each, player=new_name(each.player)) for each in self.substitutes)
        return replace(self, players=tuple(map(new_name, self.players)), substitutes=substitutes)

    def renumbered(self, after: int, by: int) -> Self:
        """The hands after this number have moved, and substitutes keep the ones that they played."""
        substitutes = (
            replace(each, from_hand=max(1, each.from_hand + by)) if each.from_hand > after else each
            for each in self.substitutes
        )
        return replace(self, substitutes=tuple(substitutes))

    @property
    def names_of_sides(self) -> tuple[str, ...]:
        given, names = dict(enumerate(self.side_names)), self.players
        if self.substitutes:
            names = tuple("/".join(self.people_at(seat)) for seat in range(len(names)))
        return tuple(
            given.get(side) or " & ".join(names[seat] for seat in seats)
            for side, seats in enumerate(self.rules.sides)
        )

    @property
    def line_ups(self) -> tuple[str, ...]:
        """The names of the sides, with the players of any that has a name of its own."""
        if not self.side_names:
            return self.names_of_sides
        plain = replace(self, side_names=()).names_of_sides
        return tuple(
            name if name == players else f"{name} ({players})"
            for name, players in zip(self.names_of_sides, plain, strict=True)
        )

    def number_of(self, index: int) -> int:
        """A hand's number on the sheet, which runs on from the paper one."""
        return self.start.hands + index + 1

    def index_of(self, key: str | None) -> int | None:
        return next((index for index, hand in enumerate(self.hands) if hand.key == key), None)

    def blank_at(self, index: int, key: str | None = None) -> Hand:
        """A fresh hand for this place. Whoever sat out the hand before is still away."""
        return Hand.blank(len(self.players), out=self.hands[index - 1].out if index else (), key=key)

    def spliced(self, index: int, removed: int, *hands: Hand) -> Self:
        later = self.hands[index + removed :]
        match = replace(self, hands=(*self.hands[:index], *hands, *later))
        return match.renumbered(self.number_of(index), len(hands) - removed) if later else match

    def under(self, rules: Rules) -> Self:
        hands = tuple(replace(hand, bids=tuple(map(rules.plain_bid, hand.bids))) for hand in self.hands)
        side_names = self.side_names if rules.sides == self.rules.sides else ()
        return replace(self, rules=rules, hands=hands, side_names=side_names)
