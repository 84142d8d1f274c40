"""A spreadsheet as it would be imported: how it was read, what is new in it, and what stands in the way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, tzinfo
from functools import cached_property
from itertools import product

from django.db.models import QuerySet

from scorekeeper.formats.decoding import FormatError, is_workbook
from scorekeeper.formats.names import folded
from scorekeeper.formats.result_sheets import outlines
from scorekeeper.formats.result_sheets.answers import TOGETHER, Answers
from scorekeeper.formats.result_sheets.grid import MOST_BYTES, Grid
from scorekeeper.formats.result_sheets.header import header_name
from scorekeeper.formats.result_sheets.mending import mended
from scorekeeper.formats.result_sheets.opening import open_sheet
from scorekeeper.formats.result_sheets.reading import Reading, Unusable, read_sheet
from scorekeeper.formats.result_sheets.remarks import rows_named
from scorekeeper.formats.result_sheets.rows import check_different
from scorekeeper.formats.result_sheets.sequence import ResultRow
from scorekeeper.formats.result_sheets.workbooks import WorksheetError
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.words import listed
from scorekeeper.tables import tokens
from scorekeeper.tables.models import Import, StoredMatch, Table
from scorekeeper.tables.reads import earlier_imports, known_rows
from scorekeeper.tables.reads.earlier_imports import Told
from scorekeeper.tables.writes.import_plans import Copies, Keep, Plan, stored_under
from scorekeeper.web.forms.copies import Comparison, CopyChoices, in_brief
from scorekeeper.web.forms.importing import ImportForm
from scorekeeper.web.forms.sheet_choices import SheetChoices
from scorekeeper.web.forms.sheet_names import SheetNames

MOST_EXPLAINED = 100  # Unusable rows. The rest are only numbered.
PREVIEWED_ROWS = 4
SOUGHT_AT_EACH_END = 60


class SheetPreview:
    reading: Reading | None = None  # None if the sheet was refused, and the form then says why.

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
        self.open_folds = posted.get("folds", "").split()
        try:
            grid = self._open(form)
            answers = self.choices.reading(grid, self._earlier.answers)
            self.seen_before = _first_imported(own, grid, answers)
            answers = replace(
                answers, game=answers.game or (self.seen_before.game if self.seen_before else "")
            )
            insists = self.choices.is_same_file and "dates" in self.choices.posted
            self.reading = read_sheet(grid, answers, zone, insists=insists)
        except FormatError as error:
            form.add_error(form.source, str(error))
            return
        self.choices.offer_reading(grid, self.reading, answers)
        self._answers = replace(
            answers,
            encoding="" if grid.encoding.startswith("utf") else grid.encoding,
            worksheet=self._opening.worksheet,
            columns=tuple(self.reading.layout.roles),
            dates=self.reading.dates or answers.dates,
        )
        if self.reading.is_read:
            self._sort_out(self.reading, posted)

    def _open(self, form: ImportForm) -> Grid:
        """Whether it opens or not, the other ways to open it are offered."""
        data, grid, is_pasted = form.content.read(MOST_BYTES + 1), Grid(()), form.source == "pasted"
        opening = self.choices.opening()
        self._opening = opening = replace(opening, encoding="utf_8") if is_pasted else opening
        try:
            grid = open_sheet(data, opening)
            self.header = header_name(grid)
            self._earlier = earlier_imports.last_told(self.table, self.header)
            self._opening = _as_before(grid, opening, self._earlier.answers)
            grid = grid if self._opening == opening else open_sheet(data, self._opening)
        except WorksheetError as error:
            self.choices.offer_worksheets(error.worksheets, self._opening.worksheet)
            raise
        finally:
            if len(data) <= MOST_BYTES and not is_workbook(data):
                if not is_pasted:
                    self.choices.offer_encodings(
                        data, self._opening.encoding or ("" if grid.question else grid.encoding)
                    )
                self.choices.offer_separators(grid.separator or opening.separator)
        self.choices.take_up(self.header)
        worksheet = self._opening.worksheet if self._opening.worksheet in grid.worksheets else TOGETHER
        self.choices.offer_worksheets(grid.worksheets, "" if grid.question else worksheet, grid.read)
        return grid

    def _sort_out(self, reading: Reading, posted: Mapping[str, str]) -> None:
        # Keys come from the sheet's own spellings, so that they do not depend on what is joined.
        written = known_rows.with_keys(reading.rows)
        self._known = known_rows.KnownRows(self.table, written)
        at_table = list(self.table.players.present().values_list("name", flat=True)) if self.table else []
        here = set(map(folded, at_table))
        earlier = {key: name for key, name in self._known.names_taken().items() if key not in here}
        told = {key: folded(name) for key, name in self._earlier.joins if folded(name) in here}
        self.names = SheetNames(self.choices.posted, [row.match for row in written], at_table, earlier | told)
        self.unusable = list(reading.unusable)
        self.rows = self._known.sort(list(self._respelled(written)))
        self.unusable.sort(key=lambda each: (each.line.worksheet, each.line.number))
        self.copies = CopyChoices(posted, list(self._comparisons()))

    def _respelled(self, rows: Sequence[ResultRow]) -> Iterator[ResultRow]:
        for line, match in rows:
            players = tuple(self.names.final[name] for name in match.players)
            try:
                if players != match.players:
                    check_different(players)
                    match = replace(match, players=players)
                yield ResultRow(line, match)
            except FormatError as error:
                self.unusable.append(Unusable(line, f"With those names joined, {error}"))

    def _comparisons(self) -> Iterator[Comparison]:
        differing = {each.held.key: each for each in self.rows.differing}
        for stored in stored_under(self.table, list(differing)) if self.table else ():
            (line, match), held, is_mended = differing[stored.key]
            words = listed(outlines.differences(held.outline, outlines.outline_of(match)) or ["details"])
            copies = Copies(stored, mended(stored.match(), held.outline, match))
            yield Comparison(copies, words, None if is_mended else Keep.TABLES, line.place)

    def settled(self, record: Import) -> Plan:
        """Also notes in the record what it was told."""
        chosen, ties, twins = self.copies.chosen, dict(self.rows.ties), set()
        row_keys, plan = {each.held.key: each.row.match.key or "" for each in self.rows.differing}, Plan()
        for copies in (each.copies for each in self.copies.comparisons):
            ties[row_key := row_keys[copies.stored.key]] = copies.stored.key
            if chosen[copies.name] == Keep.BOTH:
                twins.add(row_key)
            elif chosen[copies.name] == Keep.FILES:
                plan.updating.append(copies)
        for _, match in (
            *self.rows.new,
            *(each.row for each in self.rows.differing if each.row.match.key in twins),
        ):
            key = self._known.free_key(row_key := match.key or "")
            if key != row_key or row_key in twins:
                ties[row_key] = key
            plan.new.append(match if key == row_key else replace(match, key=key))
        joins = dict(self._earlier.joins) | self.names.joined
        record.header, record.rows = self.header, ties
        record.answers = Told(self._answers, tuple(each for each in joins.items() if each[1])).json()
        return plan

    @property
    def is_read(self) -> bool:
        return bool(self.reading and self.reading.is_read)

    @property
    def has_work(self) -> bool:
        return self.is_read and bool(self.rows.new or self.rows.differing)

    @cached_property
    def skip_value(self) -> str:
        """Leave to go on without some rows is no leave to go on without others."""
        return tokens.digest(*(each.line.place for each in self.unusable))[:12]

    @property
    def is_skipping(self) -> bool:
        return self.choices.posted.get("skip") == self.skip_value

    @property
    def may_go_ahead(self) -> bool:
        is_answered = self.is_read and not self.choices.questions and self.copies.is_complete
        return is_answered and (self.is_skipping or not self.unusable)

    @property
    def explained(self) -> list[Unusable]:
        return self.unusable[:MOST_EXPLAINED]

    @property
    def other_unusable(self) -> str:
        return ", ".join(each.line.place for each in self.unusable[MOST_EXPLAINED:])

    @property
    def first_rows(self) -> list[dict[str, object]]:
        return [in_brief(match) | {"row": line.place} for line, match in self.rows.new[:PREVIEWED_ROWS]]

    @property
    def more_rows(self) -> int:
        return max(0, len(self.rows.new) - PREVIEWED_ROWS)

    @property
    def deleted_rows(self) -> str:
        return rows_named(self.rows.deleted)

    @property
    def last_day(self) -> date | None:
        return max((match.started_at.date() for _, match in self.rows.new if match.started_at), default=None)


def _as_before(grid: Grid, opening: Answers, earlier: Answers) -> Answers:
    if grid.worksheets and not opening.worksheet and earlier.worksheet in (TOGETHER, *grid.worksheets):
        return replace(opening, worksheet=earlier.worksheet)
    return replace(opening, encoding=earlier.encoding) if grid.question and not grid.worksheets else opening


def _first_imported(tables: QuerySet[Table], grid: Grid, answers: Answers) -> StoredMatch | None:
    """A match that one of the sheet's rows became, under whichever game and order of dates."""
    ends = grid.lines[:SOUGHT_AT_EACH_END] + grid.lines[SOUGHT_AT_EACH_END:][-SOUGHT_AT_EACH_END:]
    readings = (
        read_sheet(replace(grid, lines=ends), replace(answers, game=game, dates=answers.dates or order))
        for game, order in product(GAMES, ("dmy", "mdy"))
    )
    keys = {row.match.key for reading in readings for row in known_rows.with_keys(reading.rows)}
    matches = StoredMatch.objects.filter(table__in=tables, key__in=keys, is_deleted=False)
    return matches.select_related("table").order_by("pk").first()
