"""Someone takes over a seat."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from scorekeeper.formats.names import isolated
from scorekeeper.formats.text import substitution
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.match import Match, Substitute
from scorekeeper.tables.access import Role
from scorekeeper.tables.reads import company
from scorekeeper.tables.writes import match_writes
from scorekeeper.tables.writes.write_path import write
from scorekeeper.web.access import open_match
from scorekeeper.web.devices import writer_of
from scorekeeper.web.forms.company import SubstituteForm
from scorekeeper.web.views.common import get_or_post, posted_for, render_form


@get_or_post
def page(request: HttpRequest, link: str) -> HttpResponse:
    stored, _ = open_match(request, link, Role.ORGANISER)
    sheet = stored.sheet()
    match, form = sheet.match, SubstituteForm(sheet, posted_for(request, sheet.match))
    if form.is_valid():
        try:
            write(stored, writer_of(request), match_writes.substitute(form.substitute))
            return redirect(stored)
        except RuleError as error:
            form.add_error("player", error.message)
    shown = match.renamed(isolated)
    made = [
        (substitution(shown, worded), _taken_back(match, each))
        for each, worded in zip(match.substitutes, shown.substitutes, strict=True)
    ]
    usual, others = company.regulars(stored.table)
    known = [name for name in (*usual, *others) if name not in sheet.current.players]
    context = {"match": stored, "form": form, "made": made, "known": known}
    return render_form(request, "match/substitute.html", context)


def _taken_back(match: Match, substitute: Substitute) -> Substitute:
    return replace(substitute, player=match.players_in(substitute.from_hand - 1)[substitute.seat])
