"""Finishing the renames, deletions and imports that a crash, a stop or a full disk cut short."""

import time
from contextlib import suppress
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection

from scorekeeper.imports import undoing
from scorekeeper.imports.models import Import
from scorekeeper.tables.models import Seat, Table
from scorekeeper.tables.refusals import Refusal
from scorekeeper.tables.writes import deleting, respelling

SIGN_OF_LIFE = timedelta(seconds=3)


def tie_up() -> None:
    """Safe beside a worker that is still at one of them: the two then share it."""
    undoing.take_back_the_dead(Import.objects.all())
    for table_id in Table.every.filter(is_deleted=True).values_list("pk", flat=True):
        deleting.clear_away(table_id)
    seats = Seat.objects.filter(is_misspelt=True)
    for table_id in set(seats.values_list("player__table_id", flat=True)):
        with suppress(Refusal):  # The group has been deleted since.
            respelling.respell_the_rest(table_id)


def before_serving() -> None:
    """Nobody is to see half of an import. Another server may be at it, so it gets time to show that."""
    with suppress(DatabaseError, Refusal):
        if Import.objects.filter(state=Import.State.UNDER_WAY).exists():
            time.sleep(SIGN_OF_LIFE.total_seconds())
        undoing.take_back_the_dead(Import.objects.all(), SIGN_OF_LIFE)
    connection.close()
