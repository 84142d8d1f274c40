"""What a server does by itself, once a minute. Any number of workers may be doing the same."""

import logging
import threading
from functools import cache

from django.db import Error as DatabaseError
from django.db import connections

from scorekeeper.management import daily_backups, loose_ends
from scorekeeper.server import stopping
from scorekeeper.tables.refusals import Refusal
from scorekeeper.tables.writes import expiring

LOOK_SECONDS = 60

log = logging.getLogger(__name__)


@cache
def begin() -> None:
    threading.Thread(target=_keep_up, name="upkeep", daemon=True).start()


def _keep_up() -> None:
    stopping.guard_queries()
    while not stopping.out_of_time.is_set():
        for chore in (loose_ends.tie_up, expiring.remove_unused, daily_backups.make_if_due):
            try:
                chore()
            except (DatabaseError, Refusal):
                pass  # Requests report a database that is away.
            except Exception:
                log.exception("A chore failed, and will be tried again.")  # Or backups would stop for good.
        connections.close_all()
        stopping.out_of_time.wait(LOOK_SECONDS)
