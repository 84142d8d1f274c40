"""A side's points for a hand of Spades, step by step."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.rules.deal import Deal, Mark, Part, SideScore
from scorekeeper.rules.hand import BLIND_NIL, blind_number, is_nil, total
from scorekeeper.rules.spades.options import SpadesOptions
from scorekeeper.rules.spades.prices import WINS, Price
from scorekeeper.rules.words import count, ordinal

TRICK = 10


class Nil(NamedTuple):
    player: str
    is_blind: bool
    tricks: int

    @property
    def words(self) -> str:
        return "blind nil" if self.is_blind else "nil"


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
        marks = (Mark("renege", False),)
        return SideScore((Part("Reneged", 0),), f"took {took}", marks, took=took, bags=bags, is_set=True)
    counted = _after_docking(play, took)
    part = Part(f"No bids; {_taken(play, took)}", TRICK * counted)
    score = SideScore((part,), f"took {counted}", tuple(_marks(play, is_set=False)), took=counted, bags=bags)
    return _with_boston(rules, play, cards, score)


def countable(rules: SpadesOptions, play: Play) -> int:
    """The tricks that count toward the contract, before any are docked."""
    return play.tricks + (play.nil_tricks if rules.failed_nil == "helps" else 0)


def _after_docking(play: Play, tricks: int) -> int:
    return max(0, tricks - play.docked) + play.given


def _taken(play: Play, tricks: int) -> str:
    changes = f", docked {play.docked}" * bool(play.docked) + f", given {play.given}" * bool(play.given)
    return f"took {tricks}{changes}"


def _contract_and_nils(rules: SpadesOptions, play: Play) -> SideScore:
    # 1 and 2. The contract, and the tricks that count toward it.
    counted = _after_docking(play, countable(rules, play))
    is_set = (
        play.reneged or counted < play.contract or (rules.double_is_set and counted >= 2 * play.contract > 0)
    )
    # 3. Made, or set.
    price = None if play.is_all_nil else rules.price_of(play.contract, is_blind=play.is_blind)
    parts = [] if play.is_all_nil else [_contract(rules, play, price, counted, is_set=is_set)]
    overtricks = 0 if is_set else counted - play.contract
    # 4. Each nil stands alone.
    parts += _nils(rules, play)
    nil_bags = 0 if play.reneged else play.nil_tricks
    if rules.failed_nil == "bags":
        overtricks += nil_bags
    # 5. Overtricks.
    if overtricks:
        parts.append(Part(count(overtricks, "bag"), overtricks * rules.overtrick))
    if rules.failed_nil == "bags_only" and nil_bags:
        parts.append(Part(f"{count(nil_bags, 'bag')} from the nil", 0))
        overtricks += nil_bags
    summary = f"bid {play.contract}, took {counted}" if play.is_played_out else f"bid {play.contract}"
    wins = price is not None and price.made == WINS and not is_set
    return SideScore(
        tuple(parts),
        f"took {play.nil_tricks}" if play.is_all_nil else summary,
        tuple(_marks(play, is_set=is_set)),
        contract=None if play.is_all_nil else play.contract,
        took=counted if play.is_played_out else None,
        overtricks=overtricks,
        is_set=is_set,
        wins_outright=wins,
        how_it_wins=f"made a bid of {'blind ' * play.is_blind}{play.contract}, which wins" * wins,
    )


def _contract(rules: SpadesOptions, play: Play, price: Price | None, counted: int, *, is_set: bool) -> Part:
    plain_value = 200 if rules.ten_for_200 and play.contract >= 10 else TRICK * play.contract
    value = 2 * plain_value if play.is_blind else plain_value
    bid, taken = (
        f"Bid {'blind ' if play.is_blind else ''}{play.contract}",
        _taken(play, countable(rules, play)),
    )
    if not is_set:
        points = price.made if price and isinstance(price.made, int) else value
        return Part(f"{bid}, {taken}" if play.is_played_out else f"{bid}, counted as made", points)
    is_short = counted < play.contract and not play.reneged
    loss = {
        "minus_bid": plain_value if rules.blind_loss == "single" else value,
        "minus_short": TRICK * (play.contract - counted if is_short else play.contract),
        "zero": 0,
    }[rules.set]
    points = price.set if price and price.set is not None else -loss
    if play.reneged:
        return Part(f"{bid}, reneged: set", points)
    return Part(f"{bid}, {taken}: set" if is_short else f"{bid}, {taken}: set for twice the bid", points)


def _nils(rules: SpadesOptions, play: Play) -> Iterator[Part]:
    for nil in play.nils:
        worth = (rules.blind_nil if nil.is_blind else rules.nil) or 0
        if play.reneged:
            yield Part(f"{nil.player}'s {nil.words}, lost by the renege", -worth)
        elif nil.tricks:
            yield Part(f"{nil.player}'s {nil.words} failed, taking {nil.tricks}", -worth)
        else:
            yield Part(f"{nil.player}'s {nil.words} made", worth)


def _double_nil(worth: int, play: Play) -> SideScore:
    is_made = not (play.nil_tricks or play.reneged)
    part = Part("Double nil made", worth) if is_made else Part("Double nil lost", -worth)
    marks = tuple(_marks(play, is_set=play.reneged))
    return SideScore((part,), f"took {play.nil_tricks}", marks, is_set=play.reneged)


def _with_bags(rules: SpadesOptions, score: SideScore, bags_before: int) -> SideScore:
    # 6. Every full count of bags is a sandbag.
    if rules.bag_limit is None:
        return score
    sandbags, spare = divmod(bags_before + score.overtricks, rules.bag_limit)
    if not sandbags:
        return score._replace(bags=spare)
    penalties = [
        Part(f"{ordinal(rules.bag_limit * nth)} bag: sandbag", -rules.bag_penalty)
        for nth in range(1, sandbags + 1)
    ]
    return score._replace(
        parts=(*score.parts, *penalties),
        marks=(*score.marks, Mark("sandbag", False)),
        bags=spare if rules.bag_carry else 0,
        sandbags=sandbags,
    )


def _with_boston(rules: SpadesOptions, play: Play, cards: int, score: SideScore) -> SideScore:
    is_forfeit = play.reneged or play.docked or not play.is_played_out
    if not rules.boston or is_forfeit or play.tricks + play.nil_tricks != cards:
        return score
    bonus = rules.boston if isinstance(rules.boston, int) else 0
    if rules.boston == WINS:
        score = score._replace(wins_outright=True, how_it_wins=f"took every {rules.trick}: a Boston wins")
    return score._replace(
        parts=(*score.parts, Part(f"Boston: every {rules.trick}", bonus)),
        marks=(*score.marks, Mark("Boston", True)),
    )


def _marks(play: Play, *, is_set: bool) -> Iterator[Mark]:
    if play.docked:
        yield Mark(f"docked {play.docked}", False)
    if play.is_blind:
        yield Mark("blind", not is_set)
    if is_set:
        yield Mark("renege" if play.reneged else "set", False)
    for nil in play.nils:
        yield Mark("nil lost", False) if nil.tricks or play.reneged else Mark(nil.words, True)
