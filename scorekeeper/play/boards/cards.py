"""Each side's card on the board: its total, and its own line of the hand being played."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from scorekeeper.formats.names import Parted, parted
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.game import Rules
from scorekeeper.rules.hand import PARTNER, Hand, blind_number, is_nil, spoken, total
from scorekeeper.rules.places import Places
from scorekeeper.rules.replay import Sheet
from scorekeeper.rules.words import count, figure, ordinal, signed

MOST_PIPS = 12
LONGEST_WHOLE = 27  # For each player. A longer name would push the keypad off a phone, and may be cut.
MOST_LETTERS_ACROSS = 16
LEADS = SafeString('<i class="leads">leads</i>')
STAR = SafeString('<span role="img" aria-label="Winner:">★</span>')
DEALS = SafeString("<i>deals</i>")
TO_BID = "To bid"


class Note(NamedTuple):
    classes: str
    text: str


class Progress(NamedTuple):
    points: int
    target: int


class Bags(NamedTuple):
    pips: str
    words: str


class Bidder(NamedTuple):
    classes: str
    name: Parted
    deals: str
    bid: str


class Bidding(NamedTuple):
    """A side's part in the hand being played."""

    classes: str
    needs: str
    partners: tuple[Bidder, ...]  # Empty for a lone player, whom the card already names.
    deals: str  # Only for a lone player.


class Card(NamedTuple):
    classes: str
    name_classes: str
    badge: str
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
        state, badge = _state(sheet, side, is_out=side in out)
        yield Card(
            classes=f"side-{side} {state}".rstrip(),
            name_classes="name overlong" if is_overlong(name, len(rules.sides[side])) else "name",
            badge=badge,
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


def _state(sheet: Sheet, side: int, *, is_out: bool) -> tuple[str, str]:
    """The card's class, and what stands before its name."""
    if sheet.outcome.winner == side:
        return "winner", STAR
    if len(sheet.standing.totals) > 2 and not is_out and side in sheet.leaders:
        return "leader", LEADS
    return ("out", "Out:") if is_out else ("", "")


def _notes(sheet: Sheet, deal: Deal | None, side: int) -> Iterator[Note]:
    if not sheet.match.result and (last := sheet.settled or next(reversed(sheet.counted), None)):
        yield Note("last", signed(last.scores[side].points))
    # An adjustment is in no total until its hand is scored.
    if deal and (pending := deal.hand.adjustment_for(side)):
        yield Note("pending", format_html("{} <span>to come</span>", signed(pending)))
    if deal and (rulings := ", ".join(_rulings(sheet.match.rules, deal.hand, side))):
        yield Note("ruled", rulings)
    if place := _place(sheet.outcome.places, side):
        yield Note("placing", place)


def _bags(bags: int, limit: int) -> Bags:
    return Bags("●" * bags + "○" * (limit - bags) if limit <= MOST_PIPS else "", count(bags, "bag"))


def _place(places: Places, side: int) -> str:
    """Once it is over, where the star alone does not say it."""
    if len(places) < 3 or (place := places[side]) is None:
        return ""
    return f"{'=' * (places.count(place) > 1)}{ordinal(place)}"


def _rulings(rules: Rules, hand: Hand, side: int) -> Iterator[str]:
    if hand.renege == side:
        yield "reneged"
    if docked := rules.docked_from(hand, side):
        yield f"docked {count(docked, rules.trick)}"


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
    if None in bids:
        needs = TO_BID if set(seats) & set(to_bid) else ""
    elif all(map(is_nil, bids)):
        needs = "Double nil" if len(bids) > 1 else spoken(bids[0]).capitalize()
    else:
        docked = rules.docked_from(deal.hand, rules.side_of(seats[0]))
        needs = f"{'Blind' if any(map(blind_number, bids)) else 'Needs'} {total(bids) + docked}"
    classes = "needs is-asked" if needs == TO_BID else "needs"
    if None not in (tricks := [deal.hand.tricks[seat] for seat in seats]):
        needs = format_html("{} <small>took {}</small>", needs, total(tricks))
    if len(seats) == 1:
        return Bidding(classes, needs, (), DEALS if deal.dealer in seats else "")
    partners = tuple(
        Bidder(
            f"bidder{' is-asked' * (seat in to_bid)}{' overlong' * is_overlong(deal.players[seat])}",
            parted(deal.players[seat], deal.players),
            DEALS if seat == deal.dealer else "",
            "" if bid is None or PARTNER in bids else spoken(bid),
        )
        for seat, bid in zip(seats, bids, strict=True)
    )
    return Bidding(classes, needs, partners, "")
