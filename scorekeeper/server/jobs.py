"""Long jobs: how a view says that it is one, shows its progress, and stops when nobody is waiting.

With no gateway, as in a command, the work simply runs.
"""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponseBase
from django.urls import Resolver404, resolve

from scorekeeper.server.limits import MOST_BODY_BYTES
from scorekeeper.words import Words

REPORT_SECONDS = 0.25
REPORT_LIFE_SECONDS = 600

T = TypeVar("T")
View = TypeVar("View", bound=Callable[..., HttpResponseBase])


class Needs(NamedTuple):
    """What a request takes of the server."""

    is_long: bool = False
    most_bytes: int = MOST_BODY_BYTES

    @property
    def is_upload(self) -> bool:
        return self.most_bytes > MOST_BODY_BYTES


def long_job(*methods: str, most_bytes: int = MOST_BODY_BYTES) -> Callable[[View], View]:
    """For a view whose work, under these methods, grows with a table's history or with a file."""

    def declare(view: View) -> View:
        vars(view)["needs"] = dict.fromkeys(methods, Needs(True, most_bytes))
        return view

    return declare


def needs_of(method: str, path: str) -> Needs:
    try:
        declared: dict[str, Needs] = getattr(resolve(path).func, "needs", {})
    except Resolver404:
        return Needs()
    return declared.get("GET" if method == "HEAD" else method, Needs())


def takes_uploads(request: HttpRequest) -> bool:
    declared = getattr(request.resolver_match and request.resolver_match.func, "needs", {})
    return bool(declared.get(request.method, Needs()).is_upload)


class Abandoned(BaseException):
    """Not an Exception, so that it passes views and middleware, and rolls back on its way to the gateway."""


@dataclass
class Job:
    name: str = ""  # Under which its progress is published. Only a long one has a name.
    is_abandoned: bool = False
    next_report: float = 0.0


_current: ContextVar[Job | None] = ContextVar("job", default=None)


def name_of(cookies: dict[str, str], path: str) -> str:
    """A page knows both, so it can ask how its request is going."""
    return hashlib.sha256(ascii((cookies.get(settings.CSRF_COOKIE_NAME), path)).encode()).hexdigest()


@contextmanager
def running(job: Job) -> Iterator[None]:
    token = _current.set(job)
    try:
        yield
    finally:
        _current.reset(token)


def stop_if_abandoned() -> None:
    if (job := _current.get()) and job.is_abandoned:
        raise Abandoned


def paced(items: Iterable[T], total: int, doing: Words) -> Iterator[T]:
    """Shows progress, and stops when nobody is waiting for it."""
    for done, item in enumerate(items):
        stop_if_abandoned()
        report(doing, done, total)
        yield item


def report(doing: Words, done: int, total: int) -> None:
    """For work that must go on to its end, whoever is waiting."""
    if (job := _current.get()) and job.name and (now := time.monotonic()) >= job.next_report:
        job.next_report = now + REPORT_SECONDS
        publish(job.name, {"doing": doing, "done": done, "total": total})


def publish(name: str, progress: dict[str, Words | int] | None) -> None:
    with suppress(OSError):  # A full disk is for the work itself to report.
        if progress:
            caches["progress"].set(name, progress, REPORT_LIFE_SECONDS)
        else:
            caches["progress"].delete(name)


def progress_of(name: str) -> dict[str, str | int]:
    progress = caches["progress"].get(name, {})
    return {**progress, "doing": str(progress["doing"])} if progress else {}
