"""Sending a television to a table's board, by a code that is short enough to read across a room."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from scorekeeper.tables import tokens
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Table, TelevisionCode
from scorekeeper.tables.writes.transactions import atomic_write, writing

LIFETIME = timedelta(minutes=10)
LENGTH = 6  # 47 million codes.


def new_code() -> TelevisionCode:
    with atomic_write():
        TelevisionCode.objects.filter(expires_at__lte=timezone.now()).delete()
        while True:
            code = tokens.new_code(LENGTH)
            made, is_new = TelevisionCode.objects.get_or_create(
                code=code, defaults={"expires_at": timezone.now() + LIFETIME}
            )
            if is_new:
                return made


def unexpired() -> QuerySet[TelevisionCode]:
    return TelevisionCode.objects.filter(expires_at__gt=timezone.now())


def send_to(table: Table, writer: Writer, code: str) -> bool:
    """False if no television is showing that code."""
    with writing(table.pk, writer, is_news=False):
        return claim(code, table.pk)


def claim(code: str, table_id: int, page: str = "") -> bool:
    """The caller holds the table."""
    waiting = unexpired().filter(Q(table=None) | Q(table_id=table_id), code=code)
    return bool(waiting.update(table_id=table_id, page=page, expires_at=timezone.now() + LIFETIME))
