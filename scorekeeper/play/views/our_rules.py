"""A table's rules as a card to print, a link to pass on, and a set to save by name."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.names import LONGEST_NAME, clean, isolated
from scorekeeper.play import guides
from scorekeeper.play.devices import writer_of
from scorekeeper.play.forms.rule_fields import gathered
from scorekeeper.play.forms.set_up import SetUpForm
from scorekeeper.play.forms.set_up_draft import Draft, linked
from scorekeeper.play.forms.table_settings import RuleSetForm
from scorekeeper.play.opening import open_match, open_table
from scorekeeper.play.views.common import get_or_post, posted, render_form
from scorekeeper.play.views.share import Link
from scorekeeper.rules import games
from scorekeeper.server import languages
from scorekeeper.server.addresses import origin_of
from scorekeeper.tables.access import Role
from scorekeeper.tables.refusals import Refusal
from scorekeeper.tables.writes import table_settings


@require_safe
def card(request: HttpRequest) -> HttpResponse:
    """All that it shows is in its address, which therefore opens no match or table."""
    draft = linked(gathered(request.GET))
    if SetUpForm(draft, {}, is_final=True).errors:
        raise FormatError(
            gettext("Part of this link to a set of rules has been lost or changed. Ask for it again.")
        )
    context = {
        "name": clean(request.GET.get("name", ""))[:LONGEST_NAME],
        "headline": games.headline(draft.rules),
        **guides.context_for(draft.rules),
        "link": Link("rules", f"{origin_of(request)}{reverse('home')}?{draft.query}"),
    }
    with languages.saying(draft.rules.trick_word):
        return render(request, "play/our_rules.html", context)


@get_or_post
def keep(request: HttpRequest, link: str) -> HttpResponse:
    stored, _ = open_match(request, link, Role.SCORER)
    form = RuleSetForm(posted(request))
    if form.is_valid():
        name = form.cleaned_data["name"]
        try:
            table_settings.keep_rule_set(
                stored.table, writer_of(request), name, stored.rules_for_next_match()
            )
            words = gettext("%(name)s is now offered whenever this group sets up a match.")
            messages.success(request, words % {"name": isolated(name)})
            return redirect("rule-sets", stored.table.link)
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    return render_form(request, "play/match/keep_rules.html", {"match": stored, "form": form})


@require_safe
def kept(request: HttpRequest, link: str) -> HttpResponse:
    table, access = open_table(request, link)
    sets = [
        (each, games.headline(each.rules), Draft.of(each.rules).query)
        for each in table.rule_sets.order_by("pk")
    ]
    return render(request, "play/table/rule_sets.html", {"table": table, "access": access, "sets": sets})


@require_POST
def remove(request: HttpRequest, link: str, set_id: int) -> HttpResponse:
    table, _ = open_table(request, link, Role.SCORER)
    table_settings.remove_rule_set(table, writer_of(request), set_id)
    return redirect("rule-sets", table.link)
