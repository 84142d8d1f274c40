"""An entrant's own page: where they play next, their matches, and the way to each one's keypad."""

from datetime import date
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from scorekeeper.events.boards.board import room_clock, state_in_words
from scorekeeper.events.boards.sections import latest_first
from scorekeeper.events.boards.tiles import tile_of
from scorekeeper.events.models import Entrant
from scorekeeper.events.opening import open_entrant
from scorekeeper.events.reads.days import LEAGUE_GRACE, in_words, today_in
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.memo import remembered_state
from scorekeeper.events.reads.state import EventState
from scorekeeper.events.reads.whereabouts import whereabouts
from scorekeeper.events.views.common import REFUSALS, polled
from scorekeeper.events.writes import leaving, links
from scorekeeper.events.writes.transactions import carry_out
from scorekeeper.formats.values import whole
from scorekeeper.play.devices import introduce, writer_of
from scorekeeper.play.remembered import Remembered
from scorekeeper.play.views.common import get_or_post, is_htmx
from scorekeeper.server.addresses import origin_of
from scorekeeper.tables import tokens


class ToPlay(NamedTuple):
    fixture_id: int
    who: str
    when: str
    is_overdue: bool
    is_begun: bool


@never_cache
@get_or_post
@polled
def page(request: HttpRequest, token: str) -> HttpResponse:
    """A GET grants nothing, since a chat's preview fetches the link too."""
    entrant = open_entrant(request, token)
    introduce(request)
    if request.method == "POST":
        try:
            return _act(request, entrant)
        except REFUSALS as error:
            messages.error(request, str(error))
            return redirect(entrant)
    context = _matches(remembered_state(entrant.event), entrant)
    stamp = tokens.digest(repr(context))[:16]
    if is_htmx(request) and request.GET.get("seen") == stamp:
        return HttpResponse(status=204)
    context |= {"event": entrant.event, "entrant": entrant, "stamp": stamp}
    shown = render_to_string("events/entrant_matches.html", context, request)
    if is_htmx(request):
        return HttpResponse(shown)
    calendar = f"{origin_of(request)}{reverse('event-calendar', args=[entrant.event.link])}?id={entrant.pk}"
    context |= {
        "matches": shown,
        "calendar": calendar,
        "subscription": f"webcal:{calendar.partition(':')[2]}",
    }
    response = render(request, "events/entrant.html", context)
    return Remembered.of(request).watching("event", entrant.event.link).kept_by(response)


def _act(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    if "break" in request.POST:
        action = leaving.set_paused(entrant.pk, request.POST["break"] == "yes")
        carry_out(entrant.event, writer_of(request), lambda now: links.check_link(entrant), action)
        return redirect(entrant)
    chosen = whole(request.POST.get("totals") or request.POST.get("score"), "The match")
    stored = links.take_up(entrant, chosen, writer_of(request)).match
    return redirect("result", stored.link) if "totals" in request.POST else redirect(stored)


def _matches(now: EventState, entrant: Entrant) -> dict[str, object]:
    own, today = [each for each in now.fixtures.values() if entrant.pk in each.entrants], today_in(now)
    is_playing = entrant.withdrew is None
    to_play = [
        _to_play(now, each, entrant.pk, today)
        for each in now.to_play
        if is_playing and entrant.pk in each.entrants
    ]
    played = latest_first(each for each in own if each.is_over)
    soonest = next((each for each in to_play if not each.is_overdue), None)
    return {
        "state": state_in_words(now) if now.rounds and not now.is_in_a_league else "",
        "clock": room_clock(now) if now.closes_at else None,
        "where": whereabouts(now).get(entrant.pk, ""),
        "is_in_a_league": now.is_in_a_league,
        "has_dates": any(map(now.day_of, own)),
        "to_play": [(each, each.is_overdue or each.is_begun or each is soonest) for each in to_play],
        "at_a_table": None if now.is_in_a_league else soonest,
        "played": [tile_of(now, each) for each in played],
        "to_correct": [
            (each.id, now.title_of(each))
            for each in (played if now.is_in_a_league else played[:1])
            if is_playing and _is_theirs_to_correct(now, each)
        ],
        "may_pause": bool(now.closes_at) and is_playing,
        "is_paused": entrant.is_paused,
    }


def _is_theirs_to_correct(now: EventState, fixture: ScoredFixture) -> bool:
    """Whether to offer it. The referee decides."""
    is_live = now.round_index[fixture.round_id] in now.tournament.live_rounds
    return is_live and (at := fixture.ended_by_card_at) is not None and timezone.now() - at < LEAGUE_GRACE


def _to_play(now: EventState, fixture: ScoredFixture, entrant: int, today: date) -> ToPlay:
    day, number = now.day_of(fixture), now.round_index[fixture.round_id] + 1
    who = _meeting(now, fixture, entrant) if now.is_in_a_league else ""
    if fixture.day:
        when = _("%(day)s, moved") % {"day": in_words(fixture.day)}
    else:
        when = in_words(day) if day else _("Round %(number)s") % {"number": number}
    return ToPlay(fixture.id, who, when, now.is_overdue(fixture, today), fixture.has_entry)


def _meeting(now: EventState, fixture: ScoredFixture, entrant: int) -> str:
    host, visitor = fixture.entrants
    if entrant == host:
        return _("At home to %(name)s") % {"name": now.named([visitor])}
    return _("Away to %(name)s") % {"name": now.named([host])}
