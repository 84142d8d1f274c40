"""Numbers, dates and lists, as values of a sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from scorekeeper.words.phrases import Phrase, Words, counted, joined, phrase, phrase_in

MONTHS = (
    phrase_in("month", "Jan"),
    phrase_in("month", "Feb"),
    phrase_in("month", "Mar"),
    phrase_in("month", "Apr"),
    phrase_in("month", "May"),
    phrase_in("month", "Jun"),
    phrase_in("month", "Jul"),
    phrase_in("month", "Aug"),
    phrase_in("month", "Sep"),
    phrase_in("month", "Oct"),
    phrase_in("month", "Nov"),
    phrase_in("month", "Dec"),
)
THOUSANDS = phrase_in("between thousands", ",")


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return figure(number) if number < 0 else f"+{number}"


@dataclass(frozen=True, slots=True)
class _Grouped(Phrase):
    def __str__(self) -> str:
        return self.code.replace(",", str(THOUSANDS))


def grouped(number: int) -> Phrase:
    return _Grouped(f"{number:,}")


def ordinal(number: int) -> Phrase:
    match 0 if number % 100 in (11, 12, 13) else number % 10:
        case 1:
            return phrase("%(place)sst", place=number)
        case 2:
            return phrase("%(place)snd", place=number)
        case 3:
            return phrase("%(place)srd", place=number)
    return phrase("%(place)sth", place=number)


def dated(day: date) -> Phrase:
    return phrase("%(day)s %(month)s %(year)s", day=day.day, month=MONTHS[day.month - 1], year=day.year)


class _Conjunction(NamedTuple):
    """It can change with the next sound, as Spanish "y" is "e" before Inés."""

    usual: Phrase
    changed: Phrase
    beginnings: Phrase  # Of the words that change it, in small letters, with spaces between.


AND = _Conjunction(
    phrase("%(others)s and %(last)s"),
    phrase_in("before a word that changes it", "%(others)s and %(last)s"),
    phrase_in("beginnings of the words that change “and”", "-"),
)
OR = _Conjunction(
    phrase("%(others)s or %(last)s"),
    phrase_in("before a word that changes it", "%(others)s or %(last)s"),
    phrase_in("beginnings of the words that change “or”", "-"),
)


@dataclass(frozen=True, slots=True)
class _Listed(Phrase):
    conjunction: _Conjunction = AND
    items: tuple[Words, ...] = ()

    def __str__(self) -> str:
        usual, changed, beginnings = self.conjunction
        last = str(self.items[-1])
        is_changed = re.sub(r"^\W+", "", last).lower().startswith(tuple(str(beginnings).split()))
        values = (("others", joined(self.items[:-1])), ("last", last))
        return str(replace(changed if is_changed else usual, values=values))


def _with(conjunction: _Conjunction, items: Sequence[Words]) -> Words:
    if len(items) < 2:
        return items[0] if items else ""
    return _Listed(conjunction.usual.code, conjunction=conjunction, items=tuple(items))


def listed(items: Sequence[Words]) -> Words:
    return _with(AND, items)


def either(items: Sequence[Words]) -> Words:
    return _with(OR, items)


def some_of(names: Sequence[Words], most: int) -> Words:
    if (rest := len(names) - most) <= 0:
        return listed(names)
    shown = joined(names[:most])
    return counted(
        "%(names)s and %(rest)s more", "%(names)s and %(rest)s more", rest, names=shown, rest=grouped(rest)
    )
