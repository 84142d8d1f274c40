"""A column of dates. The order of day and month is settled once for them all, and never guessed."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import lru_cache, partial
from typing import NamedTuple

from dateutil import parser

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.result_sheets.cells import is_nothing
from scorekeeper.formats.result_sheets.grid import MOST_ROWS
from scorekeeper.formats.result_sheets.spanish import date_in_english
from scorekeeper.formats.values import shown
from scorekeeper.words import Phrase, Words, joined, phrase

ORDERS = {"dmy": phrase("Day first"), "mdy": phrase("Month first"), "ymd": phrase("Year first")}
FIRST_YEAR = 1902  # The match file reads no earlier date, in any time zone.
LONGEST_DATE = 60
_IN_FIGURES = re.compile(r"(?<![\d:])(\d{1,4})(?: ?[-./] ?| )(\d\d?)(?: ?[-./] ?| )(\d{1,4})(?![\d:])")
_WEEKDAY = re.compile(r"\b(tues|weds|thurs?)\b", re.IGNORECASE)  # dateutil knows the other spellings.
# What a spreadsheet shows of a date that has lost its format: the days since this one.
_SERIAL, _DAY_ZERO = re.compile(r"[2-6][0-9]{4}(\.[0-9]+)?"), datetime.fromisoformat("1899-12-30")
# dateutil fills in what a cell leaves out. Where these two give different days, it has done so.
_FILLERS = (datetime.fromisoformat("1804-01-01"), datetime.fromisoformat("1808-03-03"))


class _Habits(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """A result is in the past, so 70 is 1970."""
        full = super().convertyear(year, century_specified)
        return full - 100 if year < 100 and full > _last_year() else full


_PARSER = parser.parser(_Habits())


class Order(NamedTuple):
    name: str = ""  # Empty if no date needs one, or if there is a question.
    question: Words = ""


def order_of(cells: Iterable[tuple[Words, str]], chosen: str) -> Order:
    """The cells come with their rows' places. A date that can be read only one way overrules `chosen`."""
    dates = [(row, cell, *found) for row, cell in cells if (found := _figures_in(cell))]
    if chosen == "ymd" or not dates:
        return Order(chosen if dates else "")
    day_first = next(((row, cell) for row, cell, one, two, _ in dates if two <= 12 < one <= 31), None)
    month_first = next(((row, cell) for row, cell, one, two, _ in dates if one <= 12 < two <= 31), None)
    if day_first and month_first:
        clash = phrase(
            "Row %(row)s has the day first, %(cell)s, but row %(other_row)s has the month first, %(other)s.",
            row=day_first[0],
            cell=day_first[1],
            other_row=month_first[0],
            other=month_first[1],
        )
        return Order(chosen, question="" if chosen else clash)
    if day_first and not chosen and _may_be_year_first([each[2:] for each in dates]):
        row, cell = day_first
        return Order(
            question=phrase(
                "Row %(row)s: %(cell)s could begin with the day or with the year.", row=row, cell=cell
            )
        )
    if day_first or month_first:
        return Order("dmy" if day_first else "mdy")
    open_ = next(
        ((row, cell) for row, cell, one, two, _ in dates if one != two and max(one, two) <= 12), None
    )
    if open_ and not chosen:
        row, cell = open_
        return Order(
            question=phrase(
                "Row %(row)s: %(cell)s could have the day or the month first.", row=row, cell=cell
            )
        )
    return Order(chosen)


def moment_in(cell: str, order: str = "") -> datetime | None:
    """As written, with no time zone. An empty cell gives None."""
    if is_nothing(cell):
        return None
    moment = _DAY_ZERO + timedelta(float(cell)) if _SERIAL.fullmatch(cell) else _parsed(cell, order)
    if not FIRST_YEAR <= moment.year <= _last_year():
        raise FormatError(
            phrase(
                "%(cell)s is in the year %(year)s, which cannot be right.", cell=shown(cell), year=moment.year
            )
        )
    return moment.replace(microsecond=0)


def is_date(cell: str) -> bool:
    try:
        return any(map(str.isdigit, cell)) and moment_in(cell) is not None
    except FormatError:
        return False


@lru_cache(maxsize=MOST_ROWS)  # Dates are the slowest cells, and a preview reads them again at each choice.
def _parsed(cell: str, order: str) -> datetime:
    figures = _figures_in(cell)
    order = order if figures else ""
    text = _WEEKDAY.sub("", date_in_english(cell.lstrip("'").replace("–", "-")))
    text = _IN_FIGURES.sub(r"\1/\2/\3", text, count=1)
    try:
        if len(text) > LONGEST_DATE or (text.isdigit() and len(text) != len("20240308")):
            raise ValueError(text)
        parse = partial(_PARSER.parse, text, ignoretz=True, dayfirst=order == "dmy", yearfirst=order == "ymd")
        moment = parse(filler := _FILLERS[0])
        may_be_filled = filler.year == moment.year or filler.month == moment.month or filler.day == moment.day
        other = parse(_FILLERS[1]) if may_be_filled else moment
    except (ValueError, ArithmeticError):
        raise _miswritten(phrase("%(cell)s is not a date.", cell=shown(cell))) from None
    if moment.year != other.year:
        raise _miswritten(phrase("%(cell)s has no year.", cell=shown(cell)))
    if moment != other:
        raise _miswritten(phrase("%(cell)s has no day.", cell=shown(cell)))
    # Where the order that it is given cannot be right, dateutil takes another without a word.
    if figures and order and figures[order.index("d")] != moment.day:
        raise FormatError(_out_of_order(shown(cell), order))
    return moment


def _miswritten(fault: Phrase) -> FormatError:
    return FormatError(joined([fault, phrase("Write it like 2024-03-08 or 8 Mar 2024.")], " "))


def _out_of_order(cell: str, order: str) -> Phrase:
    return {
        "dmy": phrase("%(cell)s is not a date with the day first.", cell=cell),
        "mdy": phrase("%(cell)s is not a date with the month first.", cell=cell),
        "ymd": phrase("%(cell)s is not a date with the year first.", cell=cell),
    }[order]


def _figures_in(cell: str) -> tuple[int, int, int] | None:
    """Of a date whose order matters: all in figures, and not led by a full year."""
    found = _IN_FIGURES.search(cell.replace("–", "-"))
    return (int(found[1]), int(found[2]), int(found[3])) if found and len(found[1]) <= 2 else None


def _may_be_year_first(dates: list[tuple[int, int, int]]) -> bool:
    """As in 24-03-08, 24-03-15: days vary more than years do."""
    firsts, _, lasts = map(set, zip(*dates, strict=True))
    return max(lasts) <= 31 and len(firsts) < len(lasts)


def _last_year() -> int:
    return datetime.now(UTC).year + 1
