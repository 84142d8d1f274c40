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

LONGEST_IN_A_CODE = 2900  # A link with long notes in it can be more than any QR code holds.


class Link(NamedTuple):
    name: str
    url: str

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
def page(request: HttpRequest, link: str) -> HttpResponse:
    stored, access = open_match(request, link)
    origin = origin_of(request)
    context = {"match": stored, "access": access, "watch": Link("match", origin + stored.get_absolute_url())}
    if access.is_scorer:
        context["scorer"] = Link("scorer", origin + reverse("join", args=[stored.table.scorer_token]))
        context["table_link"] = Link("table", origin + stored.table.get_absolute_url())
        context |= {"table": stored.table, "television": TelevisionForm(), "origin": origin}
    return render(request, "play/match/share.html", context)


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
