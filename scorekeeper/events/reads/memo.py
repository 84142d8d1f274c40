"""All that a worker remembers of events.

It keeps one `EventState` for each event, under the event's id, and with it whatever `remembered` functions
have made of it. They go together when the event has another stamp, or to make room for other events.
No write has to clear anything: a stamp never repeats, even after a restore or where an id is used again.
"""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from scorekeeper.events.models import Event
from scorekeeper.events.reads.state import EventState, current_state
from scorekeeper.server.memory import Memory

MEGABYTES = 128

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def bytes_in(now: EventState) -> int:
    """With its boards. An estimate from above, which a test holds to what Python really allocates."""
    return 50_000 + 30_000 * len(now.entrants) + 6_000 * sum(map(len, now.matches))


_latest = Memory[EventState](MEGABYTES, bytes_in)


def remembered_state(event: Event) -> EventState:
    """For showing. Whoever writes needs `current_state`."""
    kept = _latest.get(event.pk)
    if kept and kept.event.stamp == event.stamp:
        return kept
    return _latest.keep(event.pk, current_state(event))


def remembered(derive: Callable[[EventState, *Arguments], T]) -> Callable[[EventState, *Arguments], T]:
    """Keeps a function's last answer on the `EventState`, until it is called with other arguments."""

    @wraps(derive)
    def recall(now: EventState, *arguments: *Arguments) -> T:
        last: tuple[object, T] | None = now.derived.get(derive)
        if last is None or last[0] != arguments:
            last = now.derived[derive] = arguments, derive(now, *arguments)
        return last[1]

    return recall
