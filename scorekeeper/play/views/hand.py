"""One hand: its arithmetic for everyone, and the plain form for scorers."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scorekeeper.play.devices import form_id_of, form_writer_of, writer_of
from scorekeeper.play.forms.hand import HandForm, hand_seen, seen_as_text
from scorekeeper.play.forms.seated import in_todays_seats
from scorekeeper.play.opening import open_match
from scorekeeper.play.views.common import current_place, get_or_post, posted_for, render_form
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.merge import merge
from scorekeeper.rules.replay import Sheet
from scorekeeper.tables.access import Access, Role
from scorekeeper.tables.models import Change, StoredMatch
from scorekeeper.tables.refusals import Conflict, Missing
from scorekeeper.tables.writes import form_writes, hand_keys, hand_writes
from scorekeeper.tables.writes.change_words import spelled_out
from scorekeeper.tables.writes.write_path import write

EDITS_SHOWN = 10


@require_safe
def current(request: HttpRequest, link: str) -> HttpResponse:
    sheet = open_match(request, link)[0].sheet()
    return redirect("hand", link, (sheet.outcome.is_over and len(sheet.rows)) or current_place(sheet))


@require_safe
def arithmetic(request: HttpRequest, link: str, place: int) -> HttpResponse:
    stored, access = open_match(request, link)
    return render(request, "play/match/arithmetic.html", _context(stored, access, place))


@get_or_post
def page(request: HttpRequest, link: str, place: int) -> HttpResponse:
    stored, access = open_match(request, link, Role.CARD if request.method == "POST" else Role.VIEWER)
    sheet = stored.sheet()
    if request.method == "POST":
        return _save(request, stored, access, sheet)
    form = HandForm(sheet.match.rules, _deal_at(stored, sheet, place)) if access.has_keypad else None
    return render(request, "play/match/hand.html", {**_context(stored, access, place), "form": form})


@get_or_post
def insert(request: HttpRequest, link: str, place: int) -> HttpResponse:
    stored = open_match(request, link, Role.ORGANISER)[0]
    sheet = stored.sheet()
    if not (before_key := request.POST.get("before", "")):
        place = _place_asked(request, sheet, place)
        before_key = _existing(sheet, place).key or ""
    deal = sheet.fresh_deal(index := min(max(place, 1), len(sheet.rows) + 1) - 1)
    if index == 0 and sheet.rows:  # Whoever missed the first hand had not come yet.
        deal = replace(deal, hand=replace(deal.hand, out=sheet.match.hands[0].out))
    form = HandForm(sheet.match.rules, deal, posted_for(request, sheet.match))
    if form.is_valid():
        try:
            form_id = form_id_of(request)
            write(
                stored, form_writer_of(request, form_id), form_writes.insert(form_id, before_key, form.hand())
            )
            return redirect(stored)
        except RuleError as error:
            form.add_rule_error(error, place)
        except Conflict as conflict:
            form.add_error(None, str(conflict))
    return render_form(
        request, "play/match/insert_hand.html", {"match": stored, "form": form, "before": before_key}
    )


@get_or_post
def delete(request: HttpRequest, link: str, place: int) -> HttpResponse:
    stored, access = open_match(request, link, Role.ORGANISER)
    sheet = stored.sheet()
    clash, status = "", 200
    if request.method == "POST":
        was = hand_seen(request.POST, sheet.match)
        try:
            write(stored, writer_of(request), hand_writes.delete_keeping_seats(was))
            return redirect(stored)
        except Conflict as conflict:
            place, clash, status = _place_of(sheet, was), str(conflict), conflict.status
    else:
        place = _place_asked(request, sheet, place)
    context = {
        **_context(stored, access, place),
        "was": seen_as_text(_existing(sheet, place)),
        "clash": clash,
    }
    return render(request, "play/match/delete_hand.html", context, status=status)


def _save(request: HttpRequest, stored: StoredMatch, access: Access, sheet: Sheet) -> HttpResponse:
    """The form names its hand by key, since the hand's place may have changed."""
    data = in_todays_seats(request.POST, sheet.match)
    was = hand_seen(data, sheet.match)
    place = _place_of(sheet, was)
    deal = _deal_at(stored, sheet, place)
    form = HandForm(sheet.match.rules, replace(deal, hand=replace(was, out=deal.hand.out)), data)
    if form.is_valid():
        try:
            form_id = form_id_of(request)
            write(stored, form_writer_of(request, form_id), form_writes.enter(form_id, was, form.hand()))
            return redirect(stored)
        except RuleError as error:
            form.add_rule_error(error, place)
        except Conflict as conflict:
            return _both_ways(request, stored, access, form, conflict)
    return render(
        request, "play/match/hand.html", {**_context(stored, access, place), "form": form}, status=422
    )


def _both_ways(
    request: HttpRequest, stored: StoredMatch, access: Access, form: HandForm, conflict: Conflict
) -> HttpResponse:
    stored.refresh_from_db()
    sheet = stored.sheet()
    was = hand_seen(form.data, sheet.match)
    place, clash = _place_of(sheet, was), str(conflict)
    deal = _deal_at(stored, sheet, place)
    # Saving again must never put these numbers on a neighbouring hand.
    if deal.hand.key == was.key:
        form = HandForm(sheet.match.rules, deal, shown=merge(deal.hand, was, form.hand()).hand)
        theirs = {"hand": spelled_out(sheet.match, deal.hand)}
        clash += " " + _("Theirs: %(hand)s. Yours is below; save it again to keep it.") % theirs
    context = {**_context(stored, access, place), "form": form, "clash": clash}
    return render(request, "play/match/hand.html", context, status=409)


def _place_asked(request: HttpRequest, sheet: Sheet, place: int) -> int:
    """Links name the hand by its key too, or Back after a deletion would offer up its neighbour."""
    if "key" not in request.GET:
        return place
    if (index := sheet.match.index_of(request.GET["key"])) is None:
        raise Missing(_("That hand has been deleted."))
    return index + 1


def _place_of(sheet: Sheet, hand: Hand) -> int:
    index = sheet.match.index_of(hand.key)
    return current_place(sheet) if index is None else index + 1


def _existing(sheet: Sheet, place: int) -> Hand:
    if not 1 <= place <= len(sheet.rows):
        raise Missing(_("This match has no such hand."))
    return sheet.match.hands[place - 1]


def _deal_at(stored: StoredMatch, sheet: Sheet, place: int) -> Deal:
    if place == len(sheet.rows) + 1 and sheet.open_row is None:
        return hand_keys.keyed(sheet.current, sheet.match, stored.deleted_keys)
    _existing(sheet, place)
    return sheet.rows[place - 1].deal


def _context(stored: StoredMatch, access: Access, place: int) -> dict[str, object]:
    sheet = stored.shown_sheet()
    deal = _deal_at(stored, sheet, place)
    row = sheet.shown_rows[place - 1] if place <= len(sheet.rows) else None
    edits = stored.changes.filter(hand_key=deal.hand.key, kind__in=[Change.Kind.EDIT, Change.Kind.UNDO])
    latest = list(edits.order_by("-pk")[: EDITS_SHOWN + 1])
    return {
        "match": stored,
        "access": access,
        "place": place,
        "deal": deal,
        "dealer": deal.players[deal.dealer],
        "row": row,
        "said": spelled_out(stored.match(), deal.hand) if row else "",
        "sides": list(zip(deal.side_names, row.scores, row.after.totals, strict=False)) if row else [],
        "edits": latest[:EDITS_SHOWN][::-1],
        "has_earlier_edits": len(latest) > EDITS_SHOWN,
    }
