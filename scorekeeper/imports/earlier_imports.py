"""What a table's imports brought, and what they were told."""

from dataclasses import asdict
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from scorekeeper.formats.result_sheets.answers import NAME, Answers
from scorekeeper.imports.models import Import
from scorekeeper.tables.models import Player, Seat, Table


class Told(NamedTuple):
    """An `Import`'s `answers`."""

    answers: Answers
    joins: dict[str, str]  # Who each of some folded names of the sheet's is.
    workbook: str  # Changes with the names of its worksheets.

    def json(self) -> dict[str, Any]:
        return asdict(self.answers) | {"joins": self.joins, "workbook": self.workbook}


def whole(table: Table) -> QuerySet[Import]:
    """The latest first."""
    return table.imports.filter(state=Import.State.WHOLE).order_by("-pk")


def undoable(table: Table) -> QuerySet[Import]:
    brought = Q(added__gt=0) | Q(updated__gt=0)
    for others in ("seasons", "rule_sets", "events"):
        brought |= Q(**{f"{others}__isnull": False})
    return whole(table).filter(pk__in=table.imports.filter(brought)).defer("answers", "rows")


def last_told(table: Table | None, header: str) -> Told:
    stored = table and whole(table).filter(header=header).values_list("answers", flat=True).first()
    if not stored:
        return Told(Answers(), {}, "")
    joins, columns, workbook = map(stored.pop, ("joins", "columns", "workbook"))
    stored.setdefault("y", NAME)  # As the releases that did not ask took it.
    return Told(Answers(**stored, columns=tuple(columns)), joins, workbook)


def last_worksheet(table: Table | None, workbook: str) -> str:
    told = table and whole(table).filter(answers__workbook=workbook).values_list("answers", flat=True).first()
    return told["worksheet"] if told else ""


def former_names(table: Table) -> dict[str, str]:
    """What those who have been renamed or merged are called now. Both are folded."""
    players = table.players.order_by("pk").values_list("former_names", "folded_name")
    return {former: name for formers, name in players for former in formers}


def rows_tied(table: Table) -> dict[str, str]:
    """The key of each row's match, by the row's, where an import settled that. A match has only one."""
    by_match: dict[str, str] = {}
    for rows in whole(table).values_list("rows", flat=True).iterator():
        for row_key, match_key in rows.items():
            by_match.setdefault(match_key, row_key)
    return {row_key: match_key for match_key, row_key in reversed(by_match.items())}


def players_only_of(record: Import) -> list[Player]:
    seats = Seat.objects.filter(player=OuterRef("pk"), match__is_deleted=False)
    own = Exists(seats.filter(match__came_with=record))
    return record.table.players.filter(own & ~Exists(seats.exclude(match__came_with=record))).by_name()
