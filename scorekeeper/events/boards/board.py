"""An event's two boards. Each is rendered once for each language that is watched.

That is only when what it shows has changed, which most entries do not.
"""

from collections.abc import Callable, Mapping
from datetime import date

from django.utils.html import format_html, json_script
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from scorekeeper import draws
from scorekeeper.events.boards.brackets import trees_of
from scorekeeper.events.boards.projector.screens import screen_of
from scorekeeper.events.boards.sections import Sections, live_sections
from scorekeeper.events.boards.standings import standings_of
from scorekeeper.events.boards.tiles import byes_in
from scorekeeper.events.models import Event
from scorekeeper.events.reads.days import today_in
from scorekeeper.events.reads.memo import remembered, remembered_state
from scorekeeper.events.reads.state import FINISHED, OPEN, EventState
from scorekeeper.events.reads.whereabouts import whereabouts
from scorekeeper.formats.names import alphabetical, isolated
from scorekeeper.live.sources import Board, one_line
from scorekeeper.play.boards.context import clock_face
from scorekeeper.server import assets
from scorekeeper.tables import tokens
from scorekeeper.tables.clock import Clock
from scorekeeper.words import ordinal

Renderer = Callable[[EventState, Sections], SafeString]


def page_board(event: Event) -> Board:
    return _board(_page, event)


def projector_board(event: Event) -> Board:
    return _board(_projector, event)


def _board(render: Renderer, event: Event) -> Board:
    now, revision = remembered_state(event), event.table.revision
    body, title, words = render(now, live_sections(now)), now.event.plan.title, state_in_words(now)
    # In the shape of a match's stamp, whose last part tells an open page of an upgrade, or another language.
    shown = f"{tokens.digest(title, body)[:16]}-0-{assets.build()}"
    state = {"id": event.link, "version": revision, "stamp": shown, "title": title, "score": words}
    script = json_script({**state, "url": event.get_absolute_url()})
    html = format_html('<div class="event" data-stamp="{}">{}{}</div>', shown, script, body)
    kind = _("%(game)s league") if now.event.plan.is_season else _("%(game)s tournament")
    return Board(revision, shown, html, title, words, kind % {"game": now.event.plan.game.name})


def state_in_words(now: EventState) -> str:
    if now.status == FINISHED:
        if not now.winner:
            return pgettext("event", "Finished")
        is_level = sum(each.place == 1 for each in now.placings) > 1
        words = _("Won by %(name)s, level but seeded higher") if is_level else _("Won by %(name)s")
        return words % {"name": isolated(now.winner.name)}
    if now.status == OPEN:
        if now.is_signing_up:
            return _("Signing up")
        return _("Waiting for the fixtures") if now.event.plan.is_season else _("Waiting for the first draw")
    if now.has_round_ended:
        return _("The league has ended") if now.is_in_a_league else str(now.round_ended)
    if now.is_in_open_play and not now.closes_at:
        return _("The last matches")
    if now.is_in_a_league:
        played, count = sum(each.is_over for each in now.live_matches), len(now.live_matches)
        words = ngettext(
            "%(played)s of %(count)s match played", "%(played)s of %(count)s matches played", count
        )
        return words % {"played": played, "count": count}
    return str(now.round_name)


def round_clock(now: EventState) -> Mapping[str, object] | None:
    """The one that the organiser starts and pauses."""
    if not now.rounds or now.has_round_ended or now.is_in_a_league:
        return None
    slots = {
        draws.is_final(now.tournament, now.stage, each.slot) for each in now.live_matches if not each.is_over
    }
    timed = (now.event.plan.rules_for(now.stage, is_final=each).minutes for each in sorted(slots))
    return clock_face(next(filter(None, timed), None), Clock(*now.rounds[-1].clock))


def room_clock(now: EventState) -> Mapping[str, object] | None:
    """The one for all to see: open play's time, or the round's for as long as any match goes by it."""
    if now.closes_at:
        return clock_face(now.event.plan.stages[0].minutes, Clock().running(now.rounds[-1].started_at))
    return (
        round_clock(now)
        if any(not (each.is_over or each.has_own_clock) for each in now.live_matches)
        else None
    )


def _context(now: EventState, sections: Sections) -> dict[str, object]:
    return {
        "now": now,
        "event": now.event,
        "state": state_in_words(now),
        "clock": room_clock(now),
        "sections": sections,
        "byes": byes_in(now, now.rounds[-1]) if now.rounds and not now.is_in_a_league else "",
    }


def byes_in_words(now: EventState) -> str:
    return now.named(now.rounds[-1].byes, ", ") if now.rounds and not now.is_in_a_league else ""


@remembered
def _page(now: EventState, sections: Sections) -> SafeString:
    return one_line(
        "events/board/page.html", {**_context(now, sections), **_between_results(now, today_in(now))}
    )


@remembered
def _between_results(now: EventState, today: date) -> dict[str, SafeString]:
    """The parts that stay the same until a match or a day ends."""
    words = whereabouts(now)
    places = {
        each.entrant: _("still in") if each.is_still_in else ordinal(each.group_place or each.place)
        for each in now.placings
    }
    has_places = any(each.played for each in now.placings)
    entrants = [
        (each, words[each.pk], has_places and places[each.pk])
        for each in sorted(now.entrants.values(), key=lambda each: alphabetical(each.name))
    ]
    shown = {
        "now": now,
        "event": now.event,
        "entrants": entrants,
        "trees": trees_of(now),
        "standings": standings_of(now) if has_places or (now.rounds and now.rounds[0].groups) else (),
    }
    return {
        part: one_line(f"events/board/{part}.html", shown)
        for part in ("seats", "ranking", "bracket", "queue")
    }


@remembered
def _projector(now: EventState, sections: Sections) -> SafeString:
    return one_line(
        "events/projector/board.html", {**_context(now, sections), "screen": screen_of(now, sections)}
    )
