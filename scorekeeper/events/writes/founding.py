"""Bringing an event into a table, new or from a file, and deleting it."""

from collections.abc import Sequence

from scorekeeper.events.models import Entrant, Event, Fixture, Organiser, Receipt, Round
from scorekeeper.events.reads.state import EventState
from scorekeeper.events.writes import links, seating
from scorekeeper.formats.events.files import EventFile, FiledRound
from scorekeeper.formats.events.plans import plan_json
from scorekeeper.tables import tokens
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
    )
    entrants = [
        Entrant(event=event, name=each.name, players=each.players, seed=seed)
        for seed, each in enumerate(file.entrants)
    ]
    for entrant, stay in zip(entrants, file.stays, strict=False):
        entrant.joined, entrant.withdrew = stay.joined, stay.withdrew
    ids = [each.pk for each in Entrant.objects.bulk_create(entrants)]
    for number, filed in enumerate(file.rounds, 1):
        _add_round(event, number, filed, ids)
    if writer.device:
        Organiser.objects.create(event=event, device=writer.device)
    played_at = (fixture.card_table for each in file.rounds for fixture in each.fixtures)
    links.add_cards(event, max([links.tables_needed(file.plan, len(ids)), *played_at]), are_new=False)
    return event


def _add_round(event: Event, number: int, filed: FiledRound, ids: Sequence[int]) -> None:
    made = Round.objects.create(
        event=event, number=number, stage=filed.stage, byes=[ids[at] for at in filed.byes]
    )
    keys = [each.match_key for each in filed.fixtures]
    matches = event.table.matches.filter(key__in=keys, is_deleted=False, is_refereed=False)
    match_ids = dict(matches.values_list("key", "pk"))
    if len(match_ids) < len(keys):
        raise Conflict("Some of those matches are already part of another event of this group.")
    matches.update(is_refereed=True)
    Fixture.objects.bulk_create(
        Fixture(
            round=made,
            match_id=match_ids[each.match_key],
            card_table=each.card_table,
            sides=[[ids[at] for at in side] for side in each.sides],
            slot=each.slot,
        )
        for each in filed.fixtures
    )


def delete(now: EventState) -> None:
    """Matches in which something was entered stay in the table's history."""
    matches = [fixture for each in now.matches for fixture in each]
    seating.remove([fixture for fixture in matches if not fixture.has_entry], now.event.table_id)
    now.event.table.matches.filter(fixture__round__event=now.event).update(is_refereed=False)
    now.event.table.television_codes.exclude(page="").delete()
    Event.objects.filter(pk=now.event.pk).delete()
