"""Reading a posted spreadsheet by what has just been chosen, or else by what its table was told before."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import tzinfo
from itertools import product

from django.db.models import QuerySet

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.file_kinds import FileKind
from scorekeeper.formats.result_sheets.answers import TOGETHER, Answers
from scorekeeper.formats.result_sheets.grid import MOST_BYTES, Grid
from scorekeeper.formats.result_sheets.header import header_name, header_of
from scorekeeper.formats.result_sheets.opening import open_sheet
from scorekeeper.formats.result_sheets.reading import USUAL_GAME, Reading, game_of_worksheet, read_sheet
from scorekeeper.formats.result_sheets.roles import GAME
from scorekeeper.formats.result_sheets.workbooks import WorksheetError
from scorekeeper.imports import earlier_imports
from scorekeeper.imports.forms import ImportForm
from scorekeeper.imports.sheets import known_rows
from scorekeeper.imports.sheets.choices import SheetChoices
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.named_games import key_of
from scorekeeper.tables import tokens
from scorekeeper.tables.models import StoredMatch, Table

SOUGHT_AT_EACH_END = 60


class SheetReading:
    reading: Reading | None = None  # None if the sheet was refused, and the form then says why.
    seen_before: StoredMatch | None = None

    def __init__(
        self,
        table: Table | None,
        own: QuerySet[Table],
        form: ImportForm,
        posted: Mapping[str, str],
        zone: tzinfo,
    ) -> None:
        """`own` has the tables at which to look for the sheet's rows."""
        self.table, self.choices = table, SheetChoices(posted, form.fingerprint)
        try:
            grid = self._open(form)
            answers = self.choices.reading(grid, self.earlier.answers)
            self.seen_before = _first_imported(own, grid, answers)
            self.usual_game = self._usual_game(grid, answers)
            answers = replace(answers, game=self.choices.game or self.usual_game)
            insists = self.choices.is_same_file and "dates" in self.choices.posted
            self.reading = read_sheet(grid, answers, zone, insists=insists)
        except FormatError as error:
            form.add_error(form.source, str(error))
            return
        self.choices.offer_reading(grid, self.reading, answers)
        self.answers = replace(
            answers,
            encoding="" if grid.encoding.startswith("utf") else grid.encoding,
            worksheet=self._opening.worksheet,
            columns=tuple(self.reading.layout.roles),
            dates=self.reading.dates or answers.dates,
        )

    def _open(self, form: ImportForm) -> Grid:
        """Whether it opens or not, the other ways to open it are offered."""
        data, grid, is_pasted = form.content.read(MOST_BYTES + 1), Grid(()), form.source == "pasted"
        self._opening = (
            replace(self.choices.opening(), encoding="utf_8") if is_pasted else self.choices.opening()
        )
        try:
            grid = open_sheet(data, form.kind, self._opening)
            self.workbook = tokens.digest(*grid.worksheets)[:16] if grid.worksheets else ""
            if (as_before := self._as_before(grid)) != self._opening:
                self._opening, grid = as_before, open_sheet(data, form.kind, as_before)
        except WorksheetError as error:
            self.choices.offer_worksheets(error.worksheets, self._opening.worksheet)
            raise
        finally:
            if len(data) <= MOST_BYTES and form.kind is FileKind.TEXT:
                if not is_pasted:
                    self.choices.offer_encodings(
                        data, self._opening.encoding or ("" if grid.question else grid.encoding)
                    )
                self.choices.offer_separators(grid.separator or self._opening.separator)
        self.header = header_name(grid)
        self.earlier = earlier_imports.last_told(self.table, self.header)
        self.choices.take_up(self.header)
        worksheet = self._opening.worksheet if self._opening.worksheet in grid.worksheets else TOGETHER
        self.choices.offer_worksheets(grid.worksheets, "" if grid.question else worksheet, grid.read)
        return grid

    def _as_before(self, grid: Grid) -> Answers:
        """A worksheet is chosen among those of one workbook. One that has gained another is read afresh."""
        if len(grid.worksheets) > 1 and not self._opening.worksheet:
            return replace(self._opening, worksheet=earlier_imports.last_worksheet(self.table, self.workbook))
        if grid.question and not grid.worksheets:
            earlier = earlier_imports.last_told(self.table, header_name(grid))
            return replace(self._opening, encoding=earlier.answers.encoding)
        return self._opening

    def _usual_game(self, grid: Grid, answers: Answers) -> str:
        """Two games may be kept under one header, so the sheet's own rows come before the last answer."""
        if GAME in (answers.columns or header_of(grid).roles):
            return self.earlier.answers.game
        of_its_rows = key_of(self.seen_before.match().rules) if self.seen_before else ""
        return of_its_rows or game_of_worksheet(grid) or self.earlier.answers.game or USUAL_GAME


def _first_imported(tables: QuerySet[Table], grid: Grid, answers: Answers) -> StoredMatch | None:
    """A match that one of the sheet's rows became, under whichever game and order of dates."""
    ends = grid.lines[:SOUGHT_AT_EACH_END] + grid.lines[SOUGHT_AT_EACH_END:][-SOUGHT_AT_EACH_END:]
    readings = (
        read_sheet(replace(grid, lines=ends), replace(answers, game=game, dates=order))
        for game, order in product(GAMES, [answers.dates] if answers.dates else ["dmy", "mdy"])
    )
    keys = {row.match.key for reading in readings for row in known_rows.with_keys(reading.rows)}
    matches = StoredMatch.objects.filter(table__in=tables, key__in=keys, is_deleted=False)
    return matches.select_related("table").order_by("pk").first()
