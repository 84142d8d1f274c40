"""The parts of a board that most entries leave as they were. Each is kept beside what it was made from."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from scorekeeper.formats.names import parted
from scorekeeper.live.sources import one_line
from scorekeeper.play.boards.cards import Card, cards_of, is_overlong
from scorekeeper.play.boards.chart import race
from scorekeeper.play.boards.keypad_state import hand_text
from scorekeeper.rules.replay import Row, Sheet, alike_at_first
from scorekeeper.tables.models import StoredMatch

T = TypeVar("T")


class ShownRow(NamedTuple):
    place: int
    row: Row
    is_corrected: bool
    is_unfinished: bool


class Fragments(NamedTuple):
    sheet: Sheet
    shown: Sequence[ShownRow] = ()
    rows: Sequence[str] = ()  # One for each that is shown.
    hands: Sequence[str] = ()  # One for each of the sheet's rows.
    cards: Mapping[Card, str] = {}
    chart: str = ""
    head: str = ""


def fragments_of(stored: StoredMatch, sheet: Sheet, url: str, earlier: Fragments | None) -> Fragments:
    """`earlier` must be from the same address and language. It never changes the answer."""
    if earlier is None or _setting(earlier.sheet) != _setting(sheet):
        earlier = Fragments(sheet)
    shown, deal = _shown_rows(stored, sheet), None if sheet.outcome.is_over else sheet.current
    rows = _mapped(partial(_row, url), shown, earlier.shown, earlier.rows)
    return Fragments(
        sheet,
        shown,
        rows,
        hands=_mapped(hand_text, sheet.rows, earlier.sheet.rows, earlier.hands),
        cards={card: earlier.cards.get(card) or _card(card) for card in cards_of(sheet, deal)},
        chart=earlier.chart if rows == earlier.rows else _chart(sheet),
        head=earlier.head or _head(sheet),
    )


def _setting(sheet: Sheet) -> object:
    """What the head and the chart show that is in no row."""
    match = sheet.match
    return match.rules, match.result, match.names_of_sides, sheet.opening


def _mapped(
    make: Callable[[Any], T], these: Sequence[Any], those: Sequence[Any], made: Sequence[T]
) -> list[T]:
    """As `map(make, these)`, given what was `made` of `those`."""
    kept = made[: alike_at_first(these, those)]
    return [*kept, *map(make, these[len(kept) :])]


def _shown_rows(stored: StoredMatch, sheet: Sheet) -> list[ShownRow]:
    corrected, is_ended = set(stored.corrected_keys), bool(sheet.match.ended)
    return [
        ShownRow(place, row, row.deal.hand.key in corrected, is_ended and not row.is_complete)
        for place, row in enumerate(sheet.shown_rows, 1)
        if row.is_complete or _is_shown_open(sheet, row)
    ]


def _is_shown_open(sheet: Sheet, row: Row) -> bool:
    """An open hand is on the keypad. After the end there is no keypad, and it must not be hidden."""
    hand = row.deal.hand
    return bool(row.scores or (sheet.outcome.is_over and (hand.is_begun or hand.adjustments)))


def _row(url: str, shown: ShownRow) -> str:
    place, row, is_corrected, is_unfinished = shown
    hand, totals = row.deal.hand, row.after.totals
    context = {
        "url": url,
        "place": place,
        "number": row.deal.number,
        "left_out": [(row.deal.side_names[each.side], each.points) for each in hand.adjustments],
        "sides": len(totals),
        "is_unfinished": is_unfinished,
        "cells": [(score, hand.adjustment_for(side), totals[side]) for side, score in enumerate(row.scores)],
        "is_corrected": is_corrected,
        "is_warned": bool(row.warnings),
    }
    return one_line("play/board/row.html", context)


def _head(sheet: Sheet) -> str:
    rules, names = sheet.match.rules, sheet.match.names_of_sides
    shown = [(parted(name, names), is_overlong(name, len(rules.sides[0]))) for name in names]
    return one_line("play/board/head.html", {"names": shown})


def _card(card: Card) -> str:
    return one_line("play/board/card.html", card._asdict())


def _chart(sheet: Sheet) -> str:
    return one_line("play/board/chart.html", {"chart": chart}) if (chart := race(sheet)) else ""
