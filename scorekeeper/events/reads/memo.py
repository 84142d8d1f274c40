"""All that a worker remembers of events.

It keeps one `EventState` for each event, under the event's id, and with it whatever `remembered` functions
have made of it in each language. They go together when the event has another stamp, or to make room.
No write has to clear anything: a stamp never repeats, even after a restore or where an id is used again.
"""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from scorekeeper.events.models import Event
from scorekeeper.events.reads.state import EventState, current_state
from scorekeeper.server import languages
from scorekeeper.server.memory import Memory

MEGABYTES = 128

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def bytes_in(now: EventState) -> int:
    """With its boards. An estimate from above, which a test holds to what Python really allocates."""
    boards = 50_000 + 30_000 * len(now.entrants)
    return boards * len(now.derived) + 6_000 * sum(map(len, now.matches))


_latest = Memory[EventState](MEGABYTES, bytes_in)


def remembered_state(event: Event) -> EventState:
    """For showing. Whoever writes needs `current_state`."""
    kept, language = _latest.get(event.pk), languages.current()
    now = kept if kept and kept.event.stamp == event.stamp else current_state(event)
    if language not in now.derived:
        now.derived.setdefault(language, {})
        _latest.keep(event.pk, now)  # Which weighs it anew.
    return now


def remembered(derive: Callable[[EventState, *Arguments], T]) -> Callable[[EventState, *Arguments], T]:
    """Keeps a function's last answer in each language, until it is called with other arguments."""

    @wraps(derive)
    def recall(now: EventState, *arguments: *Arguments) -> T:
        answers = now.derived.setdefault(languages.current(), {})
        last: tuple[object, T] | None = answers.get(derive)
        if last is None or last[0] != arguments:
            last = answers[derive] = arguments, derive(now, *arguments)
        return last[1]

    return recall
