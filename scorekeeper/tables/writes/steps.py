"""Long writes, as many short transactions: while one lasts, SQLite lets no other table be written."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TypeVar

from scorekeeper import jobs

STEP_SECONDS = 0.02

T = TypeVar("T")


def in_steps(hold: Callable[[], AbstractContextManager[object]], work: Iterator[object]) -> None:
    """`hold` opens each transaction. Wherever `work` yields, that may commit and others may write."""
    while True:
        with hold():
            began = time.monotonic()
            if not any(time.monotonic() > began + STEP_SECONDS for _ in work):
                return
        # Writers in other processes find the lock only by trying, so it must be free half of the time.
        time.sleep(time.monotonic() - began)


def pieces(items: Sequence[T], size: int, doing: str) -> Iterator[Sequence[T]]:
    for first in range(0, len(items), size):
        jobs.report(doing, first, len(items))
        yield items[first : first + size]
