"""What the views share."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from scorekeeper.play.forms.seated import in_todays_seats
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import Sheet
from scorekeeper.tables.refusals import Missing
from scorekeeper.words import Words

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

View = Callable[..., HttpResponse]

FOR_GOOD = "max-age=31536000, immutable"
get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def safe_to_tap_twice(words: "Words | StrPromise") -> Callable[[View], View]:
    """For deleting what a link opens. A second tap finds it gone, and goes home as the first did."""

    def decorate(view: View) -> View:
        @wraps(view)
        def tolerant(request: HttpRequest, **address: object) -> HttpResponse:
            try:
                return view(request, **address)
            except Missing:
                if request.method != "POST":
                    raise
            messages.success(request, str(words))
            return redirect("home")

        return tolerant

    return decorate


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def posted_for(request: HttpRequest, match: Match, *by_side: str) -> QueryDict | None:
    """For a form that goes by the match's seats."""
    return in_todays_seats(request.POST, match, by_side=by_side) if request.method == "POST" else None


def current_place(sheet: Sheet) -> int:
    """Of the hand being played, or else the next one, counted from 1."""
    return len(sheet.rows) + (sheet.open_row is None)


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def is_final(request: HttpRequest) -> bool:
    """Whether the form is being sent, and not only drawn again."""
    return request.method == "POST" and not (is_htmx(request) or "redraw" in request.POST)


def render_form(request: HttpRequest, template: str, context: Mapping[str, Any]) -> HttpResponse:
    """A page whose form has errors is a 422, except to htmx, which shows only successes."""
    has_errors = any(isinstance(each, BaseForm) and each.errors for each in context.values())
    return render(request, template, context, status=422 if has_errors and not is_htmx(request) else 200)
