"""How a spreadsheet is to be read: the lists in its preview, and what was chosen in them."""

from collections.abc import Iterable, Mapping
from itertools import islice

from django.forms.boundfield import BoundField

from scorekeeper.formats.names import isolated, shortened
from scorekeeper.formats.result_sheets import delimited
from scorekeeper.formats.result_sheets.answers import (
    ABOVE,
    EACH,
    NAME,
    NEWEST,
    OLDEST,
    ONCE,
    PAIR,
    TOGETHER,
    Answers,
)
from scorekeeper.formats.result_sheets.dates import ORDERS
from scorekeeper.formats.result_sheets.delimited import ENCODINGS, SEPARATORS
from scorekeeper.formats.result_sheets.grid import Grid, letter
from scorekeeper.formats.result_sheets.reading import USUAL_GAME, Reading
from scorekeeper.formats.result_sheets.roles import DATE, GAME, NOTHING, ROLES
from scorekeeper.play.forms.fields import Form, PickField
from scorekeeper.rules.named_games import NAMED_GAMES
from scorekeeper.words import Phrase, Words, listed, phrase, phrase_in

MOST_SAMPLES = 3
LONGEST_SAMPLE = 30
SEPARATOR_NAMES = {
    "tab": phrase_in("separator", "Tab"),
    "semicolon": phrase_in("separator", "Semicolon"),
    "bar": phrase_in("separator", "Bar"),
    "comma": phrase_in("separator", "Comma"),
}
LISTS: dict[str, tuple[Phrase, Mapping[str, Words]]] = {
    "game": (phrase("Game"), {name: game.name for name, game in NAMED_GAMES.items()}),
    "undated": (phrase("A row with no date"), {"": phrase("Has none"), ABOVE: phrase("Has the one above")}),
    "dates": (phrase("Dates have the"), ORDERS),
    "order": (phrase("The top row is the"), {OLDEST: phrase("Oldest match"), NEWEST: phrase("Newest match")}),
    "repeats": (phrase("Such rows are"), {ONCE: phrase("One match"), EACH: phrase("Different matches")}),
    "y": (phrase("Names with “y” are"), {PAIR: phrase("A pair"), NAME: phrase("One player")}),
}


