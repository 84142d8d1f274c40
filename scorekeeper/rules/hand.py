"""What was said at the table about one hand."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any, Self

from scorekeeper.words import (
    Phrase,
    Words,
    phrase,
    phrase_in,
)

# A number, None where nothing is entered yet, one of the words below, or a blind number: "blind_7".
Cell = int | str | None
NIL = "nil"
BLIND_NIL = "blind_nil"
PARTNER = "partner"

TRUMPS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣", "none": ""}
TRUMP_NAMES = {
    "spades": phrase_in("suit", "Spades"),
    "hearts": phrase_in("suit", "Hearts"),
    "diamonds": phrase_in("suit", "Diamonds"),
    "clubs": phrase_in("suit", "Clubs"),
    "none": phrase("No trump"),
}
JOINED_LATE = "joined late"  # The note on a latecomer's starting points, in every file.
MOST_CARDS = 26
MOST_HANDS = 500
MOST_POINTS = 100_000
MOST_ADJUSTMENTS = 20  # In a hand. With the limits above, this keeps every total within 32 bits.


@dataclass(frozen=True, slots=True)
class Adjustment:
    side: int
    points: int
    note: str = ""
    # A latecomer's, which outlive their hand's deletion. Older files and entries lack the mark.
    starting: bool = field(default=False, compare=False)

    @property
    def reason(self) -> Words:
        """The note, as it is shown."""
        return phrase("joined late") if self.starting and self.note == JOINED_LATE else self.note


@dataclass(frozen=True, slots=True)
class Hand:
    bids: tuple[Cell, ...]
    tricks: tuple[Cell, ...]
    dealer: int | None = None
    cards: int | None = None
    renege: int | None = None
    trump: str | None = None
    out: tuple[int, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    key: str | None = None
    plays_on: bool = False  # After a renege. Without it, a renege with bids and no tricks stopped the hand.
    docked: tuple[int, ...] = ()  # Tricks taken off each side.
    last: bool = False  # Time was called.

    @classmethod
    def blank(cls, players: int, *, out: tuple[int, ...] = (), key: str | None = None) -> Self:
        return cls((None,) * players, (None,) * players, out=out, key=key)

    @property
    def seats_in(self) -> list[int]:
        return [seat for seat in range(len(self.bids)) if seat not in self.out]

    def first_in_from(self, due: int) -> int:
        """That seat, or the next one clockwise that is playing."""
        return min(self.seats_in, key=lambda seat: (seat - due) % len(self.bids))

    def adjustment_for(self, side: int) -> int:
        return sum(each.points for each in self.adjustments if each.side == side)

    @property
    def is_begun(self) -> bool:
        return any(cell is not None for cell in (*self.bids, *self.tricks))

    def details(self) -> dict[str, Any]:
        """Those that were given."""
        values = ((name, getattr(self, name)) for name in DETAILS)
        return {name: value for name, value in values if value or type(value) is int}

    def has_all(self, cells: tuple[Cell, ...]) -> bool:
        """Seats that sit out are the only ones whose cells may stay empty."""
        return cells.count(None) <= len(self.out)


# What a hand has besides its key and its cells. Merging, the match file and the checks go by this.
DETAILS = tuple(each.name for each in fields(Hand) if each.name not in ("key", "bids", "tricks"))


def blind_number(bid: Cell) -> int | None:
    if isinstance(bid, str) and bid.startswith("blind_") and bid[6:].isdecimal():
        return int(bid[6:])
    return None


def is_nil(bid: Cell) -> bool:
    return bid in (NIL, BLIND_NIL)


def total(cells: Iterable[Cell]) -> int:
    """The tricks that these bids or counts stand for."""
    return sum(cell if isinstance(cell, int) else blind_number(cell) or 0 for cell in cells)


_SPOKEN: dict[Cell, Phrase] = {
    None: phrase_in("bid", "blank"),
    PARTNER: phrase_in("bid", "with partner"),
    NIL: phrase("nil"),
    BLIND_NIL: phrase("blind nil"),
}


def spoken(cell: Cell) -> Words:
    if (number := blind_number(cell)) is not None:
        return phrase("blind %(bid)s", bid=number)
    return _SPOKEN.get(cell) or str(cell)
