"""One column: what its heading says, and what kind of thing is under it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import pairwise

from scorekeeper.formats.result_sheets import spanish
from scorekeeper.formats.result_sheets.cells import (
    GAME_WORDS,
    as_number,
    as_score,
    game_in,
    is_error,
    is_no_total,
    is_nothing,
)
from scorekeeper.formats.result_sheets.dates import is_date
from scorekeeper.formats.result_sheets.grid import GridRow
from scorekeeper.rules.games import GAMES


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DATE_WORDS = _words("date dates day when played timestamp datum data")
TITLE_WORDS = _words("title event match round tournament")
TEAM_WORDS = _words("team teams side pair couple partnership t")
PARTNER_WORDS = _words("partner partners teammate mate")
PERSON_WORDS = _words("player players name names p") | PARTNER_WORDS
TOTAL_WORDS = _words("score scores total totals points pts")
WINNING_WORDS = _words("winner winners winning win won victor 1st")
LOSING_WORDS = _words("loser losers losing lose lost")
RESULT_WORDS = _words("result outcome")
FILLER_WORDS = _words("final of the for s place who")
# Columns that groups keep beside their results.
ASIDE_WORDS = _words(
    "game games no nr num number id index unnamed week wk month year season session night table hand hands "
    "deal note notes comment comments remarks location venue where time duration minutes dealer bags "
    "sandbags nil nils bid bids tricks books diff difference margin sum average avg check rating elo rank "
    "wins losses draws target rounds high low"
)
_SOMETIMES_NAMES = _words("data day deal elo high low nil")
_NAMES_ABOVE_TOTALS = _words("guest host victor visitor")
_SIDE_WORDS = ("1 a one home host us we our ns", "2 b two away guest visitor visitors them they their ew 2nd")
_SIDE_WORDS_BEYOND = ("3 c three 3rd", "4 d four 4th", "5 e 5th", "6 f 6th", "7", "8", "9", "10")
SIDE_OF = {
    word: side for side, words in enumerate(_SIDE_WORDS + _SIDE_WORDS_BEYOND) for word in words.split()
}
SIDE_OF |= dict.fromkeys(("opponent", "opponents", "opp"), 1)
_OF_A_MATCH = (
    TEAM_WORDS | PERSON_WORDS | TOTAL_WORDS | WINNING_WORDS | LOSING_WORDS | RESULT_WORDS | {*SIDE_OF}
)
_KNOWN = _OF_A_MATCH | DATE_WORDS | TITLE_WORDS | FILLER_WORDS | ASIDE_WORDS


class Kind(Enum):
    EMPTY = auto()
    NUMBER = auto()
    SCORE = auto()
    DATE = auto()
    TEXT = auto()


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> Kind:
    if is_nothing(cell) or is_error(cell):
        return Kind.EMPTY
    if as_number(cell) is not None:
        return Kind.NUMBER
    if as_score(cell):
        return Kind.SCORE
    return Kind.DATE if is_date(cell) else Kind.TEXT


def words_in(cell: str, *, is_no_name: bool = True) -> tuple[str, ...]:
    """In English."""
    return spanish.heading_in_english(_as_written(cell), is_no_name=is_no_name)


def _as_written(heading: str) -> tuple[str, ...]:
    """Alike for "Team 1 score", "team1_score" and "Team1Score". What is in brackets is a remark."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=.)[(\[].{2,}[)\]]", " ", heading)
    spaced = re.sub(r"\b[Nn]\.?[º°]", "número ", spaced)
    return tuple(re.findall(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d_]+", spaced.lower()))


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    cells: Sequence[str]  # The first few.
    is_among_spanish: bool

    @cached_property
    def written(self) -> tuple[str, ...]:
        return _as_written(self.heading)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """In English. Ronda is a player, unless the other headings or her figures suggest a round."""
        if self.written == ("fecha",) and self.kind is Kind.NUMBER and not any(map(is_date, self.cells)):
            return ("week",)  # As leagues number them in South America.
        is_counting = self.numbers == list(range(1, len(self.cells) + 1))
        return spanish.heading_in_english(self.written, is_no_name=self.is_among_spanish or is_counting)

    @cached_property
    def kind(self) -> Kind:
        """Of most of its cells. A tie goes against text, which is what a slip looks like."""
        kinds = Counter(kind for kind in map(kind_of, self.cells) if kind is not Kind.EMPTY)
        return max(kinds, key=lambda kind: (kinds[kind], kind is not Kind.TEXT), default=Kind.EMPTY)

    @cached_property
    def numbers(self) -> list[int | None]:
        return list(map(as_number, self.cells))

    @property
    def holds_totals(self) -> bool:
        """Slips in a player's column must be named, and not make it a column of notes that is passed over."""
        has_slips = self.kind is Kind.TEXT and all(
            is_no_total(cell) or any(map(str.isdigit, cell)) for cell in self.cells
        )
        return self.kind is Kind.EMPTY or has_slips or any(each is not None for each in self.numbers)

    @property
    def is_aside(self) -> bool:
        """Whether its figures are surely nobody's totals."""
        if not self.words:  # Then only counting the rows explains it.
            steps = {other - one for one, other in pairwise(each or 0 for each in self.numbers)}
            return self.kind is not Kind.NUMBER or bool(self.heading) or steps in ({1}, {-1})
        if self.words != self.written and spanish.may_be_a_name(self.written):
            return self.kind is Kind.DATE
        is_figure = self.says((ASIDE_WORDS | TOTAL_WORDS | TITLE_WORDS | DATE_WORDS) - _SOMETIMES_NAMES)
        return self.kind is Kind.DATE or (self.is_known and is_figure)

    @property
    def may_be_a_name(self) -> bool:
        if len(self.heading) == 1 or self.says(_NAMES_ABOVE_TOTALS):
            return self.heading[0].isalpha() and (self.is_known or "_" not in self.heading)
        is_figure = self.is_known or self.says(TOTAL_WORDS | DATE_WORDS | ASIDE_WORDS)
        return bool(self.words) and not is_figure and not re.search(r"[\d_]", self.heading)

    @property
    def names_games(self) -> bool:
        if self.kind is not Kind.TEXT:
            return False
        if self.says(frozenset({"game"})):  # Which may only number them.
            return any(game_in(cell) or cell.replace(" ", "").isalpha() for cell in self.cells)
        return any(cell.lower() in (GAMES if self.is_of_a_side else GAME_WORDS) for cell in self.cells)

    def says(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.words)

    @property
    def is_known(self) -> bool:
        """Whether the heading is made of the words that headings use, and so is nobody's name."""
        return bool(self.words) and _KNOWN.issuperset(self.words)

    @property
    def is_of_a_side(self) -> bool:
        """True of "Team 1 score", and not of "Team 1 bags"."""
        words = set(self.words) - FILLER_WORDS
        return bool(words) and words <= _OF_A_MATCH

    @property
    def side(self) -> int | None:
        """The one that the heading names. In "Player 2, team 1" it is the team that counts."""
        if self.says(WINNING_WORDS | LOSING_WORDS):
            return int(self.says(LOSING_WORDS))
        of_team = (mark for word, mark in zip(self.words, self.words[1:], strict=False) if word in TEAM_WORDS)
        return next((SIDE_OF[word] for word in (*of_team, *self.words) if word in SIDE_OF), None)


def columns_under(header: GridRow | None, lines: Sequence[GridRow], width: int) -> list[Column]:
    headings = header.filled if header else ()
    is_spanish = any(words_in(each, is_no_name=False) != _as_written(each) for each in headings)
    return [
        Column(index, header.at(index) if header else "", [line.at(index) for line in lines], is_spanish)
        for index in range(width)
    ]