class SheetChoices(Form):
    """It is never bound: each list is drawn with what was in force, whether chosen or worked out."""

    def __init__(self, posted: Mapping[str, str], fingerprint: str) -> None:
        super().__init__()
        self.posted = posted
        self.is_same_file = posted.get("chosen_for", fingerprint) == fingerprint  # A script names no file.
        self.questions: dict[str, Words] = {}
        self.asked: list[str] = []

    def opening(self) -> Answers:
        posted = self.posted if self.is_same_file else {}
        return Answers(
            encoding=_among(posted.get("encoding"), ENCODINGS),
            separator=_among(posted.get("separator"), SEPARATORS),
            worksheet=posted.get("worksheet", ""),
        )

    def take_up(self, header: str) -> None:
        """What was chosen holds for a mended sheet, and not for one with another header."""
        if self.posted.get("columns_of", header) != header:
            self.posted = (
                {"asked": self.posted.get("asked", "").replace("columns", "")} if self.is_same_file else {}
            )

    @property
    def game(self) -> str:
        """One that was left as it stood is no answer: it would hold for the next file or worksheet too."""
        game = _among(self.posted.get("game"), NAMED_GAMES)
        return "" if game == self.posted.get("usual_game") else game

    def reading(self, grid: Grid, earlier: Answers) -> Answers:
        roles = [_among(self.posted.get(f"column_{at}"), ROLES) for at in range(grid.width)]
        chosen = {
            name: _among(self.posted.get(name, getattr(earlier, name)), options)
            for name, (_, options) in LISTS.items()
        }
        columns = tuple(role or NOTHING for role in roles) if any(roles) else earlier.columns
        return Answers(**chosen, columns=columns)

    def offer_encodings(self, data: bytes, encoding: str) -> None:
        """Where the bytes are not Unicode, each alphabet is offered with the names that it makes of them."""
        label, options = phrase("Encoding"), ENCODINGS
        if delimited.decoded(data, "utf_8") is None and not encoding.startswith("utf"):
            label = phrase("The names should read")
            options = {
                name: f"{', '.join(map(isolated, words))} · {ENCODINGS[name]}"
                for name, words in delimited.readings_of(data).items()
            }
        self._offer("encoding", label, options, encoding)

    def offer_separators(self, separator: str) -> None:
        self._offer("separator", phrase("Separator"), SEPARATOR_NAMES, separator)

    def offer_worksheets(self, worksheets: tuple[str, ...], chosen: str, read: tuple[str, ...] = ()) -> None:
        if len(worksheets) > 1:
            options: dict[str, Words] = {
                TOGETHER: phrase("All with one header"),
                **{name: name for name in worksheets},
            }
            hint = listed([isolated(name) for name in read]) if chosen == TOGETHER else ""
            self._offer("worksheet", phrase("Worksheet"), options, chosen, hint)

    def offer_reading(self, grid: Grid, reading: Reading, answers: Answers) -> None:
        self._offer_columns(grid, reading)
        self.questions = dict(reading.questions)
        layout, direction = reading.layout, reading.direction
        in_force = {
            "game": "" if "game" in self.questions else answers.game or USUAL_GAME,
            "undated": answers.undated,
            "dates": reading.dates,
            "order": direction.name if direction else "",
            "repeats": answers.repeats,
            "y": reading.y,
        }
        is_undated = any(row.match.started_at is None for row in reading.rows)
        applies = {
            "game": not any(all(row.line.at(at) for row in reading.rows) for at in layout.columns(GAME)),
            "undated": layout.columns(DATE) and (is_undated or answers.undated),
            "dates": reading.dates or "dates" in self.questions,
            "order": direction and not direction.is_plain and len(reading.rows) > 1,
            "repeats": reading.has_repeats,
            "y": reading.has_y,
        }
        for name, (label, options) in LISTS.items():
            if applies[name]:
                self._offer(name, label, options, in_force[name])
        # No list moves while it is being used: neither down once answered, nor up out of its fold.
        is_at_work = any(name.startswith("column_") for name in self.posted) and self.is_same_file
        now = (name for name in self.questions if name != "columns" or not is_at_work)
        asked = dict.fromkeys((*self.posted.get("asked", "").split(), *now))
        self.asked = [name for name in asked if name == "columns" or name in self.fields]

    def _offer_columns(self, grid: Grid, reading: Reading) -> None:
        header = reading.header
        lines = grid.lines[grid.lines.index(header) + 1 :] if header else grid.lines
        for at, role in enumerate(reading.layout.roles):
            heading, samples = header.at(at) if header else "", _samples(line.at(at) for line in lines)
            if heading or samples or role != NOTHING:
                label = " · ".join(filter(None, (letter(at), isolated(heading))))
                self._offer(f"column_{at}", label, ROLES, role, samples)

    @property
    def at_the_top(self) -> list[tuple[Words, BoundField]]:
        """Each list with its question, while that is open."""
        return [(self.questions.get(name, ""), self[name]) for name in self.asked if name != "columns"]

    @property
    def beside_the_matches(self) -> list[BoundField]:
        return self._not_at_the_top("game", "undated")

    @property
    def of_sheet(self) -> list[BoundField]:
        return self._not_at_the_top("dates", "order", "repeats", "y", "worksheet", "encoding", "separator")

    def _not_at_the_top(self, *names: str) -> list[BoundField]:
        return [self[name] for name in names if name in self.fields and name not in self.asked]

    @property
    def columns(self) -> list[BoundField]:
        return self.numbered("column")

    def _offer(
        self, name: str, label: Words, options: Mapping[str, Words], value: str, hint: Words = ""
    ) -> None:
        unanswered = {} if value in options else {"": phrase("Choose…")}
        self.fields[name] = PickField(label, {**unanswered, **options}.items(), hint)
        self.initial[name] = value


def _among(value: str | None, options: Iterable[str]) -> str:
    return value if value and value in options else ""


def _samples(cells: Iterable[str]) -> str:
    first = islice(filter(None, cells), MOST_SAMPLES)
    return " · ".join(shortened(cell, LONGEST_SAMPLE) for cell in first)
