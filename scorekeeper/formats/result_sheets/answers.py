"""What a sheet does not make plain, and what a person has said of it."""

from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.words import Words

TOGETHER = "*"  # All the worksheets that have one header. No worksheet can have this name.
OLDEST, NEWEST = "oldest", "newest"
ONCE, EACH = "once", "each"
ABOVE = "above"
PAIR, NAME = "pair", "name"


@dataclass(frozen=True)
class Answers:
    """Each is named as its option of `scorekeeper score` is. An empty one is left to the sheet."""

    encoding: str = ""
    separator: str = ""
    worksheet: str = ""
    game: str = ""
    columns: tuple[str, ...] = ()
    dates: str = ""
    undated: str = ""
    order: str = ""
    repeats: str = ""
    y: str = ""  # What "Ana y Luis" is.


class Question(NamedTuple):
    name: str  # Of the field of `Answers` that settles it.
    words: Words
