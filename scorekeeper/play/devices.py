"""A device is known by a long-lived random cookie. Grants are made to its digest."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from scorekeeper.formats import values
from scorekeeper.server.middleware import View
from scorekeeper.tables import tokens
from scorekeeper.tables.access import LONGEST_ID, Writer, write_id_from
from scorekeeper.tables.writes import form_writes

COOKIE = "scorekeeper_device"
COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow; each visit renews it.
# The first match wins, and later names appear in the earlier ones' user agents.
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Mac": "Mac",
    "Linux": "Linux",
}
BROWSERS = {
    "Edg": "Edge",
    "Samsung": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrom": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}


def device_of(request: HttpRequest) -> str:
    """Empty for a device that has never had the chance to keep score."""
    secret = _secret(request)
    return secret and tokens.digest(secret)


def introduce(request: HttpRequest) -> None:
    """Give the device its cookie before it asks for a grant, so that a lost reply cannot strand the grant."""
    request.COOKIES[COOKIE] = _secret(request) or tokens.new_token()


def writer_of(request: HttpRequest, write_id: str | None = None) -> Writer:
    if write_id is None and "write_id" in request.POST:
        # Sending a form twice is one write; going back and changing it is another.
        write_id = tokens.digest(device_of(request), request.POST.urlencode())
    return Writer(device_of(request), write_id=write_id_from(write_id or ""), device_label=_label_of(request))


def _label_of(request: HttpRequest) -> str:
    """Brand names alone, since it is stored and read in any language. Empty if neither is known."""
    agent = request.headers.get("User-Agent", "")
    found = (next((name for mark, name in each.items() if mark in agent), "") for each in (SYSTEMS, BROWSERS))
    return " · ".join(filter(None, found))


def writer_of_entry(request: HttpRequest, entry: Mapping[str, Any]) -> Writer:
    """A phone says how long ago it was, and not when, since its clock may be set to anything."""
    writer = writer_of(request, values.text(entry.get("id"), '"id"', LONGEST_ID))
    seconds = values.optional_whole(entry.get("waited"), '"waited"') or 0
    return replace(writer, waited=timedelta(seconds=min(max(seconds, 0), COOKIE_SECONDS)))


def form_id_of(request: HttpRequest) -> str:
    """The same each time that this device sends one drawing of a form."""
    return tokens.digest(device_of(request), request.POST.get("write_id") or tokens.new_link())[:32]


def form_writer_of(request: HttpRequest, form_id: str) -> Writer:
    return writer_of(request, form_writes.write_id_for(form_id))


def device_cookie(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if (secret := _secret(request)) and response.get("Content-Type", "").startswith("text/html"):
            set_lasting_cookie(response, COOKIE, secret)
        return response

    return middleware


def set_lasting_cookie(response: HttpResponse, name: str, value: str) -> None:
    response.set_cookie(
        name, value, COOKIE_SECONDS, secure=settings.HTTPS_ONLY, httponly=True, samesite="Lax"
    )


def _secret(request: HttpRequest) -> str:
    secret = request.COOKIES.get(COOKIE, "")
    return secret if re.fullmatch("[a-z2-7]{32}", secret) else ""
