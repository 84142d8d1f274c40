"""The bids that Spades does not have, and those that only break a house rule."""

from collections.abc import Iterator

from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import BLIND_NIL, NIL, PARTNER, Cell, blind_number, is_nil, spoken, total
from scorekeeper.rules.spades.options import SpadesOptions
from scorekeeper.rules.words import count

SPADES_IN_DECK = 13


def check_bids(rules: SpadesOptions, deal: Deal) -> None:
    bids = deal.hand.bids if rules.has_bidding(deal.number) else (None,) * rules.players
    for seat, bid in enumerate(bids):
        if isinstance(bid, str) and not _is_played(rules, bid):
            why = (
                "a blind number is 1 or more" if blind_number(bid) == 0 else "it is not played in this match"
            )
            message = f"{deal.players[seat]} cannot bid {spoken(bid)}: {why}."
            raise RuleError(message, field="bids", seat=seat)
    if rules.partners:
        for first, second in rules.sides:
            _check_pair(deal, bids, first, second)
            _check_pair(deal, bids, second, first)


def _is_played(rules: SpadesOptions, bid: str) -> bool:
    if blind_number(bid):
        return rules.blind_min is not None
    return {NIL: rules.nil is not None, BLIND_NIL: rules.has_blind_nil, PARTNER: True}.get(bid, False)


def _check_pair(deal: Deal, bids: tuple[Cell, ...], seat: int, partner: int) -> None:
    name, other = deal.players[seat], deal.players[partner]
    for field, what, cells in (("bids", "bid", bids), ("tricks", "trick count", deal.hand.tricks)):
        if cells[seat] == cells[partner] == PARTNER:
            raise RuleError(f"Either {name} or {other} must give the pair's {what}.", field=field, seat=seat)
        if is_nil(bids[seat]) and PARTNER in (cells[seat], cells[partner]):
            message = f"{name} bid nil, so {name} and {other} each need their own {what}."
            raise RuleError(message, field=field, seat=seat if cells[seat] == PARTNER else partner)
    if blind_number(bids[seat]) and bids[partner] not in (PARTNER, None):
        message = f"{name}'s {spoken(bids[seat])} is the whole pair's bid, so {other} cannot bid as well."
        raise RuleError(message, field="bids", seat=partner)


def may_bid_blind(rules: SpadesOptions, deal: Deal, side: int) -> bool:
    return deal.before.behind(side) >= rules.blind_behind


def warnings(rules: SpadesOptions, deal: Deal) -> Iterator[str]:
    for side, seats in enumerate(rules.sides):
        bids = [deal.hand.bids[seat] for seat in seats]
        yield from (f"{deal.side_names[side]} {fault}." for fault in _faults(rules, deal, side, bids))
    style, bid = rules.style_in_force, total(deal.hand.bids)
    is_short = style == "mirror" and None not in deal.hand.bids and bid < SPADES_IN_DECK
    if is_short or (style in ("whiz", "mirror") and bid > SPADES_IN_DECK):
        yield f"The bids add up to {bid}, but there are {SPADES_IN_DECK} spades."
    if None not in deal.hand.bids and bid < rules.min_table_bid:
        yield f"The bids add up to {bid}; they must come to {rules.min_table_bid}."


def _faults(rules: SpadesOptions, deal: Deal, side: int, bids: list[Cell]) -> Iterator[str]:
    contract, nils = total(bids), sum(map(is_nil, bids))
    is_blind_number = any(map(blind_number, bids))
    if (is_blind_number or BLIND_NIL in bids) and not may_bid_blind(rules, deal, side):
        yield f"bid blind without being {rules.blind_behind} behind"
    if is_blind_number and contract < (rules.blind_min or 0):
        yield f"bid blind {contract}; the minimum blind bid is {rules.blind_min}"
    if contract > deal.cards:
        yield f"bid {contract} with only {count(deal.cards, rules.trick)} to take"
    if None in bids:
        return
    if contract < rules.min_bid and nils < len(bids):
        yield f"bid {contract}; the minimum bid is {rules.min_bid}"
    if contract in rules.barred_bids and nils < len(bids):
        yield f"bid {contract}, which nobody may bid"
    if rules.style_in_force == "suicide" and nils != 1:
        yield "need exactly one nil in Suicide"
