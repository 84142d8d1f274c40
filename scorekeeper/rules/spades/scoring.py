"""A side's points for a hand of Spades, step by step."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.rules.deal import Deal, Mark, Part, SideScore
from scorekeeper.rules.hand import BLIND_NIL, NIL, Cell, blind_number, is_nil, spoken, total
from scorekeeper.rules.spades.options import SpadesOptions
from scorekeeper.rules.spades.prices import WINS, Price
from scorekeeper.rules.wording import MADE_NIL, in_arithmetic, in_summary
from scorekeeper.words import (
    Phrase,
    counted,
    joined,
    phrase,
    phrase_in,
)

TRICK = 10
SET = Mark(phrase_in("mark", "set"), False)
RENEGE = Mark(phrase_in("mark", "renege"), False)
SANDBAG = Mark(phrase_in("mark", "sandbag"), False)
LOST_NIL = Mark(phrase("nil lost"), False)
MADE_BLIND_NIL = Mark(phrase("blind nil"), True)
BOSTON = Mark(phrase("Boston"), True)


class Nil(NamedTuple):
    player: str
    is_blind: bool
    tricks: int

    @property
    def bid(self) -> Cell:
        return BLIND_NIL if self.is_blind else NIL


class Play(NamedTuple):
    contract: int
    tricks: int  # Of the players who did not bid nil.
    nils: tuple[Nil, ...] = ()
    is_blind: bool = False
    is_all_nil: bool = False
    reneged: bool = False
    is_played_out: bool = True
    docked: int = 0  # As ordered, which may be more than the side has.
    given: int = 0  # Taken off the other side.

    @property
    def bid(self) -> Cell:
        """The contract, as it was said."""
        return f"blind_{self.contract}" if self.is_blind else self.contract

    @property
    def nil_tricks(self) -> int:
        return sum(nil.tricks for nil in self.nils)


def play_of(deal: Deal, side: int, seats: tuple[int, ...], *, as_bid: bool = False) -> Play:
    """With `as_bid`, as if every bid was made exactly."""
    bids, tricks = deal.hand.bids, deal.hand.bids if as_bid else deal.hand.tricks
    nils = tuple(
        Nil(deal.players[seat], bids[seat] == BLIND_NIL, total([tricks[seat]]))
        for seat in seats
        if is_nil(bids[seat])
    )
    return Play(
        contract=total(bids[seat] for seat in seats),
        tricks=total(tricks[seat] for seat in seats if not is_nil(bids[seat])),
        nils=nils,
        is_blind=any(blind_number(bids[seat]) for seat in seats),
        is_all_nil=len(nils) == len(seats),
        reneged=deal.hand.renege == side,
    )


def score_play(rules: SpadesOptions, play: Play, cards: int, bags: int) -> SideScore:
    if rules.double_nil is not None and len(play.nils) == 2:
        score = _double_nil(rules.double_nil, play)
    else:
        score = _contract_and_nils(rules, play)
    return _with_boston(rules, play, cards, _with_bags(rules, score, bags))


def score_unbid(rules: SpadesOptions, play: Play, cards: int, bags: int) -> SideScore:
    """The first hand, where it bids itself."""
    took = play.tricks + play.nil_tricks
    if play.reneged:
        return SideScore(
            (Part(phrase("Reneged"), 0),), _took(took), (RENEGE,), took=took, bags=bags, is_set=True
        )
    tricks = _after_docking(play, took)
    part = Part(_with_docking(play, phrase("No bids; took %(took)s", took=took)), TRICK * tricks)
    score = SideScore((part,), _took(tricks), tuple(_marks(play, is_set=False)), took=tricks, bags=bags)
    return _with_boston(rules, play, cards, score)


def countable(rules: SpadesOptions, play: Play) -> int:
    """The tricks that count toward the contract, before any are docked."""
    return play.tricks + (play.nil_tricks if rules.failed_nil == "helps" else 0)


def _after_docking(play: Play, tricks: int) -> int:
    return max(0, tricks - play.docked) + play.given


def _with_docking(play: Play, taken: Phrase) -> Phrase:
    if not (play.docked or play.given):
        return taken
    docked = [phrase("docked %(tricks)s", tricks=play.docked)] if play.docked else []
    given = [phrase("given %(tricks)s", tricks=play.given)] if play.given else []
    return joined([taken, *docked, *given])


@lru_cache(maxsize=64)
def _took(tricks: int) -> Phrase:
    return phrase("took %(took)s", took=tricks)


@lru_cache(maxsize=64)
def _bags(bags: int) -> Phrase:
    return counted("%(count)s bag", "%(count)s bags", bags)


def _contract_and_nils(rules: SpadesOptions, play: Play) -> SideScore:
    # 1 and 2. The contract, and the tricks that count toward it.
    tricks = _after_docking(play, countable(rules, play))
    is_set = (
        play.reneged or tricks < play.contract or (rules.double_is_set and tricks >= 2 * play.contract > 0)
    )
    # 3. Made, or set.
    price = None if play.is_all_nil else rules.price_of(play.contract, is_blind=play.is_blind)
    parts = [] if play.is_all_nil else [_contract(rules, play, price, tricks, is_set=is_set)]
    overtricks = 0 if is_set else tricks - play.contract
    # 4. Each nil stands alone.
    parts += _nils(rules, play)
    nil_bags = 0 if play.reneged else play.nil_tricks
    if rules.failed_nil == "bags":
        overtricks += nil_bags
    # 5. Overtricks.
    if overtricks:
        parts.append(Part(_bags(overtricks), overtricks * rules.overtrick))
    if rules.failed_nil == "bags_only" and nil_bags:
        parts.append(Part(counted("%(count)s bag from the nil", "%(count)s bags from the nil", nil_bags), 0))
        overtricks += nil_bags
    if play.is_all_nil:
        summary = _took(play.nil_tricks)
    elif play.is_played_out:
        summary = in_summary(play.contract, tricks)
    else:
        summary = phrase("bid %(bid)s", bid=play.contract)
    return SideScore(
        tuple(parts),
        summary,
        tuple(_marks(play, is_set=is_set)),
        contract=None if play.is_all_nil else play.contract,
        took=tricks if play.is_played_out else None,
        overtricks=overtricks,
        is_set=is_set,
        wins_outright=price is not None and price.made == WINS and not is_set,
    )


def _contract(rules: SpadesOptions, play: Play, price: Price | None, tricks: int, *, is_set: bool) -> Part:
    plain_value = 200 if rules.ten_for_200 and play.contract >= 10 else TRICK * play.contract
    value = 2 * plain_value if play.is_blind else plain_value
    words = _with_docking(play, in_arithmetic(play.bid, countable(rules, play)))
    if not is_set:
        points = price.made if price and isinstance(price.made, int) else value
        if play.is_played_out:
            return Part(words, points)
        return Part(phrase("Bid %(bid)s, counted as made", bid=spoken(play.bid)), points)
    is_short = tricks < play.contract and not play.reneged
    loss = {
        "minus_bid": plain_value if rules.blind_loss == "single" else value,
        "minus_short": TRICK * (play.contract - tricks if is_short else play.contract),
        "zero": 0,
    }[rules.set]
    points = price.set if price and price.set is not None else -loss
    if play.reneged:
        return Part(phrase("Bid %(bid)s, reneged: set", bid=spoken(play.bid)), points)
    if is_short:
        return Part(phrase("%(bid_and_tricks)s: set", bid_and_tricks=words), points)
    return Part(phrase("%(bid_and_tricks)s: set for twice the bid", bid_and_tricks=words), points)


def _nils(rules: SpadesOptions, play: Play) -> Iterator[Part]:
    for nil in play.nils:
        worth = (rules.blind_nil if nil.is_blind else rules.nil) or 0
        said = {"name": nil.player, "nil": spoken(nil.bid)}
        if play.reneged:
            yield Part(phrase("%(name)s's %(nil)s, lost by the renege", **said), -worth)
        elif nil.tricks:
            yield Part(phrase("%(name)s's %(nil)s failed, taking %(took)s", took=nil.tricks, **said), -worth)
        else:
            yield Part(phrase("%(name)s's %(nil)s made", **said), worth)


def _double_nil(worth: int, play: Play) -> SideScore:
    is_made = not (play.nil_tricks or play.reneged)
    part = Part(phrase("Double nil made"), worth) if is_made else Part(phrase("Double nil lost"), -worth)
    marks = tuple(_marks(play, is_set=play.reneged))
    return SideScore((part,), _took(play.nil_tricks), marks, is_set=play.reneged)


def _with_bags(rules: SpadesOptions, score: SideScore, bags_before: int) -> SideScore:
    # 6. Every full count of bags is a sandbag.
    if rules.bag_limit is None:
        return score
    sandbags, spare = divmod(bags_before + score.overtricks, rules.bag_limit)
    if not sandbags:
        return score._replace(bags=spare)
    penalties = [
        Part(phrase("Bag %(number)s: sandbag", number=rules.bag_limit * nth), -rules.bag_penalty)
        for nth in range(1, sandbags + 1)
    ]
    return score._replace(
        parts=(*score.parts, *penalties),
        marks=(*score.marks, SANDBAG),
        bags=spare if rules.bag_carry else 0,
        sandbags=sandbags,
    )


def _with_boston(rules: SpadesOptions, play: Play, cards: int, score: SideScore) -> SideScore:
    is_forfeit = play.reneged or play.docked or not play.is_played_out
    if not rules.boston or is_forfeit or play.tricks + play.nil_tricks != cards:
        return score
    bonus = rules.boston if isinstance(rules.boston, int) else 0
    return score._replace(
        parts=(*score.parts, Part(phrase("Boston: every trick"), bonus)),
        marks=(*score.marks, BOSTON),
        wins_outright=score.wins_outright or rules.boston == WINS,
    )


def _marks(play: Play, *, is_set: bool) -> Iterator[Mark]:
    if play.docked:
        yield Mark(phrase("docked %(tricks)s", tricks=play.docked), False)
    if play.is_blind:
        yield Mark(phrase_in("mark", "blind"), not is_set)
    if is_set:
        yield RENEGE if play.reneged else SET
    for nil in play.nils:
        made = MADE_BLIND_NIL if nil.is_blind else MADE_NIL
        yield LOST_NIL if nil.tricks or play.reneged else made
