"""A line that heads a list, and what it says of the columns under it."""

import csv
import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.formats.events.pasted_lists import spanish_headings
from scorekeeper.formats.events.pasted_lists.spanish_headings import PAIR_OR_PARTNER
from scorekeeper.formats.names import clean


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_PERSON = _set("player partner member captain teammate participant entrant attendee forename")
_TEAM = _set("team pair couple")
_SURNAME = _set("last surname family")
_ASIDE = _set("no number seed phone tel mobile email mail contact address paid note timestamp")
_NUMBERING = _set("a b one two the")  # "Team A" is an entrant, unless other headings stand beside it.
_TELLING = _PERSON | _TEAM | _ASIDE | _set("name surname") | {PAIR_OR_PARTNER}
_KNOWN = _TELLING | _SURNAME | _NUMBERING | _set("first given full your of list e s")
_OF_A_TITLE = re.compile(
    r"\b(list|mixer|tournament|sign.?ups?|entrants|players|teams|pairs|spades|nines|(to)?night"
    rf"|(mon|tues|wednes|thurs|fri|satur|sun)day|{spanish_headings.OF_A_TITLE})\b|\?$",
    re.IGNORECASE,
)


class Columns(NamedTuple):
    separator: str
    team: int | None
    players: Sequence[Sequence[int]]  # A first name and a surname are two columns of one player.
    unknown: Mapping[int, str]  # Their headings.
    pair_or_partner: int | None  # A player's column whose heading could also be for both.

    @property
    def begin_with_a_name(self) -> bool:
        return self.team == 0 or any(0 in parts for parts in self.players)


def cells_in(text: str, separator: str = "") -> list[str]:
    cells = next(csv.reader([text], delimiter=separator or _separator_of(text), skipinitialspace=True), [])
    return [clean(cell) for cell in cells]


def is_heading(text: str) -> bool:
    """Whether it has the words that head a list's columns."""
    known = [cell for cell in cells_in(text) if _is_known(_words(cell))]
    first = next(filter(_words, cells_in(text)), "")
    is_numbered = _words(first) & _NUMBERING or re.search(r"\d| \w$", first)
    return len(known) > 1 or (first in known and not is_numbered)


def may_be_a_title(text: str) -> bool:
    return bool(_OF_A_TITLE.search(text))


def columns_under(heading: str) -> Columns | None:
    """None unless it has several, and says which hold names."""
    cells = dict(enumerate(cells_in(heading)))
    words = {at: _words(cell) for at, cell in cells.items() if _words(cell).isdisjoint(_ASIDE)}
    named = {at: each for at, each in words.items() if _is_known(each)}
    team = next((at for at, each in named.items() if each & _TEAM and not each & _PERSON), None)
    surnames = [at for at, each in named.items() if each & _SURNAME]
    others = [at for at in named if at != team and at not in surnames]
    either = next((at for at in others if PAIR_OR_PARTNER in named[at]), None)
    has_both = len(others) > 2 or spanish_headings.SEVERAL_PLAYERS.search(heading)
    if team is None and either is not None and has_both:
        team, either = others.pop(others.index(either)), None
    if team is None and len(others) == 3 and not named[others[0]] & _PERSON:
        team = others.pop(0)
    seconds = [at for at in surnames if spanish_headings.SECOND_SURNAME.search(cells[at])]
    firsts = [at for at in surnames if at not in seconds]
    players = [[at for at in parts if at is not None] for parts in zip_longest(others, firsts, seconds)]
    unknown = {at: cells[at] for at, each in words.items() if each and at not in named}
    columns = Columns(_separator_of(heading), team, players, unknown, either)
    return columns if named and len(cells) > 1 else None


def _is_known(words: frozenset[str]) -> bool:
    return words <= _KNOWN and bool(words & _TELLING)


def _separator_of(text: str) -> str:
    return next((mark for mark in "\t;" if mark in text), ",")


def _words(cell: str) -> frozenset[str]:
    found = spanish_headings.in_english(cell) or re.findall(r"[^\W\d_]+", cell.lower())
    return frozenset(word if word in _KNOWN else word.removesuffix("s") for word in found)
