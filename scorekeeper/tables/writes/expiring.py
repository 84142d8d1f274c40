"""Removing a table that was made, never played at and forgotten. Nothing else ever expires."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta

from django.db import Error as DatabaseError
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.formats.reader import read_match
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import ExpiredMatch, StoredMatch, Table
from scorekeeper.tables.refusals import Missing
from scorekeeper.tables.writes import starting
from scorekeeper.tables.writes.transactions import atomic_write, changing, in_steps, wait_for_turn_at

UNOPENED = timedelta(days=90)
# By then the cookie of a phone that has not been back has lapsed, and with it the right to send entries.
ENTRIES_AWAITED = timedelta(days=400)
SET_UP = {"key", "game", "rules", "first_dealer"}
OF_A_NEW_MATCH = {*SET_UP, "title", "players", "side_names", "started_at"}
# Any other kind of row, whatever feature adds it, keeps the table.
OF_A_NEW_TABLE = ("matches", "players", "grants", "former_links", "television_codes")


def note_opened(table_id: int, last: date | str) -> None:
    """At most one write a day, and a page opens even if that fails."""
    if str(last) < str(today := timezone.localdate()):
        with suppress(DatabaseError), atomic_write():
            Table.objects.filter(pk=table_id).update(opened_on=today)


def remove_unused() -> None:
    if ids := list(_unopened().order_by("pk").values_list("pk", flat=True)):
        in_steps(atomic_write, _removals(ids))
    if (
        lapsed := ExpiredMatch.objects.filter(expired_on__lt=timezone.localdate() - ENTRIES_AWAITED)
    ).exists():
        lapsed.delete()


def _unopened() -> QuerySet[Table]:
    return Table.objects.filter(may_expire=True, opened_on__lt=timezone.localdate() - UNOPENED)


def _removals(ids: Sequence[int]) -> Iterator[None]:
    for table_id in ids:
        with suppress(Missing), changing(table_id, is_news=False):
            if table := _unopened().filter(pk=table_id).first():  # Now that nobody can write to it.
                _remove_or_keep(table)
        yield


def _remove_or_keep(table: Table) -> None:
    if (stored := _only_unstarted_match(table)) is None:
        Table.objects.filter(pk=table.pk).update(may_expire=False)
        return
    if not stored.is_deleted:
        ExpiredMatch.objects.create(
            link=stored.link,
            handle=stored.handle,
            set_up={name: stored.record[name] for name in SET_UP},
            time_zone=table.time_zone,
            scorers=dict(table.grants.filter(is_withdrawn=False).values_list("device", "is_owner")),
        )
    table.delete()


def _only_unstarted_match(table: Table) -> StoredMatch | None:
    others = (each for each in Table._meta.related_objects if each.name not in OF_A_NEW_TABLE)
    if table.attendees or any(
        each.related_model._base_manager.filter(table=table).exists() for each in others
    ):
        return None
    if len(matches := table.matches.all()[:2]) != 1:
        return None
    (stored,) = matches
    has_more = any(value for name, value in stored.record.items() if name not in OF_A_NEW_MATCH)
    # A hand that was deleted, or a result that was taken back, is still in the log.
    return (
        None
        if has_more or stored.changes.filter(~Q(hand_key="") | Q(before__isnull=False)).exists()
        else stored
    )


def scored_by(device: str, **named: str) -> ExpiredMatch | None:
    """By its `link` or its `handle`."""
    return next((each for each in ExpiredMatch.objects.filter(**named) if device in each.scorers), None)


def start_anew(expired: ExpiredMatch, writer: Writer, players: object) -> None:
    """At a new table, but under the link and the handle that its phones know."""
    match = read_match({**expired.set_up, "players": players})
    with atomic_write():
        wait_for_turn_at(expired.link)
        if not ExpiredMatch.objects.filter(pk=expired.pk).delete()[0]:
            return  # Another phone's entry has just done it.
        table = Table.objects.create(name=starting.table_name_for(match), time_zone=expired.time_zone)
        for device, is_owner in expired.scorers.items():
            label = writer.device_label if device == writer.device else _("Another device")
            table.grants.create(device=device, label=label, is_owner=is_owner)
        stored = starting.start(table, writer, match)
        table.matches.filter(pk=stored.pk).update(link=expired.link, handle=expired.handle)
