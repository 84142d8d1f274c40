"""How much one address may store in a day.

It counts the rows that a request inserts, so no feature has to. A match also grows in place, but by no more
than its log gains or the request brought, so the request's own size is the least that counts. A rename is not
counted: it can only lengthen names that were.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse

from scorekeeper.server import disk, jobs, limits
from scorekeeper.server.middleware import View, declared_bytes
from scorekeeper.words import phrase

BYTES_AROUND_A_VALUE = 10  # Its share of the indexes, and of the database's own bookkeeping.
SPENT = phrase("This network has stored all that it may for today. Nothing is lost: try again tomorrow.")


def metered(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD") or not settings.RATE_LIMITS:
            return get_response(request)
        address = str(request.META.get("REMOTE_ADDR", ""))
        meter = Meter(is_spent=_is_spent(address))
        connection.execute_wrappers.append(meter)
        try:
            return get_response(request)
        finally:
            connection.execute_wrappers.remove(meter)
            stored = meter.inserted and max(meter.inserted, declared_bytes(request))
            limits.STORING.add(address, stored)
            if not jobs.takes_uploads(request):
                limits.STORING_IN_PLAY.add(address, stored)

    return middleware


def _is_spent(address: str) -> bool:
    """As the disk fills, the heaviest stop first, so that the rest can play on."""
    in_play = limits.STORING_IN_PLAY.used_by(address)
    return limits.STORING.used_by(address) >= limits.BYTES_IN_A_DAY or (
        in_play >= limits.BYTES_IN_AN_EVENING and in_play >= disk.free_bytes() * limits.SHARE_OF_FREE_DISK
    )


@dataclass(eq=False)
class Meter:
    """A request that began within the allowance runs to its end. One that only deletes always can."""

    is_spent: bool
    inserted: int = 0

    def __call__(self, execute: Callable[..., Any], sql: str, params: Any, *rest: Any) -> Any:
        if sql.startswith("INSERT"):
            if self.is_spent:
                raise limits.TooMany(SPENT)
            self.inserted += _bytes_in(params)
        return execute(sql, params, *rest)


def _bytes_in(value: Any) -> int:
    if isinstance(value, list | tuple):
        return sum(map(_bytes_in, value))
    # PostgreSQL's driver is handed JSON in a wrapper.
    return BYTES_AROUND_A_VALUE + len(str(getattr(value, "obj", value)).encode(errors="replace"))
