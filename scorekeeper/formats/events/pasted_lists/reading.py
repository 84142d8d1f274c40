"""From pasted text to entrants, with what was left out and what must be asked."""

import re
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.draws import MAX_ENTRANTS
from scorekeeper.formats.events.entrants import Listed, check_count, check_entrants
from scorekeeper.formats.events.pasted_lists import headings, pairs
from scorekeeper.formats.events.pasted_lists.headings import Columns, cells_in
from scorekeeper.formats.events.pasted_lists.lines import LONGEST_LINE, PastedLine, lines_of, without_contacts
from scorekeeper.formats.names import LONGEST_NAME, clean, shortened
from scorekeeper.rules.errors import RuleError

MOST_LINES = 2 * MAX_ENTRANTS
LOOKED_AHEAD = 6
_FIGURES = re.compile(r"[\d\s.,:/#$£€+-]*")
WHAT_LINE = {"heading": "A heading", "entrant": "An entrant", "end": "Where the entrants end"}
WHAT_NUMBER = {"out": "Only numbers the list", "name": "Part of the name"}
WHAT_CELLS = {"each": "A player in each part", "one": "One name", "first": "A name, and then other things"}
WHAT_COLUMNS = {"team": "A team, and then its two players", "first": "Two players, and then other things"}
WHAT_FOLLOWS = {"team": "The team’s name", "out": "Something else"}


class ListQuestion(NamedTuple):
    words: str
    options: Mapping[str, str]
    answer: str  # Empty while it is open.


