"""A table's seasons, named rules and hidden players, on their way in from a file."""

from collections.abc import Iterable
from typing import TypeVar

from scorekeeper.formats.group import FiledRules, FiledSeason, Group
from scorekeeper.formats.names import folded
from scorekeeper.imports.models import Import
from scorekeeper.statistics.models import Season
from scorekeeper.statistics.writes import save_season
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads.history import group_of
from scorekeeper.tables.writes import table_settings
from scorekeeper.words import Words, counted, listed

Named = TypeVar("Named", FiledSeason, FiledRules)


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
        save_season(Season(table=table, came_with=record, **season._asdict()), writer)
    for name, rules in _unknown(group.rule_sets, own.rule_sets):
        table_settings.keep_rule_set(table, writer, name, rules, came_with_id=record.pk)
    hidden = set(map(folded, group.hidden_players))
    for pk, name in table.players.values_list("pk", "folded_name") if hidden else ():
        if name in hidden:
            table.players.filter(pk=pk).update(is_hidden=True)


def in_words(group: Group) -> Words:
    seasons, rule_sets, hidden = map(len, (group.seasons, group.rule_sets, group.hidden_players))
    counts = (
        seasons and counted("%(count)s season", "%(count)s seasons", seasons),
        rule_sets and counted("%(count)s set of rules", "%(count)s sets of rules", rule_sets),
        hidden and counted("%(count)s hidden player", "%(count)s hidden players", hidden),
    )
    return listed([each for each in counts if each])


def _unknown(filed: Iterable[Named], own: Iterable[Named]) -> tuple[Named, ...]:
    taken = {folded(each.name) for each in own}
    return tuple({folded(each.name): each for each in filed if folded(each.name) not in taken}.values())
