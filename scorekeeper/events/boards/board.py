"""An event's two boards. Each is rendered when what it shows has changed, which most entries do not."""

from collections.abc import Callable, Mapping

from django.contrib.staticfiles.storage import staticfiles_storage
from django.utils.html import format_html, json_script
from django.utils.safestring import SafeString

from scorekeeper.events.boards.brackets import trees_of
from scorekeeper.events.boards.projector.screens import screen_of
from scorekeeper.events.boards.standings import standings_of
from scorekeeper.events.boards.tiles import Tile, live_tiles
from scorekeeper.events.models import Event
from scorekeeper.events.reads.memo import remembered, remembered_state
from scorekeeper.events.reads.state import FINISHED, OPEN, EventState
from scorekeeper.events.reads.whereabouts import whereabouts
from scorekeeper.formats.names import alphabetical, isolated
from scorekeeper.live.sources import Board, one_line
from scorekeeper.play.boards.context import clock_face
from scorekeeper.rules.words import ordinal
from scorekeeper.tables import tokens
from scorekeeper.tables.clock import Clock

Renderer = Callable[[EventState, tuple[Tile, ...]], SafeString]


def page_board(event: Event) -> Board:
    return _board(_page, event)


def projector_board(event: Event) -> Board:
    return _board(_projector, event)


def _board(render: Renderer, event: Event) -> Board:
    now, revision = remembered_state(event), event.table.revision
    body, title, words = render(now, live_tiles(now)), now.event.plan.title, state_in_words(now)
    # In the shape of a match's stamp, whose last part tells an open page of an upgrade.
    shown = f"{tokens.digest(title, body)[:16]}-0-{getattr(staticfiles_storage, 'manifest_hash', '')}"
    state = {"id": event.link, "version": revision, "stamp": shown, "title": title, "score": words}
    script = json_script({**state, "url": event.get_absolute_url()})
    html = format_html('<div class="event" data-stamp="{}">{}{}</div>', shown, script, body)
    return Board(revision, shown, html, title, words, f"{now.event.plan.game.name} tournament")


def state_in_words(now: EventState) -> str:
    if now.status == FINISHED:
        return f"Won by {isolated(now.winner.name)}" if now.winner else "Finished"
    if now.status == OPEN:
        return "Signing up" if now.is_signing_up else "Waiting for the first draw"
    has = "have" if now.round_name.endswith("finals") or " and " in now.round_name else "has"
    return f"{now.round_name} {has} ended" if now.has_round_ended else now.round_name


def round_clock(now: EventState) -> Mapping[str, object] | None:
    if not now.rounds or now.has_round_ended:
        return None
    return clock_face(now.event.plan.rules_for(now.stage).minutes, Clock(*now.rounds[-1].clock))


def _context(now: EventState, tiles: tuple[Tile, ...]) -> dict[str, object]:
    return {
        "now": now,
        "event": now.event,
        "state": state_in_words(now),
        "clock": round_clock(now),
        "tiles": tiles,
        "byes": now.named(now.rounds[-1].byes, ", ") if now.rounds else "",
    }


@remembered
def _page(now: EventState, tiles: tuple[Tile, ...]) -> SafeString:
    tables = SafeString("".join(one_line("events/board/tile.html", {"tile": tile}) for tile in tiles))
    return one_line(
        "events/board/page.html", {**_context(now, tiles), **_between_results(now), "tables": tables}
    )


@remembered
def _between_results(now: EventState) -> dict[str, SafeString]:
    """The parts that stay the same until a match ends."""
    words = whereabouts(now)
    places = {each.entrant: "still in" if each.is_still_in else ordinal(each.place) for each in now.placings}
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
        "standings": standings_of(now) if has_places else (),
    }
    return {part: one_line(f"events/board/{part}.html", shown) for part in ("seats", "ranking", "bracket")}


@remembered
def _projector(now: EventState, tiles: tuple[Tile, ...]) -> SafeString:
    return one_line("events/projector/board.html", {**_context(now, tiles), "screen": screen_of(now, tiles)})
