"""Making an event, changing its plan, and the events of a table."""

import json

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.events.forms.plan import NewEventForm, PlanForm
from scorekeeper.events.forms.typed_plan import fields_of
from scorekeeper.events.models import Event
from scorekeeper.events.opening import open_desk
from scorekeeper.events.views.common import shown_on
from scorekeeper.events.writes import founding, league_rules, links, planning
from scorekeeper.events.writes.transactions import organise
from scorekeeper.play import admission
from scorekeeper.play.devices import introduce, writer_of
from scorekeeper.play.forms import editing
from scorekeeper.play.forms.rule_fields import gathered
from scorekeeper.play.forms.set_up_draft import Draft
from scorekeeper.play.opening import client_of, open_table
from scorekeeper.play.views.common import get_or_post, is_final, render_form
from scorekeeper.server import languages, limits
from scorekeeper.tables import tokens
from scorekeeper.tables.access import Role
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads import attendance

EVENTS_ON_A_PAGE = 50
OVERTAKEN = gettext_lazy(
    "The format or rules have changed since this page was opened, so nothing was saved. "
    "Save again to replace them with these, or open the page afresh from the desk."
)


@get_or_post
def new(request: HttpRequest) -> HttpResponse:
    introduce(request)
    return _found(request, None, {})


@get_or_post
def at_table(request: HttpRequest, link: str) -> HttpResponse:
    table = open_table(request, link, Role.SCORER)[0]
    last = table.current_match()
    players = attendance.Attendance(table).here or attendance.regulars(table).usual
    usual = Draft.of(last.rules_for_next_match()).fields() if last else {}
    return _found(request, table, {**usual, "format": "mixer", "entrants": "\n".join(players)})


def _found(request: HttpRequest, table: Table | None, initial: dict[str, str]) -> HttpResponse:
    form = NewEventForm(gathered(request.POST) or initial, is_final=is_final(request))
    languages.say_from_now(form.draft.rules.trick_word)
    door = admission.Door(request)
    if form.is_valid():
        limits.FOUNDING.spend(client_of(request))
        with door.showing_refusals():
            admission.check_device(request)
            if table is None:
                admission.check_room()
            return redirect("desk", founding.found(table, writer_of(request), form.file, form.time_zone).link)
    return render_form(request, "events/set_up.html", {"table": table, "form": form, "door": door})


@get_or_post
def change_plan(request: HttpRequest, link: str) -> HttpResponse:
    event = open_desk(request, link)
    data = gathered(request.POST) or fields_of(event.plan)
    entrants = event.entrants.filter(withdrew=None).count()
    form = PlanForm(
        data, entrants, is_final=is_final(request), was=event.plan, has_begun=event.rounds.exists()
    )
    languages.say_from_now(form.draft.rules.trick_word)
    stored = _stamp_of_plan(event)
    seen = slugify(request.POST.get("seen", stored))[:16]  # It goes into a cookie.
    is_overtaken = seen != stored and editing.last_saved(request) != [seen, stored]
    if is_overtaken and form.is_valid() and form.plan != event.plan:
        form.add_error("format", OVERTAKEN)
        seen = stored
    if form.is_valid():
        with shown_on(form, "format"):
            organise(event, writer_of(request), planning.change_plan(form.plan))
            league_rules.follow_plan(event, was=event.plan)
            messages.success(request, _saved(event))
            event.refresh_from_db()
            return editing.note_saved(request, redirect("desk", link), seen, _stamp_of_plan(event))
    return render_form(request, "events/set_up.html", {"event": event, "form": form, "seen": seen})


def _saved(event: Event) -> str:
    if (last := event.rounds.last()) is None:
        return _("Saved.")
    if event.plan.stages[last.stage].is_league:
        return _("Saved. The rules are for every match that has not begun.")
    return _("Saved. The rules are for the rounds still to be drawn.")


def _stamp_of_plan(event: Event) -> str:
    return tokens.digest(json.dumps(event.record, sort_keys=True))[:16]


@require_safe
def of_table(request: HttpRequest, link: str) -> HttpResponse:
    table, access = open_table(request, link)
    page = Paginator(table.events.order_by("-pk"), EVENTS_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "events/of_table.html", {"table": table, "access": access, "page": page})


@require_POST
def revoke(request: HttpRequest, link: str, event_id: int) -> HttpResponse:
    table = open_table(request, link, Role.OWNER)[0]
    links.revoke(get_object_or_404(table.events, pk=event_id), writer_of(request))
    messages.success(
        request, _("All that event’s links and cards are replaced, and you are its only organiser.")
    )
    return redirect("table-events", table.link)
