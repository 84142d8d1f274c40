from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from scorekeeper.rules.deal import Deal, SideScore, Standing
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import NIL, Cell, Hand, spoken
from scorekeeper.rules.spades import bidding, reasons
from scorekeeper.rules.spades.options import SpadesOptions
from scorekeeper.rules.spades.presets import PRESETS
from scorekeeper.rules.spades.price_list import prices_of
from scorekeeper.rules.spades.prices import WINS
from scorekeeper.rules.spades.scoring import RENEGE, Play, countable, play_of, score_play, score_unbid
from scorekeeper.words import (
    Phrase,
    Words,
    counted,
    listed,
    phrase,
    phrase_in,
)

NEAR_SANDBAG = 3


@dataclass(frozen=True)
class Spades(SpadesOptions):
    game = "spades"
    name = phrase_in("game", "Spades")
    seats = range(2, 7)
    presets = PRESETS
    common = ("trick_word", "trumps", "bag_limit", "blind_nil", "blind_min")
    hand_fields = frozenset({"renege", "plays_on", "docked"})

    def __post_init__(self) -> None:
        if self.partners and self.players not in (4, 6):
            message = phrase("Only 4 or 6 can play as partners, not %(players)s.", players=self.players)
            raise RuleError(message, field="partners")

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

    def warnings(self, deal: Deal) -> Iterator[Phrase]:
        return bidding.warnings(self, deal)

    def score(self, deal: Deal, side: int) -> SideScore:
        scoring, bags = score_play if self.has_bidding(deal.number) else score_unbid, deal.before.bags[side]
        if self._is_stopped(deal.hand, deal.number):
            play = play_of(deal, side, self.sides[side], as_bid=True)._replace(is_played_out=False)
            return self._with_its_win(deal, side, play, scoring(self, play, deal.cards, bags))
        play = self._docked_play(deal, side)
        if self.docked_tricks == "given" and len(self.sides) == 2:
            other = self._docked_play(deal, 1 - side)
            play = play._replace(given=min(other.docked, countable(self, other)))
        score = scoring(self, play, deal.cards, bags)
        if deal.hand.renege == side and not play.reneged:
            score = score._replace(marks=(RENEGE, *score.marks))
        if deal.number == 1 and (took := play.tricks + play.nil_tricks) < (self.first_hand_min or 0):
            how = reasons.short_in_the_first_hand(self, deal.side_names[side], took)
            score = score._replace(how_it_loses=how)
        return self._with_its_win(deal, side, play, score)

    def _with_its_win(self, deal: Deal, side: int, play: Play, score: SideScore) -> SideScore:
        if not score.wins_outright:
            return score
        return score._replace(how_it_wins=reasons.won_outright(self, deal.side_names[side], play, score))

    def _docked_play(self, deal: Deal, side: int) -> Play:
        play = play_of(deal, side, self.sides[side])
        if not self.has_bidding(deal.number):  # Any bids are ignored, so nobody has bid nil.
            play = Play(0, play.tricks + play.nil_tricks)
        return play._replace(
            reneged=self.is_set_by_renege(deal.hand, side), docked=self.docked_from(deal.hand, side)
        )

    def why_beaten(self, standing: Standing, side: int, name: str) -> Phrase | None:
        return reasons.beaten(self, standing, side, name)

    def perils(self, deal: Deal) -> Iterator[Phrase]:
        def one_short(limit: int | None, so_far: tuple[int, ...]) -> Words:
            return listed(
                [deal.side_names[side] for side, done in enumerate(so_far) if done and done + 1 == limit]
            )

        if deal.number == 1 and self.first_hand_min:
            yield counted(
                "Fewer than %(count)s trick in this hand loses",
                "Fewer than %(count)s tricks in this hand loses",
                self.first_hand_min,
            )
        if names := one_short(self.sets_in_all, deal.before.sets):
            yield phrase("One more set loses for %(names)s", names=names)
        if names := one_short(self.reneges_to_lose, deal.before.reneges):
            yield phrase("One more renege loses for %(names)s", names=names)

    def prospects(self, deal: Deal, side: int) -> Iterator[tuple[Words, int]]:
        said = play_of(deal, side, self.sides[side], as_bid=True)
        said = said._replace(reneged=self.is_set_by_renege(deal.hand, side))
        contracts = None
        # A blind number is the whole side's bid, so a partner's empty cell cannot raise it.
        if not said.is_blind and any(deal.hand.bids[seat] is None for seat in self.sides[side]):
            lowest = max(said.contract + 1, self.min_bid)
            contracts = range(lowest, deal.boldest_bid + 1)
        yield from _if_made(self, said, contracts, deal.cards, deal.before.bags[side])

    def stakes(self, deal: Deal) -> Iterator[Phrase]:
        if not self.has_bidding(deal.number):
            yield phrase("This hand bids itself: 10 a trick")
            return
        for side, name in enumerate(deal.side_names):
            if docked := self.docked_from(deal.hand, side):
                yield self._docking(name, docked)
            said = play_of(deal, side, self.sides[side])
            price = None if said.is_all_nil else self.price_of(said.contract, is_blind=said.is_blind)
            if price and price.made == WINS and any(deal.hand.bids[seat] for seat in self.sides[side]):
                yield counted(
                    "%(name)s wins the match with a made %(bid)s",
                    "%(name)s win the match with a made %(bid)s",
                    self.side_size,
                    name=name,
                    bid=said.contract,
                )
            if self.sets_to_lose and deal.before.sets_running[side] == self.sets_to_lose - 1 > 0:
                yield counted(
                    "%(name)s loses if set again", "%(name)s lose if set again", self.side_size, name=name
                )
        for name, bags in zip(deal.side_names, deal.before.bags, strict=True):
            if self.bag_limit and self.bag_penalty and bags and self.bag_limit - bags <= NEAR_SANDBAG:
                yield counted(
                    "%(count)s more bag costs %(name)s %(points)s",
                    "%(count)s more bags cost %(name)s %(points)s",
                    self.bag_limit - bags,
                    name=name,
                    points=self.bag_penalty,
                )
        yield from self._blind_openings(deal)

    def _docking(self, name: str, tricks: int) -> Phrase:
        if self.partners:
            return counted(
                "%(pair)s are docked %(count)s trick",
                "%(pair)s are docked %(count)s tricks",
                tricks,
                pair=name,
            )
        return counted(
            "%(name)s is docked %(count)s trick", "%(name)s is docked %(count)s tricks", tricks, name=name
        )

    def _blind_openings(self, deal: Deal) -> Iterator[Phrase]:
        names = [
            deal.side_names[side]
            for side, seats in enumerate(self.sides)
            if bidding.may_bid_blind(self, deal, side) and any(deal.hand.bids[seat] is None for seat in seats)
        ]
        if not (names and self.blind_behind):
            return
        if self.blind_min:
            yield phrase("A blind bid is open to %(names)s", names=listed(names))
        elif self.has_blind_nil:
            yield phrase("Blind nil is open to %(names)s", names=listed(names))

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
) -> tuple[tuple[Words, int], ...]:
    """Each contract that the side may yet have, or else the one that it has, with its points."""
    plays = [said]
    if contracts is not None:
        plays = [said._replace(contract=bid, tricks=bid) for bid in contracts if bid not in rules.barred_bids]
    return tuple(
        (_bid_in_words(play), score_play(rules, play, cards, bags).points)
        for play in plays
        if play.contract <= cards and not play.reneged
    )


def _bid_in_words(play: Play) -> Words:
    contract = [] if play.is_all_nil else [spoken(play.bid)]
    return listed([*contract, *(spoken(nil.bid) for nil in play.nils)])
