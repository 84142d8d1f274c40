"""Showing a link to the room."""

import io
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scorekeeper.play.forms.links import TelevisionForm
from scorekeeper.play.opening import open_match, open_table
from scorekeeper.server.addresses import is_loopback, origin_of
from scorekeeper.tables.access import Access
from scorekeeper.tables.models import Table
from scorekeeper.words import Phrase, phrase

LONGEST_IN_A_CODE = 2900  # A link with long notes in it can be more than any QR code holds.
# What a screen reader calls a link, and its code.
LABELS = {
    "match": (phrase("The match link"), phrase("QR code of the match link")),
    "group": (phrase("The group link"), phrase("QR code of the group link")),
    "scorer": (phrase("The scorer link"), phrase("QR code of the scorer link")),
    "owner": (phrase("The owner link"), phrase("QR code of the owner link")),
    "rules": (phrase("The rules link"), phrase("QR code of the rules link")),
    "event": (phrase("The event link"), phrase("QR code of the event link")),
    "organiser": (phrase("The organiser link"), phrase("QR code of the organiser link")),
    "entrant": (phrase("The entrant link"), phrase("QR code of the entrant link")),
}


class Link(NamedTuple):
    name: str
    url: str

    @property
    def label(self) -> Phrase:
        return LABELS[self.name][0]

    @property
    def code_label(self) -> Phrase:
        return LABELS[self.name][1]

    @property
    def is_local(self) -> bool:
        return is_loopback(urlsplit(self.url).hostname or "")

    @property
    def code(self) -> SafeString:
        if len(self.url) > LONGEST_IN_A_CODE:
            return SafeString("")
        return SafeString(
            segno.make_qr(self.url).svg_inline(omitsize=True, border=2, svgclass=None, lineclass=None)
        )


@never_cache  # Or Back would show a link that has been replaced.
@require_safe
def of_match(request: HttpRequest, link: str) -> HttpResponse:
    stored, access = open_match(request, link)
    watch = Link("match", origin_of(request) + stored.get_absolute_url())
    return _page(request, access, stored.table if access.is_scorer else None, match=stored, watch=watch)


@never_cache
@require_safe
def of_table(request: HttpRequest, link: str) -> HttpResponse:
    table, access = open_table(request, link)
    return _page(request, access, table, watch=Link("group", origin_of(request) + table.get_absolute_url()))


def _page(request: HttpRequest, access: Access, table: Table | None, **context: object) -> HttpResponse:
    if table and access.is_scorer:
        origin = origin_of(request)
        scorer = Link("scorer", origin + reverse("join", args=[table.scorer_token]))
        context |= {"scorer": scorer, "television": TelevisionForm(), "origin": origin}
    return render(request, "play/share.html", {"access": access, "table": table, **context})


@require_safe
def match_code(request: HttpRequest, link: str) -> HttpResponse:
    return code_of(origin_of(request) + open_match(request, link)[0].get_absolute_url())


@require_safe
def table_code(request: HttpRequest, link: str) -> HttpResponse:
    return code_of(origin_of(request) + open_table(request, link)[0].get_absolute_url())


def code_of(url: str) -> HttpResponse:
    image = io.BytesIO()
    segno.make_qr(url).save(image, kind="svg", omitsize=True, border=2, light="#fff")
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
