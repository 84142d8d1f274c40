"""What an import would do at a table: which of a file's matches are new, and which it has another copy of."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple
from zoneinfo import ZoneInfo

from scorekeeper.formats.group import Group, read_group
from scorekeeper.formats.identity import content_of, differences
from scorekeeper.formats.reader import MatchFile
from scorekeeper.imports import groups
from scorekeeper.rules.match import Match
from scorekeeper.server import jobs
from scorekeeper.tables import sizes, summaries, tokens
from scorekeeper.tables.models import StoredMatch, Table
from scorekeeper.tables.typed_dates import with_day_kept, with_typed_date_marked
from scorekeeper.tables.writes import starting
from scorekeeper.words import phrase

COMPARING = phrase("Comparing")


class Keep(StrEnum):
    TABLES = "table"
    FILES = "file"
    BOTH = "both"


class Copies(NamedTuple):
    """One key, with a match at the table and another in the file."""

    stored: StoredMatch
    filed: Match

    @property
    def name(self) -> str:
        """Changes with the table's copy, so that a choice cannot outlive what it was made about."""
        return tokens.digest(self.stored.key, self.stored.stamp)[:16]


@dataclass
class Plan:
    new: list[Match] = field(default_factory=list)
    deleted: list[Copies] = field(default_factory=list)  # They come back as the file has them.
    differing: list[Copies] = field(default_factory=list)  # They stay as they are, unless chosen.
    updating: list[Copies] = field(default_factory=list)
    group: Group = field(default_factory=Group)  # Only what the table lacks.


def with_keys(matches: Sequence[Match]) -> list[Match]:
    """A match without a key is named after its content, so importing a file twice still adds it once."""
    seen: Counter[str] = Counter()
    keyed: dict[str | None, Match] = {}
    for match in jobs.paced(matches, len(matches), COMPARING):
        if not match.key:
            content = tokens.digest(content_of(match))
            seen[content] += 1
            match = replace(match, key=tokens.digest(content, str(seen[content]))[:16])
        elif match.key in keyed and differences(keyed[match.key], match):
            match = _under_its_own_key(match)
        keyed.setdefault(match.key, match)
    return list(keyed.values())


def plan_for(table: Table | None, matches: Sequence[Match]) -> Plan:
    """The matches come from `with_keys`."""
    if table is None:
        return Plan(list(matches))
    is_deleted = dict(table.matches.order_by("played_at", "pk").values_list("key", "is_deleted"))
    plan = Plan([match for match in matches if match.key not in is_deleted])
    known = {match.key: match for match in matches if match.key in is_deleted}
    oldest_first = stored_under(table, [key for key in is_deleted if key in known])
    for stored in jobs.paced(oldest_first, len(known), COMPARING):
        filed = known[stored.key]
        differs = differences(stored.match(), filed)
        if differs and is_deleted.get(_under_its_own_key(filed).key or "") is False:
            continue  # Both were kept, the last time.
        if stored.is_deleted:
            plan.deleted.append(Copies(stored, filed))
        elif differs:
            plan.differing.append(Copies(stored, filed))
    return plan


def plan_for_file(table: Table | None, file: MatchFile) -> Plan:
    matches = with_keys(file.matches)
    if table and file.time_zone:
        zones = ZoneInfo(file.time_zone), table.zone
        marked = map(with_typed_date_marked, matches)
        matches = [with_day_kept(each, *zones) if each.date_typed else each for each in marked]
    plan = plan_for(table, matches)
    for match in plan.new:
        sizes.check(match, is_one_of_many=True)
    return replace(plan, group=groups.new_to(table, read_group(file.group)))


def as_chosen(plan: Plan, choices: Mapping[str, Keep], table: Table | None) -> Plan:
    """`choices` goes by the name of each pair of copies."""
    chosen = {keep: [each for each in plan.differing if choices.get(each.name) == keep] for keep in Keep}
    twins = plan_for(table, [_under_its_own_key(each.filed) for each in chosen[Keep.BOTH]])
    return Plan([*plan.new, *twins.new], [*plan.deleted, *twins.deleted], [], chosen[Keep.FILES], plan.group)


def table_for(plan: Plan, name: str = "", time_zone: str = "") -> Table:
    """A new one, not saved yet."""
    name = name or (starting.table_name_for(plan.new[0]) if plan.new else str(phrase("Our group")))
    return Table(name=name, time_zone=time_zone or "UTC")


def stored_under(table: Table, keys: list[str]) -> Iterator[StoredMatch]:
    for first in range(0, len(keys), summaries.BATCH):
        yield from table.matches.filter(key__in=keys[first : first + summaries.BATCH]).order_by(
            "played_at", "pk"
        )


def _under_its_own_key(match: Match) -> Match:
    return replace(match, key=tokens.digest(content_of(match))[:16])
