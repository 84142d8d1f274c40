"""The one function that turns what was said at the table into a score sheet."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace

from scorekeeper.rules.checks import check_cells, check_set_up, check_shape
from scorekeeper.rules.deal import Deal, Part, SideScore, Standing
from scorekeeper.rules.ending import Judge, Outcome
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Rules
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.match import Match
from scorekeeper.rules.places import Fate, fates
from scorekeeper.words import (
    Phrase,
    phrase,
    phrase_in,
)


@dataclass(frozen=True, slots=True)
class Row:
    deal: Deal
    is_complete: bool
    warnings: tuple[Phrase, ...]
    scores: tuple[SideScore, ...]  # Empty if the hand is open, or came after the end.
    after: Standing


@dataclass(frozen=True, slots=True)
class Sheet:
    match: Match
    rows: tuple[Row, ...]
    opening: Standing
    standing: Standing
    outcome: Outcome
    is_due: bool  # While the match is still being played, this means a tie-break.
    absent: tuple[int, ...]  # Sides that take no part in the result.
    settled: Row | None  # The open hand with its adjustments alone, if the match was called on it.
    # As it was after the last hand, for a later replay to go on from.
    judge: Judge = field(compare=False, repr=False)

    @property
    def counted(self) -> list[Row]:
        return [row for row in self.rows if row.scores]

    @property
    def fates(self) -> tuple[Fate | None, ...]:
        return fates(self.match, self.outcome.places)

    @property
    def has_totals(self) -> bool:
        """Not so where a result names only the winner: no score is known, and zeros must not pass for one."""
        result = self.match.result
        return result is None or bool(result.totals or self.counted or any(self.opening.totals))

    @property
    def shown_rows(self) -> tuple[Row, ...]:
        """Whose points add up to the totals."""
        return (*self.rows[:-1], self.settled) if self.settled else self.rows

    @property
    def present(self) -> list[int]:
        """The sides that a winner's lead is measured against."""
        away = (*self.absent, *self.match.gone)
        return [side for side in range(len(self.standing.totals)) if side not in away]

    @property
    def leaders(self) -> list[int]:
        """While it is in play. Empty if all are level."""
        totals = {side: self.standing.totals[side] for side in self.present}
        if self.outcome.is_over or len(set(totals.values())) < 2:
            return []
        return [side for side, points in totals.items() if points == max(totals.values())]

    @property
    def open_row(self) -> Row | None:
        return self.rows[-1] if self.rows and not self.rows[-1].is_complete else None

    @property
    def current(self) -> Deal:
        """The hand being played, or else the next one."""
        return self.open_row.deal if self.open_row else self.fresh_deal(len(self.rows))

    def fresh_deal(self, index: int) -> Deal:
        """The deal that a new hand would have at this place."""
        previous = self.rows[index - 1] if index else None
        standing = previous.after if previous else self.opening
        return _deal(self.match, self.match.blank_at(index), previous.deal if previous else None, standing)


def replay(match: Match, earlier: Sheet | None = None) -> Sheet:
    """Score a match from its first hand. Raises RuleError for what cannot have happened.

    `earlier` never changes the answer. Where it began as this match does, those hands are not scored again.
    """
    check_set_up(match)
    rows, judge = _taken_over(earlier, match) if earlier else ([], Judge(match))
    opening = _opening(match)
    standing = rows[-1].after if rows else opening
    for position, hand in enumerate(match.hands[len(rows) :], len(rows) + 1):
        try:
            check_shape(match.rules, hand)
            deal = _deal(match, hand, rows[-1].deal if rows else None, standing)
            row = _row(match.rules, deal, counts=judge.decision is None)
            if not row.is_complete and position < len(match.hands):
                raise _unfinished(match.rules, deal)
        except RuleError as error:
            error.hand = position
            raise
        if row.scores:
            judge.hear(deal, row.scores, row.after)
        rows.append(row)
        standing = row.after
    heard = copy(judge)  # A result overrules the judge, but only for this sheet.
    settled = _settled(rows[-1]) if judge.is_called and rows else None
    standing = settled.after if settled else standing
    if match.result:
        standing = judge.settle(match.result, standing)
    outcome = judge.outcome(standing)
    return Sheet(match, tuple(rows), opening, standing, outcome, judge.is_due, judge.absent, settled, heard)


def alike_at_first(these: Sequence[object], those: Sequence[object]) -> int:
    """How many items are equal before the first that is not."""
    most = min(len(these), len(those))
    # Usually all but the last, and slices compare far faster than a loop does.
    first = most - 1 if most and these[: most - 1] == those[: most - 1] else 0
    return next((place for place in range(first, most) if these[place] != those[place]), most)


