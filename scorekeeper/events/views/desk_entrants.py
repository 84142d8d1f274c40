"""Who is in the event."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from scorekeeper import draws
from scorekeeper.events.forms.entrants import EntrantForm, MoreEntrantsForm, ReplacementForm
from scorekeeper.events.opening import open_desk
from scorekeeper.events.reads import alerts
from scorekeeper.events.reads.state import current_state
from scorekeeper.events.views.common import attempt, shown_on
from scorekeeper.events.writes import entrants
from scorekeeper.events.writes.transactions import organise
from scorekeeper.formats.names import isolated
from scorekeeper.play.devices import writer_of
from scorekeeper.play.views.common import get_or_post, is_final, posted, render_form
from scorekeeper.rules.words import count


@never_cache
@get_or_post
def listed(request: HttpRequest, link: str) -> HttpResponse:
    now = current_state(event := open_desk(request, link))
    form = MoreEntrantsForm(event.plan.in_pairs, request.POST.dict(), is_final=is_final(request))
    if form.is_valid():
        with shown_on(form, "entrants"):
            organise(event, writer_of(request), entrants.enter(form.listed))
            messages.success(request, f"{count(len(form.listed), 'entrant')} added.")
            return redirect("desk-entrants", link)
    context = {"event": event, "now": now, "form": form, "can_join": draws.can_join(now.tournament)}
    context["new_cards"] = alerts.new_cards(event)
    return render_form(request, "events/desk/entrants.html", context)


@require_POST
def shuffle(request: HttpRequest, link: str) -> HttpResponse:
    attempt(request, open_desk(request, link), entrants.shuffle, "The seeds are shuffled.")
    return redirect("desk-entrants", link)


@require_POST
def open_sign_up(request: HttpRequest, link: str) -> HttpResponse:
    attempt(request, open_desk(request, link), entrants.set_signing_up("open" in request.POST))
    return redirect("desk", link)


@get_or_post
def one(request: HttpRequest, link: str, entrant_id: int) -> HttpResponse:
    event = open_desk(request, link)
    entrant = get_object_or_404(event.entrants, pk=entrant_id)
    form = EntrantForm(event.plan.in_pairs, posted(request), entrant.listed)
    if form.is_valid():
        with shown_on(form, "player_0"), form.showing_a_taken_name():
            organise(event, writer_of(request), entrants.rename(entrant_id, form.listed))
            return redirect("desk-entrants", link)
    context = {"event": event, "entrant": entrant, "form": form, "has_begun": event.rounds.exists()}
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
            messages.success(request, f"{isolated(newcomer)} plays in place of {isolated(leaver)}.")
            return redirect("desk", link)
    return render_form(
        request, "events/desk/replace.html", {"event": event, "entrant": entrant, "form": form}
    )


@require_POST
def withdraw(request: HttpRequest, link: str, entrant_id: int) -> HttpResponse:
    event = open_desk(request, link)
    if entrant := event.entrants.filter(pk=entrant_id).first():  # Or it is a second tap.
        name, is_back = isolated(entrant.name), "back" in request.POST
        action = entrants.bring_back(entrant_id) if is_back else entrants.withdraw(entrant_id)
        attempt(request, event, action, f"Back in the event: {name}." if is_back else f"Withdrawn: {name}.")
    return redirect("desk" if event.rounds.exists() else "desk-entrants", link)
