"""What an event's views share: showing why a change was refused, and turning pages of rounds."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpRequest

from scorekeeper.draws import DrawError
from scorekeeper.events.boards.tiles import RoundOfTiles
from scorekeeper.events.models import Event
from scorekeeper.events.reads.state import Action
from scorekeeper.events.writes.transactions import organise
from scorekeeper.play.devices import writer_of
from scorekeeper.rules.errors import RuleError
from scorekeeper.tables.refusals import Conflict, Missing

REFUSALS = (Conflict, DrawError, Missing, RuleError)


@contextmanager
def shown_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    try:
        yield
    except REFUSALS as error:
        form.add_error(field, str(error))


def attempt(request: HttpRequest, event: Event, action: Action, done: str = "") -> bool:
    """For a button, which has no field to put a refusal beside."""
    try:
        organise(event, writer_of(request), action)
    except REFUSALS as error:
        messages.error(request, str(error))
        return False
    if done:
        messages.success(request, done)
    return True


MATCHES_ON_A_PAGE = 1_000


def page_of_rounds(request: HttpRequest, rounds: list[RoundOfTiles]) -> "Page[RoundOfTiles]":
    largest = max((len(each.tiles) for each in rounds), default=0)
    return Paginator(rounds, MATCHES_ON_A_PAGE // max(largest, 1)).get_page(request.GET.get("page"))
