"""Changing a match that is under way, without changing what has already happened at the table."""

from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.match import Match, Start
from scorekeeper.rules.options import Value
from scorekeeper.rules.replay import Sheet, replay
from scorekeeper.words import (
    phrase,
)


def with_cards_kept(old: Match, new: Match) -> Match:
    """Hands keep the cards that they were dealt, though their place or the rules now say otherwise."""
    usual = {hand.key or at: old.rules.cards_in(old.number_of(at)) for at, hand in enumerate(old.hands)}

    def kept(index: int, hand: Hand) -> Hand:
        now = new.rules.cards_in(new.number_of(index))
        then = usual.get(hand.key or index, now)
        if then == now or not hand.is_begun:
            return hand
        dealt = hand.cards or then
        return replace(hand, cards=None if dealt == now else dealt)

    return replace(new, hands=tuple(kept(index, hand) for index, hand in enumerate(new.hands)))


def with_rules(match: Match, changed: Mapping[str, Value]) -> Match:
    """Every hand is scored again, but a different deal applies only from the hand being bid."""
    last = len(match.hands) - 1
    is_being_bid = last >= 0 and not _is_counted(match, last)
    rules = type(match.rules).of(len(match.players), {**match.rules.values, **changed})
    rules = rules.going_on_from(match.rules, match.number_of(last if is_being_bid else last + 1))
    if rules.sides != match.rules.sides and says_anything_of_sides(match):
        raise RuleError(
            phrase(
                "Points from paper, an adjustment or a penalty would land on someone else. Remove them first."
            ),
            field="partners",
        )
    amended = with_cards_kept(match, match.under(rules))
    if not is_being_bid:
        return amended
    return amended.spliced(last, 1, replace(amended.hands[last], cards=match.hands[last].cards))


def with_start(match: Match, start: Start) -> Match:
    moved = match.renumbered(match.start.hands, start.hands - match.start.hands)
    return with_cards_kept(match, replace(moved, start=start))


def with_dealer_kept(sheet: Sheet, was: Hand, wanted: Hand) -> Hand:
    """Once bidding has begun the cards are dealt, so sitting out or coming back cannot move the deal."""
    deal = sheet.current
    if deal.hand.key != wanted.key or wanted.dealer is not None or was.dealer is not None:
        return wanted
    if not (deal.hand.is_begun and wanted.is_begun and wanted.seats_in):
        return wanted
    due = sheet.rows[-2].deal.dealer + 1 if len(sheet.rows) > 1 else sheet.match.first_dealer
    would_move = was.out != wanted.out and wanted.first_in_from(due) != deal.dealer
    return replace(wanted, dealer=deal.dealer) if would_move else wanted


def with_open_deal_kept(old: Sheet, new: Sheet) -> Sheet:
    """Nor can an earlier hand that comes or goes."""
    was, now = old.current, new.current
    if not was.hand.is_begun or was.hand.key != now.hand.key or was.dealer == now.dealer:
        return new
    return _with_open_dealer(new, was.dealer)


def with_open_deal_in_turn(sheet: Sheet) -> Sheet:
    """Once that hand has gone or come again, the dealer is next in turn, and need not be named."""
    if sheet.current.hand.dealer is None:
        return sheet
    in_turn = _with_open_dealer(sheet, None)
    return in_turn if in_turn.current.dealer == sheet.current.dealer else sheet


def _with_open_dealer(sheet: Sheet, dealer: int | None) -> Sheet:
    last = len(sheet.match.hands) - 1
    return replay(sheet.match.spliced(last, 1, replace(sheet.match.hands[last], dealer=dealer)), sheet)


def says_anything_of_sides(match: Match) -> bool:
    on_paper = any(map(any, match.start.by_side.values()))
    in_hands = any(hand.adjustments or hand.docked or hand.renege is not None for hand in match.hands)
    return on_paper or in_hands or match.conceded_by is not None or match.result is not None


def _is_counted(match: Match, index: int) -> bool:
    hand = match.hands[index]
    return any(cell is not None for cell in hand.tricks) or match.rules.is_complete(
        hand, match.number_of(index)
    )
