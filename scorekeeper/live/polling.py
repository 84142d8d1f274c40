"""A board without a stream: for pages that poll, and for servers that cannot hold a stream open."""

import time

from django.http import HttpRequest, HttpResponse

from scorekeeper.live.sources import Board


def if_changed(request: HttpRequest, board: Board, news: int) -> HttpResponse:
    headers = {"Table-News": news, "Server-Time": round(1000 * time.time())}
    if request.GET.get("seen") == board.stamp:
        return HttpResponse(status=204, headers=headers)
    return HttpResponse(board.html, headers=headers)


def one_message(board: Board) -> HttpResponse:
    """A client of server-sent events asks again when the reply ends."""
    return HttpResponse(b"retry: 2000\n" + board.message, content_type="text/event-stream")
