"""A change to a hand, and a match's score, as lines of the log."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.formats.names import for_display
from scorekeeper.formats.text import known_totals
from scorekeeper.rules.hand import DETAILS, PARTNER, Cell, Hand
from scorekeeper.rules.match import Match
from scorekeeper.rules.places import Places
from scorekeeper.rules.replay import Sheet
from scorekeeper.tables.log_lines import Line
from scorekeeper.tables.summary_words import stored_verdict

LABELS = {
    "trump": Line("the-trump"),
    "renege": Line("the-renege"),
    "docked": Line("the-docking"),
    "last": Line("calling-time"),
    "adjustments": Line("the-points"),
}
ASIDES = ("trump", "last")


class Story(NamedTuple):
    said: list[Line]
    undo_label: Line
    overwrites: bool
    is_aside: bool  # It only records trump or calls time, which corrects nothing.


class _Said(NamedTuple):
    code: str
    cell: Cell


def describe(match: Match, number: int, before: Hand, after: Hand) -> Story:
    match = for_display(match)
    numbers, labels, overwrites = list[Line](), list[Line | None](), False
    for field, verb in (("bids", "bid"), ("tricks", "took")):
        old, new = (_said(match, getattr(hand, field), verb) for hand in (before, after))
        for name, (code, cell) in new.items():
            label = Line("own" if code == verb else "pair-own", name, cell)
            if name not in old:
                numbers.append(Line(code, name, cell))
                labels.append(label)
            elif old[name].cell != cell:
                numbers.append(Line(f"{code}-not", name, cell, old[name].cell))
                labels.append(label)
                overwrites = True
        for name in sorted(old.keys() - new.keys()):
            numbers.append(Line("unsaid", Line(old[name].code, name, old[name].cell)))
            overwrites = True
    details = list(_details(match, before, after))
    if before.is_begun and not after.is_begun and after.dealer not in (None, before.dealer):
        return Story([Line("thrown-in"), *details], Line("throwing-in"), True, False)
    changed = [
        name for name in DETAILS if getattr(before, name) != getattr(after, name) and name != "plays_on"
    ]
    labels += map(LABELS.get, changed)
    one_thing = labels[0] if len(labels) == len(numbers) + len(changed) == 1 else None
    asides = [name for name in changed if name in ASIDES and not getattr(before, name)]
    return Story(
        [*numbers, *details],
        one_thing or Line("the-change", number),
        overwrites or len(details) > len(asides),
        is_aside=not numbers and len(details) == len(asides) > 0,
    )


def spelled_out(match: Match, hand: Hand) -> Line:
    said = describe(match, 0, Hand.blank(len(match.players)), hand).said
    return Line(";", *said) if said else Line("blank")


def score(
    names: Sequence[str], totals: Sequence[int], absent: Sequence[int] = (), places: Places = ()
) -> Line:
    return Line("score", {"sides": list(names), "totals": totals, "absent": absent, "places": places})


def score_on(sheet: Sheet) -> Line:
    return score(sheet.match.names_of_sides, known_totals(sheet), sheet.absent, sheet.outcome.places)


def verdict_on(sheet: Sheet) -> Line:
    return Line("verdict", stored_verdict(sheet))


def _said(match: Match, cells: tuple[Cell, ...], verb: str) -> dict[str, _Said]:
    """Each number by whose it is: a player's, or the pair's."""
    said = {}
    for seat, cell in enumerate(cells):
        if cell not in (None, PARTNER):
            side = match.rules.side_of(seat)
            if any(cells[each] == PARTNER for each in match.rules.sides[side]):
                said[match.names_of_sides[side]] = _Said(f"pair-{verb}", cell)
            else:
                said[match.players[seat]] = _Said(verb, cell)
    return said


def _details(match: Match, before: Hand, after: Hand) -> Iterator[Line]:
    sides = match.names_of_sides
    if before.dealer != after.dealer:
        yield Line("usual-dealer") if after.dealer is None else Line("dealt", match.players[after.dealer])
    if before.cards != after.cards:
        yield Line("cards", after.cards) if after.cards else Line("usual-cards")
    if before.renege != after.renege:
        reneged = "pair-reneged" if match.rules.has_partners else "reneged"
        yield Line("no-renege") if after.renege is None else Line(reneged, sides[after.renege])
    if before.plays_on != after.plays_on and after.renege is not None:
        yield Line("went-on" if after.plays_on else "stopped")
    for name, old, new in zip_longest(sides, before.docked, after.docked, fillvalue=0):
        if old != new:
            yield Line("docked", name, new)
    if before.last != after.last:
        yield Line("time" if after.last else "no-time")
    if before.trump != after.trump:
        yield Line("trump", after.trump)
    if before.out != after.out:
        yield Line("out", *(match.players[seat] for seat in after.out)) if after.out else Line("nobody-out")
    for these, those, code in ((before, after, "removed"), (after, before, "added")):
        for each in these.adjustments:
            if each not in those.adjustments:
                line = Line(code, each.points, sides[each.side])
                yield Line("note", line, each.note) if each.note else line
