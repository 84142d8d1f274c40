"""Laying one writer's changes over a hand that someone else may have changed too."""

from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.rules.hand import DETAILS, Hand

WHOLE_FIELDS = ("tricks", *DETAILS)


@dataclass(frozen=True)
class Merge:
    hand: Hand  # The writer's changes win here, even where they clash.
    clashes: bool


def merge(stored: Hand, was: Hand, wanted: Hand, *, counts_by_seat: bool = False) -> Merge:
    """Apply the cells in which `wanted` differs from `was`. Each bid is a cell; so is each other field.

    Tricks are one cell because two corrections that each add up can combine into a hand that nobody
    played. Filling in blanks carries no such risk, so `counts_by_seat` lets those merge like bids.
    """
    clashes = False

    def pick(held: Any, old: Any, new: Any) -> Any:
        nonlocal clashes
        clashes |= new != old and held not in (old, new)
        return held if new == old else new

    by_seat = ["bids"]
    if counts_by_seat and all(old in (None, new) for old, new in zip(was.tricks, wanted.tricks, strict=True)):
        by_seat.append("tricks")
    fields: dict[str, Any] = {}
    for name in ("bids", *WHOLE_FIELDS):
        versions = [getattr(hand, name) for hand in (stored, was, wanted)]
        fields[name] = tuple(map(pick, *versions)) if name in by_seat else pick(*versions)
    return Merge(replace(stored, **fields), clashes)


def unsaid(stored: Hand, was: Hand, wanted: Hand) -> Hand:
    """`stored` as it would be without this writer's changes, which it already has."""

    def pick(held: Any, old: Any, new: Any) -> Any:
        return held if new == old else old

    tricks = tuple(map(pick, stored.tricks, was.tricks, wanted.tricks))
    return replace(merge(stored, wanted, was).hand, tricks=tricks)
