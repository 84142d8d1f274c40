"""From a grid to matches, with what must be asked, and each row that cannot be used."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import NamedTuple

from scorekeeper.formats.decoding import EMPTY, FormatError
from scorekeeper.formats.result_sheets import roles, sequence, shapes
from scorekeeper.formats.result_sheets.answers import ABOVE, NAME, NEWEST, ONCE, PAIR, Answers, Question
from scorekeeper.formats.result_sheets.cells import game_in, game_of
from scorekeeper.formats.result_sheets.dates import order_of
from scorekeeper.formats.result_sheets.grid import MOST_ROWS, TOO_MANY_ROWS, Grid, GridRow, column_name
from scorekeeper.formats.result_sheets.header import Header, first_result, header_of
from scorekeeper.formats.result_sheets.remarks import remarks_on
from scorekeeper.formats.result_sheets.roles import Layout
from scorekeeper.formats.result_sheets.rows import RowReader
from scorekeeper.formats.result_sheets.sequence import Direction, ResultRow
from scorekeeper.formats.result_sheets.spanish_pairs import y_in
from scorekeeper.formats.result_sheets.strays import strays
from scorekeeper.formats.values import shown
from scorekeeper.rules.errors import RuleError
from scorekeeper.words import Phrase, Words, phrase

USUAL_GAME = "spades"
OUT_OF_ORDER = phrase(
    "The dates mostly run backwards, but not all of them, so the order of a day’s matches is unclear."
)


class Unusable(NamedTuple):
    line: GridRow
    why: Words

    def __str__(self) -> str:
        return str(phrase("Row %(row)s: %(why)s", row=self.line.place, why=self.why))


@dataclass
class Reading:
    layout: Layout
    header: GridRow | None
    questions: list[Question] = field(default_factory=list)
    is_read: bool = False  # Some questions leave no row that could be shown meanwhile.
    dates: str = ""  # The order of day and month, where any date needs one.
    has_repeats: bool = False
    has_y: bool = False
    y: str = ""
    direction: Direction | None = None
    titles: Sequence[GridRow] = ()
    rows: list[ResultRow] = field(default_factory=list)  # In the order of play, within each day.
    unusable: list[Unusable] = field(default_factory=list)
    remarks: list[Phrase] = field(default_factory=list)

    def ask(self, name: str, words: Words) -> None:
        self.questions.append(Question(name, words))


def read_sheet(grid: Grid, answers: Answers, zone: tzinfo | None = None, *, insists: bool = False) -> Reading:
    """Raises FormatError only for what no answer could mend.

    If it `insists`, the order of day and month holds even against a date that can be read only the other way.
    """
    if not grid.lines:
        raise FormatError(EMPTY)
    shapes.check_not_own_export(grid)
    shapes.check_not_hands(grid)
    shapes.check_not_header_alone(grid)
    header = _header(grid)
    layout = Layout(_fitted(answers.columns, grid) if answers.columns else header.roles)
    reading = Reading(layout, header.line, [grid.question] if grid.question else [])
    is_doubted = header.doubt and layout.roles == header.roles and (layout.fault or not answers.columns)
    if doubt := header.doubt if is_doubted else layout.fault:
        reading.ask("columns", doubt)
    if layout.fault:
        return reading
    lines = _result_lines(reading, grid, None if header.doubt else header.line)
    if fault := _fault_in(lines, reading):
        reading.ask("columns", fault)
        return reading
    cells = [(line.place, line.at(column)) for column in layout.columns(roles.DATE) for line in lines]
    reading.dates, question = order_of(cells, answers.dates)
    if insists and reading.dates:
        reading.dates = answers.dates or reading.dates
    if question:
        reading.ask("dates", question)
        return reading
    lines = list(_dated(lines, layout)) if answers.undated == ABOVE else lines
    game = answers.game or game_of_worksheet(grid)
    _settle_y(reading, lines, answers.y)
    reader = RowReader(
        layout, reading.header, game or USUAL_GAME, reading.dates, zone, y_is_and=reading.y == PAIR
    )
    _sort_out(reading, lines, reader)
    if not game and (unnamed := _naming_no_game(reading)):
        reading.ask("game", phrase("Row %(row)s names no game, though other rows do.", row=unnamed.place))
    _take_together(reading, answers)
    reading.remarks += remarks_on(grid, reading.header, layout, reading.rows)
    reading.is_read = True
    return reading


def game_of_worksheet(grid: Grid) -> str:
    return game_of(grid.read[0]) if len(grid.read) == 1 else ""


def _header(grid: Grid) -> Header:
    header = header_of(grid)
    if shape := shapes.other_shape(grid, has_plain_header=header.is_found):
        return Header(header.line, (roles.NOTHING,) * grid.width, shape)
    return header


def _fitted(given: tuple[str, ...], grid: Grid) -> tuple[str, ...]:
    """People count from the first column that has something in it, and leave off the last ones."""
    if given[0] != roles.NOTHING and len(given) + grid.margin <= grid.width:
        given = (roles.NOTHING,) * grid.margin + given
    return given + (roles.NOTHING,) * (grid.width - len(given))


def _result_lines(reading: Reading, grid: Grid, plain_header: GridRow | None) -> list[GridRow]:
    layout = reading.layout
    lines = [line for line in grid.lines if any(map(line.at, layout.wanted))]
    above = lines.index(plain_header) + 1 if plain_header in lines else 0
    first = above + first_result(lines[above:], layout, is_under_header=above > 0)
    if len(lines) - first > MOST_ROWS:
        raise FormatError(TOO_MANY_ROWS)
    reading.titles = lines[:first]
    # The last of the fullest.
    reading.header = max(
        reversed(reading.titles),
        key=lambda line: sum(bool(line.at(at)) for at in layout.wanted),
        default=None,
    )
    return lines[first:]


def _fault_in(lines: Sequence[GridRow], reading: Reading) -> Words:
    if not lines:
        return phrase("No row has a result in those columns.")
    for column in reading.layout.columns(roles.WINNER):
        # Its 1 could then mean the second side, or that the first side won.
        if any(line.at(column) == "0" for line in lines):
            name = column_name(column, reading.header)
            return phrase(
                "Column %(column)s holds a 0, which names no side. Leave it out, or write who won.",
                column=name,
            )
    return ""


def _dated(lines: Sequence[GridRow], layout: Layout) -> Iterator[GridRow]:
    """A row with no date is of the evening above it, and of its game too if it names none."""
    dated, above = layout.columns(roles.DATE), lines[0]
    for line in lines:
        if dated and not line.at(dated[0]):
            for column in (*dated, *layout.columns(roles.GAME)):
                line = line.having(column, line.at(column) or above.at(column))
        yield (above := line)


def _settle_y(reading: Reading, lines: Sequence[GridRow], chosen: str) -> None:
    if not (found := y_in(lines, reading.header, reading.layout)):
        return
    reading.has_y, reading.y, cell = True, chosen or found.meaning, shown(found.cell)
    if not reading.y:
        reading.ask(
            "y",
            phrase("Row %(row)s: %(cell)s could be a pair or one player.", row=found.line.place, cell=cell),
        )
    elif reading.y == NAME:
        reading.remarks.append(phrase("%(cell)s is read as one player.", cell=cell))


def _naming_no_game(reading: Reading) -> GridRow | None:
    columns = reading.layout.columns(roles.GAME)
    lines = [row.line for row in reading.rows]
    unnamed = [
        line for line in lines if not game_in(" ".join(map(line.at, columns))) and not game_of(line.worksheet)
    ]
    return unnamed[0] if 0 < len(unnamed) < len(lines) else None


def _sort_out(reading: Reading, lines: Sequence[GridRow], reader: RowReader) -> None:
    not_matches = strays(lines, reading.header, reading.layout)
    for line in lines:
        try:
            if line in not_matches:
                raise FormatError(not_matches[line])
            reading.rows.append(ResultRow(line, reader.match(line)))
        except (FormatError, RuleError) as error:
            reading.unusable.append(Unusable(line, error.message))


def _take_together(reading: Reading, answers: Answers) -> None:
    if repeats := sequence.repeats_in(reading.rows):
        reading.has_repeats = True
        if not answers.repeats:
            reading.questions.append(repeats.question)
        elif answers.repeats == ONCE:
            reading.rows = repeats.once
    reading.direction = sequence.direction_of(reading.rows, answers.order)
    if not reading.direction.name:
        reading.ask("order", OUT_OF_ORDER)
    elif reading.direction.name == NEWEST:
        reading.rows.reverse()
