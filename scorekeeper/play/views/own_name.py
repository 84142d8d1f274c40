"""Saying which name is yours."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scorekeeper.formats.names import alphabetical
from scorekeeper.play.opening import open_match, open_table
from scorekeeper.play.remembered import Remembered
from scorekeeper.play.views.common import get_or_post
from scorekeeper.tables.reads import player_lists


@get_or_post
def name_in_match(request: HttpRequest, link: str) -> HttpResponse:
    stored, _ = open_match(request, link)
    return ask_for_name(request, stored.table_id, stored.people, stored.get_absolute_url())


@get_or_post
def name_at_table(request: HttpRequest, link: str) -> HttpResponse:
    table, _ = open_table(request, link)
    names = [each.name for each in player_lists.busiest(table.players.present())]
    return ask_for_name(request, table.pk, sorted(names, key=alphabetical), table.get_absolute_url())


def ask_for_name(request: HttpRequest, table_id: int, names: Sequence[str], back: str) -> HttpResponse:
    """`names` must be those that the link shows already."""
    remembered, said = Remembered.of(request), request.POST.get("name")
    if said is not None and said in ("", *names):
        return remembered.named(table_id, said).kept_by(redirect(back))
    context = {
        "names": names,
        "own_name": remembered.name_at(table_id),
        "back": back,
        "is_gone": bool(said),
    }
    return render(request, "play/own_name.html", context, status=422 if said else 200)
