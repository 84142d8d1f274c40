"""Recording how a match ended, without its hands."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scorekeeper.formats.names import clean, isolated
from scorekeeper.play.devices import writer_of
from scorekeeper.play.forms.result_kinds import KINDS
from scorekeeper.play.forms.results import PlayedForm, ResultForm
from scorekeeper.play.opening import client_of, open_match, open_table
from scorekeeper.play.views.common import get_or_post, posted, posted_for, render_form
from scorekeeper.rules.named_games import key_of
from scorekeeper.server import limits
from scorekeeper.tables.access import Role
from scorekeeper.tables.reads import attendance
from scorekeeper.tables.writes import form_writes, starting
from scorekeeper.tables.writes.write_path import write


@get_or_post
def record(request: HttpRequest, link: str) -> HttpResponse:
    table = open_table(request, link, Role.SCORER)[0]
    last = table.current_match()
    kind = request.GET.get("game", "")
    if kind not in KINDS:
        return redirect(f"{request.path}?game={key_of(last.match().rules) if last else 'spades'}")
    writer = writer_of(request)
    form = PlayedForm(KINDS[kind], table, starting.started_by_others(table, writer), posted(request))
    if form.is_valid():
        limits.CREATING.spend(client_of(request))
        stored = starting.start(table, writer, form.match)
        if "another" not in request.POST:
            return redirect(stored)
        messages.success(request, _("Recorded: %(verdict)s.") % {"verdict": isolated(stored.verdict)})
        return redirect(f"{request.path}?game={kind}&day={form.cleaned_data['day']}")
    if day := clean(request.GET.get("day", "")):
        form.initial = {**form.initial, "day": day}
    context = {"table": table, "form": form, "kinds": KINDS, "known": attendance.regulars(table)}
    return render_form(request, "play/table/record_result.html", context)


@get_or_post
def of_match(request: HttpRequest, link: str) -> HttpResponse:
    stored, access = open_match(request, link)
    access.require(access.role_for_a_result)
    match = stored.match()
    form = ResultForm(match, posted_for(request, match, "total"), takes_back="take_back" in request.POST)
    if form.is_valid():
        write(stored, writer_of(request), form_writes.set_result(form.was, form.result))
        return redirect(stored)
    return render_form(
        request, "play/match/result.html", {"match": stored, "access": access, "said": match, "form": form}
    )
