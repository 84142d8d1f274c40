"""An event's file: its matches go into a table as any file's do, and the event goes in and out with them."""

from scorekeeper.events.models import Event
from scorekeeper.events.writes import founding
from scorekeeper.events.writes.transactions import organise
from scorekeeper.formats.events.files import EventFile
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Import
from scorekeeper.tables.writes import import_undoing, importing
from scorekeeper.tables.writes.import_plans import Plan


def carry_out(event: EventFile, plan: Plan, record: Import, writer: Writer) -> Import:
    def add(record: Import, writer: Writer) -> None:
        founding.add(record.table, writer, event, record)

    return importing.carry_out(plan, record, writer, add)


def event_of(record: Import, filed: EventFile) -> Event | None:
    """The table may have had it already, or it may have been deleted before a repeat of the write."""
    return record.events.first() or record.table.events.filter(key=filed.key).first()


def undo(record: Import, writer: Writer) -> None:
    def delete_events() -> None:
        for event in record.events.all():
            organise(event, writer, founding.delete)

    import_undoing.undo(record, writer, delete_events)
