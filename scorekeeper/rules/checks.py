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
    Cell,
    Hand,
    spoken,
    total,
)
from scorekeeper.rules.match import CONCEDED, Match, Result
from scorekeeper.words import (
    Phrase,
    counted,
    joined,
    phrase,
)

MOST_SUBSTITUTES = 20
LAST_HAND_NUMBER = 2 * MOST_HANDS + 1  # The one after a full match that followed a full one on paper.
# The sets that a match can start with, and the rule that each counts toward.
SET_LIMITS = {"sets": "sets_in_all", "sets_in_a_row": "sets_to_lose"}
IN_EVERY_GAME = ("dealer", "cards", "adjustments", "last")


def check_set_up(match: Match) -> None:
    rules, sides = match.rules, len(match.rules.sides)
    if len(match.players) != rules.players:
        message = counted(
            "These rules are for %(count)s player.", "These rules are for %(count)s players.", rules.players
        )
        raise RuleError(message, field="players")
    if fault := _outside(match.first_dealer, 0, rules.players - 1):
        message = phrase(
            'The seat in "first_dealer" must be from %(low)s to %(high)s, not %(number)s.', **fault
        )
        raise RuleError(message, field="first_dealer")
    if (match.ended == CONCEDED) != (match.conceded_by is not None):
        message = phrase('"conceded_by" names a side when "ended" is "conceded", and only then.')
        raise RuleError(message, field="conceded_by")
    _check_side(rules, match.conceded_by, "conceded_by")
    _check_seats(rules, match.forfeited, "forfeited")
    check_hand_count(len(match.hands))
    for field, values in {"side_names": match.side_names, **match.start.by_side}.items():
        if values and len(values) != sides:
            raise _not_one_a_side(sides, field, len(values))
    _check_start(match)
    if match.result:
        _check_result(match, match.result)
    if match.substitutes:
        _check_substitutes(match)


def _check_start(match: Match) -> None:
    rules, start = match.rules, match.start
    if fault := _outside(start.hands, 0, MOST_HANDS):
        message = phrase(
            "The hands played before the start must be from %(low)s to %(high)s, not %(number)s.", **fault
        )
        raise RuleError(message, field="hands")
    names = match.names_of_sides if start.totals or start.bags else ()
    for name, points in zip(names, start.totals, strict=False):
        if fault := _outside(points, -MOST_POINTS, MOST_POINTS):
            message = phrase(
                "The starting total of %(name)s must be from %(low)s to %(high)s, not %(number)s.",
                name=name,
                **fault,
            )
            raise RuleError(message, field="totals")
    for name, bags in zip(names, start.bags, strict=False):
        if bags and "bag_limit" not in rules.options():
            raise RuleError(phrase("%(game)s has no bags to start with.", game=rules.name), field="bags")
        if fault := _outside(bags, 0, (rules.bags_per_sandbag or MOST_POINTS) - 1):
            message = phrase(
                "The starting bags of %(name)s must be from %(low)s to %(high)s, not %(number)s.",
                name=name,
                **fault,
            )
            raise RuleError(message, field="bags")
    if start.sets or start.sets_in_a_row:
        _check_sets_from_paper(match)


def _check_sets_from_paper(match: Match) -> None:
    rules = match.rules
    for field, rule in SET_LIMITS.items():
        for name, sets in zip(match.names_of_sides, match.start.by_side[field], strict=False):
            if sets and rule not in rules.options():
                raise RuleError(phrase("%(game)s has no sets to start with.", game=rules.name), field=field)
            if fault := _outside(sets, 0, MOST_HANDS):
                message = phrase(
                    "The sets of %(name)s must be from %(low)s to %(high)s, not %(number)s.",
                    name=name,
                    **fault,
                )
                raise RuleError(message, field=field)
            if isinstance(limit := rules.values.get(rule), int) and sets >= limit:
                message = counted(
                    "With %(count)s set on paper, %(name)s would already have lost.",
                    "With %(count)s sets on paper, %(name)s would already have lost.",
                    sets,
                    name=name,
                )
                raise RuleError(message, field=field)


