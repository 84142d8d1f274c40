"""The bids that Spades does not have, and those that only break a house rule."""

from collections.abc import Iterator

from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import BLIND_NIL, NIL, PARTNER, Cell, blind_number, is_nil, spoken, total
from scorekeeper.rules.spades.options import SpadesOptions
from scorekeeper.words import (
    Phrase,
    counted,
    either,
    listed,
    phrase,
)

SPADES_IN_DECK = 13


def check_bids(rules: SpadesOptions, deal: Deal) -> None:
    bids = deal.hand.bids if rules.has_bidding(deal.number) else (None,) * rules.players
    for seat, bid in enumerate(bids):
        if isinstance(bid, str) and not _is_played(rules, bid):
            said = {"name": deal.players[seat], "bid": spoken(bid)}
            if blind_number(bid) == 0:
                message = phrase("%(name)s cannot bid %(bid)s: a blind number is 1 or more.", **said)
            else:
                message = phrase("%(name)s cannot bid %(bid)s: it is not played in this match.", **said)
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
    for field, cells in (("bids", bids), ("tricks", deal.hand.tricks)):
        if cells[seat] == cells[partner] == PARTNER:
            raise RuleError(_neither_gave(field, name=name, other=other), field=field, seat=seat)
        if is_nil(bids[seat]) and PARTNER in (cells[seat], cells[partner]):
            message = _shared_beside_a_nil(field, name=name, other=other)
            raise RuleError(message, field=field, seat=seat if cells[seat] == PARTNER else partner)
    if blind_number(bids[seat]) and bids[partner] not in (PARTNER, None):
        message = phrase(
            "%(name)s's %(bid)s is the whole pair's bid, so %(other)s cannot bid as well.",
            name=name,
            bid=spoken(bids[seat]),
            other=other,
        )
        raise RuleError(message, field="bids", seat=partner)


def _neither_gave(field: str, name: str, other: str) -> Phrase:
    names = either([name, other])
    if field == "bids":
        return phrase("Either %(names)s must give the pair's bid.", names=names)
    return phrase("Either %(names)s must give the pair's trick count.", names=names)


def _shared_beside_a_nil(field: str, name: str, other: str) -> Phrase:
    both = listed([name, other])
    if field == "bids":
        return phrase("%(name)s bid nil, so %(both)s each need their own bid.", name=name, both=both)
    return phrase("%(name)s bid nil, so %(both)s each need their own trick count.", name=name, both=both)


def may_bid_blind(rules: SpadesOptions, deal: Deal, side: int) -> bool:
    return deal.before.behind(side) >= rules.blind_behind


def warnings(rules: SpadesOptions, deal: Deal) -> Iterator[Phrase]:
    for side, seats in enumerate(rules.sides):
        yield from _faults(rules, deal, side, [deal.hand.bids[seat] for seat in seats])
    style, bid = rules.style_in_force, total(deal.hand.bids)
    is_short = style == "mirror" and None not in deal.hand.bids and bid < SPADES_IN_DECK
    if is_short or (style in ("whiz", "mirror") and bid > SPADES_IN_DECK):
        yield phrase("The bids add up to %(total)s, but there are 13 spades.", total=bid)
    if None not in deal.hand.bids and bid < rules.min_table_bid:
        yield phrase(
            "The bids add up to %(total)s; they must come to %(least)s.", total=bid, least=rules.min_table_bid
        )


def _faults(rules: SpadesOptions, deal: Deal, side: int, bids: list[Cell]) -> Iterator[Phrase]:
    name, contract, nils = deal.side_names[side], total(bids), sum(map(is_nil, bids))
    is_blind_number = any(map(blind_number, bids))
    if (is_blind_number or BLIND_NIL in bids) and not may_bid_blind(rules, deal, side):
        yield counted(
            "%(name)s bid blind without being %(points)s behind.",
            "%(name)s bid blind without being %(points)s behind.",
            len(bids),
            name=name,
            points=rules.blind_behind,
        )
    if is_blind_number and contract < (rules.blind_min or 0):
        yield counted(
            "%(name)s bid blind %(bid)s; the minimum blind bid is %(least)s.",
            "%(name)s bid blind %(bid)s; the minimum blind bid is %(least)s.",
            len(bids),
            name=name,
            bid=contract,
            least=rules.blind_min,
        )
    if contract > deal.cards:  # Only a pair can.
        yield counted(
            "%(pair)s bid %(bid)s with only %(count)s trick to take.",
            "%(pair)s bid %(bid)s with only %(count)s tricks to take.",
            deal.cards,
            pair=name,
            bid=contract,
        )
    if None in bids:
        return
    if contract < rules.min_bid and nils < len(bids):
        yield counted(
            "%(name)s bid %(bid)s; the minimum bid is %(least)s.",
            "%(name)s bid %(bid)s; the minimum bid is %(least)s.",
            len(bids),
            name=name,
            bid=contract,
            least=rules.min_bid,
        )
    if contract in rules.barred_bids and nils < len(bids):
        yield counted(
            "%(name)s bid %(bid)s, which nobody may bid.",
            "%(name)s bid %(bid)s, which nobody may bid.",
            len(bids),
            name=name,
            bid=contract,
        )
    if rules.style_in_force == "suicide" and nils != 1:
        yield phrase("%(pair)s need exactly one nil in Suicide.", pair=name)
