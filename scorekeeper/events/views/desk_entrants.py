"""Who is in the event."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from scorekeeper import draws
from scorekeeper.events.forms.entrants import EntrantForm, MoreEntrantsForm, NoteForm, ReplacementForm
from scorekeeper.events.models import Event
from scorekeeper.events.opening import open_desk
from scorekeeper.events.reads import alerts
from scorekeeper.events.reads.memo import remembered_state
from scorekeeper.events.reads.state import current_state
from scorekeeper.events.views.common import attempt, shown_on
from scorekeeper.events.writes import entrants, leaving
from scorekeeper.events.writes.transactions import organise
from scorekeeper.formats.names import isolated
from scorekeeper.formats.values import whole, word
from scorekeeper.play.devices import writer_of
from scorekeeper.play.views.common import get_or_post, is_final, is_htmx, posted, render_form
from scorekeeper.play.views.share import Link
from scorekeeper.server.addresses import origin_of
from scorekeeper.words import counted, phrase_in


@never_cache
@get_or_post
def listed(request: HttpRequest, link: str) -> HttpResponse:
    now = current_state(event := open_desk(request, link))
    form = MoreEntrantsForm(event.plan.in_pairs, request.POST.dict(), is_final=is_final(request))
    if form.is_valid():
        with shown_on(form, "entrants"):
            organise(event, writer_of(request), entrants.enter(form.listed))
            messages.success(
                request,
                str(counted("%(count)s entrant added.", "%(count)s entrants added.", len(form.listed))),
            )
            return redirect("desk-entrants", link)
    context = {"event": event, "now": now, "form": form, "can_join": draws.can_join(now.tournament)}
    context |= {"new_cards": alerts.new_cards(event), "ticked": _ticked(event)}
    return render_form(request, "events/desk/entrants.html", context)


def _ticked(event: Event) -> dict[str, int]:
    return event.entrants.aggregate(
        **{tick: Count("pk", Q(**{field: True})) for tick, field in entrants.TICKS.items()}
    )


@require_POST
def tick(request: HttpRequest, link: str) -> HttpResponse:
    """One at a time, so that two people at the door never undo each other's."""
    event, said = open_desk(request, link), request.POST.get("tick", "").split()
    pk, which, value = said if len(said) == 3 else (None, None, None)
    entrant_id = whole(pk, _("The entrant"))
    kind = word(which, phrase_in("kind of word", "tick"), entrants.TICKS)
    is_done = attempt(request, event, entrants.mark(entrant_id, **{entrants.TICKS[kind]: value == "yes"}))
    if not is_htmx(request):
        return redirect(reverse("desk-entrants", args=[link]) + f"#ticks-{entrant_id}")
    if not (is_done and (entrant := event.entrants.filter(pk=entrant_id).first())):
        return HttpResponseClientRefresh()
    return render(request, f"events/desk/tick_{kind}.html", {"event": event, "entrant": entrant})


@require_POST
def pause(request: HttpRequest, link: str, entrant_id: int) -> HttpResponse:
    attempt(request, open_desk(request, link), leaving.set_paused(entrant_id, "back" not in request.POST))
    return redirect("desk", link)


@require_POST
def shuffle(request: HttpRequest, link: str) -> HttpResponse:
    attempt(request, open_desk(request, link), entrants.shuffle, _("The seeds are shuffled."))
    return redirect("desk-entrants", link)


@require_POST
def open_sign_up(request: HttpRequest, link: str) -> HttpResponse:
    attempt(request, open_desk(request, link), entrants.set_signing_up("open" in request.POST))
    return redirect("desk", link)


@never_cache  # Or Back would show a link that has been replaced.
@get_or_post
def one(request: HttpRequest, link: str, entrant_id: int) -> HttpResponse:
    event = open_desk(request, link)
    entrant = get_object_or_404(event.entrants, pk=entrant_id)
    is_note = "note" in request.POST
    form = EntrantForm(event.plan.in_pairs, None if is_note else posted(request), entrant.listed)
    note = NoteForm(posted(request) if is_note else None, initial={"note": entrant.note})
    if note.is_valid():
        with shown_on(note, "note"):
            organise(event, writer_of(request), entrants.mark(entrant_id, note=note.cleaned_data["note"]))
            return redirect("desk-entrants", link)
    if form.is_valid():
        with shown_on(form, "player_0"), form.showing_a_taken_name():
            organise(event, writer_of(request), entrants.rename(entrant_id, form.listed))
            return redirect("desk-entrants", link)
    now = remembered_state(event)
    context = {
        "event": event,
        "entrant": entrant,
        "form": note if is_note else form,
        "names": form,
        "note": note,
        "has_begun": bool(now.rounds),
        "meets_everyone": event.plan.stages[now.stage].is_all_play_all,
        "may_pause": bool(now.closes_at) and entrant.withdrew is None,
        "own_link": Link("entrant", origin_of(request) + entrant.get_absolute_url()),
    }
    return render_form(request, "events/desk/entrant.html", context)


@get_or_post
def replace_player(request: HttpRequest, link: str, entrant_id: int) -> HttpResponse:
    event = open_desk(request, link)
    entrant = get_object_or_404(event.entrants, pk=entrant_id)
    form = ReplacementForm(entrant.players, posted(request))
    if form.is_valid():
        leaver, newcomer = form.cleaned_data["leaver"], form.cleaned_data["newcomer"]
        with shown_on(form, "newcomer"):
            organise(event, writer_of(request), entrants.replace_player(entrant_id, leaver, newcomer))
            names = {"newcomer": isolated(newcomer), "leaver": isolated(leaver)}
            messages.success(request, _("%(newcomer)s plays in place of %(leaver)s.") % names)
            return redirect("desk", link)
    return render_form(
        request, "events/desk/replace.html", {"event": event, "entrant": entrant, "form": form}
    )


@require_POST
def withdraw(request: HttpRequest, link: str, entrant_id: int) -> HttpResponse:
    event = open_desk(request, link)
    if entrant := event.entrants.filter(pk=entrant_id).first():  # Or it is a second tap.
        name, is_back = isolated(entrant.name), "back" in request.POST
        action = leaving.bring_back(entrant_id) if is_back else leaving.withdraw(entrant_id)
        done = _("Back in the event: %(name)s.") if is_back else _("Withdrawn: %(name)s.")
        attempt(request, event, action, done % {"name": name})
    return redirect("desk" if event.rounds.exists() else "desk-entrants", link)
