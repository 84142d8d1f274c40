"""Reading a device's tables, and a table's matches."""

from collections.abc import Iterator, Sequence

from django.db.models import Count, F, OuterRef, QuerySet, Subquery

from scorekeeper.formats.group import FiledRules, FiledSeason, Group
from scorekeeper.formats.names import folded
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.named_games import key_of
from scorekeeper.rules.replay import Sheet, replay
from scorekeeper.server import jobs
from scorekeeper.tables.models import Seat, StoredMatch, Table
from scorekeeper.tables.reads.periods import Period
from scorekeeper.tables.refusals import Missing
from scorekeeper.tables.summaries import MOST_REUSED
from scorekeeper.words import phrase

READ_AT_ONCE = 50
RECALLED_MATCHES = 50


def tables_of(device: str) -> QuerySet[Table]:
    """Those that it keeps score for, the last one played at first."""
    played = StoredMatch.objects.filter(table=OuterRef("pk")).order_by("-active_at").values("active_at")
    own = Table.objects.filter(grants__device=device, grants__is_withdrawn=False)
    return own.alias(last=Subquery(played[:1])).order_by(F("last").desc(nulls_last=True))


def usual_table(device: str, names: Sequence[str]) -> Table | None:
    """The one of the device's tables that knows most of these names, if that is over half."""
    knowing = tables_of(device).filter(players__folded_name__in=[folded(name) for name in names])
    knowing = knowing.annotate(known=Count("players")).filter(known__gt=len(names) // 2)
    return max(knowing, key=lambda table: table.known, default=None)


def table_with_any(device: str, keys: Sequence[str]) -> Table | None:
    """The one of the device's tables that already has some of these matches."""
    return tables_of(device).filter(matches__key__in=keys, matches__is_deleted=False).first()


def adjustments_used(table_id: int) -> list[tuple[int, str]]:
    """The fines and bonuses of the table's recent matches, the latest first."""
    recent = StoredMatch.objects.filter(table_id=table_id, is_deleted=False).order_by("-active_at", "-pk")
    lists = recent.values_list("summary__adjustments", flat=True)[:RECALLED_MATCHES]
    return list(dict.fromkeys((points, note) for each in lists for points, note in each or ()))[:MOST_REUSED]


def last_played(matches: QuerySet[StoredMatch]) -> QuerySet[StoredMatch]:
    """The latest first, to take rules from. A result that was only written down says nothing of them."""
    shown = matches.filter(is_deleted=False, is_refereed=False).order_by("-active_at", "-pk")
    return shown.exclude(is_date_typed=True, summary__is_result=True)


def usual_rules(table: Table, standard: Rules) -> Rules:
    """Those that the table last played this game by, with these sides. Wizard's are not those of Nines."""
    recent = last_played(table.matches.filter(game=standard.game))[:RECALLED_MATCHES]
    used = (each.rules_for_next_match() for each in recent)
    alike = (each for each in used if each.sides == standard.sides and key_of(each) == key_of(standard))
    return next(alike, standard)


def match_to_join(stored: StoredMatch) -> StoredMatch | None:
    """The match in play that the table has moved on to from this one."""
    if stored.is_refereed:
        return None
    playing = stored.table.matches.filter(is_deleted=False, is_refereed=False, status=PLAYING)
    others = playing.filter(active_at__gt=stored.active_at)
    if stored.status == PLAYING:
        # A rematch with nothing in it may be a slip, made after the table had moved on.
        is_idle = stored.rematch_of_id and not stored.record["hands"]
        others = others.filter(pk__gt=stored.rematch_of_id if is_idle else stored.pk)
    return others.order_by("-active_at", "-pk").first()


def matches_of(
    table: Table, game: str = "", player_id: int | None = None, period: Period | None = None
) -> QuerySet[StoredMatch]:
    """Oldest first. `game` is one of `NAMED_GAMES`."""
    matches = table.matches.filter(is_deleted=False).order_by("played_at", "pk")
    if game:
        matches = matches.filter(game=game) if game in GAMES else matches.filter(summary__preset=game)
    if player_id:
        matches = matches.filter(pk__in=Seat.objects.filter(player_id=player_id).values("match_id"))
    if period and not period.is_all_time:
        matches = matches.filter(played_at__gte=period.begins, played_at__lt=period.ends)
    return matches


def sheets(matches: QuerySet[StoredMatch]) -> Iterator[Sheet]:
    """A few at a time, so that memory does not grow with the history, and with no query left open."""
    ids = list(matches.values_list("pk", flat=True))
    return jobs.paced(_sheets(ids), len(ids), phrase("Exporting"))


def _sheets(ids: list[int]) -> Iterator[Sheet]:
    for first in range(0, len(ids), READ_AT_ONCE):
        wanted = ids[first : first + READ_AT_ONCE]
        found = StoredMatch.objects.only("record", "summary", "title_line").in_bulk(wanted)
        if len(found) < len(wanted):
            raise Missing(phrase("This group has been deleted."))
        yield from (replay(found[pk].titled_match()) for pk in wanted)


def group_of(table: Table) -> Group:
    return Group(
        tuple(map(FiledSeason._make, table.seasons.order_by("pk").values_list(*FiledSeason._fields))),
        tuple(FiledRules(each.name, each.rules) for each in table.rule_sets.order_by("pk")),
        tuple(each.name for each in table.players.present().filter(is_hidden=True).by_name()),
    )
