"""Each side's card on the board: its total, and its own line of the hand being played."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.formats.names import Parted, parted
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.game import Rules
from scorekeeper.rules.hand import NIL, PARTNER, Cell, Hand, blind_number, is_nil, spoken, total
from scorekeeper.rules.places import Places
from scorekeeper.rules.replay import Sheet
from scorekeeper.words import Words, counted, figure, joined, ordinal, phrase, signed

MOST_PIPS = 12
LONGEST_WHOLE = 27  # For each player. A longer name would push the keypad off a phone, and may be cut.
MOST_LETTERS_ACROSS = 16


class Note(NamedTuple):
    classes: str
    text: Words


class Progress(NamedTuple):
    points: int
    target: int


class Bags(NamedTuple):
    pips: str
    words: Words


class Bidder(NamedTuple):
    classes: str
    name: Parted
    deals: bool
    bid: Words


class Bidding(NamedTuple):
    """A side's part in the hand being played."""

    classes: str
    needs: Words
    took: int | None
    partners: tuple[Bidder, ...]  # Empty for a lone player, whom the card already names.
    deals: bool  # Only for a lone player.


class Card(NamedTuple):
    """Nothing here is worded, which is left for the few cards that an entry changes."""

    classes: str
    name_classes: str
    state: str
    name: Parted
    total: str
    notes: tuple[Note, ...]
    progress: Progress | None
    bags: Bags | None
    bidding: Bidding | None


def cards_of(sheet: Sheet, deal: Deal | None) -> Iterator[Card]:
    """`deal` is the one being played, unless the match is over."""
    rules, names = sheet.match.rules, sheet.match.names_of_sides
    target, bag_limit = (None, None) if sheet.match.result else (rules.target, rules.bags_per_sandbag)
    out = [rules.side_of(seat) for seat in deal.hand.out] if deal else sheet.absent
    to_bid = seats_to_bid(rules, deal) if deal else ()
    for side, name in enumerate(names):
        points = sheet.standing.totals[side]
        state = _state(sheet, side, is_out=side in out)
        yield Card(
            classes=f"side-{side} {state}".rstrip(),
            name_classes="name overlong" if is_overlong(name, len(rules.sides[side])) else "name",
            state=state,
            name=parted(name, names),
            total=figure(points) if sheet.has_totals else "–",
            notes=tuple(_notes(sheet, deal, side)),
            progress=Progress(max(points, 0), target) if target else None,
            bags=_bags(sheet.standing.bags[side], bag_limit) if bag_limit else None,
            bidding=_bidding(rules, deal, rules.sides[side], to_bid) if deal else None,
        )


def is_overlong(name: str, players: int = 1) -> bool:
    return len(name) > LONGEST_WHOLE * players


def letters_across(names: Sequence[str]) -> int:
    """How many a column must hold, as an even number. A name may take two lines, but no word may."""
    letters = max(max(len(name) // 2, *map(len, name.split())) for name in names)
    return min(letters + letters % 2, MOST_LETTERS_ACROSS)


def _state(sheet: Sheet, side: int, *, is_out: bool) -> str:
    if sheet.outcome.winner == side:
        return "winner"
    if len(sheet.standing.totals) > 2 and not is_out and side in sheet.leaders:
        return "leader"
    return "out" if is_out else ""


def _notes(sheet: Sheet, deal: Deal | None, side: int) -> Iterator[Note]:
    if not sheet.match.result and (last := sheet.settled or next(reversed(sheet.counted), None)):
        yield Note("last", signed(last.scores[side].points))
    # An adjustment is in no total until its hand is scored.
    if deal and (pending := deal.hand.adjustment_for(side)):
        yield Note("pending", signed(pending))
    if deal and (rulings := list(_rulings(sheet.match.rules, deal.hand, side))):
        yield Note("ruled", joined(rulings))
    if place := _place(sheet.outcome.places, side):
        yield Note("placing", place)


def _bags(bags: int, limit: int) -> Bags:
    pips = "●" * bags + "○" * (limit - bags) if limit <= MOST_PIPS else ""
    return Bags(pips, counted("%(count)s bag", "%(count)s bags", bags))


def _place(places: Places, side: int) -> Words:
    """Once it is over, where the star alone does not say it."""
    if len(places) < 3 or (place := places[side]) is None:
        return ""
    return joined(["=" * (places.count(place) > 1), ordinal(place)], "")


def _rulings(rules: Rules, hand: Hand, side: int) -> Iterator[Words]:
    if hand.renege == side:
        yield phrase("reneged")
    if docked := rules.docked_from(hand, side):
        yield counted("docked %(count)s trick", "docked %(count)s tricks", docked)


def seats_to_bid(rules: Rules, deal: Deal) -> tuple[int, ...]:
    """The player who is being asked, or the pair."""
    order = deal.bidding_order if rules.has_bidding(deal.number) else []
    if (seat := next((seat for seat in order if deal.hand.bids[seat] is None), None)) is None:
        return ()
    pair = rules.sides[rules.side_of(seat)]
    is_pair = rules.keypad(deal).get("pairBids") and all(deal.hand.bids[each] is None for each in pair)
    return pair if is_pair else (seat,)


def _bidding(rules: Rules, deal: Deal, seats: tuple[int, ...], to_bid: tuple[int, ...]) -> Bidding:
    bids = [deal.hand.bids[seat] if rules.has_bidding(deal.number) else None for seat in seats]
    is_asked = any(seat in to_bid for seat in seats)
    docked = rules.docked_from(deal.hand, rules.side_of(seats[0]))
    classes, needs = ("needs is-asked", phrase("To bid")) if is_asked else ("needs", _needs(bids, docked))
    tricks = [deal.hand.tricks[seat] for seat in seats]
    took = None if None in tricks else total(tricks)
    if len(seats) == 1:
        return Bidding(classes, needs, took, (), deal.dealer in seats)
    partners = tuple(
        Bidder(
            f"bidder{' is-asked' * (seat in to_bid)}{' overlong' * is_overlong(deal.players[seat])}",
            parted(deal.players[seat], deal.players),
            seat == deal.dealer,
            "" if bid is None or PARTNER in bids else spoken(bid),
        )
        for seat, bid in zip(seats, bids, strict=True)
    )
    return Bidding(classes, needs, took, partners, False)


def _needs(bids: Sequence[Cell], docked: int) -> Words:
    if None in bids:
        return ""
    if all(map(is_nil, bids)):
        if len(bids) > 1:
            return phrase("Double nil")
        return phrase("Nil") if bids[0] == NIL else phrase("Blind nil")
    if any(map(blind_number, bids)):
        return phrase("Blind %(bid)s", bid=total(bids) + docked)
    return phrase("Needs %(tricks)s", tricks=total(bids) + docked)
