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
from scorekeeper.formats.events.pasted_lists.line_reader import LineReader
from scorekeeper.formats.events.pasted_lists.lines import (
    LONGEST_LINE,
    PastedLine,
    lines_of,
    quoted,
    without_contacts,
)
from scorekeeper.formats.names import clean
from scorekeeper.rules.errors import RuleError
from scorekeeper.words import Phrase, Words, joined, phrase

MOST_LINES = 2 * MAX_ENTRANTS
LOOKED_AHEAD = 6
WHAT_LINE = {
    "heading": phrase("A heading"),
    "entrant": phrase("An entrant"),
    "end": phrase("Where the entrants end"),
}
WHAT_NUMBER = {"out": phrase("Only numbers the list"), "name": phrase("Part of the name")}


class ListQuestion(NamedTuple):
    words: Phrase
    options: Mapping[str, Phrase]
    answer: str  # Empty while it is open.


class PastedList:
    """It is read as far as it can be, whatever is open or wrong.

    The order of unheaded columns is guessed only if the reading `is_shown` to someone who can correct it.
    """

    def __init__(
        self, pasted: str, answers: Mapping[str, str], *, in_pairs: bool, is_shown: bool = True
    ) -> None:
        self._answers, self.in_pairs, self._is_shown = answers, in_pairs, is_shown
        self._columns: Columns | None = None
        self.entrants: list[Listed] = []
        self.questions: dict[str, ListQuestion] = {}  # By the name of its answer.
        self.left_out: list[str] = []
        self.faults: list[Words] = []
        self.names_pairs = False
        self.size = 0  # With those that cannot be read.
        try:
            lines = list(self._lines(pasted))
            self._take(list(self._unnumbered(list(self._without_headings(lines)))))
            check_entrants(self.entrants)
        except RuleError as error:
            self.faults.append(error.message)

    def settled(self, advice: Words) -> list[Listed]:
        """`advice` says how an open question can be answered."""
        unanswered = (
            joined([each.words, advice], " ") for each in self.questions.values() if not each.answer
        )
        if obstacle := next(unanswered, None) or next(iter(self.faults), None):
            raise RuleError(obstacle, field="entrants")
        return self.entrants

    def _ask(self, name: str, words: Phrase, options: Mapping[str, Phrase], usual: str = "") -> str:
        """Once for the whole list. The first option stands in while it is open."""
        usual = usual if self._is_shown or name != "columns" else ""
        answer = self._answers.get(name := f"list_{name}", "")
        asked = self.questions.setdefault(
            name, ListQuestion(words, options, answer if answer in options else usual)
        )
        return asked.answer or next(iter(options))

    def _lines(self, pasted: str) -> Iterator[PastedLine]:
        written = lines_of(pasted)
        if is_along := not self.in_pairs and len(written) == 1 and pasted.count(",") > 1:
            written = [(written[0][0], each) for each in re.split(r",(?: [ye] )?|\band\b", written[0][1])]
        if len(written) > MOST_LINES:
            check_count(len(written))
        for place, text in written:
            if len(text.strip()) > LONGEST_LINE:
                raise RuleError(
                    phrase("Line %(number)s is too long. Write one entrant to a line.", number=place)
                )
            line = without_contacts(place, text)
            self.left_out += line.contacts
            if not line.is_blank:
                yield line
            elif line.contacts and not is_along:
                self.faults.append(
                    line.says(phrase("This is a contact with no name. Add the name, or delete the line."))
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
                or (
                    is_at_top and not self._columns and _may_be_a_title(lines[place:], in_pairs=self.in_pairs)
                )
            ):
                words = line.says(
                    phrase("%(text)s could be a heading or an entrant.", text=quoted(line.text))
                )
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
            is_kept = self._columns is not None and (
                not self._columns.begin_with_a_name
                or cells_in(line.text, self._columns.separator)[0].isdigit()
            )
            if line.has_bare_number and not (is_kept or is_counted):
                words = line.says(
                    phrase(
                        "The %(number)s of %(text)s could be part of the name.",
                        number=line.number,
                        text=quoted(line.text),
                    )
                )
                is_kept = self._ask("numbers", words, WHAT_NUMBER) == "name"
            yield line if is_kept else line._replace(text=line.unnumbered)

    def _take(self, lines: Sequence[PastedLine]) -> None:
        reader = LineReader(lines, self._columns, self._ask, self.left_out, in_pairs=self.in_pairs)
        for line in lines:
            self.names_pairs |= pairs.is_two_players(line.text)
            try:
                self.entrants += (given := reader.entrants_in(line))
                self.size += len(given)
            except RuleError as error:
                self.faults.append(line.says(error.message))
                self.size += 1
        self.names_pairs |= self.in_pairs and reader.has_joined


def _heads_columns(lines: Sequence[PastedLine]) -> bool:
    """Of the first. Where the next is made of such words too, they are players called Player 1 and so on."""
    return [headings.is_heading(line.text) for line in lines[:2]] in ([True, False], [True])


def _may_be_a_title(lines: Sequence[PastedLine], *, in_pairs: bool) -> bool:
    """Of the first: by its words, by standing alone above pairs, or by having a heading under it."""
    first, *rest = (
        len(pairs.players_in(line.unnumbered, in_spanish=in_pairs)) for line in lines[:LOOKED_AHEAD]
    )
    text = lines[0].text
    is_alone = first == 1 and len(rest) > 1 and 1 not in rest
    is_above = any(_heads_columns(lines[at : at + 2]) for at in range(1, len(rest)))
    is_odd = (
        is_alone
        or (is_above and first == 1)
        or (headings.may_be_a_title(text) and not pairs.named_pair(text, in_spanish=in_pairs))
    )
    return bool(rest) and lines[0].number is None and is_odd
