"""The errors that every game shares."""

from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Rules
from scorekeeper.rules.hand import (
    MOST_ADJUSTMENTS,
    MOST_CARDS,
    MOST_HANDS,
    MOST_POINTS,
    PARTNER,
    Hand,
    spoken,
    total,
)
from scorekeeper.rules.match import CONCEDED, Match, Result
from scorekeeper.rules.words import count

MOST_SUBSTITUTES = 20
# The sets that a match can start with, and the rule that each counts toward.
SET_LIMITS = {"sets": "sets_in_all", "sets_in_a_row": "sets_to_lose"}
IN_EVERY_GAME = ("dealer", "cards", "adjustments", "last")


def check_set_up(match: Match) -> None:
    rules, start, sides = match.rules, match.start, len(match.rules.sides)
    if len(match.players) != rules.players:
        raise RuleError(f"These rules are for {rules.players} players.", field="players")
    _within(match.first_dealer, 0, rules.players - 1, "first_dealer", 'The seat in "first_dealer"')
    if (match.ended == CONCEDED) != (match.conceded_by is not None):
        raise RuleError(
            '"conceded_by" names a side when "ended" is "conceded", and only then.', field="conceded_by"
        )
    _within(match.conceded_by, 0, sides - 1, "conceded_by", 'The side in "conceded_by"')
    for seat in match.forfeited:
        _within(seat, 0, rules.players - 1, "forfeited", 'A seat in "forfeited"')
    check_hand_count(len(match.hands))
    for field, values in {"side_names": match.side_names, **start.by_side}.items():
        if values and len(values) != sides:
            message = f'There are {sides} sides, but "{field}" lists {len(values)}.'
            raise RuleError(message, field=field)
    _within(start.hands, 0, MOST_HANDS, "hands", "The hands played before the start")
    names = match.names_of_sides if start.totals or start.bags else ()
    for name, points in zip(names, start.totals, strict=False):
        _within(points, -MOST_POINTS, MOST_POINTS, "totals", f"The starting total of {name}")
    for name, bags in zip(names, start.bags, strict=False):
        if bags and "bag_limit" not in rules.options():
            raise RuleError(f"{rules.name} has no bags to start with.", field="bags")
        _within(bags, 0, (rules.bags_per_sandbag or MOST_POINTS) - 1, "bags", f"The starting bags of {name}")
    if start.sets or start.sets_in_a_row:
        _check_sets_from_paper(match)
    if match.result:
        _check_result(match, match.result)
    if match.substitutes:
        _check_substitutes(match)


def _check_sets_from_paper(match: Match) -> None:
    rules = match.rules
    for field, rule in SET_LIMITS.items():
        for name, sets in zip(match.names_of_sides, match.start.by_side[field], strict=False):
            if sets and rule not in rules.options():
                raise RuleError(f"{rules.name} has no sets to start with.", field=field)
            _within(sets, 0, MOST_HANDS, field, f"The sets of {name}")
            if isinstance(limit := rules.values.get(rule), int) and sets >= limit:
                message = f"With {count(sets, 'set')} on paper, {name} would already have lost."
                raise RuleError(message, field=field)


def _check_result(match: Match, result: Result) -> None:
    sides = len(match.rules.sides)
    if result.totals and len(result.totals) != sides:
        message = f'There are {sides} sides, but the result\'s "totals" lists {len(result.totals)}.'
        raise RuleError(message, field="totals")
    if not (result.totals or result.is_draw) and result.winner is None:
        raise RuleError('A result needs "totals" or a "winner".', field="result")
    _within(result.winner, 0, sides - 1, "winner", 'The side in "winner"')
    for name, points in zip(match.names_of_sides, result.totals, strict=False):
        _within(points, -MOST_POINTS, MOST_POINTS, "totals", f"The total of {name}")


def _check_substitutes(match: Match) -> None:
    check_substitute_count(len(match.substitutes))
    seats = {name: seat for seat, name in enumerate(match.players)}
    for each in match.substitutes:
        _within(each.seat, 0, len(match.players) - 1, "seat", "A substitute's seat")
        _within(each.from_hand, 1, 2 * MOST_HANDS + 1, "from_hand", "A substitute's first hand")
        if seats.setdefault(each.player, each.seat) != each.seat:
            raise RuleError(f"{each.player} already has another seat in this match.", field="player")


