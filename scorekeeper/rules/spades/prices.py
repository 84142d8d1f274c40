"""Contracts that a table prices its own way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import MOST_CARDS
from scorekeeper.rules.options import NONE_GIVEN, ListOption
from scorekeeper.words import (
    Phrase,
    Words,
    figure,
    joined,
    phrase,
)

WINS = "wins"
MOST_PRICE = 10_000
KEYS = ("from", "to", "blind", "made", "set")


class Price(NamedTuple):
    lowest: int
    highest: int
    is_blind: bool = False
    made: int | str | None = None  # None leaves it as it would be without this row.
    set: int | None = None

    def covers(self, contract: int, *, is_blind: bool) -> bool:
        return self.lowest <= contract <= self.highest and is_blind == self.is_blind

    @property
    def words(self) -> Phrase:
        bids: Words = str(self.lowest)
        if self.highest != self.lowest:
            bids = phrase("%(lowest)s to %(highest)s", lowest=self.lowest, highest=self.highest)
        scores = []
        if isinstance(self.made, int):
            scores.append(phrase("%(points)s made", points=figure(self.made)))
        elif self.made == WINS:
            scores.append(phrase("wins the match"))
        if self.set is not None:
            scores.append(phrase("%(points)s set", points=figure(self.set)))
        terms = joined(scores) if scores else phrase("as usual")
        if self.is_blind:
            return phrase("blind %(bids)s: %(scores)s", bids=bids, scores=terms)
        return joined([bids, terms], ": ")


def unreached(prices: Sequence[Price]) -> list[Price]:
    """The rows whose every bid has its price in an earlier one."""
    return [
        price
        for index, price in enumerate(prices)
        if all(
            any(earlier.covers(bid, is_blind=price.is_blind) for earlier in prices[:index])
            for bid in range(price.lowest, price.highest + 1)
        )
    ]


@dataclass(frozen=True)
class PricesOption(ListOption):
    def parsed_item(self, name: str, item: Any) -> Price:
        row = _as_row(item) if isinstance(item, Price) else item
        if not isinstance(row, Mapping) or not row.keys() <= set(KEYS):
            message = phrase("A price is an object with some of these keys: %(keys)s.", keys=joined(KEYS))
            raise RuleError(message, field=name)
        if row.get("from") is None:
            raise RuleError(phrase('A price needs its lowest bid, "from".'), field=name)
        lowest = _whole(row["from"], 0, MOST_CARDS, "from")
        highest = lowest if row.get("to") is None else _whole(row["to"], lowest, MOST_CARDS, "to")
        made, lost = row.get("made"), row.get("set")
        return Price(
            lowest,
            highest,
            bool(row.get("blind")),
            made if made in (None, WINS) else _whole(made, -MOST_PRICE, MOST_PRICE, "made"),
            None if lost is None else _whole(lost, -MOST_PRICE, MOST_PRICE, "set"),
        )

    def written(self, value: Any) -> object:
        return [_as_row(price) for price in value]

    def in_words(self, value: Any) -> Words:
        return joined((price.words for price in value), "; ") if value else NONE_GIVEN


def _as_row(price: Price) -> dict[str, object]:
    cells = (price.lowest, price.highest, price.is_blind or None, price.made, price.set)
    return {key: cell for key, cell in zip(KEYS, cells, strict=True) if cell is not None}


def _whole(value: object, low: int, high: int, key: str) -> int:
    if type(value) is int and low <= value <= high:
        return value
    span = {"low": figure(low), "high": high}
    messages = {
        "from": phrase("A price's lowest bid must be a whole number from %(low)s to %(high)s.", **span),
        "to": phrase("A price's highest bid must be a whole number from %(low)s to %(high)s.", **span),
        "made": phrase("A price's score when made must be a whole number from %(low)s to %(high)s.", **span),
        "set": phrase("A price's score when set must be a whole number from %(low)s to %(high)s.", **span),
    }
    raise RuleError(messages[key], field="prices")
