"""A match's rules: the summary, and changing them with a preview."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from scorekeeper.formats.text import verdict
from scorekeeper.play import guides
from scorekeeper.play.devices import form_id_of, form_writer_of, writer_of
from scorekeeper.play.forms.house_rules import ChangeRulesForm
from scorekeeper.play.forms.set_up_draft import Draft
from scorekeeper.play.opening import open_match
from scorekeeper.play.views.common import get_or_post, posted, render_form
from scorekeeper.rules import games
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.playing_on import ways_to_play_on
from scorekeeper.rules.replay import Sheet
from scorekeeper.tables import tokens
from scorekeeper.tables.access import Role
from scorekeeper.tables.refusals import Conflict
from scorekeeper.tables.writes import form_writes, match_writes
from scorekeeper.tables.writes.write_path import write


@require_safe
def summary(request: HttpRequest, link: str) -> HttpResponse:
    stored, access = open_match(request, link)
    rules = stored.match().rules
    lines = games.summary(rules)
    context = {
        "match": stored,
        "access": access,
        "rules": rules,
        "query": Draft.of(stored.rules_for_next_match()).query,
        "headline": games.headline(rules),
        "departures": [line for line in lines if line.departs],
        "standard": [line for line in lines if line.is_played and not line.departs],
        "unused": [line for line in lines if not line.is_played and not line.departs],
    }
    return render(request, "play/match/rules.html", context)


@require_safe
def guide(request: HttpRequest, link: str) -> HttpResponse:
    stored, _ = open_match(request, link)
    return render(
        request, "play/guide/page.html", {"match": stored, **guides.context_for(stored.match().rules)}
    )


@get_or_post
def change(request: HttpRequest, link: str) -> HttpResponse:
    stored, _ = open_match(request, link, Role.ORGANISER)
    sheet = stored.sheet()
    form, preview = ChangeRulesForm(sheet.match.rules, posted(request)), None
    if form.is_valid():
        form_id = form_id_of(request)
        changes = form.changes(form_writes.rules_saved(stored, form_id))
        # Apply only what was previewed: the fields can still be edited beneath the preview.
        fingerprint = tokens.digest(str(changes))
        try:
            if request.POST.get("apply") == fingerprint:
                write(stored, form_writer_of(request, form_id), match_writes.change_rules(changes))
                return redirect(stored)
            preview = {
                **_preview(sheet, match_writes.under_rules(sheet.match, changes)),
                "fingerprint": fingerprint,
            }
        except RuleError as error:
            form.add_rule_error(error, sheet.match.start.hands)
    return render_form(
        request, "play/match/change_rules.html", {"match": stored, "form": form, "preview": preview}
    )


@get_or_post
def play_on(request: HttpRequest, link: str) -> HttpResponse:
    stored, _ = open_match(request, link, Role.ORGANISER)
    clash = ""
    if request.method == "POST":
        try:
            write(stored, writer_of(request), match_writes.play_on(request.POST.get("way", "")))
            return redirect(stored)
        except Conflict as conflict:
            clash = str(conflict)
    sheet = stored.shown_sheet()
    context = {"match": stored, "sheet": sheet, "ways": ways_to_play_on(sheet.match), "clash": clash}
    return render(request, "play/match/play_on.html", context, status=422 if clash else 200)


def _preview(old: Sheet, new: Sheet) -> dict[str, object]:
    before = dict(zip(old.match.names_of_sides, old.standing.totals, strict=True))
    after = zip(new.match.names_of_sides, new.standing.totals, strict=True)
    return {
        "differences": games.differences(old.match.rules, new.match.rules),
        "totals": [(name, before.get(name), total) for name, total in after],
        "verdict": f"{verdict(new)}." if new.outcome.is_over else gettext("Play goes on."),
    }
