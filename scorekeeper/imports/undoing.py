"""Taking an import back, because it failed or because someone asks to undo it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from scorekeeper.events.writes import founding
from scorekeeper.events.writes.transactions import organise
from scorekeeper.formats.identity import differences
from scorekeeper.formats.reader import read_match
from scorekeeper.formats.writer import match_json
from scorekeeper.imports.models import Displaced, Import
from scorekeeper.rules.match import Match
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Change, Grant, Player, StoredMatch, Table
from scorekeeper.tables.refusals import Missing, NoRight, Refusal
from scorekeeper.tables.writes import deleting, match_writes
from scorekeeper.tables.writes.transactions import atomic_write, changing, in_steps, pieces, writing
from scorekeeper.tables.writes.write_path import write
from scorekeeper.words import phrase

DEAD_AFTER = timedelta(seconds=30)
UNDOING = phrase("Undoing")
NOT_YOURS = phrase("Only the group's owner, or the device that made an import, can undo it.")


def may_undo(record: Import, grant: Grant | None) -> bool:
    return bool(grant and (grant.is_owner or grant.pk == record.grant_id))


def undo(record: Import, writer: Writer) -> None:
    """The first transaction settles it, and deletes its events. The rest follows in steps."""
    with writing(record.table_id, writer) as grant_id:
        if not may_undo(record, Grant.objects.filter(pk=grant_id or 0).first()):
            raise NoRight(NOT_YOURS)
        for event in record.events.all():
            organise(event, writer, founding.delete)
        Import.objects.filter(pk=record.pk).update(state=Import.State.GIVEN_UP)
    _take_back(record)


def give_up_unfinished(imports: QuerySet[Import]) -> None:
    """Safe beside a worker that is still at one: an import then stops, and a taking back is shared."""
    for record in imports.exclude(state=Import.State.WHOLE):
        unfinished = Import.objects.filter(pk=record.pk).exclude(state=Import.State.WHOLE)
        with atomic_write():
            is_given_up = unfinished.update(state=Import.State.GIVEN_UP)
        if is_given_up:
            _take_back(record)


def take_back_the_dead(imports: QuerySet[Import], dead_after: timedelta = DEAD_AFTER) -> None:
    is_silent = Q(state=Import.State.UNDER_WAY, stepped_at__lt=timezone.now() - dead_after)
    give_up_unfinished(imports.filter(is_silent | Q(state=Import.State.GIVEN_UP)))


def changed_since(record: Import) -> QuerySet[StoredMatch]:
    """Those of its matches that have been played on or corrected."""
    return record.matches.filter(Exists(Change.objects.at_the_table().filter(match=OuterRef("pk"))))


def restorable(record: Import) -> QuerySet[Displaced]:
    """What has been said at the table since is newer than either copy."""
    later = Change.objects.effective().filter(match=OuterRef("match"), version__gt=OuterRef("version"))
    return record.displaced.exclude(Exists(later.exclude(write_id=record.change_id)))


def is_all_of_its_table(record: Import) -> bool:
    """Whether the table would be left with nothing, not even a deleted match."""
    table = record.table
    kinds = (table.matches, table.seasons, table.rule_sets, table.events)
    return not (
        any(each.exclude(came_with=record).exists() for each in kinds) or changed_since(record).exists()
    )


def _take_back(record: Import) -> None:
    with suppress(Missing):  # The group has been deleted, and all of this goes with it.
        in_steps(partial(changing, record.table_id, is_news=False), _removals(record))
        with changing(record.table_id):
            if is_gone := record.made_table and is_all_of_its_table(record):
                Table.objects.filter(pk=record.table_id).update(is_deleted=True)
            for brought in (record.seasons, record.rule_sets):
                brought.all().delete()
            Import.objects.filter(pk=record.pk).delete()
        if is_gone:
            deleting.clear_away(record.table_id)


def _removals(record: Import) -> Iterator[object]:
    for ids in pieces(list(record.displaced.values_list("pk", flat=True)), 1, UNDOING):
        for displaced in restorable(record).filter(pk__in=ids).select_related("match__table"):
            with suppress(Refusal):  # It has been deleted, or its event has moved on.
                _restore(displaced, record)
        for displaced in record.displaced.filter(pk__in=ids):
            _hand_on(displaced, record)
        yield Displaced.objects.filter(pk__in=ids).delete()
    for ids in pieces(list(record.matches.values_list("pk", flat=True)), deleting.AT_ONCE, UNDOING):
        some = record.matches.filter(pk__in=ids)
        free = some.filter(is_refereed=False)
        # Those that were changed can be brought back, since the file does not have what was said here.
        deleting.mark_deleted(record.table, list(free.values_list("key", flat=True)), is_deleted=True)
        free.exclude(pk__in=changed_since(record).filter(pk__in=ids)).only("pk").delete()
        yield some.update(came_with=None)
    unseated = Player.objects.filter(table_id=record.table_id, seats=None)
    for ids in pieces(list(unseated.values_list("pk", flat=True)), deleting.AT_ONCE, UNDOING):
        yield unseated.filter(pk__in=ids).delete()


def _restore(displaced: Displaced, record: Import) -> None:
    """The import had the right, so the table's own token does it."""
    stored = displaced.match
    if differences(stored.match(), former := _former(displaced, stored.people)):
        writer = Writer(token=stored.table.scorer_token)
        write(stored, writer, match_writes.replace_with(former, was_stored=True))
        # The two cancel out, and must not look like a correction to an earlier import's Undo.
        stored.changes.filter(write_id__in=(record.change_id, writer.write_id)).delete()
    if displaced.was_deleted and not stored.is_refereed:
        deleting.mark_deleted(stored.table, [stored.key], is_deleted=True)


def _hand_on(displaced: Displaced, record: Import) -> None:
    """Where a later import has replaced this one's copy, undoing that is to go back past both."""
    later = displaced.match.displaced.filter(pk__gt=displaced.pk).order_by("pk").first()
    changes = displaced.match.changes
    if later and not changes.at_the_table().filter(version__range=(displaced.version + 1, later.version)):
        later.record = match_json(_former(displaced, read_match(later.record).people))
        later.was_deleted |= displaced.was_deleted
        later.save()
        changes.filter(write_id=record.change_id).delete()


def _former(displaced: Displaced, people_now: Sequence[str]) -> Match:
    renamed = dict(zip(displaced.people_after, people_now, strict=False))
    return read_match(displaced.record).renamed(lambda name: renamed.get(name, name))
