"""The organiser's one page, and what is done to a round from it."""

from collections.abc import Mapping, Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scorekeeper import draws
from scorekeeper.events.boards.board import byes_in_words, room_clock, round_clock, state_in_words
from scorekeeper.events.boards.sections import TABLES, WAITING, Sections, live_sections, tiles_in
from scorekeeper.events.boards.standings import of_stage
from scorekeeper.events.boards.tiles import Tile, rounds_of
from scorekeeper.events.forms.entrants import SwapForm
from scorekeeper.events.opening import open_desk
from scorekeeper.events.reads import alerts
from scorekeeper.events.reads.duration import duration_in_words
from scorekeeper.events.reads.memo import remembered_state
from scorekeeper.events.reads.state import EventState, current_state
from scorekeeper.events.views.common import attempt, page_of_rounds, polled, shown_on
from scorekeeper.events.writes import clocks, hall, rounds
from scorekeeper.events.writes.transactions import organise
from scorekeeper.formats.names import isolated
from scorekeeper.formats.values import whole, word
from scorekeeper.play.devices import device_of, writer_of
from scorekeeper.play.opening import client_of
from scorekeeper.play.views.common import get_or_post, is_htmx, posted, render_form
from scorekeeper.play.views.share import Link
from scorekeeper.server import limits
from scorekeeper.server.addresses import origin_of
from scorekeeper.tables import tokens
from scorekeeper.words import Words, listed, phrase, phrase_in


@never_cache
@require_safe
@polled
def page(request: HttpRequest, link: str) -> HttpResponse:
    """The page polls for its round, which is replaced only when it has changed, lest a tap be lost."""
    now = remembered_state(event := open_desk(request, link))
    sections, silences = live_sections(now), alerts.silent_minutes(now)
    notes = {
        "late": alerts.late_at(now),
        "strays": alerts.strays_at(now),
        "new_cards": alerts.new_cards(event),
        "is_time_up": now.is_time_up,
    }
    stamp = tokens.digest(repr((now.event.stamp, sections, silences, notes)))[:16]
    if is_htmx(request) and request.GET.get("seen") == stamp:
        return HttpResponse(status=204)
    context = {
        **notes,
        **(_in_play(now, sections, silences) if now.rounds else _before_the_draw(now)),
        "event": now.event,
        "now": now,
        "stamp": stamp,
        "state": state_in_words(now),
        "sign_up": Link("sign-up", origin_of(request) + reverse("sign-up", args=[link])),
    }
    shown = render_to_string("events/desk/round.html", context, request)
    if is_htmx(request):
        return HttpResponse(shown)
    keeps_table = event.table.grants.filter(device=device_of(request), is_withdrawn=False).exists()
    return render(
        request,
        "events/desk/page.html",
        {"event": event, "now": now, "round": shown, "keeps_table": keeps_table},
    )


def _before_the_draw(now: EventState) -> dict[str, object]:
    here = sum(each.is_here and each.withdrew is None for each in now.entrants.values())
    return {
        "length": duration_in_words(now.event.plan, now.turnout) if now.turnout > 1 else "",
        "objection": rounds.objection_to_starting(now),
        "only_here": here if 0 < here < now.turnout and not now.event.plan.is_season else 0,
    }


def _in_play(now: EventState, sections: Sections, silences: Mapping[int, int]) -> dict[str, object]:
    tiles = [tile for each in sections for tile in each.matches]
    seated = [each for each in tiles_in(sections, TABLES) if not each.is_over]
    has_entry = any(each.is_begun for each in tiles) or any(each.has_entry for each in now.live_matches)
    return {
        "shown": [
            (each, [(tile, silences.get(tile.fixture_id)) for tile in each.matches]) for each in sections
        ],
        "clock": room_clock(now),
        "timing": round_clock(now),
        "holding_up": alerts.holding_up(now),
        "done": sum(each.is_over for each in now.live_matches),
        "silent": len(silences),
        "playing": len(seated) - len(silences),
        "waiting": len(tiles_in(sections, WAITING)),
        "has_entry": has_entry,
        "can_swap": draws.can_swap(now.tournament) and _has_places_to_swap(now, tiles),
        "can_close": draws.can_close(now.tournament),
        "more_minutes": hall.MORE_MINUTES,
        "level": _level_at_the_cut(now),
        "next_round": _next_round(now) if now.has_round_ended else "",
        "is_closed": now.rounds[-1].is_closed,
        "dropped": alerts.dropped_matches(now),
        "byes": byes_in_words(now),
        "stale_seeds": alerts.stale_seeds(now),
    }


def _has_places_to_swap(now: EventState, tiles: Sequence[Tile]) -> bool:
    """One match alone has none, unless its partners were drawn too."""
    free = [now.fixtures[each.fixture_id] for each in tiles if not (each.is_begun or each.is_over)]
    has_partners = any(len(side) > 1 for each in free for side in each.sides)
    return has_partners or len(free) + bool(now.rounds[-1].byes) > 1


def _next_round(now: EventState) -> Words:
    if draws.coming_stage(now.tournament) != 0 or now.event.plan.stages[0].is_knockout:
        return phrase("Next round: %(name)s", name=now.next_round_name)
    planned = draws.round_count(now.tournament, 0)
    return phrase("Next round: %(number)s of %(planned)s", number=len(now.rounds) + 1, planned=planned)


def _level_at_the_cut(now: EventState) -> list[Words]:
    is_next = now.has_round_ended and not now.stage and draws.coming_stage(now.tournament) == 1
    level = (each.level_at_the_cut for each in of_stage(now, 0)) if is_next else ()
    return [listed([isolated(entrant.name) for entrant in each]) for each in level if each]


@require_POST
def next_round(request: HttpRequest, link: str) -> HttpResponse:
    event = open_desk(request, link)
    limits.DRAWING.spend(client_of(request))
    only_here = "only_here" in request.POST
    after = 0 if only_here else whole(request.POST.get("after"), _("The round"))
    attempt(request, event, rounds.start_next(event, after, only_here=only_here))
    return redirect("desk", link)


@require_POST
def close(request: HttpRequest, link: str) -> HttpResponse:
    action = (
        hall.add_time if "more" in request.POST else hall.open_again if "open" in request.POST else hall.close
    )
    attempt(request, open_desk(request, link), action)
    return redirect("desk", link)


@require_POST
def take_back(request: HttpRequest, link: str) -> HttpResponse:
    event = open_desk(request, link)
    number = whole(request.POST.get("round"), _("The round"))
    if event.rounds.filter(number=number).exists():  # Or it is a second tap.
        action = rounds.take_back(number, request.POST.get("draw", ""))
        is_league = remembered_state(event).is_in_a_league
        attempt(
            request,
            event,
            action,
            _("The fixtures are taken back.")
            if is_league
            else _("Round %(number)s is taken back.") % {"number": number},
        )
    return redirect("desk", link)


@require_POST
def clock(request: HttpRequest, link: str) -> HttpResponse:
    event = open_desk(request, link)
    how = word(
        request.POST.get("clock"),
        phrase_in("kind of word", "thing to do to a clock"),
        (clocks.RUN, clocks.PAUSE, clocks.RESET),
    )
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
    is_all_there = not (now.has_round_ended or now.is_in_open_play or now.is_in_a_league)
    earlier = rounds_of(now)[:-1] if is_all_there else rounds_of(now)
    rounds_shown = page_of_rounds(request, earlier if now.is_in_a_league else earlier[::-1])
    return render(request, "events/desk/rounds.html", {"event": now.event, "now": now, "page": rounds_shown})
