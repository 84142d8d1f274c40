from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from scorekeeper.rules.deal import Deal, Mark, SideScore, Standing
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import NIL, Cell, Hand
from scorekeeper.rules.spades import bidding
from scorekeeper.rules.spades.options import SpadesOptions
from scorekeeper.rules.spades.presets import PRESETS
from scorekeeper.rules.spades.price_list import prices_of
from scorekeeper.rules.spades.prices import WINS
from scorekeeper.rules.spades.scoring import Play, countable, play_of, score_play, score_unbid
from scorekeeper.rules.words import count, figure, listed, times

NEAR_SANDBAG = 3


@dataclass(frozen=True)
class Spades(SpadesOptions):
    game = "spades"
    name = "Spades"
    seats = range(2, 7)
    presets = PRESETS
    common = ("trick_word", "trumps", "bag_limit", "blind_nil", "blind_min")
    hand_fields = frozenset({"renege", "plays_on", "docked"})

    def __post_init__(self) -> None:
        if self.partners and self.players not in (4, 6):
            raise RuleError(f"Only 4 or 6 can play as partners, not {self.players}.", field="partners")

    def plain_bid(self, bid: Cell) -> Cell:
        return NIL if bid == 0 and self.nil is not None else bid

    def is_complete(self, hand: Hand, number: int) -> bool:
        return super().is_complete(hand, number) or self._is_stopped(hand, number)

    def _is_stopped(self, hand: Hand, number: int) -> bool:
        """A renege ended the hand before any tricks were counted."""
        if (
            hand.renege is None
            or hand.plays_on
            or self.renege_tricks is not None
            or not self.has_bidding(number)
        ):
            return False
        return None not in hand.bids and all(cell is None for cell in hand.tricks)

    def check(self, deal: Deal) -> None:
        bidding.check_bids(self, deal)

    def warnings(self, deal: Deal) -> Iterator[str]:
        return bidding.warnings(self, deal)

    def score(self, deal: Deal, side: int) -> SideScore:
        scoring, bags = score_play if self.has_bidding(deal.number) else score_unbid, deal.before.bags[side]
        if self._is_stopped(deal.hand, deal.number):
            play = play_of(deal, side, self.sides[side], as_bid=True)._replace(is_played_out=False)
            return scoring(self, play, deal.cards, bags)
        play = self._docked_play(deal, side)
        if self.docked_tricks == "given" and len(self.sides) == 2:
            other = self._docked_play(deal, 1 - side)
            play = play._replace(given=min(other.docked, countable(self, other)))
        score = scoring(self, play, deal.cards, bags)
        if deal.hand.renege == side and not play.reneged:
            score = score._replace(marks=(Mark("renege", False), *score.marks))
        if deal.number == 1 and (took := play.tricks + play.nil_tricks) < (self.first_hand_min or 0):
            how = f"took {count(took, self.trick)} in the first hand, and needed {self.first_hand_min}"
            score = score._replace(how_it_loses=how)
        return score

    def _docked_play(self, deal: Deal, side: int) -> Play:
        play = play_of(deal, side, self.sides[side])
        if not self.has_bidding(deal.number):  # Any bids are ignored, so nobody has bid nil.
            play = Play(0, play.tricks + play.nil_tricks)
        return play._replace(
            reneged=self.is_set_by_renege(deal.hand, side), docked=self.docked_from(deal.hand, side)
        )

    def why_beaten(self, standing: Standing, side: int) -> str | None:
        if self.floor is not None and standing.totals[side] <= self.floor:
            return f"fell to the floor of {figure(self.floor)}"
        if self.sets_to_lose and standing.sets_running[side] >= self.sets_to_lose:
            running = f" {self.sets_to_lose} hands running" if self.sets_to_lose > 1 else ""
            return f"{self.verb('were', 'was')} set{running}"
        if self.sets_in_all and standing.sets[side] >= self.sets_in_all:
            return f"{self.verb('were', 'was')} set {times(self.sets_in_all)}"
        if self.reneges_to_lose and standing.reneges[side] >= self.reneges_to_lose:
            return f"reneged {times(self.reneges_to_lose)}"
        return None

    def perils(self, deal: Deal) -> Iterator[str]:
        if deal.number == 1 and self.first_hand_min:
            yield f"Fewer than {count(self.first_hand_min, self.trick)} in this hand loses"
        for what, limit, so_far in (
            ("set", self.sets_in_all, deal.before.sets),
            ("renege", self.reneges_to_lose, deal.before.reneges),
        ):
            names = [
                name for name, done in zip(deal.side_names, so_far, strict=True) if done and done + 1 == limit
            ]
            if names:
                yield f"One more {what} loses for {listed(names)}"

    def prospects(self, deal: Deal, side: int) -> Iterator[tuple[str, int]]:
        said = play_of(deal, side, self.sides[side], as_bid=True)
        said = said._replace(reneged=self.is_set_by_renege(deal.hand, side))
        contracts = None
        # A blind number is the whole side's bid, so a partner's empty cell cannot raise it.
        if not said.is_blind and any(deal.hand.bids[seat] is None for seat in self.sides[side]):
            lowest = max(said.contract + 1, self.min_bid)
            contracts = range(lowest, deal.boldest_bid + 1)
        yield from _if_made(self, said, contracts, deal.cards, deal.before.bags[side])

    def stakes(self, deal: Deal) -> Iterator[str]:
        if not self.has_bidding(deal.number):
            yield f"This hand bids itself: 10 a {self.trick}"
            return
        for side, name in enumerate(deal.side_names):
            if docked := self.docked_from(deal.hand, side):
                yield f"{name} {self.verb('are', 'is')} docked {count(docked, self.trick)}"
            said = play_of(deal, side, self.sides[side])
            price = None if said.is_all_nil else self.price_of(said.contract, is_blind=said.is_blind)
            if price and price.made == WINS and any(deal.hand.bids[seat] for seat in self.sides[side]):
                yield f"{name} {self.verb('win', 'wins')} the match with a made {said.contract}"
            if self.sets_to_lose and deal.before.sets_running[side] == self.sets_to_lose - 1 > 0:
                yield f"{name} {self.verb('lose', 'loses')} if set again"
        for name, bags in zip(deal.side_names, deal.before.bags, strict=True):
            if self.bag_limit and self.bag_penalty and bags and self.bag_limit - bags <= NEAR_SANDBAG:
                more = self.bag_limit - bags
                cost = "costs" if more == 1 else "cost"
                yield f"{count(more, 'more bag')} {cost} {name} {self.bag_penalty}"
        yield from self._blind_openings(deal)

    def _blind_openings(self, deal: Deal) -> Iterator[str]:
        names = [
            deal.side_names[side]
            for side, seats in enumerate(self.sides)
            if bidding.may_bid_blind(self, deal, side) and any(deal.hand.bids[seat] is None for seat in seats)
        ]
        if names and self.blind_behind and (self.has_blind_nil or self.blind_min):
            yield f"{'A blind bid' if self.blind_min else 'Blind nil'} is open to {listed(names)}"

    def price_list(self) -> dict[str, object]:
        return {"spades": prices_of(self)}

    def keypad(self, deal: Deal) -> dict[str, object]:
        return {
            "nil": self.nil is not None,
            "pairBids": self.partners and self.bidding == "side",
            "blindNil": self.has_blind_nil,
            "blindMin": self.blind_min,
            "mayBidBlind": [bidding.may_bid_blind(self, deal, side) for side in range(len(self.sides))],
            "minBid": self.min_bid,
            "barredBids": self.barred_bids,
            "minTableBid": self.min_table_bid,
            "renegeTricks": self.renege_tricks,
            "style": self.style_in_force,
        }


@lru_cache(maxsize=1024)  # Every bid asks for a dozen scores, and most tables ask for the same ones.
def _if_made(
    rules: Spades, said: Play, contracts: range | None, cards: int, bags: int
) -> tuple[tuple[str, int], ...]:
    """Each contract that the side may yet have, or else the one that it has, with its points."""
    plays = [said]
    if contracts is not None:
        plays = [said._replace(contract=bid, tricks=bid) for bid in contracts if bid not in rules.barred_bids]
    return tuple(
        (_bid_in_words(play), score_play(rules, play, cards, bags).points)
        for play in plays
        if play.contract <= cards and not play.reneged
    )


def _bid_in_words(play: Play) -> str:
    contract = [] if play.is_all_nil else [f"{'blind ' if play.is_blind else ''}{play.contract}"]
    return listed([*contract, *(nil.words for nil in play.nils)])