class PastedList:
    """It is read as far as it can be, whatever is open or wrong."""

    def __init__(self, pasted: str, answers: Mapping[str, str], *, in_pairs: bool) -> None:
        self._answers, self.in_pairs = answers, in_pairs
        self._columns: Columns | None = None
        self.entrants: list[Listed] = []
        self.questions: dict[str, ListQuestion] = {}  # By the name of its answer.
        self.left_out: list[str] = []
        self.faults: list[str] = []
        self.names_pairs = False
        self.size = 0  # With those that cannot be read.
        try:
            lines = list(self._lines(pasted))
            for line in self._unnumbered(list(self._without_headings(lines))):
                self._take(line)
            check_entrants(self.entrants)
        except RuleError as error:
            self.faults.append(error.message)

    def settled(self, advice: str) -> list[Listed]:
        """`advice` says how an open question can be answered."""
        unanswered = (f"{each.words} {advice}" for each in self.questions.values() if not each.answer)
        if obstacle := next(unanswered, "") or next(iter(self.faults), ""):
            raise RuleError(obstacle, field="entrants")
        return self.entrants

    def _ask(self, name: str, words: str, options: Mapping[str, str], usual: str = "") -> str:
        """Once for the whole list. The first option stands in while it is open."""
        answer = self._answers.get(name := f"list_{name}", "")
        asked = self.questions.setdefault(
            name, ListQuestion(words, options, answer if answer in options else usual)
        )
        return asked.answer or next(iter(options))

    def _lines(self, pasted: str) -> Iterator[PastedLine]:
        written = lines_of(pasted)
        if is_along := not self.in_pairs and len(written) == 1 and pasted.count(",") > 1:
            written = [(written[0][0], each) for each in re.split(r",|\band\b", written[0][1])]
        if len(written) > MOST_LINES:
            check_count(len(written))
        for place, text in written:
            if len(text.strip()) > LONGEST_LINE:
                raise RuleError(f"Line {place} is too long. Write one entrant to a line.")
            line = without_contacts(place, text)
            self.left_out += line.contacts
            if not line.is_blank:
                yield line
            elif line.contacts and not is_along:
                self.faults.append(
                    line.says("This is a contact with no name. Add the name, or delete the line.")
                )

    def _without_headings(self, lines: Sequence[PastedLine]) -> Iterator[PastedLine]:
        is_numbered = 2 * sum(line.number is not None for line in lines) > len(lines) > 2
        labels = [line for line in lines if line.text.rstrip().endswith(":")]
        is_at_top = True
        for place, line in enumerate(lines):
            if is_at_top and (labels == [line] or _heads_columns(lines[place : place + 2])):
                self._columns, what = headings.columns_under(line.text), "heading"
            elif (
                line in labels
                or (is_numbered and line.number is None)
                or (is_at_top and not self._columns and _may_be_a_title(lines[place:]))
            ):
                words = line.says(f"{quoted(line.text)} could be a heading or an entrant.")
                what = self._ask(f"line_{sha256(line.text.encode()).hexdigest()[:8]}", words, WHAT_LINE)
            else:
                what = "entrant"
            if what == "entrant":
                is_at_top = False
                yield line
            elif what == "heading":
                self.left_out.append(clean(line.text))
            else:
                self.left_out += (clean(each.text) for each in lines[place:])
                return

    def _unnumbered(self, lines: Sequence[PastedLine]) -> Iterator[PastedLine]:
        numbers = [line.number for line in lines if line.number is not None]
        is_counted = len(numbers) > 1 and all(other == one + 1 for one, other in pairwise(numbers))
        for line in lines:
            is_kept = self._columns is not None and not self._columns.begin_with_a_name
            if line.has_bare_number and not (is_kept or is_counted):
                words = line.says(f"The {line.number} of {quoted(line.text)} could be part of the name.")
                is_kept = self._ask("numbers", words, WHAT_NUMBER) == "name"
            yield line if is_kept else line._replace(text=line.unnumbered)

    def _take(self, line: PastedLine) -> None:
        self.names_pairs |= pairs.is_two_players(line.text)
        try:
            if self._columns and self._columns.separator in line.text:
                given = [self._under(self._columns, line)]
            else:
                given = [self._pair(line)] if self.in_pairs else self._lone(line)
            for each in given:
                self._check(each)
                self.entrants.append(each.completed(in_pairs=self.in_pairs))
                self.size += 1
        except RuleError as error:
            self.faults.append(line.says(error.message))
            self.size += 1

    def _check(self, listed: Listed) -> None:
        if not self.in_pairs and pairs.is_two_players(listed.name):
            raise RuleError(f"This format is for lone players, but {quoted(listed.name)} is two.")
        for name in (listed.name, *listed.players):
            if len(name) > LONGEST_NAME:
                raise RuleError(f"{quoted(name)} is too long. Keep a name to {LONGEST_NAME} characters.")

    def _under(self, columns: Columns, line: PastedLine) -> Listed:
        cells = dict(enumerate(cells_in(line.text, columns.separator)))
        team = "" if columns.team is None else cells.pop(columns.team, "")
        names = [
            name for parts in columns.players if (name := clean(" ".join(cells.pop(at, "") for at in parts)))
        ]
        self.left_out += filter(None, cells.values())
        if not (team or names):
            raise RuleError("It has no name in the columns that are headed so.")
        if not self.in_pairs:
            return Listed(" & ".join(names) or team)
        if len(names) == 1 and not team:
            return self._pair(line._replace(text=names[0]))
        return Listed(team, pairs.players_in(names[0]) if len(names) == 1 else tuple(names))

    def _cells(self, line: PastedLine) -> list[str]:
        """Figures beside a name are a seed, a fee or a time."""
        cells = [cell for cell in cells_in(line.text) if cell]
        worded = [cell for cell in cells if not _FIGURES.fullmatch(cell)] or cells
        if not worded:
            raise RuleError("It has no name.")
        self.left_out += (cell for cell in cells if cell not in worded)
        return worded

    def _lone(self, line: PastedLine) -> list[Listed]:
        if len(cells := self._cells(line)) > 1:
            words = line.says(f"{quoted(line.text)} could be one player or {len(cells)}.")
            match self._ask("cells", words, WHAT_CELLS):
                case "one":
                    cells = [(" " if "\t" in line.text else ", ").join(cells)]
                case "first":
                    self.left_out += cells[1:]
                    cells = cells[:1]
        return [Listed(cell.strip(" ,;:")) for cell in cells]

    def _pair(self, line: PastedLine) -> Listed:
        cells = self._cells(line)
        in_columns = "\t" in line.text and len(cells) > 2
        if not in_columns and (named := pairs.named_pair(", ".join(cells))):
            return named
        players = [pairs.players_in(cell) for cell in cells]
        shape = list(map(len, players))
        if in_columns or shape == [1, 1, 1]:
            return self._pair_in_columns(line, cells)
        if shape == [1, 2]:
            return Listed(cells[0], players[1])
        if shape == [2, 1]:
            words = line.says(f"{quoted(cells[1])} could be the team’s name.")
            if self._ask("follows", words, WHAT_FOLLOWS) == "team":
                return Listed(cells[1], players[0])
            self.left_out.append(cells[1])
            return Listed("", players[0])
        if sum(shape) > 2 or re.search(r":\s*\S", line.text):
            raise RuleError(f"{quoted(line.text)} is not two players. Write it like “Sharks: Ann & Cat”.")
        return Listed("", sum(players, ())) if sum(shape) == 2 else Listed(cells[0].strip(" ,;:"))

    def _pair_in_columns(self, line: PastedLine, cells: Sequence[str]) -> Listed:
        """Three are a team and its players, unless the organiser says not."""
        words = line.says(f"{quoted(line.text)} could begin with a team or with a player.")
        name, usual = ("three", "team") if len(cells) == 3 else ("columns", "")
        team, *rest = cells if self._ask(name, words, WHAT_COLUMNS, usual) == "team" else ["", *cells]
        used = 1 if pairs.is_two_players(rest[0]) else 2
        self.left_out += rest[used:]
        return Listed(team, pairs.players_in(rest[0]) if used == 1 else tuple(rest[:2]))


def _heads_columns(lines: Sequence[PastedLine]) -> bool:
    """Of the first. Where the next is made of such words too, they are players called Player 1 and so on."""
    return [headings.is_heading(line.text) for line in lines[:2]] in ([True, False], [True])


def _may_be_a_title(lines: Sequence[PastedLine]) -> bool:
    """Of the first: by its words, by standing alone above pairs, or by having a heading under it."""
    first, *rest = (len(pairs.players_in(line.unnumbered)) for line in lines[:LOOKED_AHEAD])
    is_alone = first == 1 and len(rest) > 1 and 1 not in rest
    is_above = any(_heads_columns(lines[at : at + 2]) for at in range(1, len(rest)))
    is_odd = is_alone or (is_above and first == 1) or headings.may_be_a_title(lines[0].text)
    return bool(rest) and lines[0].number is None and is_odd


def quoted(text: str) -> str:
    return f"“{shortened(clean(text), LONGEST_NAME)}”"
