"""Bringing an event into a table, new or from a file, and deleting it."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.events.models import Entrant, Event, Fixture, Organiser, Receipt
from scorekeeper.events.reads.state import EventState
from scorekeeper.events.writes import cards, links, seating
from scorekeeper.formats.events.files import EventFile
from scorekeeper.formats.events.plans import plan_json
from scorekeeper.formats.events.rounds import FiledRound
from scorekeeper.tables import summaries, tokens
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Table
from scorekeeper.tables.refusals import Conflict
from scorekeeper.tables.writes import starting
from scorekeeper.tables.writes.transactions import atomic_write, wait_for_turn_at, writing


def found(table: Table | None, writer: Writer, file: EventFile, time_zone: str = "") -> Event:
    """With no table, it gets one of its own. A device that founds an event is its organiser."""
    write_id = links.FOUNDING + tokens.digest(writer.write_id, str(table and table.pk))[:40]
    with atomic_write():
        wait_for_turn_at(write_id)
        if earlier := Event.objects.filter(receipts__write_id=write_id).first():
            return earlier
        if table is None:
            table, writer = starting.new_table(writer, file.plan.title, time_zone)
        with writing(table.pk, writer):
            event = add(table, writer, file)
            Receipt.objects.create(event=event, write_id=write_id)
    return event


def add(table: Table, writer: Writer, file: EventFile, *, came_with_id: int | None = None) -> Event:
    """The caller holds the table, which already has any matches that the file's rounds name."""
    if file.key and (earlier := table.events.filter(key=file.key).first()):
        return earlier
    event = table.events.create(
        key=file.key or tokens.digest(tokens.new_token())[:16],
        record=plan_json(file.plan),
        is_signing_up=file.is_signing_up,
        came_with_id=came_with_id,
        due_at=timezone.now() if file.rounds else None,  # To seat whoever the file leaves waiting.
    )
    entrants = [
        Entrant(event=event, name=each.name, players=each.players, seed=seed)
        for seed, each in enumerate(file.entrants)
    ]
    for entrant, stay in zip(entrants, file.stays, strict=False):
        entrant.joined, entrant.withdrew, entrant.is_paused = stay.joined, stay.withdrew, stay.is_paused
        entrant.queued_at = max(0, min(stay.queued_at, timezone.now().timestamp()))
    ids = [each.pk for each in Entrant.objects.bulk_create(entrants)]
    for number, filed in enumerate(file.rounds, 1):
        _add_round(event, number, filed, ids)
    if writer.device:
        Organiser.objects.create(event=event, device=writer.device)
    played_at = (fixture.card_table or 0 for each in file.rounds for fixture in each.fixtures)
    cards.add(event, max([cards.tables_needed(file.plan, len(ids)), *played_at]), are_new=False)
    return event


def _add_round(event: Event, number: int, filed: FiledRound, ids: Sequence[int]) -> None:
    """A file lists matches as they were drawn, which stands for the order in which they were seated."""

    def with_ids(lists: Sequence[Sequence[int]]) -> list[list[int]]:
        return [[ids[at] for at in each] for each in lists]

    made = event.rounds.create(
        number=number,
        stage=filed.stage,
        byes=[ids[at] for at in filed.byes],
        groups=with_ids(filed.groups),
        swaps=with_ids(filed.swaps),
        is_closed=filed.is_closed,
        started_at=min(filed.started_at or timezone.now(), timezone.now()),
    )
    keys = [each.match_key for each in filed.fixtures]
    matches = event.table.matches.filter(key__in=keys, is_deleted=False, is_refereed=False)
    found = {key: (pk, at) for key, pk, at in matches.values_list("key", "pk", "record__finished_at")}
    if len(found) < len(keys):
        raise Conflict(_("Some of those matches are already part of another event of this group."))
    matches.update(is_refereed=True)
    fixtures, used = [], set[int | None]([None])
    for position, each in enumerate(filed.fixtures, 1):
        match_id, finished_at = found[each.match_key]
        fixtures.append(
            Fixture(
                round=made,
                match_id=match_id,
                position=position,
                card_table=each.card_table,
                turn=position if finished_at else len(keys) + position,
                ended_at=datetime.fromisoformat(finished_at).timestamp() if finished_at else None,
                has_own_clock=each.card_table in used,
                day=each.day,
                sides=with_ids(each.sides),
                slot=each.slot,
            )
        )
        used.add(each.card_table)
    Fixture.objects.bulk_create(fixtures, summaries.BATCH)


def delete(now: EventState) -> None:
    """Matches in which something was entered stay in the table's history."""
    matches = [fixture for each in now.matches for fixture in each]
    seating.remove([fixture for fixture in matches if not fixture.has_entry], now.event.table_id)
    now.event.table.matches.filter(fixture__round__event=now.event).update(is_refereed=False)
    now.event.table.television_codes.exclude(page="").delete()
    Event.objects.filter(pk=now.event.pk).delete()
