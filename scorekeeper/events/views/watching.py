"""What the event's link shows: its page, the projector, and the results."""

from collections.abc import Callable
from itertools import chain

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from scorekeeper.draws.plans import NAMES
from scorekeeper.events.boards.board import page_board, projector_board, state_in_words
from scorekeeper.events.boards.brackets import sheets_of, trees_of
from scorekeeper.events.boards.standings import standings_of
from scorekeeper.events.boards.tiles import rounds_of
from scorekeeper.events.models import Event
from scorekeeper.events.opening import is_organiser, open_event
from scorekeeper.events.reads.carry_on import entrant_of
from scorekeeper.events.reads.memo import remembered_state
from scorekeeper.events.reads.state import current_state
from scorekeeper.events.reads.whereabouts import entrant_with
from scorekeeper.events.views.common import page_of_rounds
from scorekeeper.formats.events.plans import Plan
from scorekeeper.formats.names import alphabetical, isolated
from scorekeeper.live.polling import if_changed, one_message
from scorekeeper.live.sources import Board, Reading, Source, streams
from scorekeeper.play.devices import device_of
from scorekeeper.play.remembered import Remembered
from scorekeeper.play.views.common import View, get_or_post
from scorekeeper.play.views.own_name import ask_for_name
from scorekeeper.play.views.share import Link, code_of
from scorekeeper.rules import games
from scorekeeper.rules.game import Rules
from scorekeeper.server import languages
from scorekeeper.server.addresses import origin_of

# A board shows every card table, so one read serves all that they entered meanwhile.
REST_SECONDS = 1


@require_safe
def page(request: HttpRequest, link: str) -> HttpResponse:
    event = open_event(request, link)
    remembered = Remembered.of(request)
    name = remembered.name_at(event.table_id)
    context = _live(request, event, page_board(event)) | {
        "is_organiser": is_organiser(request, event),
        "entrant": entrant_of(device_of(request), event),
        "own_entrant": name and entrant_with(remembered_state(event), name),
    }
    return remembered.watching("event", event.link).kept_by(render(request, "events/page.html", context))


@get_or_post
def name_in_event(request: HttpRequest, link: str) -> HttpResponse:
    event = open_event(request, link)
    names = sorted(chain.from_iterable(event.entrants.values_list("players", flat=True)), key=alphabetical)
    return ask_for_name(request, event.table_id, names, event.get_absolute_url())


@require_safe
def projector(request: HttpRequest, link: str) -> HttpResponse:
    event = open_event(request, link)
    return render(request, "events/projector/page.html", _live(request, event, projector_board(event)))


def _live(request: HttpRequest, event: Event, board: Board) -> dict[str, object]:
    return {"event": event, "board": board, "origin": origin_of(request), "start_url": request.path}


@require_safe
def polled(request: HttpRequest, link: str, board_of: Callable[[Event], Board]) -> HttpResponse:
    return if_changed(request, board_of(open_event(request, link)), news=0)


def stream_of(board_of: Callable[[Event], Board]) -> View:
    def read(link: str) -> Reading | None:
        event = Event.objects.select_related("table").filter(link=link).first()
        return Reading(event.table_id, event.table.revision, board_of(event)) if event else None

    @streams(Source(read, REST_SECONDS))
    @require_safe
    def stream(request: HttpRequest, link: str) -> HttpResponse:
        return one_message(board_of(open_event(request, link)))

    return stream


@require_safe
def share(request: HttpRequest, link: str) -> HttpResponse:
    event = open_event(request, link)
    watch = Link("event", origin_of(request) + event.get_absolute_url())
    return render(
        request, "events/share.html", {"event": event, "now": remembered_state(event), "watch": watch}
    )


@require_safe
def code(request: HttpRequest, link: str) -> HttpResponse:
    return code_of(origin_of(request) + open_event(request, link).get_absolute_url())


@require_safe
def results(request: HttpRequest, link: str) -> HttpResponse:
    now = current_state(open_event(request, link))
    plan, page = now.event.plan, page_of_rounds(request, rounds_of(now))
    context = {
        "event": now.event,
        "now": now,
        "state": state_in_words(now),
        "standings": standings_of(now),
        "trees": [sheet for tree in trees_of(now) for sheet in sheets_of(tree)],
        "page": page,
        "stages": [
            [_stage_in_words(plan, at), *_worth_printing(plan.rules_for(at))]
            for at in range(len(plan.stages))
        ],
    }
    return render(request, "events/results.html", context)


def _stage_in_words(plan: Plan, index: int) -> str:
    name = NAMES[plan.stages[index].format]
    if top := plan.stages[index].entrants:
        words = ngettext("%(format)s for the top %(count)s", "%(format)s for the top %(count)s", top)
        return words % {"format": name, "count": top}
    return _("%(format)s at %(game)s") % {"format": name, "game": plan.game.name}


def _worth_printing(rules: Rules) -> list[str]:
    lines = (line for line in games.summary(rules) if line.departs or line.name == "target")
    with languages.saying(rules.trick_word):
        return [f"{line.label}: {isolated(str(line.value))}" for line in lines]
