"""One card table's match, as the organiser settles it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from scorekeeper import draws
from scorekeeper.events.models import Event, Fixture, LateEntry
from scorekeeper.events.opening import open_desk
from scorekeeper.events.reads import alerts
from scorekeeper.events.reads.memo import remembered_state
from scorekeeper.events.reads.state import versus
from scorekeeper.events.views.common import REFUSALS, attempt, shown_on
from scorekeeper.events.writes import hall, late_entries, strays
from scorekeeper.formats.names import isolated
from scorekeeper.formats.text import score_line, verdict
from scorekeeper.formats.values import whole, word
from scorekeeper.play.devices import device_of, writer_of
from scorekeeper.play.forms.results import ResultForm
from scorekeeper.play.views.common import get_or_post, posted_for, render_form
from scorekeeper.rules.match import ABANDONED, CALLED
from scorekeeper.server import languages
from scorekeeper.tables.models import Change, StoredMatch
from scorekeeper.tables.refusals import Missing
from scorekeeper.tables.writes import form_writes, match_writes, starting, undoing
from scorekeeper.tables.writes.operations import Operation
from scorekeeper.tables.writes.write_path import write
from scorekeeper.words import phrase_in

RULINGS = {
    "call": match_writes.end(CALLED),
    "abandon": match_writes.end(ABANDONED),
    "reopen": match_writes.end(None),
    "clear": match_writes.clear,
}


@never_cache
@get_or_post
def page(request: HttpRequest, link: str, fixture_id: int) -> HttpResponse:
    event, fixture = _open(request, link, fixture_id)
    stored, match = fixture.match, fixture.match.match()
    languages.say_from_now(match.rules.trick_word)
    form = ResultForm(match, posted_for(request, match, "total"))
    if form.is_valid():
        with shown_on(form):
            saved = write(stored, writer_of(request), form_writes.set_result(form.was, form.result))
            messages.success(request, f"{fixture}: {verdict(saved.stored.shown_sheet())}.")
            return redirect("desk", link)
    sheet, late = stored.shown_sheet(), list(alerts.waiting_entries(event).filter(fixture=fixture))
    now = remembered_state(event)
    known = now.fixtures.get(fixture.pk)
    context = {
        "event": event,
        "fixture": fixture,
        "sides": now.title_of(known) if known else "",
        "can_move": now.is_in_a_league and fixture.round.stage == now.stage and not sheet.outcome.is_over,
        "day": known and now.day_of(known),
        "round_name": draws.round_name(now.tournament, fixture.round.number - 1),
        "sheet": sheet,
        "score": score_line(sheet),
        "verdict": verdict(sheet),
        "form": form,
        "entrants": event.entrants.filter(pk__in=[each for side in fixture.sides for each in side]),
        "late": late,
        "preview": late and late_entries.preview(stored, late),
        "reopening": None if sheet.outcome.is_over else _own_reopening(request, stored),
    }
    return render_form(request, "events/desk/match.html", context)


def _own_reopening(request: HttpRequest, stored: StoredMatch) -> Change | None:
    """This device's, if nothing has been entered since. The totals that it took away are nowhere else."""
    latest = stored.changes.exclude(undo_label="").order_by("-pk").values("pk")[:1]
    return stored.changes.filter(pk=latest, grant__device=device_of(request), hand_key="").first()


@require_POST
def rule(request: HttpRequest, link: str, fixture_id: int) -> HttpResponse:
    stored, writer = _open(request, link, fixture_id)[1].match, writer_of(request)
    try:
        if "undo" in request.POST:
            undoing.undo(stored, writer, request.POST["undo"])
        else:
            write(stored, writer, _ruling_in(request))
    except REFUSALS as error:
        messages.error(request, str(error))
        return redirect("desk-match", link, fixture_id)
    return redirect("desk", link)


def _ruling_in(request: HttpRequest) -> Operation:
    return RULINGS[word(request.POST.get("ruling"), phrase_in("kind of word", "ruling"), RULINGS)]


@require_POST
def decide_late_entries(request: HttpRequest, link: str, fixture_id: int) -> HttpResponse:
    event = _open(request, link, fixture_id)[0]
    fate = LateEntry.Fate.ACCEPTED if "accept" in request.POST else LateEntry.Fate.DECLINED
    action = late_entries.decide(fixture_id, whole(request.POST.get("up_to"), _("The last entry")), fate)
    done = (
        _("The late entries are accepted.")
        if "accept" in request.POST
        else _("The late entries are declined.")
    )
    attempt(request, event, action, done)
    return redirect("desk-match", link, fixture_id)


@never_cache
@get_or_post
def former(request: HttpRequest, link: str, former_id: int) -> HttpResponse:
    """What a phone sent for a match that has left the draw."""
    event = open_desk(request, link)
    found = get_object_or_404(event.former_fixtures, pk=former_id)
    if "put_back" in request.POST:
        attempt(
            request,
            event,
            hall.put_back(former_id),
            _("The match is back. If it has no result yet, tap it to give one."),
        )
        return redirect("desk", link)
    if request.method == "POST":
        action = strays.decline(former_id, whole(request.POST.get("up_to"), _("The last entry")))
        attempt(request, event, action, _("The late entries are declined."))
        return redirect("desk", link)
    match, late = found.match(), list(alerts.waiting_strays(event).filter(former=found))
    languages.say_from_now(match.rules.trick_word)
    preview = late_entries.preview(starting.unsaved(match, StoredMatch(pk=0)), late)
    context = {
        "event": event,
        "former": found,
        "sides": versus(map(isolated, match.names_of_sides)),
        "late": late,
        "preview": preview,
    }
    return render(request, "events/desk/former.html", context)


def _open(request: HttpRequest, link: str, fixture_id: int) -> tuple[Event, Fixture]:
    event = open_desk(request, link)
    fixtures = Fixture.objects.select_related("match", "round")
    if (fixture := fixtures.filter(round__event=event, pk=fixture_id).first()) is None:
        raise Missing(_("That match is no longer in the draw, so nothing was changed."))
    return event, fixture
