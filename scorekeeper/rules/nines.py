"""Nines and its relatives: bid the exact number of tricks you will take."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Self

from scorekeeper.rules import options
from scorekeeper.rules.deal import Deal, Part, SideScore
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Rules
from scorekeeper.rules.hand import MOST_CARDS, NIL, TRUMP_NAMES, TRUMPS, Cell, spoken, total
from scorekeeper.rules.nines_presets import DECK, POCHA_DECK, PRESETS, WIZARD_DECK
from scorekeeper.rules.options import YES_NO, Group, ListOption, Option
from scorekeeper.rules.wording import MADE_NIL, in_arithmetic, in_summary
from scorekeeper.words import Phrase, Words, counted, joined, phrase, phrase_in

DEALING = Group("dealing", phrase("The deal"))
SCORING = Group("scoring", phrase_in("group of rules", "Scoring"))
BIDDING = Group("bidding", phrase_in("group of rules", "Bidding"))
EXACT_BONUS = phrase("Bonus for an exact bid")
SAT_OUT = SideScore((Part(phrase("Sat out"), 0),), phrase_in("sat out", "out"))
IN_A_SENTENCE = {
    "spades": phrase_in("suit", "spades"),
    "hearts": phrase_in("suit", "hearts"),
    "diamonds": phrase_in("suit", "diamonds"),
    "clubs": phrase_in("suit", "clubs"),
    "none": phrase("no trump"),
}


@dataclass(frozen=True)
class Nines(Rules):
    game = "nines"
    name = phrase_in("game", "Nines")
    seats = range(2, 11)
    presets = PRESETS
    common = ("cards", "sequence", "jokers", "hook", "miss")
    hand_fields = frozenset({"trump", "out"})

    target: int | None = options.target(
        lambda players, chosen: (
            50 if chosen.get("sequence", "fixed") == "fixed" and not chosen.get("deals") else None
        )
    ).declare()
    hand_limit: int | None = options.HAND_LIMIT.declare()
    cards: int = Option(
        lambda players, chosen: 10 if players == 2 else 9,
        DEALING,
        phrase("Cards each"),
        phrase("The most, if the number changes."),
        span=(1, MOST_CARDS),
    ).declare()
    sequence: str = Option(
        "fixed",
        DEALING,
        phrase("From hand to hand"),
        choices={
            "fixed": phrase("The same number"),
            "down_up": phrase("Down to 1, then back up"),
            "down": phrase("Down to 1"),
            "up": phrase("Up from 1"),
            "up_down": phrase("Up from 1, then back down"),
        },
        applies=lambda rules: not rules.deals,
    ).declare()
    deals: tuple[int, ...] = ListOption(
        (),
        DEALING,
        phrase("Our own list of deals"),
        phrase("Cards in each hand, such as 1, 1, 2, 3. The match ends with the last."),
        span=(1, MOST_CARDS),
        most=100,
    ).declare()
    deck: int = Option(
        DECK,
        DEALING,
        phrase("Cards in the deck"),
        phrase("Not counting jokers. It changes no score."),
        span=(20, 6 * DECK),
    ).declare()
    jokers: bool = Option(
        False, DEALING, phrase("Jokers"), phrase("They are the top two trumps."), choices=YES_NO
    ).declare()
    trump_order: tuple[str, ...] = ListOption(
        (),
        DEALING,
        phrase("Trumps go round in this order"),
        phrase("Then nobody need enter them."),
        choices={suit: TRUMP_NAMES[suit] for suit in TRUMPS},
    ).declare()
    made_bonus: int = Option(
        10,
        SCORING,
        EXACT_BONUS,
        phrase("On top of the points for its tricks."),
        span=(0, 1000),
    ).declare()
    made_each: int | str = Option(
        1,
        SCORING,
        phrase("Each trick of an exact bid scores"),
        span=(0, 1000),
        choices={"squared": phrase("The bid times itself")},
    ).declare()
    nil: int | None = Option(
        15,
        SCORING,
        phrase("Nil scores"),
        phrase("Bidding none and taking none."),
        span=(0, 1000),
        choices={None: phrase("Just the bonus")},
    ).declare()
    nil_per_card: int = Option(0, SCORING, phrase("Extra for nil, per card dealt"), span=(0, 1000)).declare()
    miss: str = Option(
        "zero",
        SCORING,
        phrase("A missed bid scores"),
        choices={
            "zero": phrase_in("a rule's value", "Nothing"),
            "tricks": phrase("1 for each trick taken"),
            "minus_difference": phrase("−1 for each trick off"),
            "minus_squared": phrase("−1, −4, −9 and so on"),
        },
    ).declare()
    miss_each: int = Option(
        1,
        SCORING,
        phrase("Multiply a miss’s loss by"),
        span=(0, 1000),
        applies=lambda rules: rules.miss.startswith("minus"),
    ).declare()
    miss_penalty: int = Option(0, SCORING, phrase("Any miss also costs"), span=(0, 1000)).declare()
    hook: bool = Option(
        False,
        BIDDING,
        phrase("The hook"),
        phrase("The dealer may not make the bids add up to the tricks."),
        choices=YES_NO,
    ).declare()

    @cached_property
    def schedule(self) -> tuple[int, ...]:
        up = tuple(range(1, self.cards + 1))
        down = up[::-1]
        sequences = {"up": up, "down": down, "down_up": down + up[1:], "up_down": up + down[1:]}
        return self.deals or sequences.get(self.sequence, ())

    def going_on_from(self, old: Rules, number: int) -> Self:
        """A sequence with another largest hand goes on from the step that it has reached."""
        if not isinstance(old, Nines) or self.deals != old.deals:
            return self
        afresh, dealt = replace(self, deals=()), old.schedule[: number - 1]
        if self.sequence != old.sequence:
            if self.sequence == "fixed" or not (dealt and old._goes_in_steps and old.deals):
                return afresh
            dealt += self._steps_after(dealt)
        elif self.cards == old.cards:
            return self
        elif not old._goes_in_steps:
            most = self.cards if self.cards < old.cards else MOST_CARDS
            return replace(self, deals=dealt + tuple(min(each, most) for each in old.deals[number - 1 :]))
        elif dealt and dealt != old.schedule:
            dealt += self._steps_after(dealt) or (self.cards,)
        return afresh if dealt in ((), afresh.schedule) else replace(self, deals=dealt)

    @property
    def _goes_in_steps(self) -> bool:
        """Not so with a fixed deal, or a list of the table's own."""
        return self.sequence != "fixed" and all(one != other for one, other in pairwise(self.schedule))

    def _steps_after(self, dealt: tuple[int, ...]) -> tuple[int, ...]:
        def up_from(cards: int) -> tuple[int, ...]:
            return tuple(range(cards + 1, self.cards + 1))

        def down_from(cards: int) -> tuple[int, ...]:
            return tuple(range(min(cards - 1, self.cards), 0, -1))

        last = dealt[-1]
        match self.sequence:
            case "down_up" if 1 not in dealt:
                return down_from(last) + up_from(1)
            case "up_down" if list(dealt) == sorted(dealt) and last < self.cards:
                return up_from(last) + down_from(self.cards)
            case "down_up" | "up":
                return up_from(last)
        return down_from(last)

    def plain_bid(self, bid: Cell) -> Cell:
        if bid in (0, NIL):
            return 0 if self.nil is None else NIL
        return bid

    def check(self, deal: Deal) -> None:
        for seat, bid in enumerate(deal.hand.bids):
            if isinstance(bid, str) and bid != NIL:
                message = phrase(
                    "%(name)s cannot bid %(bid)s in Nines.", name=deal.players[seat], bid=spoken(bid)
                )
                raise RuleError(message, field="bids", seat=seat)
        if deal.hand.trump is not None and deal.hand.trump not in TRUMPS:
            raise RuleError(phrase('"%(trump)s" is not a trump suit.', trump=deal.hand.trump), field="trump")

    def warnings(self, deal: Deal) -> Iterator[Phrase]:
        if self.hook and deal.hand.has_all(deal.hand.bids) and total(deal.hand.bids) == deal.cards:
            yield phrase("The bids add up to %(total)s, which the hook forbids.", total=deal.cards)

    def score(self, deal: Deal, side: int) -> SideScore:
        if side in deal.hand.out:
            return SAT_OUT
        said = deal.hand.bids[side]
        bid, took = total([said]), total([deal.hand.tricks[side]])
        if bid != took:
            return SideScore(self._missed(bid, took), in_summary(bid, took), (), bid, took, is_set=True)
        if said == NIL:
            return SideScore(self._made(bid, deal.cards), "", (MADE_NIL,), bid, took)
        return SideScore(self._made(bid, deal.cards), in_summary(bid, took), (), bid, took)

    def _made(self, bid: int, cards: int) -> tuple[Part, ...]:
        words = in_arithmetic(self.plain_bid(bid), bid)
        each = bid if isinstance(self.made_each, str) else self.made_each
        parts = [Part(words, bid * each), Part(EXACT_BONUS, self.made_bonus)]
        if bid == 0 and self.nil is not None:
            parts = [Part(words, self.nil)]
        if bid == 0 and self.nil_per_card:
            dealt = counted("%(count)s card dealt", "%(count)s cards dealt", cards)
            parts.append(Part(dealt, self.nil_per_card * cards))
        return tuple(parts)

    def _missed(self, bid: int, took: int) -> tuple[Part, ...]:
        off = abs(took - bid)
        losses = {"minus_difference": off, "minus_squared": off * off}
        points = took if self.miss == "tricks" else -self.miss_each * losses.get(self.miss, 0)
        missed = Part(_miss_in_words(self.plain_bid(bid), took), points)
        if not self.miss_penalty:
            return (missed,)
        return missed, Part(phrase("Penalty for a miss"), -self.miss_penalty)

    @property
    def trump_order_in_words(self) -> Phrase:
        return joined(IN_A_SENTENCE[suit] for suit in self.trump_order)

    def trump_in(self, deal: Deal) -> str | None:
        order = self.trump_order
        return deal.hand.trump or (order[(deal.number - 1) % len(order)] if order else None)

    def prospects(self, deal: Deal, side: int) -> Iterator[tuple[Words, int]]:
        if side in deal.hand.out:
            return
        said = deal.hand.bids[side]
        for bid in [*range(1, deal.boldest_bid + 1), 0] if said is None else [total([said])]:
            yield spoken(self.plain_bid(bid)), sum(part.points for part in self._made(bid, deal.cards))

    def price_list(self) -> dict[str, object]:
        def price(bid: int, took: int, cards: int) -> int:
            parts = self._made(bid, cards) if bid == took else self._missed(bid, took)
            return sum(part.points for part in parts)

        counts = range(max((self.cards, *self.deals)) + 1)
        return {
            "nines": {
                "bids": [[price(bid, took, self.cards) for took in counts] for bid in counts],
                "madeZero": [price(0, 0, cards) for cards in range(MOST_CARDS + 1)],
            }
        }

    def keypad(self, deal: Deal) -> dict[str, object]:
        return {
            "nil": self.nil is not None,
            "hook": self.hook,
            "trumps": TRUMPS,
            "trumpOrder": self.trump_order,
        }

    def deck_note(self, joining: int = 0) -> Phrase | None:
        players = self.players + joining
        # Beside a sequence, the list also has the hands from before `cards` was changed.
        cards = max(self.deals) if self.deals and self.sequence == "fixed" else self.cards
        dealt = players * cards
        to_deal = self.deck + 2 * self.jokers - self.turns_a_card
        if dealt <= to_deal:
            return None
        hands, ways = {"players": players, "cards": cards}, {"fewer": to_deal // players, "cards": cards}
        if self.turns_a_card:
            need = counted(
                "%(players)s hands of %(cards)s and a card for trump need %(count)s card.",
                "%(players)s hands of %(cards)s and a card for trump need %(count)s cards.",
                dealt + 1,
                **hands,
            )
        else:
            need = counted(
                "%(players)s hands of %(cards)s need %(count)s card.",
                "%(players)s hands of %(cards)s need %(count)s cards.",
                dealt,
                **hands,
            )
        if self.turns_a_card and dealt <= self.deck + 2:
            advice = phrase(
                "Deal %(fewer)s each, or keep %(cards)s and add a second deck, "
                "or play with both jokers and turn the dealer's last card for trump.",
                **ways,
            )
        else:
            advice = phrase("Deal %(fewer)s each, or keep %(cards)s and add a second deck.", **ways)
        return joined([need, advice], " ")

    @property
    def turns_a_card(self) -> bool:
        """Whether every deal must leave one for trump."""
        return self.deck not in (POCHA_DECK, WIZARD_DECK)


@lru_cache(maxsize=1024)
def _miss_in_words(bid: Cell, took: int) -> Phrase:
    over = took - total([bid])
    if over > 0:
        return phrase("Bid %(bid)s, took %(took)s: %(off)s over", bid=spoken(bid), took=took, off=over)
    return phrase("Bid %(bid)s, took %(took)s: %(off)s under", bid=spoken(bid), took=took, off=-over)
