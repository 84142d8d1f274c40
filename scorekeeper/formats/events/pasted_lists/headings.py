"""A line that heads a list, and what it says of the columns under it."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.formats.names import clean

_PERSON = frozenset({"player", "partner", "member", "captain", "teammate", "participant", "entrant", "p"})
_TEAM = frozenset({"team", "pair", "couple"})
_SURNAME = frozenset({"last", "surname", "family"})
_ASIDE = frozenset(
    {
        "no",
        "number",
        "seed",
        "phone",
        "tel",
        "mobile",
        "email",
        "mail",
        "contact",
        "paid",
        "note",
        "timestamp",
    }
)
_FILLERS = frozenset(
    {"name", "first", "full", "your", "of", "the", "list", "address", "a", "b", "e", "s", ""}
)
_KNOWN = _PERSON | _TEAM | _SURNAME | _ASIDE | _FILLERS | {"one", "two"}
_TELLING = _PERSON | _TEAM | _ASIDE | {"name", "surname"}
_NUMBERED = re.compile(r"\w+ ?(\d+|\b\w)")  # "Team 1" is an entrant.
_OF_A_TITLE = re.compile(
    r"\b(list|mixer|tournament|sign.?ups?|entrants|players|teams|pairs|(mon|tues|wednes|thurs|fri|satur|sun)day)\b",
    re.IGNORECASE,
)


class Columns(NamedTuple):
    separator: str
    team: int | None
    players: Sequence[Sequence[int]]  # A first name and a surname are two columns of one player.

    @property
    def begin_with_a_name(self) -> bool:
        return self.team == 0 or any(0 in parts for parts in self.players)


def cells_in(text: str, separator: str = "") -> list[str]:
    cells = next(csv.reader([text], delimiter=separator or _separator_of(text), skipinitialspace=True), [])
    return [clean(cell) for cell in cells]


def is_heading(text: str) -> bool:
    """Whether it is made of the words that head a list's columns."""
    cells = [cell for cell in cells_in(text) if _words(cell)]
    known = sum(_words(cell) <= _KNOWN and bool(_words(cell) & _TELLING - {"p"}) for cell in cells)
    return known > 1 or (known == len(cells) == 1 and not _NUMBERED.fullmatch(cells[0]))


def may_be_a_title(text: str) -> bool:
    return bool(_OF_A_TITLE.search(text))


def columns_under(heading: str) -> Columns | None:
    """None unless it has several, and says which hold names."""
    words = dict(enumerate(map(_words, cells_in(heading))))
    named = {at: each for at, each in words.items() if each <= _KNOWN - _ASIDE and each & _TELLING}
    team = next((at for at, each in named.items() if each & _TEAM and not each & _PERSON), None)
    players: list[list[int]] = []
    for at, each in named.items():
        if each & _SURNAME and players:
            players[-1].append(at)
        elif at != team:
            players.append([at])
    if team is None and len(players) == 3 and not named[players[0][0]] & _PERSON:
        team = players.pop(0)[0]
    return Columns(_separator_of(heading), team, players) if named and len(words) > 1 else None


def _separator_of(text: str) -> str:
    return next((mark for mark in "\t;" if mark in text), ",")


def _words(cell: str) -> frozenset[str]:
    found = re.findall(r"[^\W\d_]+", cell.lower())
    return frozenset(word if word in _KNOWN else word.removesuffix("s") for word in found)
