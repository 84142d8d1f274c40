"""What hangs on the hand being played. Facts about the score, never advice about cards."""

from collections.abc import Iterator
from itertools import chain, islice

from scorekeeper.rules.deal import Deal
from scorekeeper.rules.game import Rules
from scorekeeper.rules.replay import Sheet
from scorekeeper.words import (
    Phrase,
    counted,
    phrase,
    signed,
)

MOST_LINES = 2


def stakes(sheet: Sheet) -> list[Phrase]:
    if sheet.outcome.is_over:
        return []
    rules, deal = sheet.match.rules, sheet.current
    if sheet.is_due:
        lines = [phrase("Tie-break: the leader after this hand wins")]
    else:
        is_last = deal.hand.last or (rules.last_hand and deal.number >= rules.last_hand)
        lines = [phrase("Last hand")] if is_last else []
        lines += _within_reach(rules, deal)
    return list(
        islice(chain(rules.perils(deal), lines, _still_to_count(deal), rules.stakes(deal)), MOST_LINES)
    )


def _still_to_count(deal: Deal) -> Iterator[Phrase]:
    """An adjustment is in no total until its hand is scored, and would look lost."""
    for side, name in enumerate(deal.side_names):
        if points := deal.hand.adjustment_for(side):
            yield phrase("%(points)s for %(name)s counts with this hand", points=signed(points), name=name)


def _within_reach(rules: Rules, deal: Deal) -> Iterator[Phrase]:
    if rules.target is None or not rules.has_bidding(deal.number):
        return
    if not rules.has_target_in(deal.number):
        if max(deal.before.totals) >= rules.target:
            yield phrase(
                "%(target)s counts only from hand %(number)s", target=rules.target, number=rules.min_hands
            )
        return
    for side in sorted(range(len(rules.sides)), key=deal.before.behind):
        needed = rules.target - deal.before.totals[side] - deal.hand.adjustment_for(side)
        if bid := next((bid for bid, points in rules.prospects(deal, side) if points >= needed), None):
            yield counted(
                "%(name)s reaches %(target)s with a made %(bid)s",
                "%(name)s reach %(target)s with a made %(bid)s",
                rules.side_size,
                name=deal.side_names[side],
                target=rules.target,
                bid=bid,
            )
