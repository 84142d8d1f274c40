"""Changing who sits where: a latecomer, seats put right, and the next match."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from scorekeeper.rules.amending import says_anything_of_sides
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Rules
from scorekeeper.rules.hand import JOINED_LATE, PARTNER, Adjustment, Cell, Hand
from scorekeeper.rules.match import Match, Result, Start
from scorekeeper.rules.replay import Sheet
from scorekeeper.words import (
    phrase,
)

T = TypeVar("T")


def with_latecomer(sheet: Sheet, name: str, seat: int, points: int) -> Match:
    """Seat a player who was out of every hand so far. They play from the hand now being bid."""
    match = sheet.match
    if "out" not in match.rules.hand_fields:
        raise RuleError(
            phrase("Nobody can join a match of %(game)s once it has begun.", game=match.rules.name)
        )
    if not 0 <= seat <= len(match.players):
        message = phrase(
            "The new seat must be from 0 to %(high)s, not %(number)s.", high=len(match.players), number=seat
        )
        raise RuleError(message, field="seat")
    if any(cell is not None for cell in sheet.current.hand.tricks):
        raise RuleError(phrase("Finish counting this hand first."))
    played = [_make_room(row.deal.hand, seat, is_out=True) for row in sheet.rows if row.is_complete]
    joined = _make_room(sheet.current.hand, seat, is_out=False)
    if points:
        starting_points = Adjustment(seat, points, JOINED_LATE, starting=True)
        joined = replace(joined, adjustments=(*joined.adjustments, starting_points))
    if any(cell is not None for cell in joined.bids):
        # The cards are already dealt, so the newcomer must not take the deal.
        joined = replace(joined, dealer=_moved(sheet.current.dealer, seat))
    return replace(
        match,
        rules=type(match.rules).of(len(match.players) + 1, match.rules.values),
        players=_inserted(match.players, seat, name),
        hands=(*played, joined),
        first_dealer=_moved(match.first_dealer, seat),
        start=match.start.with_sides(lambda numbers: _inserted(numbers, seat, 0)),
        side_names=match.side_names and _inserted(match.side_names, seat, ""),
        substitutes=tuple(replace(each, seat=_moved(each.seat, seat)) for each in match.substitutes),
        forfeited=tuple(_moved(each, seat) for each in match.forfeited),
    )


def with_starting_points_marked(match: Match, *, joined_at_once: bool = False) -> Match:
    """For a match from before there was a mark: those with the note, in a latecomer's first hand.

    Nothing in the hands shows a latecomer who joined in the first of them.
    """
    awaited = set(range(len(match.players)) if joined_at_once else match.hands[0].out if match.hands else ())
    if not awaited or any(each.starting for hand in match.hands for each in hand.adjustments):
        return match
    hands = []
    for hand in match.hands:
        marked = (
            replace(each, starting=each.note == JOINED_LATE and each.side in awaited)
            for each in hand.adjustments
        )
        hands.append(replace(hand, adjustments=tuple(marked)))
        awaited &= set(hand.out)
    return replace(match, hands=tuple(hands))


def has_played(match: Match, seat: int) -> bool:
    """Whether anything would be lost with this seat."""
    side = match.rules.side_of(seat)
    if seat in match.forfeited or (match.result and side == match.result.winner):
        return True
    if side == match.conceded_by or (match.start.totals and match.start.totals[side]):
        return True
    return any(hand.bids[seat] is not None or hand.tricks[seat] is not None for hand in match.hands)


def rearranged(match: Match, order: Sequence[int]) -> Match:
    """`order` lists the old seats as people really sit. Each keeps their numbers; one left out goes."""
    old, seats = match.rules, range(len(match.players))
    for seat in seats:
        if seat not in order and has_played(match, seat):
            message = phrase("%(name)s has played, so this seat stays.", name=match.players[seat])
            raise RuleError(message, seat=seat)
    if len(order) != len(seats) and "out" not in old.hand_fields:
        raise RuleError(phrase("A match of %(game)s keeps its number of players.", game=old.name))
    rules = type(old).of(len(order), old.values)
    sides = [old.side_of(order[each[0]]) for each in rules.sides]
    if any(old.side_of(seat) != sides[rules.side_of(place)] for place, seat in enumerate(order)):
        is_shared = any(PARTNER in (*hand.bids, *hand.tricks) for hand in match.hands)
        if is_shared or says_anything_of_sides(match):
            raise RuleError(
                phrase(
                    "That would split a pair that has already scored together. "
                    "If the names are in the wrong seats, type them where they belong."
                )
            )
        match = replace(match, side_names=(), start=Start(hands=match.start.hands))
    first_dealer = min(order, key=lambda seat: (seat - match.first_dealer) % len(seats))
    return replace(
        match,
        rules=rules,
        players=_picked(match.players, order),
        hands=tuple(_rearranged(hand, order, sides) for hand in match.hands),
        first_dealer=order.index(first_dealer),
        start=match.start.with_sides(lambda numbers: _picked(numbers, sides)),
        side_names=_picked(match.side_names, sides),
        conceded_by=None if match.conceded_by is None else sides.index(match.conceded_by),
        result=match.result and _rearranged_result(match.result, sides),
        forfeited=tuple(place for place, seat in enumerate(order) if seat in match.forfeited),
        substitutes=tuple(
            replace(each, seat=order.index(each.seat)) for each in match.substitutes if each.seat in order
        ),
    )


def _rearranged_result(result: Result, sides: list[int]) -> Result:
    winner = None if result.winner is None else sides.index(result.winner)
    return replace(result, totals=_picked(result.totals, sides), winner=winner)


def moved(hand: Hand, seats: Sequence[int], rules: Rules) -> Hand:
    """`seats` gives the new place of each seat that the hand was written for. Any other is left blank."""

    def cells(old: tuple[Cell, ...]) -> tuple[Cell, ...]:
        return tuple(dict(zip(seats, old, strict=True)).get(seat) for seat in range(rules.players))

    now = dict(enumerate(seats))
    docked = {rules.side_of(seat): tricks for seat, tricks in zip(seats, hand.docked, strict=False)}
    return replace(
        hand,
        bids=cells(hand.bids),
        tricks=cells(hand.tricks),
        dealer=None if hand.dealer is None else now.get(hand.dealer),
        renege=None if hand.renege is None else rules.side_of(now.get(hand.renege, 0)),
        docked=hand.docked and tuple(docked.get(side, 0) for side in range(len(rules.sides))),
        out=tuple(sorted(now[seat] for seat in hand.out if seat in now)),
        adjustments=tuple(
            replace(each, side=rules.side_of(now.get(each.side, 0))) for each in hand.adjustments
        ),
    )


def _rearranged(hand: Hand, order: Sequence[int], sides: list[int]) -> Hand:
    return replace(
        hand,
        bids=_picked(hand.bids, order),
        tricks=_picked(hand.tricks, order),
        dealer=order.index(hand.dealer) if hand.dealer in order else None,
        renege=None if hand.renege is None else sides.index(hand.renege),
        docked=_picked(hand.docked, sides),
        out=tuple(place for place, seat in enumerate(order) if seat in hand.out),
        adjustments=tuple(
            replace(each, side=sides.index(each.side)) for each in hand.adjustments if each.side in sides
        ),
    )


def _picked(items: tuple[T, ...], places: Sequence[int]) -> tuple[T, ...]:
    return items and tuple(items[place] for place in places)


def rematch(sheet: Sheet) -> Match:
    """Those who finished, under the same rules, with the deal moving on."""
    match, deal = sheet.match, sheet.fresh_deal(len(sheet.counted))
    return Match(match.rules, deal.players, first_dealer=deal.dealer, side_names=match.side_names)


def with_partners_swapped(match: Match) -> Match:
    """Every pair is split, and repeating it gives everyone every partner."""
    ring = _seats_that_move(match.players)
    comes_from = dict(zip(ring, ring[1:] + ring[:1], strict=True))
    players = tuple(match.players[comes_from.get(seat, seat)] for seat in range(len(match.players)))
    dealer = players.index(match.players[match.first_dealer])
    return replace(match, players=players, first_dealer=dealer, side_names=())


def _seats_that_move(players: tuple[str, ...]) -> list[int]:
    opposite = len(players) // 2
    if len(players) > 4:
        return [opposite, *range(1, opposite), *range(len(players) - 1, opposite, -1)]  # A round robin.
    # Only two of four need get up. The first seat takes its partners in order of name.
    others = sorted(range(1, 4), key=players.__getitem__)
    return [opposite, others[(others.index(opposite) + 1) % 3]]


def _make_room(hand: Hand, seat: int, *, is_out: bool) -> Hand:
    out = [_moved(each, seat) for each in hand.out] + [seat] * is_out
    return replace(
        hand,
        bids=_inserted(hand.bids, seat, None),
        tricks=_inserted(hand.tricks, seat, None),
        dealer=None if hand.dealer is None else _moved(hand.dealer, seat),
        out=tuple(sorted(out)),
        adjustments=tuple(replace(each, side=_moved(each.side, seat)) for each in hand.adjustments),
    )


def _moved(old_seat: int, new_seat: int) -> int:
    return old_seat + (old_seat >= new_seat)


def _inserted(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index:])
