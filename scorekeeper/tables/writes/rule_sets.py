"""The rules that a table keeps by name."""

from scorekeeper.formats.group import MOST_RULE_SETS
from scorekeeper.formats.names import folded
from scorekeeper.rules.game import Rules
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Import, RuleSet, Table
from scorekeeper.tables.refusals import Refusal
from scorekeeper.tables.writes.transactions import writing


def keep(table: Table, writer: Writer, name: str, rules: Rules, came_with: Import | None = None) -> None:
    """In place of any that has that name."""
    with writing(table.pk, writer):
        kept = list(table.rule_sets.all())
        saved = next((each for each in kept if folded(each.name) == folded(name)), RuleSet(table=table))
        if saved.pk is None and len(kept) >= MOST_RULE_SETS:
            raise Refusal(f"A table keeps at most {MOST_RULE_SETS} sets of rules. Remove one first.")
        saved.name, saved.game, saved.players, saved.written = (
            name,
            rules.game,
            rules.players,
            rules.written(),
        )
        saved.came_with = came_with
        saved.save()


def remove(table: Table, writer: Writer, set_id: int) -> None:
    with writing(table.pk, writer):
        table.rule_sets.filter(pk=set_id).delete()
