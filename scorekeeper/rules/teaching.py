"""What How to play needs worked out for one set of rules: the deck, and hands scored by the real scoring."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.rules.deal import Deal, Part, Standing
from scorekeeper.rules.game import Rules
from scorekeeper.rules.hand import NIL, PARTNER, Cell, Hand
from scorekeeper.rules.nines_presets import DECK
from scorekeeper.rules.spades.game import Spades

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon")
JOKERS = 2


class Deck(NamedTuple):
    packs: int
    drops_twos: bool  # To make room for the jokers.
    spare: int


class Example(NamedTuple):
    parts: tuple[Part, ...]
    points: int
    bags_before: int


class _Said(NamedTuple):
    """One side's bids and tricks, a cell for each of its seats."""

    bids: tuple[Cell, ...]
    tricks: tuple[int, ...]
    bags: int = 0


def deck_of(rules: Spades) -> Deck:
    dealt, jokers = rules.players * rules.cards, JOKERS * (rules.trumps != "ace_high")
    packs = -(-dealt // (DECK + jokers))
    if dealt > packs * DECK:
        return Deck(packs, False, packs * (DECK + jokers) - dealt)
    return Deck(packs, bool(jokers), packs * DECK - dealt)


def examples(rules: Rules) -> list[Example]:
    cards = max(rules.schedule, default=rules.cards)
    hands = _spades_hands(rules) if isinstance(rules, Spades) else _nines_hands(cards)
    possible = (said for said in hands if min(said.tricks) >= 0 and sum(said.tricks) <= cards)
    return list(dict.fromkeys(_scored(rules, said, cards) for said in possible))


def _nines_hands(cards: int) -> Iterator[_Said]:
    bid = min(3, cards)
    for took in (bid, bid + 2, bid - 1):
        yield _Said((bid,), (took,))
    yield _Said((0,), (0,))


def _spades_hands(rules: Spades) -> Iterator[_Said]:
    allowed = [bid for bid in range(max(1, rules.min_bid), rules.cards + 1) if bid not in rules.barred_bids]
    if not allowed:
        return
    bid = min(allowed, key=lambda each: abs(each - rules.cards // len(rules.sides)))

    def whole(bid: Cell, took: int, bags: int = 0) -> _Said:
        partner = NIL if rules.style_in_force == "suicide" and isinstance(bid, int) else PARTNER
        return _Said((bid, partner), (took, 0), bags) if rules.partners else _Said((bid,), (took,), bags)

    for took in (bid, bid + 2, bid - 1):
        yield whole(bid, took)
    if rules.double_is_set:
        yield whole(bid, 2 * bid)
    if rules.bag_limit and rules.bag_penalty:
        yield whole(bid, bid + 1, rules.bag_limit - 1)
    for took in (0, 1) if rules.nil is not None else ():
        yield _Said((bid, NIL), (bid, took)) if rules.partners else _Said((NIL,), (took,))
    big = [10] * rules.ten_for_200 + [price.lowest for price in rules.prices if not price.is_blind]
    if big and big[0] in allowed:
        yield from (whole(big[0], big[0]), whole(big[0], big[0] - 1))
    if blind := next((each for each in allowed if rules.blind_min and each >= rules.blind_min), None):
        yield from (whole(f"blind_{blind}", blind), whole(f"blind_{blind}", blind - 1))


def _scored(rules: Rules, said: _Said, cards: int) -> Example:
    """As the first side's second hand, since a first may bid itself. The next seat takes the other tricks."""
    bids: list[Cell] = [1] * rules.players
    tricks = [0, cards - sum(said.tricks), *[0] * (rules.players - 2)]
    for seat, bid, took in zip(rules.sides[0], said.bids, said.tricks, strict=True):
        bids[seat], tricks[seat] = rules.plain_bid(bid), took
    zeros = (0,) * len(rules.sides)
    before = Standing(zeros, (said.bags, *zeros[1:]), zeros, zeros, zeros, zeros)
    deal = Deal(
        Hand(tuple(bids), tuple(tricks)), 2, 0, cards, before, NAMES[: rules.players], NAMES[: len(zeros)]
    )
    score = rules.score(deal, 0)
    first, *rest = score.parts
    return Example((first, *(part for part in rest if part.points)), score.points, said.bags)
