"""Where a feature above `play` has its say in play's own requests. Without a receiver, play goes on alone."""

from typing import Any

from django.dispatch import Signal
from django.http import HttpResponse

# Sent with `link` or `token`, before it is counted as a guess. A receiver that knows it raises a refusal.
unknown_link, unknown_token = Signal(), Signal()
# Sent with `request`, and the `handle`, or the `link` and `refusal`. A receiver may give the reply.
unknown_handle, entry_refused = Signal(), Signal()
# Sent by a page's name, with `request` and what the page is about. A receiver returns more context.
drawing_page = Signal()


def reply_to(signal: Signal, **details: object) -> HttpResponse | None:
    return next(filter(None, _answers(signal, None, details)), None)


def context_for(page: str, **details: object) -> dict[str, Any]:
    return {name: value for more in _answers(drawing_page, page, details) for name, value in more.items()}


def _answers(signal: Signal, sender: object, details: dict[str, object]) -> list[Any]:
    return [answer for _, answer in signal.send(sender, **details)]
