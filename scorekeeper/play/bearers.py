"""What a request's bearer token opens."""

from django.http import HttpRequest

from scorekeeper.play import admission, signals
from scorekeeper.play.opening import client_of
from scorekeeper.server import limits
from scorekeeper.tables import tokens
from scorekeeper.tables.access import Writer, tables_opened_by, write_id_from
from scorekeeper.tables.models import Table
from scorekeeper.tables.refusals import NoRight

SHORTEST_SECRET_KEY = 20


def token_of(request: HttpRequest) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not (token := token.strip()):
        raise NoRight('Writing needs the header "Authorization: Bearer <token>".')
    if not (token.isascii() and token.isalnum()):
        raise _wrong(request, token)
    return token


def bearing_writer(request: HttpRequest) -> Writer:
    return Writer(token=token_of(request), write_id=write_id_from(request.headers.get("Idempotency-Key", "")))


def founder_of(request: HttpRequest) -> tuple[Table | None, Writer]:
    """For making a match or an event. With no token, it gets a table of its own."""
    if "Authorization" in request.headers:
        return table_of(request), bearing_writer(request)
    admission.check_script(request)
    admission.check_room()
    # A repeat is answered with the owner's link, and strangers share addresses and send the same bodies.
    is_secret = len(request.headers.get("Idempotency-Key", "")) >= SHORTEST_SECRET_KEY
    return None, tokenless_writer(request) if is_secret else Writer()


def tokenless_writer(request: HttpRequest) -> Writer:
    key = request.headers.get("Idempotency-Key", "")
    return Writer(write_id=write_id_from(key and tokens.digest(key, client_of(request), request.body.hex())))


def table_of(request: HttpRequest) -> Table:
    if table := Table.objects.filter(tables_opened_by(token := token_of(request))).first():
        return table
    signals.unknown_token.send(None, token=token)
    raise _wrong(request, token)


def _wrong(request: HttpRequest, token: str) -> NoRight:
    limits.GUESSING.spend(client_of(request), token)
    return NoRight("That token is wrong, or has been replaced.")
