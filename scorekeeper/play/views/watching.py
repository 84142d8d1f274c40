"""A match's board and a table's, for those who watch: as a stream, or by polling."""

from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from scorekeeper.live.polling import if_changed, one_message
from scorekeeper.live.sources import Address, Reading, Source, board_written, streams
from scorekeeper.play.boards.board import board_of
from scorekeeper.play.opening import open_match, open_table
from scorekeeper.rules.replay import Sheet
from scorekeeper.server import languages
from scorekeeper.tables import queries
from scorekeeper.tables.models import StoredMatch, Table
from scorekeeper.tables.writes.write_path import match_played


def _reading(stored: StoredMatch, sheet: Sheet | None = None) -> Reading:
    return Reading(stored.table_id, stored.table_revision, board_of(stored, sheet), stored.table_news)


def _read_match(link: str) -> Reading | None:
    return _reading(stored) if (stored := queries.match_with("link", link)) else None


def _read_table(link: str) -> Reading | None:
    """Its board is that of whichever match it is playing."""
    if (table := Table.objects.filter(link=link).first()) is None:
        return None
    return Reading(table.pk, table.revision, board_of(table.current_match()), table.news)


MATCH, TABLE = Source(_read_match, versions=queries.versions), Source(_read_table)


@receiver(match_played)
def hand_over(stored: StoredMatch, sheet: Sheet, **signal: Any) -> None:
    """Saves the hub a read. Outside an event, a match that is played is its table's current one."""
    board_written.send(
        None,
        table_id=stored.table_id,
        read=lambda: _reading(stored, sheet),
        address=Address(MATCH, stored.link, languages.current()),
        mirrored_by=None if stored.is_refereed else TABLE,
    )


@streams(MATCH)
@require_safe
def match_stream(request: HttpRequest, link: str) -> HttpResponse:
    return one_message(board_of(open_match(request, link)[0]))


@streams(TABLE)
@require_safe
def table_stream(request: HttpRequest, link: str) -> HttpResponse:
    return one_message(board_of(open_table(request, link)[0].current_match()))


@require_safe
def match_board(request: HttpRequest, link: str) -> HttpResponse:
    stored, _ = open_match(request, link)
    return if_changed(request, board_of(stored), stored.table_news)


@require_safe
def table_board(request: HttpRequest, link: str) -> HttpResponse:
    table, _ = open_table(request, link)
    return if_changed(request, board_of(table.current_match()), table.news)
