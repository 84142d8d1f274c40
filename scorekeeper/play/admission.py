"""Who may make a table or an event, or import: the host's invitation phrase, and room on the disk."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from scorekeeper.formats.names import clean, folded
from scorekeeper.play.devices import set_lasting_cookie
from scorekeeper.play.forms.fields import Form, TextField
from scorekeeper.play.opening import client_of
from scorekeeper.server import disk, limits
from scorekeeper.server.middleware import View
from scorekeeper.tables.refusals import NoRight, Refusal
from scorekeeper.words import phrase

COOKIE = "scorekeeper_invited"
LONGEST_PHRASE = 1_000
ASK = phrase("New groups and events here are by invitation. Ask whoever runs this site for the phrase.")
WRONG = phrase("That is not the phrase. Check it with whoever runs this site.")
BY_HEADER = 'Making a group or an event here needs the header "X-Invite", with the invitation phrase.'
NO_ROOM = phrase(
    "The server is short of room, so for now it takes no imports and no new groups. "
    "Groups that are already here can play on."
)

log = logging.getLogger(__name__)


class Uninvited(NoRight):
    pass


class NoRoom(Refusal):
    status = 503


def check_room() -> None:
    if disk.is_low():
        log.warning("The data folder's disk is short of room. Imports and new groups are being refused.")
        raise NoRoom(NO_ROOM)


def is_invited(request: HttpRequest) -> bool:
    return not settings.INVITE or constant_time_compare(
        request.COOKIES.get(COOKIE, ""), _mark(settings.INVITE)
    )


def check_device(request: HttpRequest) -> None:
    """It has given the phrase before, or gives it in this form."""
    if not is_invited(request):
        if not (given := clean(request.POST.get("invite", ""))):
            raise Uninvited(ASK)
        if not _is_the_phrase(request, given):
            raise Uninvited(WRONG)
        request.COOKIES[COOKIE] = _mark(settings.INVITE)


def check_script(request: HttpRequest) -> None:
    given = request.headers.get("X-Invite", "").encode("latin-1", "replace").decode(errors="replace")
    if settings.INVITE and not (given and _is_the_phrase(request, given)):
        raise Uninvited(BY_HEADER)


def _is_the_phrase(request: HttpRequest, given: str) -> bool:
    """A phrase can be guessed, so after too many wrong ones even the right one waits."""
    limits.WRONG_PHRASES.check(client_of(request))
    if not (is_right := constant_time_compare(_mark(given), _mark(settings.INVITE))):
        limits.WRONG_PHRASES.count(client_of(request), given)
    return is_right


def _mark(invitation: str) -> str:
    """A new phrase makes every device ask again. Capitals and spacing do not count."""
    return salted_hmac(COOKIE, folded(clean(invitation[:LONGEST_PHRASE])), algorithm="sha256").hexdigest()[
        :32
    ]


def invitation_cookie(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if (
            settings.INVITE
            and response.get("Content-Type", "").startswith("text/html")
            and is_invited(request)
        ):
            set_lasting_cookie(response, COOKIE, request.COOKIES[COOKIE])
        return response

    return middleware


class Door(Form):
    """The phrase's field, as part of another form: see templates/parts/door.html."""

    invite = TextField(phrase("Invitation phrase"), LONGEST_PHRASE, autocapitalize="none", spellcheck="false")

    def __init__(self, request: HttpRequest, *, is_needed: bool = True) -> None:
        super().__init__(request.POST)
        self.request, self.is_needed = request, is_needed

    @property
    def is_asking(self) -> bool:
        return (self.is_needed or "invite" in self.errors) and not is_invited(self.request)

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """On the form, which keeps all that was typed."""
        try:
            yield
        except Uninvited as refusal:
            self.add_error("invite", str(refusal))
        except NoRoom as refusal:
            self.add_error(None, str(refusal))
