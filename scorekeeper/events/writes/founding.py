"""Bringing an event into a table, new or from a file, and deleting it."""

from collections.abc import Sequence

from scorekeeper.events.models import Deed, Entrant, Event, Fixture, Organiser, Round
from scorekeeper.events.reads.proceedings import Proceedings
from scorekeeper.events.writes import links, seating
from scorekeeper.formats.events.files import EventFile, FiledRound
from scorekeeper.formats.events.plans import plan_json
from scorekeeper.tables import tokens
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Import, Table
from scorekeeper.tables.refusals import Conflict
from scorekeeper.tables.writes import starting
from scorekeeper.tables.writes.transactions import atomic_write, wait_for_turn_at, writing


def found(table: Table | None, writer: Writer, file: EventFile, time_zone: str = "") -> Event:
    """With no table, it gets one of its own. A device that founds an event is its organiser."""
    deed = links.FOUNDING + tokens.digest(writer.write_id, str(table and table.pk))[:40]
    with atomic_write():
        wait_for_turn_at(deed)
        if earlier := Event.objects.filter(deeds__write_id=deed).first():
            return earlier
        if table is None:
            table, writer = starting.new_table(writer, file.plan.title, time_zone)
        with writing(table.pk, writer):
            event = add(table, writer, file)
            Deed.objects.create(event=event, write_id=deed)
    return event


def add(table: Table, writer: Writer, file: EventFile, came_with: Import | None = None) -> Event:
    """The caller holds the table, which already has any matches that the file's rounds name."""
    if file.key and (earlier := table.events.filter(key=file.key).first()):
        return earlier
    event = table.events.create(
        key=file.key or tokens.digest(tokens.new_token())[:16],
        record=plan_json(file.plan),
        is_signing_up=file.is_signing_up,
        came_with=came_with,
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
    played_at = (pairing.card_table for each in file.rounds for pairing in each.pairings)
    links.add_cards(event, max([links.tables_needed(file.plan, len(ids)), *played_at]), are_new=False)
    return event


def _add_round(event: Event, number: int, filed: FiledRound, ids: Sequence[int]) -> None:
    made = Round.objects.create(
        event=event, number=number, stage=filed.stage, byes=[ids[at] for at in filed.byes]
    )
    keys = [each.match_key for each in filed.pairings]
    matches = event.table.matches.filter(key__in=keys, is_deleted=False, is_refereed=False)
    match_ids = dict(matches.values_list("key", "pk"))
    if len(match_ids) < len(keys):
        raise Conflict("Some of those matches are already part of another event at this table.")
    matches.update(is_refereed=True)
    Fixture.objects.bulk_create(
        Fixture(
            round=made,
            match_id=match_ids[each.match_key],
            card_table=each.card_table,
            sides=[[ids[at] for at in side] for side in each.sides],
            slot=each.slot,
        )
        for each in filed.pairings
    )


def delete(now: Proceedings) -> None:
    """Matches in which something was entered stay in the table's history."""
    matches = [drawn for each in now.matches for drawn in each]
    seating.remove([drawn for drawn in matches if not drawn.has_entry], now.event.table_id)
    now.event.table.matches.filter(fixture__round__event=now.event).update(is_refereed=False)
    now.event.table.television_codes.exclude(page="").delete()
    Event.objects.filter(pk=now.event.pk).delete()
