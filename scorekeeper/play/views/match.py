"""The match page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.play import signals
from scorekeeper.play.boards.board import board_of
from scorekeeper.play.devices import writer_of
from scorekeeper.play.forms.hand import HandForm
from scorekeeper.play.opening import open_match
from scorekeeper.play.remembered import Remembered
from scorekeeper.play.views.common import current_place
from scorekeeper.server import languages
from scorekeeper.server.addresses import origin_of
from scorekeeper.server.memory import Memory
from scorekeeper.tables.access import Access, Role
from scorekeeper.tables.models import Change, StoredMatch
from scorekeeper.tables.reads import history
from scorekeeper.tables.recent_sheets import sheet_of
from scorekeeper.tables.writes import hand_keys, next_matches, undoing

CHANGES_ON_A_PAGE = 100

_viewers_pages = Memory[bytes](megabytes=8, bytes_in=len)


@require_safe
def page(request: HttpRequest, link: str) -> HttpResponse:
    stored, access = open_match(request, link)
    if access.has_keypad:
        return _scorers_page(request, stored, access)
    return _viewers_page(request, stored, access)


@require_safe
def television(request: HttpRequest, link: str) -> HttpResponse:
    """The viewers' page, even on a device that keeps score."""
    return _viewers_page(request, *open_match(request, link))


@require_safe
def next_match(request: HttpRequest, link: str) -> HttpResponse:
    stored, _ = open_match(request, link)
    return redirect("television" if "tv" in request.GET else "match", next_matches.latest(stored).link)


@require_POST
def undo(request: HttpRequest, link: str) -> HttpResponse:
    stored, _ = open_match(request, link, Role.CARD)
    undoing.undo(stored, writer_of(request), request.POST.get("change", ""))
    return redirect(stored)


@require_safe
def changes(request: HttpRequest, link: str) -> HttpResponse:
    stored, _ = open_match(request, link)
    log = stored.changes.exclude(kind__in=[Change.Kind.ENTRY, Change.Kind.NOTHING]).order_by("-pk")
    shown = Paginator(log, CHANGES_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "play/match/changes.html", {"match": stored, "page": shown})


def _viewers_page(request: HttpRequest, stored: StoredMatch, access: Access) -> HttpResponse:
    """Only a scorer is given the table's link."""
    remembered, board = Remembered.of(request), board_of(stored)
    context = {
        "link": stored.link,
        "origin": origin_of(request),
        "table_url": stored.table.get_absolute_url() if access.is_scorer else "",
        "start_url": reverse("television" if access.is_scorer else "match", args=[stored.link]),
        "own_name": _own_name(remembered, stored),
    }
    if not (html := _viewers_pages.get(key := (board.stamp, languages.current(), *context.values()))):
        html = render_to_string("play/match/watch.html", {**context, "board": board}).encode()
        _viewers_pages.keep(key, html)
    response = HttpResponse(html)
    return response if access.is_scorer else remembered.watching("match", stored.link).kept_by(response)


def _own_name(remembered: Remembered, stored: StoredMatch) -> str:
    """A match's link must not tell what a player who is not in it is now called."""
    return name if (name := remembered.name_at(stored.table_id)) and name in stored.people else ""


def _scorers_page(request: HttpRequest, stored: StoredMatch, access: Access) -> HttpResponse:
    sheet = sheet_of(stored)
    undoable = undoing.undoable(stored, access.grant_id)
    context = {
        "link": stored.link,
        "game": stored.game,
        "board": board_of(stored, sheet),
        "origin": origin_of(request),
        "own_name": _own_name(Remembered.of(request), stored),
        "ended": sheet.match.ended or sheet.match.result or sheet.match.is_walkover,
        "has_result": sheet.match.result is not None,
        "adjustments": history.adjustments_used(stored.table_id),
        "news": stored.table_news,
        "newer": history.match_to_join(stored),
        "is_rematch": stored.rematch_of_id is not None,
        "access": access,
        "rules": sheet.match.rules,
        "is_over": sheet.outcome.is_over,
        "undoable": undoable,
        "last_change": undoable[-1] if undoable else None,
        "form": HandForm(sheet.match.rules, hand_keys.keyed(sheet.current, sheet.match, stored.deleted_keys)),
        "place": current_place(sheet),
    }
    # An event's page takes the place of the table's, since a card must not lead to the table.
    added = signals.context_for("keypad", request=request, stored=stored)
    template = added.pop("template", "play/match/score.html")
    return render(request, template, context | (added or {"table": stored.table}))
