"""What the projector shows at each point of an event."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext, pgettext

from scorekeeper.events.boards.brackets import Tree, pieces_of, trees_of
from scorekeeper.events.boards.projector.fitting import BESIDE, BESIDE_OVER_STRIP, OVER_STRIP, WHOLE
from scorekeeper.events.boards.projector.pages import (
    Page,
    bracket_page,
    entrant_pages,
    queue_pages,
    seat_pages,
    standing_pages,
    standings_aside,
    standings_strip,
    table_pages,
)
from scorekeeper.events.boards.sections import ENDED, TABLES, WAITING, Sections, tiles_in
from scorekeeper.events.boards.tiles import Tile, byes_in
from scorekeeper.events.reads.state import FINISHED, OPEN, EventState
from scorekeeper.live.sources import one_line

MOST_FOUND_AT_A_GLANCE = 16  # With more entrants, the draw is also listed by name.
SMALLEST_BESIDE = 2  # Rather than set the scores smaller than this, the standings go under them.
MOST_PIECES_IN_PLAY = 2  # With more, the tables would be off the screen for too long.
LONGEST_BYES = 36  # In letters. A knockout can have scores of them, and its bracket names them.
MOST_OVER_A_CODE = 4
RUNNERS_UP = 3
MOST_CALLED = 2


class Screen(NamedTuple):
    """Each part turns its own pages, so that the standings can turn while the scores stay."""

    phase: str
    main: Sequence[Page]
    aside: Sequence[Page] = ()
    strip: Sequence[Page] = ()
    note: str = ""


def screen_of(now: EventState, sections: Sections) -> Screen:
    if now.status == OPEN:
        count = len(now.entrants)
        note = ngettext("%(count)s entrant", "%(count)s entrants", count) % {"count": count}
        return Screen("open", entrant_pages(now), [_code(now)], note=note)
    if now.status == FINISHED:
        ending = [bracket_page(pieces_of(tree)[0]) for tree in _trees(now)]
        return Screen("finished", [*_champion(now), *standing_pages(now), *ending])
    if now.has_round_ended:
        after = map(bracket_page, _pieces(now)) if now.bracket else standing_pages(now)
        results = () if now.is_in_a_league or now.is_in_open_play else tiles_in(sections, TABLES, ENDED)
        note = _("Next: %(round)s") % {"round": now.next_round_name}
        return Screen("ended", [*table_pages("results", _("Results"), results, WHOLE), *after], note=note)
    if now.is_in_a_league:
        weeks = (
            page for each in sections for page in table_pages(each.kind, each.title, each.matches, BESIDE)
        )
        return Screen("league", list(weeks), _aside(now))
    tiles = tiles_in(sections, TABLES)
    if now.closes_at or tiles_in(sections, WAITING):
        return _with_a_queue(now, tiles)
    return (
        _in_play(now, tiles)
        if any(each.has_entry for each in now.live_matches) or any(tile.is_begun for tile in tiles)
        else _draw(now, tiles)
    )


def _with_a_queue(now: EventState, tiles: tuple[Tile, ...]) -> Screen:
    """Those who were seated last are called at the top, whichever page is showing."""
    called = [now.fixtures[each.fixture_id] for each in tiles if not (each.is_begun or each.is_over)]
    latest = sorted((each for each in called if each.has_own_clock), key=lambda each: -each.turn)[
        :MOST_CALLED
    ]
    calls = (
        _("Table %(table)s: %(sides)s") % {"table": each.card_table, "sides": now.title_of(each)}
        for each in latest
    )
    note = " · ".join(calls) or _byes(now)
    pages, strip = (
        table_pages("tables", _("Tables"), tiles, BESIDE_OVER_STRIP),
        [] if now.bracket else standings_strip(now),
    )
    return Screen("queue", pages, queue_pages(now) or [_code(now)], strip, note)


def _draw(now: EventState, tiles: tuple[Tile, ...]) -> Screen:
    pages = table_pages("draw", _("The draw"), tiles, WHOLE, is_draw=True)
    if len(now.tournament.rounds[-1].entrants) > MOST_FOUND_AT_A_GLANCE:
        pages += seat_pages(now)
    return Screen("draw", [*pages, *_pieces_in_play(now, tiles)], note=_byes(now))


def _in_play(now: EventState, tiles: tuple[Tile, ...]) -> Screen:
    """Every page has live scores on it."""
    over = sum(each.is_over for each in now.live_matches)
    finished = ngettext("%(count)s of %(all)s finished", "%(count)s of %(all)s finished", over)
    progress = finished % {"count": over, "all": len(now.live_matches)} if over else ""
    note = " · ".join(filter(None, [progress, _byes(now)]))
    scores_in = partial(table_pages, "scores", pgettext("of matches in play", "Scores"), tiles)
    if now.bracket:
        return Screen("play", [*scores_in(WHOLE), *_pieces_in_play(now, tiles)], note=note)
    beside = scores_in(BESIDE)
    if len(beside) == 1 and beside[0].grid.size >= SMALLEST_BESIDE:
        return Screen("play", beside, aside=_aside(now), note=note)
    return Screen("play", scores_in(OVER_STRIP), strip=standings_strip(now), note=note)


def _aside(now: EventState) -> list[Page]:
    """The code takes whatever room the standings leave."""
    pages, code = standings_aside(now), _code(now)
    if pages and pages[0].grid.down <= MOST_OVER_A_CODE:
        return [page._replace(body=SafeString(page.body + code.body)) for page in pages]
    return pages or [code]


def _trees(now: EventState) -> list[Tree]:
    """A lone final needs no bracket."""
    return [tree for tree in trees_of(now) if len(tree.columns) > 1]


def _pieces(now: EventState) -> list[Tree]:
    return [piece for tree in _trees(now) for piece in pieces_of(tree)]


def _pieces_in_play(now: EventState, tiles: tuple[Tile, ...]) -> list[Page]:
    pieces = [each for each in _pieces(now) if any(tie.card_table for tie in each.ties)]
    return [bracket_page(each.with_scores(tiles)) for each in pieces if len(pieces) <= MOST_PIECES_IN_PLAY]


def _byes(now: EventState) -> str:
    byes = now.rounds[-1].byes
    if now.bracket and len(now.named(byes)) > LONGEST_BYES:
        return npgettext("in a knockout", "%(count)s bye", "%(count)s byes", len(byes)) % {"count": len(byes)}
    return byes_in(now, now.rounds[-1])


def _code(now: EventState) -> Page:
    title = _("Scan to sign up") if now.is_signing_up else _("Follow on your phone")
    return Page("code", title, one_line("events/projector/code.html", {"event": now.event}))


def _champion(now: EventState) -> list[Page]:
    if not now.winner:
        return []
    others = [each for each in now.placings if each.entrant != now.winner.pk]
    # Those who share a place are shown together or not at all.
    too_low = others[RUNNERS_UP].place if len(others) > RUNNERS_UP else len(others) + 2
    runners_up = [(each.place, now.entrants[each.entrant]) for each in others if each.place < min(too_low, 4)]
    shown = {"event": now.event, "winner": now.winner, "runners_up": runners_up}
    return [Page("champion", _("Champion"), one_line("events/projector/champion.html", shown))]
