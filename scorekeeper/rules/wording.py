"""What both games write on the sheet. A phrase is in no language, so every replay can share these."""

from functools import lru_cache

from scorekeeper.rules.deal import Mark
from scorekeeper.rules.hand import Cell, spoken
from scorekeeper.words import Phrase, phrase

MADE_NIL = Mark(phrase("nil"), True, phrase("nil made"))


@lru_cache(maxsize=2048)
def in_arithmetic(bid: Cell, took: int) -> Phrase:
    return phrase("Bid %(bid)s, took %(took)s", bid=spoken(bid), took=took)


@lru_cache(maxsize=2048)
def in_summary(bid: int, took: int) -> Phrase:
    return phrase("bid %(bid)s, took %(took)s", bid=bid, took=took)
