"""What Home lists: the tables that a phone keeps score for, and what it has watched."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from django.db.models import Count, Q
from django.http import HttpRequest

from scorekeeper.formats.names import isolated
from scorekeeper.play import signals
from scorekeeper.play.devices import device_of
from scorekeeper.play.filters import score_line
from scorekeeper.play.remembered import Remembered
from scorekeeper.tables.models import StoredMatch, Table
from scorekeeper.tables.reads import history
from scorekeeper.words import Words, counted


class Listed(NamedTuple):
    url: str
    title: str
    detail: Words
    table_id: int
    watched_link: str = ""  # Empty where the phone has a right, which forgetting would not end.


class HomeLists(NamedTuple):
    events: list[Listed]
    tables: list[Listed]
    matches: list[Listed]
    own_tables: list[Table]
    last_watched: Listed | None

    @property
    def listed(self) -> list[Listed]:
        return [*self.events, *self.tables, *self.matches]


def home_lists(request: HttpRequest, remembered: Remembered) -> HomeLists:
    events = signals.context_for("home lists", request=request, remembered=remembered).get("events", [])
    played = Count("matches", filter=Q(matches__is_deleted=False))
    own = history.tables_of(device_of(request)).annotate(played=played)
    watched = Table.objects.filter(link__in=remembered.links("table")).exclude(pk__in=[t.pk for t in own])
    tables = [
        *(_table(each, each.played, remembered) for each in own),
        *(_table(each, each.played, remembered, each.link) for each in watched.annotate(played=played)),
    ]
    matches = list(_matches(remembered.links("match"), tables))
    by_link = {each.watched_link: each for each in (*events, *tables, *matches)}
    last_watched = next(filter(None, map(by_link.get, chain(*remembered.watched.values()))), None)
    return HomeLists(events, tables, matches, list(own), last_watched)


def _table(table: Table, played: int, remembered: Remembered, watched_link: str = "") -> Listed:
    detail = counted("%(count)s match", "%(count)s matches", played)
    if name := remembered.name_at(table.pk):
        detail = signals.context_for("record", table=table, name=name).get("record", detail)
    return Listed(table.get_absolute_url(), isolated(table.name), detail, table.pk, watched_link)


def _matches(links: list[str], tables: list[Listed]) -> Iterator[Listed]:
    """Not those that a table in the list already leads to."""
    shown = StoredMatch.objects.filter(is_deleted=False, table__is_deleted=False).defer("record")
    found = shown.exclude(table__in=[each.table_id for each in tables]).in_bulk(links, field_name="link")
    for stored in filter(None, map(found.get, links)):
        title = stored.headline if stored.status == "playing" else stored.verdict
        detail = score_line(stored.summary)
        yield Listed(stored.get_absolute_url(), isolated(title), detail, stored.table_id, stored.link)
