"""A spreadsheet as it would be imported: what is new in it, and what stands in the way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

from scorekeeper.formats.identity import Aspect
from scorekeeper.formats.names import folded, repeated
from scorekeeper.formats.result_sheets import outlines
from scorekeeper.formats.result_sheets.mending import mended
from scorekeeper.formats.result_sheets.reading import Reading, Unusable
from scorekeeper.formats.result_sheets.remarks import places_of
from scorekeeper.formats.result_sheets.sequence import ResultRow
from scorekeeper.imports import earlier_imports
from scorekeeper.imports.copies import Comparison, CopyChoices, in_brief
from scorekeeper.imports.earlier_imports import Told
from scorekeeper.imports.models import Import
from scorekeeper.imports.plans import Copies, Keep, Plan, stored_under
from scorekeeper.imports.sheets import known_rows
from scorekeeper.imports.sheets.names import SheetNames
from scorekeeper.imports.sheets.reading import SheetReading
from scorekeeper.tables import tokens
from scorekeeper.words import Words, phrase

MOST_EXPLAINED = 100  # Unusable rows. The rest are only numbered.
PREVIEWED_ROWS = 4


class SheetPreview:
    def __init__(self, sheet: SheetReading, reading: Reading, posted: Mapping[str, str]) -> None:
        self.sheet, self.table, self.choices = sheet, sheet.table, sheet.choices
        # Keys come from the sheet's own spellings, so that they do not depend on what is joined.
        written = known_rows.with_keys(reading.rows)
        self._known = known_rows.KnownRows(self.table, written)
        at_table = list(self.table.players.present().values_list("name", flat=True)) if self.table else []
        earlier = self._taken_for({*map(folded, at_table)})
        self.names = SheetNames(self.choices.posted, [row.match for row in written], at_table, earlier)
        self.unusable = list(reading.unusable)
        self.rows = self._known.sort(list(self._respelled(written)))
        self.unusable.sort(key=lambda each: (each.line.worksheet, each.line.number))
        self.copies = CopyChoices(posted, list(self._comparisons()))

    def _taken_for(self, here: set[str]) -> dict[str, str]:
        """Whom a name has meant at this table: by its rows' matches, by a rename, or by an answer."""
        former = earlier_imports.former_names(self.table) if self.table else {}
        meant = {key: name for key, name in (self._known.names_taken() | former).items() if key not in here}
        told = (
            (key, meant.get(folded(name), folded(name))) for key, name in self.sheet.earlier.joins.items()
        )
        return meant | {key: name for key, name in told if name in here}

    def _respelled(self, rows: Sequence[ResultRow]) -> Iterator[ResultRow]:
        for line, match in rows:
            players = tuple(self.names.final[name] for name in match.players)
            if players == match.players:
                yield ResultRow(line, match)
            elif (seat := repeated(players)) is None:
                yield ResultRow(line, replace(match, players=players))
            else:
                why = phrase("With those names joined, %(name)s is in it twice.", name=players[seat])
                self.unusable.append(Unusable(line, why))

    def _comparisons(self) -> Iterator[Comparison]:
        differing = {each.held.key: each for each in self.rows.differing}
        for stored in stored_under(self.table, list(differing)) if self.table else ():
            (line, match), held, is_mended = differing[stored.key]
            aspects = outlines.differences(held.outline, outlines.outline_of(match)) or [Aspect.DETAILS]
            copies = Copies(stored, mended(stored.match(), held.outline, match))
            yield Comparison(copies, aspects, None if is_mended else Keep.TABLES, line.place)

    def settled(self, record: Import) -> Plan:
        """Also notes in the record what it was told."""
        chosen, ties, plan = self.copies.chosen, dict(self.rows.ties), Plan()
        by_match = {each.copies.stored.key: each.copies for each in self.copies.comparisons}
        plan.updating = [copies for copies in by_match.values() if chosen[copies.name] == Keep.FILES]
        arriving = [row.match for row in self.rows.new]
        for (_, match), held, _ in self.rows.differing:
            ties[match.key or ""] = held.key
            if chosen[by_match[held.key].name] == Keep.BOTH:
                arriving.append(match)
        for match in arriving:
            key = self._known.free_key(row_key := match.key or "")
            if key != row_key or row_key in ties:
                ties[row_key] = key
            plan.new.append(match if key == row_key else replace(match, key=key))
        joins = {key: name for key, name in (self.sheet.earlier.joins | self.names.joined).items() if name}
        record.header, record.rows = self.sheet.header, ties
        record.answers = Told(self.sheet.answers, joins, self.sheet.workbook).json()
        return plan

    @property
    def has_work(self) -> bool:
        return bool(self.rows.new or self.rows.differing)

    @cached_property
    def skip_value(self) -> str:
        """Leave to go on without some rows is no leave to go on without others."""
        return tokens.digest(*(f"{line.number} {line.worksheet}" for line, _ in self.unusable))[:12]

    @property
    def is_skipping(self) -> bool:
        return self.choices.posted.get("skip") == self.skip_value

    @property
    def may_go_ahead(self) -> bool:
        is_answered = not self.choices.questions and self.copies.is_complete
        return is_answered and (self.is_skipping or not self.unusable)

    @property
    def explained(self) -> list[Unusable]:
        return self.unusable[:MOST_EXPLAINED]

    @property
    def other_unusable(self) -> str:
        return ", ".join(str(each.line.place) for each in self.unusable[MOST_EXPLAINED:])

    @property
    def first_rows(self) -> list[dict[str, object]]:
        return [in_brief(match) | {"row": line.place} for line, match in self.rows.new[:PREVIEWED_ROWS]]

    @property
    def more_rows(self) -> int:
        return max(0, len(self.rows.new) - PREVIEWED_ROWS)

    @property
    def deleted_rows(self) -> Words:
        return places_of(self.rows.deleted)

    @property
    def last_day(self) -> date | None:
        return max((match.started_at.date() for _, match in self.rows.new if match.started_at), default=None)