def check_substitute_count(substitutes: int) -> None:
    if substitutes > MOST_SUBSTITUTES:
        raise RuleError(f"A match holds at most {MOST_SUBSTITUTES} substitutions.", field="substitutes")


def check_hand_count(hands: int) -> None:
    if hands > MOST_HANDS:
        raise RuleError(f"A match holds at most {MOST_HANDS} hands.", field="hands")


def check_adjustment_count(adjustments: int) -> None:
    if adjustments > MOST_ADJUSTMENTS:
        raise RuleError(f"A hand holds at most {MOST_ADJUSTMENTS} adjustments.", field="adjustments")


def check_shape(rules: Rules, hand: Hand) -> None:
    """What must hold before the hand can even be given a dealer."""
    for field, cells in (("bids", hand.bids), ("tricks", hand.tricks)):
        if len(cells) != rules.players:
            message = f'There are {rules.players} players, but "{field}" lists {len(cells)}.'
            raise RuleError(message, field=field)
    for field in hand.details():
        if field not in rules.hand_fields and field not in IN_EVERY_GAME:
            raise RuleError(f'{rules.name} has no "{field}".', field=field)
    _within(hand.dealer, 0, rules.players - 1, "dealer", "The dealer's seat")
    _within(hand.cards, 1, MOST_CARDS, "cards", "The cards dealt")
    _within(hand.renege, 0, len(rules.sides) - 1, "renege", 'The side in "renege"')
    if hand.docked and len(hand.docked) != len(rules.sides):
        raise RuleError(
            f'There are {len(rules.sides)} sides, but "docked" lists {len(hand.docked)}.', field="docked"
        )
    for tricks in hand.docked:
        _within(tricks, 0, MOST_CARDS, "docked", 'Each number in "docked"')
    for seat in hand.out:
        _within(seat, 0, rules.players - 1, "out", 'A seat in "out"')
    if len(set(hand.out)) < len(hand.out):
        raise RuleError('"out" lists a seat twice.', field="out")
    if rules.players - len(hand.out) < 2:
        raise RuleError("At least two players must play the hand; too many are out.", field="out")
    check_adjustment_count(len(hand.adjustments))
    for adjustment in hand.adjustments:
        _within(adjustment.side, 0, len(rules.sides) - 1, "adjustments", "An adjustment's side")
        _within(adjustment.points, -MOST_POINTS, MOST_POINTS, "adjustments", "An adjustment's points")


def check_cells(rules: Rules, deal: Deal, *, is_complete: bool) -> None:
    hand = deal.hand
    columns = [("bids", "bid", hand.bids)] if rules.has_bidding(deal.number) else []
    for field, verb, cells in (*columns, ("tricks", "take", hand.tricks)):
        for seat, cell in enumerate(cells):
            if cell is None:
                continue
            name = deal.players[seat]
            if seat in hand.out:
                raise RuleError(f"{name} sits this hand out, so cannot {verb} any.", field=field, seat=seat)
            if cell == PARTNER:
                if not rules.has_partners:
                    raise RuleError(f"{name} has no partner in this match.", field=field, seat=seat)
            elif field == "tricks" and isinstance(cell, str):
                raise RuleError(f'{name}\'s tricks must be a number, not "{cell}".', field=field, seat=seat)
            elif not 0 <= (cell if isinstance(cell, int) else total([cell])) <= deal.cards:
                message = f"{name} cannot {verb} {spoken(cell)} with {count(deal.cards, 'card')} dealt."
                raise RuleError(message, field=field, seat=seat)
    rules.check(deal)
    taken = total(hand.tricks)
    if taken > deal.cards or (taken < deal.cards and is_complete and hand.has_all(hand.tricks)):
        played = "1 was" if deal.cards == 1 else f"{deal.cards} were"
        raise RuleError(f"That makes {count(taken, rules.trick)}; {played} played.", field="tricks")


def _within(number: int | None, low: int, high: int, field: str, what: str) -> None:
    if number is not None and not low <= number <= high:
        raise RuleError(f"{what} must be from {low} to {high}, not {number}.", field=field)
