"""A change to a hand, in the table's words."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.formats.names import for_display
from scorekeeper.rules.hand import DETAILS, PARTNER, Cell, Hand, spoken
from scorekeeper.rules.match import Match
from scorekeeper.rules.words import count, listed, signed

NO_DIFFERENCE = "rewritten"
LABELS = {
    "trump": "the trump",
    "renege": "the renege",
    "docked": "the docking",
    "last": "calling time",
    "adjustments": "the points",
}
ASIDES = ("trump", "last")


class Story(NamedTuple):
    words: str
    undo_label: str
    overwrites: bool
    is_aside: bool  # It only records trump or calls time, which corrects nothing.


def describe(match: Match, number: int, before: Hand, after: Hand) -> Story:
    match = for_display(match)
    phrases, labels, overwrites = [], [], False
    for field, verb in (("bids", "bid"), ("tricks", "took")):
        old, new = (_said(match, getattr(hand, field)) for hand in (before, after))
        for name, cell in new.items():
            if name not in old:
                phrases.append(f"{name} {verb} {spoken(cell)}")
                labels.append(f"{name}'s {spoken(cell)}")
            elif old[name] != cell:
                phrases.append(f"{name} {verb} {spoken(cell)}, not {spoken(old[name])}")
                labels.append(f"{name}'s {spoken(cell)}")
                overwrites = True
        for name in sorted(old.keys() - new.keys()):
            phrases.append(f"took back “{name} {verb} {spoken(old[name])}”")
            overwrites = True
    details = list(_details(match, before, after))
    if before.is_begun and not after.is_begun and after.dealer not in (None, before.dealer):
        return Story(f"Hand {number}: thrown in; {'; '.join(details)}", "throwing it in", True, False)
    words = f"Hand {number}: {'; '.join([*phrases, *details]) or NO_DIFFERENCE}"
    changed = [
        name for name in DETAILS if getattr(before, name) != getattr(after, name) and name != "plays_on"
    ]
    labels += [LABELS.get(name, "") for name in changed]
    is_one_thing = len(labels) == len(phrases) + len(changed) == 1 and labels[0]
    asides = [name for name in changed if name in ASIDES and not getattr(before, name)]
    return Story(
        words,
        labels[0] if is_one_thing else f"the change to hand {number}",
        overwrites or len(details) > len(asides),
        is_aside=not phrases and len(details) == len(asides) > 0,
    )


def spelled_out(match: Match, hand: Hand) -> str:
    said = describe(match, 0, Hand.blank(len(match.players)), hand).words.partition(": ")[2]
    return "Nothing entered" if said == NO_DIFFERENCE else said


def _said(match: Match, cells: tuple[Cell, ...]) -> dict[str, Cell]:
    """Each number with whose it is: a player's, or the pair's."""
    said: dict[str, Cell] = {}
    for seat, cell in enumerate(cells):
        if cell not in (None, PARTNER):
            side = match.rules.side_of(seat)
            is_joint = any(cells[each] == PARTNER for each in match.rules.sides[side])
            said[match.names_of_sides[side] if is_joint else match.players[seat]] = cell
    return said


def _details(match: Match, before: Hand, after: Hand) -> Iterator[str]:
    sides = match.names_of_sides
    if before.dealer != after.dealer:
        yield "the usual dealer" if after.dealer is None else f"{match.players[after.dealer]} dealt"
    if before.cards != after.cards:
        yield f"{after.cards or 'the usual'} cards each"
    if before.renege != after.renege:
        yield "no renege" if after.renege is None else f"{sides[after.renege]} reneged"
    if before.plays_on != after.plays_on and after.renege is not None:
        yield "play went on" if after.plays_on else "play stopped"
    for name, old, new in zip_longest(sides, before.docked, after.docked, fillvalue=0):
        if old != new:
            yield f"{name} docked {count(int(new), match.rules.trick)}"
    if before.last != after.last:
        yield "time was called" if after.last else "time was not called"
    if before.trump != after.trump:
        yield f"trump: {after.trump or 'not recorded'}"
    if before.out != after.out:
        yield f"{listed([match.players[seat] for seat in after.out]) or 'nobody'} out"
    for these, those, verb in ((before, after, "removed"), (after, before, "added")):
        for each in these.adjustments:
            if each not in those.adjustments:
                yield f"{verb} {signed(each.points)} for {sides[each.side]}" + (
                    each.note and f" ({each.note})"
                )
