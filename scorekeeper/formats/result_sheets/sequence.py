"""What the rows say together: which way they run, and whether one match is written several times."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.formats.result_sheets.answers import NEWEST, OLDEST, Question
from scorekeeper.formats.result_sheets.grid import GridRow
from scorekeeper.formats.result_sheets.outlines import outline_of
from scorekeeper.rules.match import Match
from scorekeeper.words import joined, phrase


class ResultRow(NamedTuple):
    line: GridRow
    match: Match


class Repeats(NamedTuple):
    once: list[ResultRow]
    question: Question


class Direction(NamedTuple):
    name: str  # Empty if it must be asked: ratings take a day's matches in turn.
    is_plain: bool = False


def direction_of(rows: Sequence[ResultRow], chosen: str) -> Direction:
    """Dates that all run one way overrule `chosen`."""
    moments = [row.match.started_at for row in rows if row.match.started_at]
    rises = sum(one < other for one, other in pairwise(moments))
    falls = sum(one > other for one, other in pairwise(moments))
    if bool(rises) != bool(falls):
        return Direction(OLDEST if rises else NEWEST, is_plain=True)
    return Direction(chosen or (OLDEST if falls <= rises or len(set(moments)) == len(rows) else ""))


def repeats_in(rows: Sequence[ResultRow]) -> Repeats | None:
    """The same match from another player's side, or on another worksheet. Identical rows are two."""
    tellings: defaultdict[str, Counter[object]] = defaultdict(Counter)
    firsts: dict[str, GridRow] = {}
    once, again = [], []
    for row in rows:
        outline = outline_of(row.match)
        told = tellings[essence := outline.essence]
        first, most = firsts.setdefault(essence, row.line), max(told.values(), default=0)
        told[telling := (row.line.worksheet, outline.sides)] += 1
        if told[telling] > most:
            once.append(row)
        else:
            again.append((first, row.line, bool(outline.moment and outline.has_totals)))
    # With no date or no totals, a few rows are alike by chance.
    if not (any(is_telling for *_, is_telling in again) or 3 * len(again) >= len(rows) > 0):
        return None
    first, second, _ = again[0]
    cause = phrase("The sheet may have a row for each player, or for each side.")
    words = phrase("Row %(row)s has the same match as row %(first)s.", row=second.place, first=first.place)
    return Repeats(
        once,
        Question("repeats", joined([words, cause], " ") if first.worksheet == second.worksheet else words),
    )
