"""What a scorer's scripts talk to: where each tap is sent, and what no board can tell them."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.formats import values
from scorekeeper.formats.decoding import decode
from scorekeeper.play import signals
from scorekeeper.play.boards.board import board_of
from scorekeeper.play.devices import device_of, writer_of_entry
from scorekeeper.play.opening import open_by_handle, open_match
from scorekeeper.rules.errors import RuleError
from scorekeeper.tables.access import Role
from scorekeeper.tables.models import ExpiredMatch
from scorekeeper.tables.reads import history
from scorekeeper.tables.refusals import Conflict, Missing, NoRight
from scorekeeper.tables.writes import entries, expiring, undoing
from scorekeeper.words import phrase


@require_POST
def save(request: HttpRequest, link: str) -> HttpResponse:
    try:
        stored, access = open_match(request, link, Role.CARD)
        entry = entry_in(request)
        saved = entries.save(stored, writer_of_entry(request, entry), entry, access)
    except (Conflict, Missing, NoRight, RuleError) as refusal:
        if isinstance(refusal, Missing) and (expired := expiring.scored_by(device_of(request), link=link)):
            return _save_after_expiry(request, expired)
        if held := signals.reply_to(signals.entry_refused, request=request, link=link, refusal=refusal):
            return held
        if isinstance(refusal, Missing | NoRight):
            raise
        status, sentence = (422, refusal.message) if isinstance(refusal, RuleError) else (409, str(refusal))
        board = board_of(open_match(request, link)[0])
        return JsonResponse({"error": str(sentence), "board": board.html}, status=status)
    board, undoable = board_of(saved.stored, saved.sheet), undoing.undoable(saved.stored, saved.grant_id)
    return JsonResponse({"board": board.html, "undoable": undoable})


def _save_after_expiry(request: HttpRequest, expired: ExpiredMatch) -> HttpResponse:
    if (entry := entry_in(request)).get("undo"):
        return JsonResponse({"undoable": []})  # What it takes back was never sent.
    expiring.start_anew(expired, writer_of_entry(request, entry), entry.get("players"))
    return save(request, expired.link)


def entry_in(request: HttpRequest) -> dict[str, Any]:
    return values.fields(decode(request.body), phrase("An entry"), entries.FIELDS)


@require_safe
def scorer_details(request: HttpRequest, handle: str) -> HttpResponse:
    """With this, any page can send a match's waiting entries, even once its link has been replaced."""
    try:
        stored, access = open_by_handle(request, handle)
    except NoRight:
        if redrawn := signals.reply_to(signals.unknown_handle, request=request, handle=handle):
            return redrawn
        if expired := expiring.scored_by(device_of(request), handle=handle):
            return details_of_a_gone_match(request, expired.link, _("the match"))
        raise
    newer = history.match_to_join(stored)
    return JsonResponse(
        {
            "url": stored.get_absolute_url(),
            "title": stored.headline,
            "csrf": get_token(request),
            "undoable": undoing.undoable(stored, access.grant_id),
            "newer": newer and {"url": newer.get_absolute_url(), "title": newer.headline},
        }
    )


def details_of_a_gone_match(request: HttpRequest, link: str, title: str, **more: object) -> HttpResponse:
    """Its entries are still wanted."""
    details = {"url": reverse("match", args=[link]), "title": title, "csrf": get_token(request)}
    return JsonResponse({**details, "undoable": [], "newer": None, **more})
