"""Adding a file's matches to a table: all or nothing, and none of them twice."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from scorekeeper import jobs
from scorekeeper.formats.group import Group, read_group
from scorekeeper.formats.identity import content_of, differences
from scorekeeper.formats.reader import MatchFile
from scorekeeper.rules.match import Match
from scorekeeper.tables import summaries, tokens
from scorekeeper.tables.models import Change, StoredMatch, Table
from scorekeeper.tables.refusals import Conflict
from scorekeeper.tables.typed_dates import is_known_by_its_day, with_day_kept
from scorekeeper.tables.writes import current, deleting, groups, replacing, staging, starting
from scorekeeper.tables.writes.transactions import Writer, atomic_write, writing

REPLACED_AT_ONCE = 5
# More to be saved with the matches, or not at all. It is called while the table is held.
Sequel = Callable[[Table, Writer], object]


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
    differing: list[Copies] = field(default_factory=list)
    group: Group = field(default_factory=Group)  # Only what the table lacks.

    @property
    def arriving(self) -> list[Match]:
        return [*self.new, *(each.filed for each in self.deleted)]


def with_keys(matches: Sequence[Match]) -> list[Match]:
    """A match without a key is named after its content, so importing a file twice still adds it once."""
    seen: Counter[str] = Counter()
    keyed: dict[str | None, Match] = {}
    for match in jobs.paced(matches, len(matches), "Comparing"):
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
    oldest_first = _rows_of(table, [key for key in is_deleted if key in known])
    for stored in jobs.paced(oldest_first, len(known), "Comparing"):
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
        matches = [with_day_kept(each, *zones) if is_known_by_its_day(each) else each for each in matches]
    return replace(plan_for(table, matches), group=groups.new_to(table, read_group(file.group)))


def into_table(table: Table, writer: Writer, matches: Sequence[Match]) -> int:
    """Where the table has another copy of a match, that stays."""
    return carry_out(plan_for(table, matches), {}, table, writer)


def carry_out(
    plan: Plan, choices: Mapping[str, Keep], table: Table, writer: Writer, then: Sequel | None = None
) -> int:
    """`choices` goes by the name of each pair of copies. Returns how many of the file's were taken."""
    chosen = {keep: [each for each in plan.differing if choices.get(each.name) == keep] for keep in Keep}
    twins = plan_for(table, [_under_its_own_key(each.filed) for each in chosen[Keep.BOTH]])
    returning = [*plan.deleted, *twins.deleted]
    replaced = [
        *(each for each in returning if differences(each.stored.match(), each.filed)),
        *chosen[Keep.FILES],
    ]
    # An event may refuse a change to its match, which it must do in time to stop the whole import.
    is_many = len(replaced) > REPLACED_AT_ONCE and not then
    later = [each for each in replaced if is_many and not each.stored.is_refereed]
    now = [each for each in replaced if not is_many or each.stored.is_refereed]
    with _made_ready(table, [*plan.new, *twins.new], later) as add, writing(table.pk, writer):
        added = add()
        _check_unchanged(table, [*returning, *chosen[Keep.FILES]])
        deleting.mark_deleted(table, [each.stored.key for each in returning], is_deleted=False)
        for stored, filed in now:
            replacing.overwrite(stored, writer, filed)
        groups.add(plan.group, table, writer)
        if then:
            then(table, writer)
    return added + len(returning) + len(chosen[Keep.FILES])


def as_new_table(
    writer: Writer, matches: Sequence[Match], name: str, time_zone: str, then: Sequel | None = None
) -> Table:
    # The same form with another file is another write.
    writer = replace(writer, write_id=tokens.digest(writer.write_id, *(each.key or "" for each in matches)))
    name = name or (starting.table_name_for(matches[0]) if matches else "Our table")
    table = Table(name=name, time_zone=time_zone or "UTC")
    with _made_ready(table, matches) as add, atomic_write():
        if earlier := starting.started_before(writer):
            return earlier.table
        table.is_deleted = False
        table.save()
        table, writer = starting.founded(table, writer)
        with writing(table.pk, writer):
            add()
            if then:
                then(table, writer)
        if matches:
            starting.log_start(table.matches.get(key=matches[0].key), writer, Change.Kind.NOTHING)
    return table


@contextmanager
def _made_ready(
    table: Table, matches: Sequence[Match], copies: Sequence[Copies] = ()
) -> Iterator[Callable[[], int]]:
    """Does the slow part, and yields the rest, for when the table is held. That says how many it added."""
    if copies or staging.is_long(matches):
        jobs.run_long()
        with staging.staged(table, matches, copies) as stage:
            yield stage.show
    else:
        yield partial(_add, table, [starting.unsaved(match) for match in matches])


def _rows_of(table: Table, keys: list[str]) -> Iterator[StoredMatch]:
    for first in range(0, len(keys), summaries.BATCH):
        yield from table.matches.filter(key__in=keys[first : first + summaries.BATCH]).order_by(
            "played_at", "pk"
        )


def _under_its_own_key(match: Match) -> Match:
    return replace(match, key=tokens.digest(content_of(match))[:16])


def _add(table: Table, rows: list[StoredMatch]) -> int:
    taken = set(table.matches.filter(key__in=[stored.key for stored in rows]).values_list("key", flat=True))
    unknown = [stored for stored in rows if stored.key not in taken]
    latest = current.behind(table.current_match())
    for stored in unknown:
        stored.active_at = min(stored.played_at, latest)
    starting.add(table, unknown)
    return len(unknown)


def _check_unchanged(table: Table, planned: list[Copies]) -> None:
    """The plan was made before the table was held."""
    if planned:
        ids = [stored.pk for stored, _ in planned]
        versions = dict(table.matches.filter(pk__in=ids).values_list("pk", "version"))
        if any(versions.get(stored.pk) != stored.version for stored, _ in planned):
            raise Conflict("One of those matches has just been changed, so nothing was imported. Try again.")
