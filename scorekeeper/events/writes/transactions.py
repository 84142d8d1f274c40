"""The transaction that every change to an event runs in."""

from collections.abc import Callable

from scorekeeper.events.models import Event
from scorekeeper.events.reads.state import EventState, current_state
from scorekeeper.tables import tokens
from scorekeeper.tables.access import ONLY_THE_ORGANISER, Writer
from scorekeeper.tables.models import Grant
from scorekeeper.tables.refusals import Missing, NoRight
from scorekeeper.tables.writes.transactions import changing

# Given the event as it is now. Raises to refuse.
Action = Callable[[EventState], None]


def organise(event: Event, writer: Writer, action: Action) -> None:
    def check(current: Event) -> None:
        if writer.token != current.organiser_token and not current.organisers.filter(device=writer.device):
            raise NoRight(ONLY_THE_ORGANISER)

    carry_out(event, writer, check, action)


def carry_out(event: Event, writer: Writer, check_right: Callable[[Event], object], action: Action) -> None:
    with changing(event.table_id):
        check_right(current := held(event))
        if current.receipts.get_or_create(write_id=writer.write_id)[1]:
            action(current_state(current))
            restamp(current.pk)


def held(event: Event) -> Event:
    """As it is now. The caller holds its table."""
    if (current := Event.objects.filter(pk=event.pk).first()) is None:
        raise Missing("This event has been deleted.")
    return current


def restamp(event_id: int) -> None:
    Event.objects.filter(pk=event_id).update(stamp=tokens.new_link())


def note_device(event: Event, writer: Writer) -> None:
    """So that the log can say which changes are this device's to undo."""
    known = {"label": writer.device_label, "is_withdrawn": True}
    Grant.objects.get_or_create(table_id=event.table_id, device=writer.device, defaults=known)
