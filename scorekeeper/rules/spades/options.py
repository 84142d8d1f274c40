"""Every house rule of Spades. The defaults are part of the match file's format 1, and never change."""

from dataclasses import dataclass

from scorekeeper.rules import options
from scorekeeper.rules.game import Rules
from scorekeeper.rules.hand import MOST_CARDS, MOST_HANDS, MOST_POINTS, Hand
from scorekeeper.rules.options import ENDING, NO_LIMIT, OUR_TABLE, YES_NO, Group, ListOption, Option
from scorekeeper.rules.spades.prices import Price, PricesOption, unreached
from scorekeeper.words import (
    phrase,
    phrase_in,
)

BIDDING = Group("bidding", phrase("Dealing and bidding"))
NILS = Group("nils", phrase("Nil and blinds"))
SCORING = Group("scoring", phrase("Sets, bags and big bids"))
PENALTIES = Group("penalties", phrase("Reneges and penalties"))
NOT_PLAYED = phrase_in("a rule's value", "Not played")
POINTS = (0, 10_000)
USUAL_CARDS = {2: 13, 3: 17, 4: 13, 5: 10, 6: 17}


@dataclass(frozen=True)
class SpadesOptions(Rules):
    target: int | None = options.target(500).declare()
    floor: int | None = Option(
        -200,
        ENDING,
        phrase("Lose at"),
        phrase("A side that sinks to this score loses."),
        span=(-MOST_POINTS, 0),
        choices={None: NO_LIMIT},
    ).declare()
    hand_limit: int | None = options.HAND_LIMIT.declare()
    sets_to_lose: int | None = Option(
        None,
        ENDING,
        phrase("Sets in a row to lose"),
        span=(1, MOST_HANDS),
        choices={None: NOT_PLAYED},
    ).declare()
    sets_in_all: int | None = Option(
        None,
        ENDING,
        phrase("Total sets to lose"),
        phrase("In a row or not."),
        span=(1, MOST_HANDS),
        choices={None: NOT_PLAYED},
    ).declare()
    first_hand_min: int | None = Option(
        None,
        ENDING,
        phrase("Tricks needed in the first hand"),
        phrase("A side that takes fewer loses the match."),
        span=(0, MOST_CARDS),
        choices={None: NOT_PLAYED},
    ).declare()

    partners: bool = Option(
        lambda players, chosen: players in (4, 6),
        BIDDING,
        phrase_in("a rule", "Partners"),
        phrase("Partners sit opposite and share a score."),
        choices=YES_NO,
        applies=lambda rules: rules.players in (4, 6),
    ).declare()
    cards: int = Option(
        lambda players, chosen: USUAL_CARDS[players],
        BIDDING,
        phrase("Cards each"),
        span=(1, MOST_CARDS),
    ).declare()

    bidding: str = Option(
        "each",
        BIDDING,
        phrase("Who bids"),
        choices={"each": phrase("Each player"), "side": phrase("One bid for the pair")},
        applies=lambda rules: rules.partners,
    ).declare()
    min_bid: int = Option(
        0,
        BIDDING,
        phrase("Minimum bid"),
        phrase("Partners’ bids count together. Board is 4."),
        span=(0, MOST_CARDS),
    ).declare()
    min_table_bid: int = Option(
        0,
        BIDDING,
        phrase("All bids must add up to at least"),
        phrase("Any less, and the hand can be thrown in."),
        span=(0, 2 * MOST_CARDS),
    ).declare()
    barred_bids: tuple[int, ...] = ListOption(
        (), BIDDING, phrase("Bids that are not allowed"), phrase("Such as 8, 9."), span=(0, MOST_CARDS)
    ).declare()
    style: str = Option(
        "standard",
        BIDDING,
        phrase("Style of bidding"),
        choices={
            "standard": phrase("Bid what you like"),
            "whiz": phrase("Whiz: your spades, or nil"),
            "mirror": phrase("Mirror: your spades"),
            "suicide": phrase("Suicide: one nil in each pair"),
        },
        applies=lambda rules: rules.players == 4,
    ).declare()
    first_hand_bids_itself: bool = Option(
        False,
        BIDDING,
        phrase("First hand bids itself"),
        phrase("No bids: 10 a trick, and no bags."),
        choices=YES_NO,
    ).declare()

    nil: int | None = Option(
        100, NILS, phrase("Nil is worth"), span=POINTS, choices={None: NOT_PLAYED}
    ).declare()
    failed_nil: str = Option(
        "bags",
        NILS,
        phrase("Tricks taken on a nil"),
        choices={
            "bags": phrase("Count as bags"),
            "helps": phrase("Help the partner’s bid"),
            "ignored": phrase("Do not count"),
            "bags_only": phrase("Are bags, with no points"),
        },
        applies=lambda rules: rules.nil is not None,
    ).declare()
    double_nil: int | None = Option(
        None,
        NILS,
        phrase("Double nil is worth"),
        phrase("Both partners bid nil, and win or lose together."),
        span=POINTS,
        choices={None: phrase("Two nils")},
        applies=lambda rules: rules.partners and rules.nil is not None,
    ).declare()

    blind_nil: int | None = Option(
        200,
        NILS,
        phrase("Blind nil is worth"),
        span=POINTS,
        choices={None: NOT_PLAYED},
        applies=lambda rules: rules.nil is not None,
    ).declare()
    blind_min: int | None = Option(
        None,
        NILS,
        phrase("Minimum blind bid"),
        phrase("Blinds score double. 6 is usual."),
        span=(1, MOST_CARDS),
        choices={None: NOT_PLAYED},
    ).declare()
    blind_loss: str = Option(
        "double",
        NILS,
        phrase("Missing a blind bid costs"),
        choices={"double": phrase_in("a rule's value", "Double"), "single": phrase("The same as any set")},
        applies=lambda rules: rules.blind_min is not None and rules.set == "minus_bid",
    ).declare()
    blind_behind: int = Option(
        100,
        NILS,
        phrase("Points behind to go blind"),
        phrase("0 allows it at any time."),
        span=POINTS,
        applies=lambda rules: rules.has_blind_nil or rules.blind_min is not None,
    ).declare()

    set: str = Option(
        "minus_bid",
        SCORING,
        phrase("A side that is set"),
        choices={
            "minus_bid": phrase("Loses what it bid"),
            "zero": phrase("Scores nothing"),
            "minus_short": phrase("Loses 10 per trick short"),
        },
    ).declare()
    double_is_set: bool = Option(
        False,
        SCORING,
        phrase("Taking twice the bid is a set"),
        phrase("Bid 4, and 8 tricks or more are a set."),
        choices=YES_NO,
    ).declare()
    ten_for_200: bool = Option(
        False,
        SCORING,
        phrase("A bid of ten is worth"),
        phrase("200 also covers any higher bid."),
        choices={True: phrase_in("a rule's value", "200"), False: phrase("100, as usual")},
        applies=lambda rules: (
            rules.ten_for_200
            or not any(price.covers(10, is_blind=False) and price.made is not None for price in rules.prices)
        ),
    ).declare()
    prices: tuple[Price, ...] = PricesOption(
        (),
        SCORING,
        phrase("Special scores for big bids"),
        phrase("Such as 150 for a bid of 10. An empty box scores as usual."),
    ).declare()
    boston: int | str = Option(
        0,
        SCORING,
        phrase("A Boston is worth"),
        phrase("A bonus for taking every trick."),
        span=POINTS,
        choices={"wins": phrase("Wins the match")},
    ).declare()

    overtrick: int = Option(
        1,
        SCORING,
        phrase("Each bag scores"),
        phrase("A bag is a trick over the bid."),
        span=(-10_000, 10_000),
    ).declare()
    bag_limit: int | None = Option(
        10,
        SCORING,
        phrase("Bag limit"),
        phrase("Reaching it costs points."),
        span=(1, 1000),
        choices={None: NO_LIMIT},
    ).declare()
    bag_penalty: int = Option(
        100,
        SCORING,
        phrase("Reaching the bag limit costs"),
        span=POINTS,
        applies=lambda rules: rules.bag_limit is not None,
    ).declare()
    bag_carry: bool = Option(
        True,
        SCORING,
        phrase("Bags past the limit carry over"),
        choices=YES_NO,
        applies=lambda rules: rules.bag_limit is not None,
    ).declare()

    renege_tricks: int | None = Option(
        None,
        PENALTIES,
        phrase("Tricks lost for a renege"),
        phrase("The hand is then played out."),
        span=(0, MOST_CARDS),
        choices={None: phrase_in("a rule's value", "A set")},
    ).declare()
    reneges_to_lose: int | None = Option(
        None, PENALTIES, phrase("Reneges to lose the match"), span=(1, MOST_HANDS), choices={None: NOT_PLAYED}
    ).declare()
    docked_tricks: str = Option(
        "lost",
        PENALTIES,
        phrase("Tricks taken as a penalty"),
        choices={"lost": phrase("Are just lost"), "given": phrase("Go to the other side")},
        applies=lambda rules: len(rules.sides) == 2,
    ).declare()

    trumps: str = Option(
        "ace_high",
        OUR_TABLE,
        phrase("Jokers"),
        choices={
            "ace_high": phrase("No jokers"),
            "joker_joker": phrase("Joker-Joker"),
            "joker_joker_deuce": phrase("Joker-Joker-Deuce"),
            "joker_joker_deuce_deuce": phrase("Joker-Joker-Deuce-Deuce"),
        },
    ).declare()

    def price_of(self, contract: int, *, is_blind: bool) -> Price | None:
        return next((price for price in self.prices if price.covers(contract, is_blind=is_blind)), None)

    def docked_from(self, hand: Hand, side: int) -> int:
        return (hand.docked[side] if hand.docked else 0) + (self.renege_tricks or 0) * (hand.renege == side)

    def is_set_by_renege(self, hand: Hand, side: int) -> bool:
        return hand.renege == side and self.renege_tricks is None

    @property
    def has_partners(self) -> bool:
        return self.partners

    @property
    def has_blind_nil(self) -> bool:
        return self.nil is not None and self.blind_nil is not None

    @property
    def can_beat_a_side(self) -> bool:
        limits = (self.sets_to_lose, self.sets_in_all, self.reneges_to_lose, self.first_hand_min)
        return self.floor is not None or any(limits)

    @property
    def counts_bags(self) -> bool:
        return bool(self.overtrick or self.bag_limit)

    @property
    def prices_in_play(self) -> list[Price]:
        reached = (
            price for at, price in enumerate(self.prices) if price not in unreached(self.prices[: at + 1])
        )
        return [price for price in reached if self.blind_min or not price.is_blind]

    @property
    def bags_per_sandbag(self) -> int | None:
        return self.bag_limit

    @property
    def style_in_force(self) -> str:
        """A style's limits count on four hands holding the whole deck."""
        idle = self.players != 4 or (self.style == "suicide" and not (self.partners and self.nil is not None))
        return "standard" if idle else self.style

    def has_bidding(self, number: int) -> bool:
        return not (self.first_hand_bids_itself and number == 1)
