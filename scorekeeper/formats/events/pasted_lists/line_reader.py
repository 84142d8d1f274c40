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

_FIGURES = re.compile(r"[\d\s.,:/#$£€+-]*")
_UNLIKE_A_PLAYER = re.compile(r"^\d.*[^\W\d]|[^\W\d].*\d{3}")  # An address, perhaps.
WHAT_CELLS = {"each": "A player in each part", "one": "One name", "first": "A name, and then other things"}
WHAT_COLUMNS = {
    "first": "Two players, and then other things",
    "team": "A team, and then its two players",
    "last": "Two players, and then their team",
}
WHAT_FOLLOWS = {"out": "Something else", "team": "The team’s name", "name": "Part of a player’s name"}
WHAT_COLUMN = {"out": "Something else", "player": "A player"}


class Ask(Protocol):
    def __call__(self, name: str, words: str, options: Mapping[str, str], usual: str = "") -> str: ...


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
        for at, heading in columns.unknown.items() if self._in_pairs and len(columns.players) < 2 else ():
            if len(pairs.players_in("\t".join(names))) < 2 and not _FIGURES.fullmatch(cells.get(at, "")):
                words = line.says(f"{quoted(cells[at])}, under {quoted(heading)}, could be a player.")
                if self._ask(f"column_{at}", words, WHAT_COLUMN) == "player":
                    names.append(cells.pop(at))
        self._left_out += filter(None, cells.values())
        if not (team or names):
            raise RuleError("It has no name in the columns that are headed so.")
        if not self._in_pairs:
            return Listed(" & ".join(names) or team)
        if len(names) == 1 and not team:
            return self._pair(line._replace(text=names[0]))
        return Listed(team, pairs.players_in(names[0]) if len(names) == 1 else tuple(names))

    def _cells(self, line: PastedLine) -> list[str]:
        if not (worded := _worded(line)):
            raise RuleError("It has no name.")
        self._left_out += (cell for cell in cells_in(line.text) if cell and cell not in worded)
        return worded

    def _lone(self, line: PastedLine) -> list[Listed]:
        if len(cells := self._cells(line)) > 1:
            words = line.says(f"{quoted(line.text)} could be one player or {len(cells)}.")
            match self._ask("cells", words, WHAT_CELLS):
                case "one":
                    cells = [(" " if "\t" in line.text else ", ").join(cells)]
                case "first":
                    self._left_out += cells[1:]
                    cells = cells[:1]
        return [Listed(cell.strip(" ,;:")) for cell in cells]

    def _pair(self, line: PastedLine) -> Listed:
        cells = self._cells(line)
        in_columns = "\t" in line.text and len(cells) > 2
        whole = ", ".join(cells)
        if not in_columns and (named := pairs.named_pair(whole)):
            return named
        cells = pairs.with_trailer_apart(cells[0]) if len(cells) == 1 else cells
        players = [pairs.players_in(cell) for cell in cells]
        shape = list(map(len, players))
        if in_columns or shape == [1, 1, 1]:
            return self._pair_in_columns(line, cells)
        if shape == [1, 2]:
            return Listed(cells[0], players[1])
        if shape == [2, 1]:
            what = self._ask(
                "follows", line.says(f"{quoted(cells[1])} could be the team’s name."), WHAT_FOLLOWS
            )
            self._left_out += cells[1:] if what == "out" else []
            second = players[0][1] + (whole.removeprefix(cells[0]) if what == "name" else "")
            return Listed(cells[1] if what == "team" else "", (players[0][0], second))
        if sum(shape) > 2 or re.search(r":\s*\S", line.text):
            raise RuleError(f"{quoted(line.text)} is not two players. Write it like “Sharks: Ann & Cat”.")
        return Listed("", sum(players, ())) if sum(shape) == 2 else Listed(cells[0].strip(" ,;:"))

    def _pair_in_columns(self, line: PastedLine, cells: list[str]) -> Listed:
        words = line.says(f"{quoted(line.text)} could begin with a team or with a player.")
        order = self._ask("columns", words, WHAT_COLUMNS, self._usual_order)
        team = cells.pop(0) if order == "team" else ""
        players = (
            pairs.players_in(cells.pop(0)) if pairs.is_two_players(cells[0]) else (cells.pop(0), cells.pop(0))
        )
        team = cells.pop(0) if order == "last" else team
        self._left_out += cells
        return Listed(team, players)


def _worded(line: PastedLine) -> list[str]:
    """Figures beside a name are a seed, a fee or a time."""
    cells = [cell for cell in cells_in(line.text) if cell]
    return [cell for cell in cells if not _FIGURES.fullmatch(cell)] or cells
