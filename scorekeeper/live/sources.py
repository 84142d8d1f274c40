"""What can be watched. A feature declares a `Source` for each of its boards, and marks its `live` view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.dispatch import Signal
from django.template import Context, Engine
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.safestring import SafeString

from scorekeeper.live.compression import deflated
from scorekeeper.server import languages
from scorekeeper.server.asgi_types import Scope
from scorekeeper.server.jobs import View

# Sent after a commit, with `table_id` and `revision`.
table_changed = Signal()
# Sent first by a writer who has the board in hand, with `table_id`, `read`, `address` and `mirrored_by`.
board_written = Signal()


@dataclass(frozen=True)
class Board:
    """Two with the same stamp show the same."""

    version: int = field(compare=False)
    stamp: str
    html: SafeString = field(compare=False)
    title: str = ""
    score: str = ""
    verdict: str = ""

    @cached_property
    def message(self) -> bytes:
        """As a server-sent event."""
        return f"id: {self.version}\ndata: {self.html}\n\n".encode()

    @cached_property
    def deflated_message(self) -> bytes:
        return deflated(self.message)


def one_line(template: str, context: Mapping[str, object]) -> SafeString:
    """Renders part of a board with no line break, which would end its message in the stream."""
    # Its bare numbers are whole, or are measurements for a style, so no language has a say in them.
    html = Engine.get_default().get_template(template).render(Context(dict(context), use_l10n=False))
    return SafeString(" ".join(html.split()))


class Reading(NamedTuple):
    """A board, and the state of its table when it was read."""

    table_id: int
    revision: int
    board: Board
    news: int = 0

    @property
    def shown(self) -> tuple[Board, int]:
        return self.board, self.news


@dataclass(frozen=True, eq=False)
class Source:
    """One kind of board. Its functions run on the hub's threads, never on the event loop."""

    read: Callable[[str], Reading | None]  # Given a link. None if that opens nothing.
    rest_seconds: float = 0  # Between reads, for a board that many writes change.
    # Where a table has many: for each of its links that is still open, the version, revision and news.
    versions: Callable[[int, Sequence[str]], Sequence[tuple[str, int, int, int]]] | None = None


class Address(NamedTuple):
    source: Source
    link: str
    language: str = languages.ENGLISH

    def read(self) -> Reading | None:
        with translation.override(self.language):
            return self.source.read(self.link)


def streams(source: Source) -> Callable[[View], View]:
    """The view itself answers only under a plain WSGI server."""

    def declare(view: View) -> View:
        vars(view)["source"] = source
        return view

    return declare


def address_asked(scope: Scope) -> Address | None:
    path = scope["path"]
    try:
        route = resolve(path) if path.endswith("/live") else None
    except Resolver404:
        return None
    source = route and getattr(route.func, "source", None)
    return Address(source, route.kwargs["link"], languages.language_of(scope)) if route and source else None
