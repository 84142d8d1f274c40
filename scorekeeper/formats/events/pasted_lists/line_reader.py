"""One line of a pasted list, as its entrants."""

import re
from collections.abc import Mapping, Sequence
from typing import Protocol

from scorekeeper.formats.events.entrants import Listed
from scorekeeper.formats.events.pasted_lists import pairs
from scorekeeper.formats.events.pasted_lists.headings import Columns, cells_in
from scorekeeper.formats.events.pasted_lists.lines import PastedLine, quoted
from scorekeeper.formats.names import LONGEST_NAME, clean
from scorekeeper.rules.errors import RuleError
from scorekeeper.words import Phrase, counted, phrase

_FIGURES = re.compile(r"[\d\s.,:/#$£€+-]*")
_UNLIKE_A_PLAYER = re.compile(r"^\d.*[^\W\d]|[^\W\d].*\d{3}")  # An address, perhaps.
WHAT_CELLS = {
    "each": phrase("A player in each part"),
    "one": phrase("One name"),
    "first": phrase("A name, and then other things"),
}
WHAT_COLUMNS = {
    "first": phrase("Two players, and then other things"),
    "team": phrase("A team, and then its two players"),
    "last": phrase("Two players, and then their team"),
}
WHAT_FOLLOWS = {
    "out": phrase("Something else"),
    "team": phrase("The team’s name"),
    "name": phrase("Part of a player’s name"),
}
WHAT_COLUMN = {"out": phrase("Something else"), "player": phrase("A player")}
WHAT_WORD = {"two": phrase("Joins two players"), "name": phrase("Part of the name")}


class Ask(Protocol):
    def __call__(self, name: str, words: Phrase, options: Mapping[str, Phrase], usual: str = "") -> str: ...


