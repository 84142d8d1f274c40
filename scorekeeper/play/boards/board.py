"""The board: rendered once for each version of a match and each language, and the same for all who see it."""

import sys
import threading
from typing import NamedTuple

from scorekeeper.formats.names import for_display, isolated
from scorekeeper.formats.text import score_line, verdict
from scorekeeper.live.sources import Board, one_line
from scorekeeper.play.boards.context import board_html
from scorekeeper.play.boards.fragments import Fragments, fragments_of
from scorekeeper.rules.games import headline
from scorekeeper.rules.replay import Sheet, replay
from scorekeeper.server import assets, languages
from scorekeeper.server.memory import Memory
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.recent_sheets import bytes_in, sheet_of

MEGABYTES = 128


class _Rendered(NamedTuple):
    stamp: str  # The stored match's.
    board: Board
    fragments: Fragments


def _bytes_in(rendered: _Rendered) -> int:
    """The text is there three times: in parts, whole, and as an event."""
    return bytes_in(rendered.fragments.sheet) + 3 * sys.getsizeof(rendered.board.html)


_latest = Memory[_Rendered](MEGABYTES, _bytes_in)  # One for each match, by its link and language.
# The writer's reply and the stream both want a new board at the same moment; one waits for the other.
_rendering = threading.Lock()


def board_of(stored: StoredMatch | None, sheet: Sheet | None = None) -> Board:
    """A caller that has just replayed the match can pass the sheet."""
    if stored is None:
        return Board(0, "none", one_line("play/board/none.html", {}))
    key = stored.link, languages.current()
    if (latest := _latest.get(key)) and latest.stamp == stored.stamp:
        return latest.board
    with _rendering:
        latest = _latest.get(key)
        if not (latest and latest.stamp == stored.stamp):
            sheet = sheet or sheet_of(stored)
            with languages.saying(sheet.match.rules.trick_word):
                latest = _latest.keep(key, _render(stored, sheet, latest.fragments if latest else None))
    return latest.board


def _render(stored: StoredMatch, sheet: Sheet, earlier: Fragments | None) -> _Rendered:
    if (shown := for_display(sheet.match)) != sheet.match:
        sheet = replay(shown, earlier.sheet if earlier else None)
    url = stored.get_absolute_url()
    fragments = fragments_of(stored, sheet, url, earlier)
    title = " · ".join(filter(None, [isolated(stored.title), str(headline(sheet.match.rules))]))
    # With the static files' build in it, an open page also learns of an upgrade, or of another language.
    stamp = f"{stored.stamp}-{assets.build()}"
    html = board_html(stored, fragments, url, title, stamp)
    board = Board(stored.version, stamp, html, title, score_line(sheet), verdict(sheet))
    return _Rendered(stored.stamp, board, fragments)
