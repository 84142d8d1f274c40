"""What an event's views share: showing why a change was refused, and turning pages of rounds."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRefresh

from scorekeeper.draws import DrawError
from scorekeeper.events.boards.tiles import RoundOfTiles
from scorekeeper.events.models import Event
from scorekeeper.events.reads.state import Action
from scorekeeper.events.writes.transactions import organise
from scorekeeper.play.devices import writer_of
from scorekeeper.play.views.common import View, is_htmx
from scorekeeper.rules.errors import RuleError
from scorekeeper.tables.refusals import Conflict, Missing, Refusal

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


def polled(view: View) -> View:
    """htmx would ignore a refusal, and leave the page looking live."""

    @wraps(view)
    def answer(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            return view(request, **parts)
        except Refusal:
            if is_htmx(request):
                return HttpResponseClientRefresh()
            raise

    return answer


MATCHES_ON_A_PAGE = 1_000


def page_of_rounds(request: HttpRequest, rounds: list[RoundOfTiles]) -> "Page[RoundOfTiles]":
    largest = max((len(each.tiles) for each in rounds), default=0)
    return Paginator(rounds, MATCHES_ON_A_PAGE // max(largest, 1)).get_page(request.GET.get("page"))
