"""The organiser's one page, and what is done to a round from it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from scorekeeper.events.boards.board import round_clock, state_in_words
from scorekeeper.events.boards.tiles import live_tiles, rounds_of
from scorekeeper.events.forms.entrants import SwapForm
from scorekeeper.events.opening import open_desk
from scorekeeper.events.reads import alerts
from scorekeeper.events.reads.duration import duration_in_words
from scorekeeper.events.reads.memo import remembered_state
from scorekeeper.events.reads.state import current_state
from scorekeeper.events.views.common import attempt, page_of_rounds, shown_on
from scorekeeper.events.writes import clocks, rounds
from scorekeeper.events.writes.transactions import organise
from scorekeeper.formats.values import whole, word
from scorekeeper.play.devices import device_of, writer_of
from scorekeeper.play.opening import client_of
from scorekeeper.play.views.common import get_or_post, is_htmx, posted, render_form
from scorekeeper.play.views.share import Link
from scorekeeper.server import limits
from scorekeeper.server.addresses import origin_of
from scorekeeper.tables import tokens
from scorekeeper.tables.refusals import Refusal


@never_cache
@require_safe
def page(request: HttpRequest, link: str) -> HttpResponse:
    """The page polls for its round, which is replaced only when it has changed, lest a tap be lost."""
    try:
        now = remembered_state(event := open_desk(request, link))
    except Refusal:
        if is_htmx(request):  # htmx would ignore the refusal, and leave the desk looking live.
            return HttpResponseClientRefresh()
        raise
    tiles, silences, late = live_tiles(now), alerts.silent_minutes(now), alerts.late_at(event)
    strays, new_cards = alerts.strays_at(event), alerts.new_cards(event)
    stamp = tokens.digest(repr((now.event.stamp, tiles, silences, late, strays, new_cards)))[:16]
    if is_htmx(request) and request.GET.get("seen") == stamp:
        return HttpResponse(status=204)
    done = sum(tile.is_over for tile in tiles)
    context = {
        "event": now.event,
        "now": now,
        "stamp": stamp,
        "state": state_in_words(now),
        "length": duration_in_words(event.plan, len(now.entrants))
        if not now.rounds and len(now.entrants) > 1
        else "",
        "objection": None if now.rounds else rounds.objection_to_starting(now),
        "clock": round_clock(now) if done < len(tiles) else None,
        "holding_up": alerts.holding_up(now),
        "tables": [(tile, silences.get(tile.fixture_id)) for tile in tiles],
        "done": done,
        "silent": len(silences),
        "playing": len(tiles) - done - len(silences),
        "has_entry": any(tile.is_begun for tile in tiles),
        "can_swap": not all(tile.is_begun for tile in tiles) or not tiles,
        "byes": now.named(now.rounds[-1].byes, ", ") if now.rounds else "",
        "late": late,
        "strays": strays,
        "new_cards": new_cards,
        "stale_seeds": alerts.stale_seeds(now),
        "sign_up": Link("sign-up", origin_of(request) + reverse("sign-up", args=[link])),
    }
    shown = render_to_string("events/desk/round.html", context, request)
    if is_htmx(request):
        return HttpResponse(shown)
    keeps_table = event.table.grants.filter(device=device_of(request), is_withdrawn=False).exists()
    return render(
        request, "events/desk/page.html", {"event": event, "round": shown, "keeps_table": keeps_table}
    )


@require_POST
def next_round(request: HttpRequest, link: str) -> HttpResponse:
    event = open_desk(request, link)
    limits.DRAWING.spend(client_of(request))
    attempt(request, event, rounds.start_next(event, whole(request.POST.get("after"), "The round")))
    return redirect("desk", link)


@require_POST
def take_back(request: HttpRequest, link: str) -> HttpResponse:
    event = open_desk(request, link)
    number = whole(request.POST.get("round"), "The round")
    if event.rounds.filter(number=number).exists():  # Or it is a second tap.
        action = rounds.take_back(number, request.POST.get("draw", ""))
        attempt(request, event, action, f"Round {number} is taken back.")
    return redirect("desk", link)


@require_POST
def clock(request: HttpRequest, link: str) -> HttpResponse:
    event = open_desk(request, link)
    how = word(request.POST.get("clock"), "thing to do to a clock", (clocks.RUN, clocks.PAUSE, clocks.RESET))
    attempt(request, event, clocks.set_clock(how))
    return redirect("desk", link)


@get_or_post
def swap(request: HttpRequest, link: str) -> HttpResponse:
    now = current_state(open_desk(request, link))
    form = SwapForm(now, posted(request))
    if form.is_valid():
        with shown_on(form):
            organise(now.event, writer_of(request), rounds.swap(*form.swapped))
            return redirect("desk", link)
    return render_form(request, "events/desk/swap.html", {"event": now.event, "form": form})


@require_safe
def all_rounds(request: HttpRequest, link: str) -> HttpResponse:
    now = current_state(open_desk(request, link))
    # The round in play is on the desk. Here it would be taken for the one before.
    earlier = rounds_of(now) if now.has_round_ended else rounds_of(now)[:-1]
    rounds_shown = page_of_rounds(request, earlier[::-1])
    return render(request, "events/desk/rounds.html", {"event": now.event, "page": rounds_shown})
