"""An event can have 10,000 matches, which is too many for one page."""

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

from scorekeeper.live.events.tiles import RoundOfTiles

MATCHES_ON_A_PAGE = 1_000


def page_of_rounds(request: HttpRequest, rounds: list[RoundOfTiles]) -> "Page[RoundOfTiles]":
    largest = max((len(each.tiles) for each in rounds), default=0)
    return Paginator(rounds, MATCHES_ON_A_PAGE // max(largest, 1)).get_page(request.GET.get("page"))
