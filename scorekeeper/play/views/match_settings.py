"""What a scorer can do to a match besides entering hands."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.names import isolated
from scorekeeper.formats.text import substitution
from scorekeeper.formats.values import whole
from scorekeeper.play.devices import device_of, writer_of
from scorekeeper.play.forms.match_settings import (
    LatecomerForm,
    MatchNamesForm,
    PaperForm,
    SeatsForm,
    SubstituteForm,
)
from scorekeeper.play.forms.seated import in_todays_seats, seated_text
from scorekeeper.play.forms.sides import PAPER
from scorekeeper.play.opening import open_match
from scorekeeper.play.views.common import get_or_post, posted, posted_for, render_form
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.match import ABANDONED, CALLED, CONCEDED, Match, Substitute
from scorekeeper.tables.access import Role
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.reads import attendance, history
from scorekeeper.tables.refusals import Conflict
from scorekeeper.tables.writes import deleting, match_writes
from scorekeeper.tables.writes.write_path import write


@get_or_post
def page(request: HttpRequest, link: str) -> HttpResponse:
    stored = open_match(request, link, Role.SCORER)[0]
    sheet = stored.sheet()
    data = posted_for(request, sheet.match, "side")
    form = MatchNamesForm(sheet.match, stored.played_at if stored.is_dated else None, stored.table.zone, data)
    form.keep_newer_values(request)
    if form.is_valid():
        write(stored, writer_of(request), match_writes.retitle(form.cleaned_data["title"], form.side_names))
        if date := form.cleaned_data["date"]:
            write(stored, writer_of(request), match_writes.redate(date))
        return form.saved(request, redirect(stored))
    return render_form(request, "play/match/settings.html", {"match": stored, "form": form})


@get_or_post
def paper(request: HttpRequest, link: str) -> HttpResponse:
    stored = open_match(request, link, Role.ORGANISER)[0]
    form = PaperForm(match := stored.match(), posted_for(request, match, *PAPER.values()))
    form.keep_newer_values(request)
    if form.is_valid():
        try:
            write(stored, writer_of(request), match_writes.carry_over(form.start))
            return form.saved(request, redirect(stored))
        except RuleError as error:
            words = _("The hands entered would not fit.")
            form.add_error("start_hands", f"{words} {error.message}")
    return render_form(request, "play/match/paper.html", {"match": stored, "form": form})


@get_or_post
def seats(request: HttpRequest, link: str) -> HttpResponse:
    stored, access = open_match(request, link, Role.CARD)
    match = stored.match()
    form = SeatsForm(match, posted(request))
    seated = stored.seats.select_related("player").order_by("position") if access.is_scorer else ()
    context = {"match": stored, "rules": match.rules, "form": form, "seated": seated}
    if form.is_stale:
        # Its rows are for other seats. A double tap ends here too, having been saved the first time.
        return render_form(
            request, "play/match/seats.html", context | {"form": SeatsForm(match, None), "is_redrawn": True}
        )
    if form.is_valid():
        try:
            write(stored, writer_of(request), match_writes.rearrange(form.order, form.names))
            return redirect(stored)
        except (RuleError, Conflict) as error:
            form.add_error(None, str(error))
    return render_form(request, "play/match/seats.html", context)


@get_or_post
def end(request: HttpRequest, link: str) -> HttpResponse:
    stored, access = open_match(request, link, Role.CARD)
    if request.method != "POST":
        access.require(Role.SCORER)
        sheet = stored.sheet()
        context = {"match": stored, "sheet": sheet, "seated": seated_text(sheet.match.players)}
        return render(request, "play/match/end.html", context)
    if (ended := request.POST.get("ended")) == ABANDONED:
        access.require(Role.ORGANISER)
    if "conceded_by" in request.POST:
        side = whole(in_todays_seats(request.POST, stored.match()).get("conceded_by"), _("The side"))
        operation = match_writes.end(CONCEDED, side)
    elif ended in (CALLED, ABANDONED, ""):
        operation = match_writes.end(ended or None)
    else:
        raise FormatError(_("A match can be called, conceded, abandoned, or taken up again."))
    write(stored, writer_of(request), operation)
    return redirect(stored)


@require_POST
def clock(request: HttpRequest, link: str) -> HttpResponse:
    stored = open_match(request, link, Role.ORGANISER)[0]
    write(stored, writer_of(request), match_writes.set_clock(is_paused="pause" in request.POST))
    return redirect(stored)


@get_or_post
def latecomer(request: HttpRequest, link: str) -> HttpResponse:
    stored = open_match(request, link, Role.SCORER)[0]
    sheet = stored.shown_sheet()
    form = LatecomerForm(sheet.match, posted(request))
    if form.is_valid():
        name, seat, points = (form.cleaned_data[field] for field in ("name", "seat", "points"))
        cards = form.cleaned_data.get("cards")
        try:
            write(stored, writer_of(request), match_writes.add_latecomer(name, seat, points or 0, cards))
            return redirect(stored)
        except RuleError as error:
            form.add_error("name" if error.field == "name" else None, str(error.message))
    context = {"match": stored, "form": form, "deck_note": sheet.match.rules.deck_note(joining=1)}
    return render_form(request, "play/match/latecomer.html", context)


@require_POST
def delete(request: HttpRequest, link: str) -> HttpResponse:
    # A second tap finds it deleted already.
    stored = StoredMatch.objects.filter(
        link=link, is_deleted=True, table__in=history.tables_of(device_of(request))
    ).first()
    stored = stored or open_match(request, link, Role.SCORER)[0]
    deleting.set_deleted(stored, writer_of(request), is_deleted=True)
    messages.success(request, _("Match deleted. You can bring it back under Settings."))
    return redirect(stored.table)


@get_or_post
def substitute(request: HttpRequest, link: str) -> HttpResponse:
    stored = open_match(request, link, Role.ORGANISER)[0]
    sheet = stored.sheet()
    match, form = sheet.match, SubstituteForm(sheet, posted_for(request, sheet.match))
    if form.is_valid():
        try:
            write(stored, writer_of(request), match_writes.substitute(form.substitute))
            return redirect(stored)
        except RuleError as error:
            form.add_error("player", str(error.message))
    shown = match.renamed(isolated)
    made = [
        (substitution(shown, worded), _taken_back(match, each))
        for each, worded in zip(match.substitutes, shown.substitutes, strict=True)
    ]
    usual, others = attendance.regulars(stored.table)
    known = [name for name in (*usual, *others) if name not in sheet.current.players]
    context = {"match": stored, "form": form, "made": made, "known": known}
    return render_form(request, "play/match/substitute.html", context)


def _taken_back(match: Match, made: Substitute) -> Substitute:
    return replace(made, player=match.players_in(made.from_hand - 1)[made.seat])