def _taken_over(earlier: Sheet, match: Match) -> tuple[list[Row], Judge]:
    """The rows that still hold, and a judge who has heard them."""
    if replace(earlier.match, hands=match.hands) != match:
        return [], Judge(match)
    complete = earlier.rows[:-1] if earlier.open_row else earlier.rows
    rows = list(complete[: alike_at_first(earlier.match.hands, match.hands)])
    if len(rows) == len(complete):
        return rows, replace(earlier.judge, match=match, beaten=dict(earlier.judge.beaten))
    judge = Judge(match)
    for row in rows:
        if row.scores:
            judge.hear(row.deal, row.scores, row.after)
    return rows, judge


def _settled(last: Row) -> Row | None:
    hand, before = last.deal.hand, last.deal.before
    if last.is_complete or not hand.adjustments:
        return None
    unplayed = (SideScore((), phrase_in("hand", "not played"), bags=bags) for bags in before.bags)
    scores = tuple(_adjusted(score, hand, side) for side, score in enumerate(unplayed))
    return replace(last, scores=scores, after=before._replace(totals=_after(last.deal, scores).totals))


def _opening(match: Match) -> Standing:
    start, zeros = match.start, (0,) * len(match.rules.sides)
    bags = start.bags if match.rules.bags_per_sandbag else ()
    return Standing(
        start.totals or zeros, bags or zeros, zeros, start.sets_in_a_row or zeros, start.sets or zeros, zeros
    )


def _deal(match: Match, hand: Hand, previous: Deal | None, before: Standing) -> Deal:
    number = previous.number + 1 if previous else match.number_of(0)
    dealer = hand.dealer
    if dealer is None:
        dealer = hand.first_in_from(previous.dealer + 1 if previous else match.first_dealer)
    if hand.bids != (bids := tuple(map(match.rules.plain_bid, hand.bids))):
        hand = replace(hand, bids=bids)
    cards = hand.cards or match.rules.cards_in(number)
    side_names = previous.side_names if previous else match.names_of_sides
    return Deal(hand, number, dealer, cards, before, match.players_in(number), side_names)


def _row(rules: Rules, deal: Deal, *, counts: bool) -> Row:
    is_complete = rules.is_complete(deal.hand, deal.number)
    check_cells(rules, deal, is_complete=is_complete)
    if not counts:
        return Row(deal, is_complete, (), (), deal.before)
    warnings = tuple(rules.warnings(deal)) if rules.has_bidding(deal.number) else ()
    if not is_complete:
        return Row(deal, False, warnings, (), deal.before)
    scores = tuple(_adjusted(rules.score(deal, side), deal.hand, side) for side in range(len(rules.sides)))
    return Row(deal, True, warnings, scores, _after(deal, scores))


def _adjusted(score: SideScore, hand: Hand, side: int) -> SideScore:
    extra = [
        Part(
            phrase("Adjustment: %(note)s", note=each.reason) if each.note else phrase("Adjustment"),
            each.points,
        )
        for each in hand.adjustments
        if each.side == side
    ]
    return score._replace(parts=(*score.parts, *extra)) if extra else score


def _after(deal: Deal, scores: tuple[SideScore, ...]) -> Standing:
    before, sides = deal.before, list(enumerate(scores))
    return Standing(
        totals=tuple(before.totals[side] + score.points for side, score in sides),
        bags=tuple(score.bags for score in scores),
        sandbags=tuple(before.sandbags[side] + score.sandbags for side, score in sides),
        sets_running=tuple(before.sets_running[side] + 1 if score.is_set else 0 for side, score in sides),
        sets=tuple(before.sets[side] + score.is_set for side, score in sides),
        reneges=tuple(before.reneges[side] + (deal.hand.renege == side) for side, _ in sides),
    )


def _unfinished(rules: Rules, deal: Deal) -> RuleError:
    hand = deal.hand
    lacks_bid = rules.has_bidding(deal.number) and not hand.has_all(hand.bids)
    field, cells = ("bids", hand.bids) if lacks_bid else ("tricks", hand.tricks)
    seat = next(seat for seat in hand.seats_in if cells[seat] is None)
    name = deal.players[seat]
    if lacks_bid:
        message = phrase("%(name)s has no bid, and only the last hand may be left open.", name=name)
    else:
        message = phrase("%(name)s has no trick count, and only the last hand may be left open.", name=name)
    return RuleError(message, field=field, seat=seat)
