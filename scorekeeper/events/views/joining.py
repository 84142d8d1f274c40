"""Taking part: signing up, scanning a card, opening the organiser's link, and learning where to go next."""

from collections import defaultdict
from datetime import timedelta
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scorekeeper.events.forms.entrants import EntrantForm
from scorekeeper.events.models import Fixture, LateEntry
from scorekeeper.events.opening import open_card, open_event, up_to_date
from scorekeeper.events.reads.carry_on import entrant_of
from scorekeeper.events.reads.memo import remembered_state
from scorekeeper.events.reads.state import FINISHED, EventState, versus
from scorekeeper.events.reads.whereabouts import whereabouts
from scorekeeper.events.referee import EventReferee
from scorekeeper.events.views.common import shown_on
from scorekeeper.events.writes import entrants, links
from scorekeeper.formats.names import isolated
from scorekeeper.play.devices import device_of, introduce, writer_of
from scorekeeper.play.opening import client_of, open_match
from scorekeeper.play.remembered import Remembered
from scorekeeper.play.views.common import get_or_post, posted, render_form
from scorekeeper.server import limits
from scorekeeper.tables.access import Role


@get_or_post
def sign_up(request: HttpRequest, link: str) -> HttpResponse:
    event = open_event(request, link)
    introduce(request)
    form = EntrantForm(event.plan.in_pairs, posted(request))
    if form.is_valid():
        limits.SIGNING_UP.spend(client_of(request))
        with shown_on(form, "player_0"), form.showing_a_taken_name():
            entrant = entrants.sign_up(event, writer_of(request), form.listed)
            messages.success(request, _("Signed up: %(name)s.") % {"name": isolated(form.listed.name)})
            if entrant and (event.plan.is_season or event.plan.stages[0].is_open_play):
                return redirect(entrant)
            return redirect(f"{event.get_absolute_url()}#{urlencode({'find': form.listed.players[0]})}")
    context = {"event": event, "game": event.plan.game.name, "now": remembered_state(event), "form": form}
    return render_form(request, "events/sign_up.html", context)


@never_cache
@get_or_post
def card(request: HttpRequest, token: str) -> HttpResponse:
    """A GET grants nothing, since a camera's preview fetches the link too."""
    found = open_card(request, token)
    introduce(request)
    fixture = links.fixture_at(found)
    if request.method == "POST" and fixture and (fixture := links.scan(found, writer_of(request))):
        return Remembered.of(request).watching("event", found.event.link).kept_by(redirect(fixture.match))
    now = None if fixture else remembered_state(found.event)
    sides = fixture and versus(map(isolated, fixture.match.summary["sides"]))
    context = {"event": found.event, "card": found, "fixture": fixture, "sides": sides, "now": now}
    return render(request, "events/card.html", context)


@get_or_post
def organise(request: HttpRequest, token: str) -> HttpResponse:
    event = open_event(request, token, by="organiser_token")
    introduce(request)
    if request.method == "POST":
        links.become_organiser(event, writer_of(request))
        return redirect("desk", event.link)
    return render(request, "events/organise.html", {"event": event})


@never_cache
@require_safe
def where_next(request: HttpRequest, link: str) -> HttpResponse:
    """For the foot of a match that has ended."""
    stored, access = open_match(request, link, Role.CARD)
    fixture = get_object_or_404(Fixture.objects.select_related("round__event"), match=stored)
    now = remembered_state(up_to_date(fixture.round.event))
    words = whereabouts(now)
    by_words, own_ids = defaultdict(list), {each for side in fixture.sides for each in side}
    for entrant in (each for side in fixture.sides for each in side if each in words):
        by_words[words[entrant]].append(now.entrants[entrant].name)
    own = fixture.late_entries.filter(device=device_of(request))
    context = {
        "lines": [(names, where) for where, names in by_words.items()],
        "moved_on_to": fixture.round.number - 1 not in now.tournament.live_rounds
        and now.status != FINISHED
        and now.round_name,
        "is_seated": any(
            each.card_table and not each.is_over and own_ids.intersection(each.entrants)
            for each in now.live_matches
        ),
        "has_link": entrant_of(device_of(request), now.event) is not None,
        "is_closed": access.role == Role.CARD
        and isinstance(access.referee, EventReferee)
        and access.referee.is_closed(),
        "late": (last := own.last())
        and {"fate": LateEntry.Fate(last.fate), "count": own.filter(fate=last.fate).count()},
    }
    # The header tells it from a hotel's sign-in page.
    return HttpResponse(
        render_to_string("events/whereabouts.html", context), headers={"Whereabouts": _when_to_ask(now)}
    )


def _when_to_ask(now: EventState) -> str:
    """In how many milliseconds time alone will change the answer. 0 if it will not."""
    due_at = now.event.due_at
    return str(max(1, (due_at - timezone.now()) // timedelta(milliseconds=1)) if due_at else 0)