def _check_result(match: Match, result: Result) -> None:
    sides = len(match.rules.sides)
    if result.totals and len(result.totals) != sides:
        message = counted(
            'There is %(count)s side, but the result\'s "totals" lists %(listed)s.',
            'There are %(count)s sides, but the result\'s "totals" lists %(listed)s.',
            sides,
            listed=len(result.totals),
        )
        raise RuleError(message, field="totals")
    if not (result.totals or result.is_draw) and result.winner is None:
        raise RuleError(phrase('A result needs "totals" or a "winner".'), field="result")
    _check_side(match.rules, result.winner, "winner")
    for name, points in zip(match.names_of_sides, result.totals, strict=False):
        if fault := _outside(points, -MOST_POINTS, MOST_POINTS):
            message = phrase(
                "The total of %(name)s must be from %(low)s to %(high)s, not %(number)s.", name=name, **fault
            )
            raise RuleError(message, field="totals")


def _check_substitutes(match: Match) -> None:
    check_substitute_count(len(match.substitutes))
    seats = {name: seat for seat, name in enumerate(match.players)}
    for each in match.substitutes:
        if fault := _outside(each.seat, 0, len(match.players) - 1):
            message = phrase("A substitute's seat must be from %(low)s to %(high)s, not %(number)s.", **fault)
            raise RuleError(message, field="seat")
        if fault := _outside(each.from_hand, 1, LAST_HAND_NUMBER):
            message = phrase(
                "A substitute's first hand must be from %(low)s to %(high)s, not %(number)s.", **fault
            )
            raise RuleError(message, field="from_hand")
        if seats.setdefault(each.player, each.seat) != each.seat:
            message = phrase("%(name)s already has another seat in this match.", name=each.player)
            raise RuleError(message, field="player")


def check_substitute_count(substitutes: int) -> None:
    if substitutes > MOST_SUBSTITUTES:
        message = counted(
            "A match holds at most %(count)s substitution.",
            "A match holds at most %(count)s substitutions.",
            MOST_SUBSTITUTES,
        )
        raise RuleError(message, field="substitutes")


def check_hand_count(hands: int) -> None:
    if hands > MOST_HANDS:
        message = counted(
            "A match holds at most %(count)s hand.", "A match holds at most %(count)s hands.", MOST_HANDS
        )
        raise RuleError(message, field="hands")


def check_adjustment_count(adjustments: int) -> None:
    if adjustments > MOST_ADJUSTMENTS:
        message = counted(
            "A hand holds at most %(count)s adjustment.",
            "A hand holds at most %(count)s adjustments.",
            MOST_ADJUSTMENTS,
        )
        raise RuleError(message, field="adjustments")


def check_shape(rules: Rules, hand: Hand) -> None:
    """What must hold before the hand can even be given a dealer."""
    for field, cells in (("bids", hand.bids), ("tricks", hand.tricks)):
        if len(cells) != rules.players:
            message = counted(
                'There is %(count)s player, but "%(field)s" lists %(listed)s.',
                'There are %(count)s players, but "%(field)s" lists %(listed)s.',
                rules.players,
                field=field,
                listed=len(cells),
            )
            raise RuleError(message, field=field)
    if details := hand.details():
        for field in details:
            if field not in rules.hand_fields and field not in IN_EVERY_GAME:
                raise RuleError(
                    phrase('%(game)s has no "%(field)s".', game=rules.name, field=field), field=field
                )
        _check_details(rules, hand)
        _check_adjustments(rules, hand)


def _check_details(rules: Rules, hand: Hand) -> None:
    if fault := _outside(hand.dealer, 0, rules.players - 1):
        message = phrase("The dealer's seat must be from %(low)s to %(high)s, not %(number)s.", **fault)
        raise RuleError(message, field="dealer")
    if fault := _outside(hand.cards, 1, MOST_CARDS):
        message = phrase("The cards dealt must be from %(low)s to %(high)s, not %(number)s.", **fault)
        raise RuleError(message, field="cards")
    _check_side(rules, hand.renege, "renege")
    if hand.docked and len(hand.docked) != len(rules.sides):
        raise _not_one_a_side(len(rules.sides), "docked", len(hand.docked))
    for tricks in hand.docked:
        if fault := _outside(tricks, 0, MOST_CARDS):
            message = phrase(
                'Each number in "docked" must be from %(low)s to %(high)s, not %(number)s.', **fault
            )
            raise RuleError(message, field="docked")
    _check_seats(rules, hand.out, "out")
    if len(set(hand.out)) < len(hand.out):
        raise RuleError(phrase('"out" lists a seat twice.'), field="out")
    if rules.players - len(hand.out) < 2:
        raise RuleError(phrase("At least two players must play the hand; too many are out."), field="out")


