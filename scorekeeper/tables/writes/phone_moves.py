"""Moving all of one device's rights to another. The code gives nothing until the old one approves."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from scorekeeper.tables import tokens
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Grant, PhoneMove
from scorekeeper.tables.refusals import Missing
from scorekeeper.tables.writes.transactions import atomic_write, changing
from scorekeeper.words import phrase

LIFETIME = timedelta(minutes=10)
TIME_TO_COLLECT = timedelta(days=30)
CODE_LENGTH = 8
EXPIRED = phrase("That code has been used or cancelled, or has run out. The old phone can show a new one.")

moved = Signal()  # Sent with `table_id`, and the `old` and `new` devices, while the table is held.


def unexpired() -> QuerySet[PhoneMove]:
    return PhoneMove.objects.filter(expires_at__gt=timezone.now())


def offer(device: str) -> PhoneMove:
    """A second tap gets the same code."""
    with atomic_write():
        PhoneMove.objects.filter(expires_at__lte=timezone.now()).delete()
        return unexpired().filter(old_device=device, new_device="").first() or PhoneMove.objects.create(
            code=tokens.new_code(CODE_LENGTH), old_device=device, expires_at=timezone.now() + LIFETIME
        )


def ask_for(move: PhoneMove, writer: Writer) -> None:
    """Only the first device to ask is ever put to the old one."""
    with atomic_write():
        unasked = unexpired().filter(pk=move.pk, new_device="")
        unasked.update(new_device=writer.device, new_label=writer.device_label)


def cancel(move: PhoneMove) -> None:
    with atomic_write():
        PhoneMove.objects.filter(pk=move.pk, remembered__isnull=True).delete()


def approve(move: PhoneMove, writer: Writer, remembered: list[Any]) -> None:
    """An event's organiser or card has a grant too, so the grants name every table that is concerned."""
    with atomic_write():
        own = unexpired().filter(pk=move.pk, old_device=writer.device)
        asked = own.exclude(new_device="").filter(remembered__isnull=True)
        if not asked.update(remembered=remembered, expires_at=timezone.now() + TIME_TO_COLLECT):
            if own.filter(remembered__isnull=False).exists():
                return  # The first half of a double tap has done it.
            raise Missing(EXPIRED)
        move.refresh_from_db()
        grants = Grant.objects.filter(device=move.old_device, table__is_deleted=False)
        for table_id in sorted(grants.values_list("table_id", flat=True)):
            with changing(table_id):
                _hand_over(grants.get(table_id=table_id), move)
                moved.send(PhoneMove, table_id=table_id, old=move.old_device, new=move.new_device)


def _hand_over(grant: Grant, move: PhoneMove) -> None:
    """The grant itself moves, so its entries can still be undone, and an owner can still withdraw it."""
    if held := Grant.objects.filter(device=move.new_device, table_id=grant.table_id).first():
        grant.is_owner |= held.is_owner
        grant.is_withdrawn &= held.is_withdrawn
        held.changes.update(grant=grant)
        held.imports.update(grant=grant)
        held.delete()
    grant.device = move.new_device
    if not grant.is_named:
        grant.label = move.new_label
    grant.save()


def collect(device: str) -> list[Any]:
    """What the phones that moved to this one remembered. It is given once."""
    approved = unexpired().filter(new_device=device, remembered__isnull=False).order_by("pk")
    if not (waiting := dict(approved.values_list("pk", "remembered"))):
        return []
    with atomic_write():
        PhoneMove.objects.filter(pk__in=waiting).delete()
    return list(waiting.values())
