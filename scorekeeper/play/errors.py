"""Every refusal and failure, as a sentence: JSON for scripts, a page that leads somewhere for people."""

import errno
import logging

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse, RawPostDataException
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from scorekeeper.draws import DrawError
from scorekeeper.formats.decoding import FormatError
from scorekeeper.play.opening import DeadLink, Moved
from scorekeeper.rules.errors import RuleError
from scorekeeper.server import jobs, languages, limits
from scorekeeper.server.middleware import View, declared_bytes
from scorekeeper.server.stopping import Stopping
from scorekeeper.tables.refusals import Refusal
from scorekeeper.words import Words, listed, phrase

HEADINGS = {
    403: phrase("Not from this device"),
    404: phrase("Nothing here"),
    409: phrase("Someone got there first"),
    429: phrase("Too much at once"),
    500: phrase("Something went wrong"),
    503: phrase("Not just now"),
}
STATUSES = {FormatError: 400, RuleError: 422, DrawError: 422, limits.TooMany: 429, Stopping: 503}
UNREADABLE = phrase("The server could not read that request, or does not answer to this address.")
LONGEST_HOST = 260  # The longest name that DNS allows, and a port.
DISK_TROUBLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO, errno.EMFILE, errno.ENFILE)
# PostgreSQL's codes for a read-only database or standby, and for a role that has lost the right to write.
MAY_NOT_WRITE = ("25006", "42501")
log = logging.getLogger(__name__)


def refusal(request: HttpRequest, status: int, sentence: Words, *, leads_back: bool = True) -> HttpResponse:
    response: HttpResponse
    if languages.is_for_programs(request) or request.headers.get("Accept") == "application/json":
        response = JsonResponse({"error": str(sentence)}, status=status)
    else:
        context = {
            "heading": HEADINGS.get(status, _("That did not work")),
            "sentence": sentence,
            "back": _way_back(request) if leads_back else "",
        }
        response = HttpResponse(render_to_string("error.html", context), status=status)
    if status in (429, 503):
        response["Retry-After"] = "60" if status == 429 else "2"
        # Django would add a line for each request to the one that names the cause.
        response._has_been_logged = True  # type: ignore[attr-defined]
    return response


class ErrorMiddleware:
    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        size, needs = declared_bytes(request), jobs.Needs()
        if size > needs.most_bytes or request.content_type == "multipart/form-data":
            needs = jobs.needs_of(request.method or "", request.path_info)
        if size > needs.most_bytes:
            megabytes = min(needs.most_bytes, limits.MOST_IMPORT_BYTES) // 1_000_000
            sentence = phrase("That is too large. The limit is %(size)s MB.", size=megabytes)
            return refusal(request, 413, sentence)
        if len(request.headers.get("Host", "")) > LONGEST_HOST:
            return refusal(request, 400, UNREADABLE)
        # Django would decode with whatever codec the sender names, and some are not for text.
        request.encoding = "utf-8"
        response = (needs.is_upload and self._unreadable_upload(request)) or self.get_response(request)
        if response.status_code == 405:
            allowed = response["Allow"]
            sentence = phrase("This address takes only %(methods)s.", methods=listed(allowed.split(", ")))
            response = refusal(request, 405, sentence)
            response["Allow"] = allowed
        return response

    def _unreadable_upload(self, request: HttpRequest) -> HttpResponse | None:
        """The check of its CSRF token would be first to read it, and no failure there reaches us."""
        try:
            len(request.FILES)
        except RequestDataTooBig:
            return refusal(
                request, 413, _("That is too much to paste. The limit is 1 MB: choose a file instead.")
            )
        except OSError as error:
            return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Moved):
            return redirect(error.url)
        if isinstance(error, Refusal):
            return refusal(request, error.status, str(error), leads_back=not isinstance(error, DeadLink))
        if isinstance(error, RawPostDataException):
            return bad_request(request, error)
        for kind, status in STATUSES.items():
            if isinstance(error, kind):
                return refusal(request, status, str(error))
        if _is_storage_trouble(error):
            log.error("Storage is unavailable: %s", " ".join(str(error).split()))
            connection.close()
            sentence = _("The server cannot use its storage just now. Try again in a moment.")
            return refusal(request, 503, sentence)
        return None


def _is_storage_trouble(error: Exception) -> bool:
    if isinstance(error, OSError):
        # The second is how `tempfile` reports that every folder that it tried was full.
        return error.errno in DISK_TROUBLE or "No usable temporary directory" in str(error)
    code = getattr(error.__cause__, "sqlstate", None)
    return isinstance(error, OperationalError | InterfaceError) or code in MAY_NOT_WRITE


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost) and settings.PUBLIC_URL:
        sentence = _(
            "This server does not answer to this address, only to the one in SCOREKEEPER_PUBLIC_URL."
        )
        return refusal(request, 400, sentence)
    return refusal(request, 400, UNREADABLE)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 403, _("This device may not do that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 404, _("There is no page at this address. Check that the whole link was copied."))


def server_error(request: HttpRequest) -> HttpResponse:
    return refusal(request, 500, _("The fault is the server's. Everything that was shown as saved is safe."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if _is_at_an_unknown_address(request, reason):
        # Without the address, which is the sender's to choose and would let anyone fill the log.
        log.warning(
            "A form came from an address that this server does not know as its own, and was refused. "
            "Behind a proxy or a tunnel, set SCOREKEEPER_PUBLIC_URL to the address that browsers show."
        )
        sentence = _(
            "Nothing was saved, because the server does not know this page's address as its own. Whoever "
            "runs it should set SCOREKEEPER_PUBLIC_URL to the address that the browser shows, and restart it."
        )
    elif not request.COOKIES:
        sentence = _(
            "This browser is blocking cookies, and keeping score needs one. "
            "Allow them for this site, then reload."
        )
    else:
        sentence = _("This page is out of date, so nothing was saved. Reload it and try again.")
    return refusal(request, 403, sentence)


def _is_at_an_unknown_address(request: HttpRequest, reason: str) -> bool:
    """A form that the browser says came from another site is no fault of the settings."""
    origin = request.headers.get("Origin", "")
    is_own_page = origin != "null" and request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    return is_own_page and reason == REASON_BAD_ORIGIN % origin


def _way_back(request: HttpRequest) -> str:
    """The match, table or event that the request was about."""
    link = request.resolver_match and request.resolver_match.kwargs.get("link")
    return f"{request.path[:3]}{link}/" if link else ""