def _check_adjustments(rules: Rules, hand: Hand) -> None:
    check_adjustment_count(len(hand.adjustments))
    for each in hand.adjustments:
        if fault := _outside(each.side, 0, len(rules.sides) - 1):
            message = phrase(
                "An adjustment's side must be from %(low)s to %(high)s, not %(number)s.", **fault
            )
            raise RuleError(message, field="adjustments")
        if fault := _outside(each.points, -MOST_POINTS, MOST_POINTS):
            message = phrase(
                "An adjustment's points must be from %(low)s to %(high)s, not %(number)s.", **fault
            )
            raise RuleError(message, field="adjustments")


def check_cells(rules: Rules, deal: Deal, *, is_complete: bool) -> None:
    hand = deal.hand
    columns = [("bids", hand.bids)] if rules.has_bidding(deal.number) else []
    for field, cells in (*columns, ("tricks", hand.tricks)):
        for seat, cell in enumerate(cells):
            if cell is None:
                continue
            name = deal.players[seat]
            if seat in hand.out:
                message = _said_while_out(field, name)
            elif cell == PARTNER:
                if rules.has_partners:
                    continue
                message = phrase("%(name)s has no partner in this match.", name=name)
            elif field == "tricks" and isinstance(cell, str):
                message = phrase('%(name)s\'s tricks must be a number, not "%(said)s".', name=name, said=cell)
            elif not 0 <= (cell if isinstance(cell, int) else total([cell])) <= deal.cards:
                message = _beyond_the_cards(field, name, cell, deal.cards)
            else:
                continue
            raise RuleError(message, field=field, seat=seat)
    rules.check(deal)
    taken = total(hand.tricks)
    if taken > deal.cards or (taken < deal.cards and is_complete and hand.has_all(hand.tricks)):
        made = counted("That makes %(count)s trick", "That makes %(count)s tricks", taken)
        played = counted("%(count)s was played.", "%(count)s were played.", deal.cards)
        raise RuleError(joined([made, played], "; "), field="tricks")


def _said_while_out(field: str, name: str) -> Phrase:
    if field == "bids":
        return phrase("%(name)s sits this hand out, so cannot bid any.", name=name)
    return phrase("%(name)s sits this hand out, so cannot take any.", name=name)


def _beyond_the_cards(field: str, name: str, cell: Cell, cards: int) -> Phrase:
    if field == "bids":
        return counted(
            "%(name)s cannot bid %(bid)s with %(count)s card dealt.",
            "%(name)s cannot bid %(bid)s with %(count)s cards dealt.",
            cards,
            name=name,
            bid=spoken(cell),
        )
    return counted(
        "%(name)s cannot take %(took)s with %(count)s card dealt.",
        "%(name)s cannot take %(took)s with %(count)s cards dealt.",
        cards,
        name=name,
        took=cell,
    )


def _check_side(rules: Rules, side: int | None, field: str) -> None:
    if fault := _outside(side, 0, len(rules.sides) - 1):
        message = phrase(
            'The side in "%(field)s" must be from %(low)s to %(high)s, not %(number)s.', field=field, **fault
        )
        raise RuleError(message, field=field)


def _check_seats(rules: Rules, seats: tuple[int, ...], field: str) -> None:
    for seat in seats:
        if fault := _outside(seat, 0, rules.players - 1):
            message = phrase(
                'A seat in "%(field)s" must be from %(low)s to %(high)s, not %(number)s.',
                field=field,
                **fault,
            )
            raise RuleError(message, field=field)


def _not_one_a_side(sides: int, field: str, given: int) -> RuleError:
    message = counted(
        'There is %(count)s side, but "%(field)s" lists %(listed)s.',
        'There are %(count)s sides, but "%(field)s" lists %(listed)s.',
        sides,
        field=field,
        listed=given,
    )
    return RuleError(message, field=field)


def _outside(number: int | None, low: int, high: int) -> dict[str, int] | None:
    """The values for a sentence that says so, if it is."""
    return None if number is None or low <= number <= high else {"low": low, "high": high, "number": number}
