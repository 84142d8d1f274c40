"""What a table says of itself: its name and time zone, who is here, and the rules that it keeps by name."""

from zoneinfo import ZoneInfo

from django.db.models import F
from django.utils import timezone

from scorekeeper.formats.group import MOST_RULE_SETS
from scorekeeper.formats.names import folded
from scorekeeper.formats.reader import read_match
from scorekeeper.formats.writer import match_json
from scorekeeper.rules.game import Rules
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import RuleSet, StoredMatch, Table
from scorekeeper.tables.refusals import Refusal
from scorekeeper.tables.typed_dates import on_the_same_day, with_day_kept
from scorekeeper.tables.writes.transactions import writing
from scorekeeper.words import counted


def describe_table(table: Table, writer: Writer, name: str, time_zone: str) -> None:
    typed = table.matches.filter(is_date_typed=True)
    with writing(table.pk, writer):
        old, new = Table.objects.get(pk=table.pk).zone, ZoneInfo(time_zone)
        Table.objects.filter(pk=table.pk).update(name=name, time_zone=time_zone)
        for pk, played_at in list(typed.values_list("pk", "played_at")) if old != new else ():
            if on_the_same_day(played_at, old, new) != played_at:
                _keep_its_day(pk, old, new)


def _keep_its_day(match_id: int, old: ZoneInfo, new: ZoneInfo) -> None:
    row = StoredMatch.objects.filter(pk=match_id)
    record = row.values_list("record", flat=True).get()
    match = with_day_kept(read_match({**record, "hands": []}), old, new)
    row.update(
        record={**match_json(match), "hands": record["hands"]},
        played_at=match.started_at,
        version=F("version") + 1,
        changed_at=timezone.now(),
    )


def say_who_is_here(table: Table, writer: Writer, names: list[str]) -> None:
    with writing(table.pk, writer):
        Table.objects.filter(pk=table.pk).update(attendees=names, attendees_at=timezone.now())


def keep_rule_set(
    table: Table, writer: Writer, name: str, rules: Rules, *, came_with_id: int | None = None
) -> None:
    """In place of any that has that name."""
    with writing(table.pk, writer):
        kept = list(table.rule_sets.all())
        saved = next((each for each in kept if folded(each.name) == folded(name)), RuleSet(table=table))
        if saved.pk is None and len(kept) >= MOST_RULE_SETS:
            raise Refusal(
                counted(
                    "A group keeps at most %(count)s set of rules. Remove it first.",
                    "A group keeps at most %(count)s sets of rules. Remove one first.",
                    MOST_RULE_SETS,
                )
            )
        saved.name, saved.game, saved.players, saved.written = (
            name,
            rules.game,
            rules.players,
            rules.written(),
        )
        saved.came_with_id = came_with_id
        saved.save()


def remove_rule_set(table: Table, writer: Writer, set_id: int) -> None:
    with writing(table.pk, writer):
        table.rule_sets.filter(pk=set_id).delete()
