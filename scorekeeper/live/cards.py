"""Each side's card on the board: its total, and its own line of the hand being played."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.formats.names import Parted, parted
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.game import Rules
from scorekeeper.rules.hand import PARTNER, Hand, blind_number, is_nil, spoken, total
from scorekeeper.rules.places import Places
from scorekeeper.rules.replay import Sheet
from scorekeeper.rules.words import count, ordinal

MOST_PIPS = 12


class Player(NamedTuple):
    name: Parted
    bid: str
    deals: bool
    is_to_bid: bool


class Line(NamedTuple):
    needs: str
    took: int | None
    players: tuple[Player, ...]


class Card(NamedTuple):
    side: int
    name: Parted
    total: int | None  # None where only the winner is known.
    last_points: int | None
    bags: int
    pips: str
    is_winner: bool
    place: str  # Once it is over, where the star alone does not say it.
    is_out: bool
    pending: int  # Adjustments that are in no total until their hand is scored.
    rulings: tuple[str, ...]  # A renege or a docking in the hand being played.
    line: Line | None

    @property
    def progress(self) -> int:
        return max(self.total or 0, 0)


def cards_of(sheet: Sheet, deal: Deal | None) -> Iterator[Card]:
    """`deal` is the one being played, unless the match is over."""
    rules, names = sheet.match.rules, sheet.match.names_of_sides
    limit, last = rules.bags_per_sandbag, sheet.settled or next(reversed(sheet.counted), None)
    last = None if sheet.match.result else last
    out = [rules.side_of(seat) for seat in deal.hand.out] if deal else sheet.absent
    to_bid = seats_to_bid(rules, deal) if deal else ()
    for side, name in enumerate(names):
        bags = sheet.standing.bags[side]
        yield Card(
            side=side,
            name=parted(name, names),
            total=sheet.standing.totals[side] if sheet.has_totals else None,
            last_points=last.scores[side].points if last else None,
            bags=bags,
            pips="●" * bags + "○" * (limit - bags) if limit and limit <= MOST_PIPS else "",
            is_winner=sheet.outcome.winner == side,
            place=_place(sheet.outcome.places, side),
            is_out=side in out,
            pending=deal.hand.adjustment_for(side) if deal else 0,
            rulings=tuple(_rulings(rules, deal.hand, side)) if deal else (),
            line=_line(rules, deal, rules.sides[side], to_bid) if deal else None,
        )


def _place(places: Places, side: int) -> str:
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


def _line(rules: Rules, deal: Deal, seats: tuple[int, ...], to_bid: tuple[int, ...]) -> Line:
    bids = [deal.hand.bids[seat] if rules.has_bidding(deal.number) else None for seat in seats]
    tricks = [deal.hand.tricks[seat] for seat in seats]
    has_own_bids = len(seats) > 1 and PARTNER not in bids
    players = tuple(
        Player(
            parted(deal.players[seat], deal.players),
            spoken(bid) if has_own_bids and bid is not None else "",
            seat == deal.dealer,
            seat in to_bid,
        )
        for seat, bid in zip(seats, bids, strict=True)
    )
    if None in bids:
        needs = "To bid" if set(seats) & set(to_bid) else ""
    elif all(map(is_nil, bids)):
        needs = "Double nil" if len(bids) > 1 else spoken(bids[0]).capitalize()
    else:
        docked = rules.docked_from(deal.hand, rules.side_of(seats[0]))
        needs = f"Needs {'blind ' * any(map(blind_number, bids))}{total(bids) + docked}"
    return Line(needs, None if None in tricks else total(tricks), players)
