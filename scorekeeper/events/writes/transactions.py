"""The transaction that every change to an event runs in."""

from collections.abc import Callable

from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.events.models import Event
from scorekeeper.events.reads.state import Action, current_state
from scorekeeper.events.writes import hall
from scorekeeper.tables import tokens
from scorekeeper.tables.access import ONLY_THE_ORGANISER, Writer
from scorekeeper.tables.models import Grant
from scorekeeper.tables.refusals import Missing, NoRight
from scorekeeper.tables.writes.transactions import changing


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
            if Event.objects.filter(pk=current.pk).exists():
                hall.seat_next(current)
                restamp(current.pk)


def catch_up(event: Event) -> bool:
    """Makes the change that time has brought to open play, if one is due. Returns whether one was."""
    if not event.due_at or timezone.now() < event.due_at:
        return False
    with changing(event.table_id):
        if (current := held(event)).due_at == event.due_at:
            hall.seat_next(current)
            restamp(current.pk)
    return True


def held(event: Event) -> Event:
    """As it is now. The caller holds its table."""
    if (current := Event.objects.filter(pk=event.pk).first()) is None:
        raise Missing(_("This event has been deleted."))
    return current


def restamp(event_id: int) -> None:
    Event.objects.filter(pk=event_id).update(stamp=tokens.new_link())


def note_device(event: Event, writer: Writer) -> None:
    """So that the log can say which changes are this device's to undo."""
    known = {"label": writer.device_label, "is_withdrawn": True}
    Grant.objects.get_or_create(table_id=event.table_id, device=writer.device, defaults=known)