class LineReader:
    def __init__(
        self,
        lines: Sequence[PastedLine],
        columns: Columns | None,
        ask: Ask,
        left_out: list[str],
        *,
        in_pairs: bool,
    ) -> None:
        self._columns, self._ask, self._left_out, self._in_pairs = columns, ask, left_out, in_pairs
        # Three parts are a team and its players, unless some line of the list says otherwise.
        later = [cells[1:] for line in lines if len(cells := _worded(line)) > 2]
        is_usual = all(len(cells) == 2 and not any(map(_UNLIKE_A_PLAYER.search, cells)) for cells in later)
        self._usual_order = "team" if is_usual else ""
        self._is_mostly_spanish = 2 * sum(bool(pairs.spanish_and(line.text)) for line in lines) > len(lines)
        self._is_one_line = len({line.place for line in lines}) == 1
        self._has_one_name = len(lines) == 1 and len(_worded(lines[0])) == 1
        self.has_joined = False  # Whether a Spanish word has been taken to join two players.

    def entrants_in(self, line: PastedLine) -> list[Listed]:
        if self._columns and self._columns.separator in line.text:
            given = [self._under(self._columns, line)]
        else:
            given = [self._pair(line)] if self._in_pairs else self._lone(line)
        for listed in given:
            self._check(listed)
        return [listed.completed(in_pairs=self._in_pairs) for listed in given]

    def _check(self, listed: Listed) -> None:
        if not self._in_pairs and pairs.is_two_players(listed.name):
            raise RuleError(
                phrase("This format is for lone players, but %(name)s is two.", name=quoted(listed.name))
            )
        for name in (listed.name, *listed.players):
            if len(name) > LONGEST_NAME:
                raise RuleError(
                    counted(
                        "%(name)s is too long. Keep a name to %(count)s character.",
                        "%(name)s is too long. Keep a name to %(count)s characters.",
                        LONGEST_NAME,
                        name=quoted(name),
                    )
                )

    def _under(self, columns: Columns, line: PastedLine) -> Listed:
        cells = dict(enumerate(cells_in(line.text, columns.separator)))
        either = "" if columns.pair_or_partner is None else cells.get(columns.pair_or_partner, "")
        team = "" if columns.team is None else cells.pop(columns.team, "")
        names = [
            name for parts in columns.players if (name := clean(" ".join(cells.pop(at, "") for at in parts)))
        ]
        for at, heading in columns.unknown.items() if self._in_pairs and len(columns.players) < 2 else ():
            if len(pairs.players_in("\t".join(names))) < 2 and not _FIGURES.fullmatch(cells.get(at, "")):
                words = line.says(
                    phrase(
                        "%(text)s, under %(heading)s, could be a player.",
                        text=quoted(cells[at]),
                        heading=quoted(heading),
                    )
                )
                if self._ask(f"column_{at}", words, WHAT_COLUMN) == "player":
                    names.append(cells.pop(at))
        self._left_out += filter(None, cells.values())
        if not (team or names):
            raise RuleError(phrase("It has no name in the columns that are headed so."))
        if not self._in_pairs:
            return Listed(" & ".join(names) or team)
        if len(names) == 1 and not team:
            return self._pair(line._replace(text=names[0]))
        if not team and names[1:] == [either] and self._is_a_pair(line, either):
            team = names.pop(0)
        return Listed(team, pairs.players_in(names[0], in_spanish=True) if len(names) == 1 else tuple(names))

    def _is_a_pair(self, line: PastedLine, cell: str) -> bool:
        return pairs.is_two_players(cell) or self._joins(line, cell, "joins_beside", self._usual_beside)

    def _joins(self, line: PastedLine, text: str, question: str, usual: str) -> bool:
        """Whether it has a Spanish word that joins two players, and is not part of a name."""
        if not (word := pairs.spanish_and(text)):
            return False
        words = phrase(
            "In %(text)s, %(word)s could join two players or be part of a name.",
            text=quoted(text),
            word=quoted(word),
        )
        is_joined = self._ask(question, line.says(words), WHAT_WORD, usual) == "two"
        self.has_joined |= is_joined
        return is_joined

    @property
    def _usual_beside(self) -> str:
        """Where a line has its players without that word, the odd one with it is a surname."""
        return "" if self._is_mostly_spanish else "name"

    def _is_in_spanish(self, line: PastedLine, cells: Sequence[str]) -> bool:
        whole = ", ".join(cells)
        if pairs.named_pair(whole):
            return False
        if ":" in whole and pairs.named_pair(whole, in_spanish=True):
            self.has_joined = True
            return True
        if pairs.is_two_players(whole):
            return False
        if len(cells) == 1:
            return self._joins(line, whole, "joins", "two" if self._is_mostly_spanish else "")
        # The first of three parts is usually a team.
        return self._joins(line, whole if len(cells) == 2 else cells[1], "joins_beside", self._usual_beside)

    def _cells(self, line: PastedLine) -> list[str]:
        if not (worded := _worded(line)):
            raise RuleError(phrase("It has no name."))
        self._left_out += (cell for cell in cells_in(line.text) if cell and cell not in worded)
        return worded

    def _lone(self, line: PastedLine) -> list[Listed]:
        if len(cells := self._cells(line)) > 1:
            words = line.says(
                phrase(
                    "%(text)s could be one player or %(number)s.", text=quoted(line.text), number=len(cells)
                )
            )
            match self._ask("cells", words, WHAT_CELLS):
                case "one":
                    cells = [(" " if "\t" in line.text else ", ").join(cells)]
                case "first":
                    self._left_out += cells[1:]
                    cells = cells[:1]
        return [Listed(name) for cell in cells for name in self._lone_names(line, cell.strip(" ,;:"))]

    def _lone_names(self, line: PastedLine, cell: str) -> Sequence[str]:
        # Names along one line may end as a sentence does: "Ana, Luis y Eva".
        usual = "name" if self._has_one_name else "" if self._is_one_line else self._usual_beside
        is_two = not pairs.is_two_players(cell) and self._joins(line, cell, "joins_lone", usual)
        return pairs.players_in(cell, in_spanish=True) if is_two else [cell]

    def _pair(self, line: PastedLine) -> Listed:
        cells = self._cells(line)
        in_columns = "\t" in line.text and len(cells) > 2
        whole, in_spanish = ", ".join(cells), self._is_in_spanish(line, cells)
        if not in_columns and (named := pairs.named_pair(whole, in_spanish=in_spanish)):
            return named
        cells = pairs.with_trailer_apart(cells[0], in_spanish=in_spanish) if len(cells) == 1 else cells
        players = [pairs.players_in(cell, in_spanish=in_spanish) for cell in cells]
        shape = list(map(len, players))
        if in_columns or shape == [1, 1, 1]:
            return self._pair_in_columns(line, cells, in_spanish=in_spanish)
        if shape == [1, 2]:
            return Listed(cells[0], players[1])
        if shape == [2, 1]:
            words = phrase("%(text)s could be the team’s name.", text=quoted(cells[1]))
            what = self._ask("follows", line.says(words), WHAT_FOLLOWS)
            self._left_out += cells[1:] if what == "out" else []
            second = players[0][1] + (whole.removeprefix(cells[0]) if what == "name" else "")
            return Listed(cells[1] if what == "team" else "", (players[0][0], second))
        if sum(shape) > 2 or re.search(r":\s*\S", line.text):
            raise RuleError(
                phrase(
                    "%(text)s is not two players. Write it like “Sharks: Ann & Cat”.", text=quoted(line.text)
                )
            )
        return Listed("", sum(players, ())) if sum(shape) == 2 else Listed(cells[0].strip(" ,;:"))

    def _pair_in_columns(self, line: PastedLine, cells: list[str], *, in_spanish: bool) -> Listed:
        words = line.says(
            phrase("%(text)s could begin with a team or with a player.", text=quoted(line.text))
        )
        order = self._ask("columns", words, WHAT_COLUMNS, self._usual_order)
        team = cells.pop(0) if order == "team" else ""
        players = (
            pairs.players_in(cells.pop(0), in_spanish=in_spanish)
            if pairs.is_two_players(cells[0], in_spanish=in_spanish)
            else (cells.pop(0), cells.pop(0))
        )
        team = cells.pop(0) if order == "last" else team
        self._left_out += cells
        return Listed(team, players)


def _worded(line: PastedLine) -> list[str]:
    """Figures beside a name are a seed, a fee or a time."""
    cells = [cell for cell in cells_in(line.text) if cell]
    return [cell for cell in cells if not _FIGURES.fullmatch(cell)] or cells
