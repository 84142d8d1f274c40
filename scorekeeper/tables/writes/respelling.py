"""Bringing the names in matches into line with their seats, after a rename or a merge. It replays nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial

from django.db.models import F, QuerySet
from django.utils import timezone

from scorekeeper.formats.reader import read_match
from scorekeeper.formats.writer import Json
from scorekeeper.tables.models import Seat, StoredMatch
from scorekeeper.tables.summary_words import names_for_verdict
from scorekeeper.tables.writes.transactions import changing, in_steps, pieces
from scorekeeper.words import phrase

AT_ONCE = 25


def misspelt(table_id: int) -> QuerySet[StoredMatch]:
    """The last played first, since those are the ones that people are looking at."""
    seats = Seat.objects.filter(is_misspelt=True).values("match_id")
    return StoredMatch.objects.filter(table_id=table_id, pk__in=seats).order_by("-active_at", "-pk")


def respell_latest(table_id: int) -> None:
    """At most tables, that is all of them. The caller holds the table."""
    respell(list(misspelt(table_id).values_list("pk", flat=True)[:AT_ONCE]))


def respell_the_rest(table_id: int) -> None:
    if ids := list(misspelt(table_id).values_list("pk", flat=True)):
        work: Iterator[None] = map(respell, pieces(ids, AT_ONCE, phrase("Renaming")))
        in_steps(partial(changing, table_id, is_news=False), work)
        with changing(table_id):
            pass  # Open pages hear once, and not at each step.


def respell(match_ids: Iterable[int]) -> None:
    """The caller holds the table."""
    seats = Seat.objects.filter(match_id__in=match_ids, is_misspelt=True)
    names: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for match_id, position, name in seats.values_list("match_id", "position", "player__name"):
        names[match_id][position] = name
    if not names:
        return
    matches = StoredMatch.objects.filter(pk__in=names)
    for pk, record, summary in list(matches.values_list("pk", "record", "summary")):
        if _amend(record, summary, names[pk]):
            StoredMatch.objects.filter(pk=pk).update(
                record=record, summary=summary, version=F("version") + 1, changed_at=timezone.now()
            )
    seats.update(is_misspelt=False)


def _amend(record: Json, summary: Json, names: dict[int, str]) -> bool:
    """`names` goes by the seats' positions. Returns whether anything differed."""
    before = read_match({**record, "hands": []})
    new = {before.people[position]: name for position, name in names.items()}
    after = before.renamed(lambda name: new.get(name, name))
    record["players"] = after.players
    if after.substitutes:
        record["substitutes"] = [asdict(each) for each in after.substitutes]
    summary["sides"] = after.line_ups
    summary["verdict"] |= names_for_verdict(after)
    return after != before
