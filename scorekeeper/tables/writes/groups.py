"""A table's seasons, named rules and hidden players, on their way to a file and back."""

from collections.abc import Iterable
from typing import TypeVar

from scorekeeper.formats.group import FiledRules, FiledSeason, Group
from scorekeeper.formats.names import folded
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Import, Season, Table
from scorekeeper.tables.writes import rule_sets, seasons

Named = TypeVar("Named", FiledSeason, FiledRules)


def group_of(table: Table) -> Group:
    return Group(
        tuple(map(FiledSeason._make, table.seasons.order_by("pk").values_list(*FiledSeason._fields))),
        tuple(FiledRules(each.name, each.rules) for each in table.rule_sets.order_by("pk")),
        tuple(each.name for each in table.players.present().filter(is_hidden=True).by_name()),
    )


def new_to(table: Table | None, filed: Group) -> Group:
    """What the table has under the same name stays as it is, and so do the players whom it knows."""
    if not filed:
        return filed
    own = group_of(table) if table else Group()
    known = set(table.players.present().values_list("folded_name", flat=True)) if table else set()
    return Group(
        _unknown(filed.seasons, own.seasons),
        _unknown(filed.rule_sets, own.rule_sets),
        tuple(name for name in filed.hidden_players if folded(name) not in known),
    )


def add(group: Group, record: Import, writer: Writer) -> None:
    """It comes from `new_to`. The caller holds the table, which has the file's matches."""
    if not group:
        return
    own = group_of(table := record.table)
    for season in _unknown(group.seasons, own.seasons):
        seasons.save(Season(table=table, came_with=record, **season._asdict()), writer)
    for name, rules in _unknown(group.rule_sets, own.rule_sets):
        rule_sets.keep(table, writer, name, rules, record)
    hidden = set(map(folded, group.hidden_players))
    for pk, name in table.players.values_list("pk", "folded_name") if hidden else ():
        if name in hidden:
            table.players.filter(pk=pk).update(is_hidden=True)


def _unknown(filed: Iterable[Named], own: Iterable[Named]) -> tuple[Named, ...]:
    taken = {folded(each.name) for each in own}
    return tuple({folded(each.name): each for each in filed if folded(each.name) not in taken}.values())
