"""Bringing matches into a table: a new one, a rematch, or many from a file."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scorekeeper.formats.names import isolated
from scorekeeper.rules import seating
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import replay
from scorekeeper.tables import sizes, summaries, tokens
from scorekeeper.tables.access import Writer
from scorekeeper.tables.log_lines import Line, packed
from scorekeeper.tables.models import UNDATED, Change, Grant, Seat, StoredMatch, Table
from scorekeeper.tables.typed_dates import with_typed_date_marked
from scorekeeper.tables.writes import current, deleting, hand_keys, match_writes, next_matches, respelling
from scorekeeper.tables.writes.operations import Edit, Operation
from scorekeeper.tables.writes.players import Roster
from scorekeeper.tables.writes.transactions import atomic_write, wait_for_turn_at, writing
from scorekeeper.tables.writes.write_path import now_to_the_second, write

# No client's own id has a colon, so the id of a start is still free for a write to a hand.
START = "start:"


def new_table(writer: Writer, name: str, time_zone: str) -> tuple[Table, Writer]:
    """Also returns the writer, who now has the right to score there. Call it within `atomic_write`."""
    table = Table.objects.create(name=name, time_zone=time_zone or "UTC")
    return table, founded(table, writer)


def founded(table: Table, writer: Writer) -> Writer:
    if not writer.device:
        return replace(writer, token=table.scorer_token)
    Grant.objects.create(table=table, device=writer.device, label=writer.device_label, is_owner=True)
    return writer


def start_at_new_table(writer: Writer, match: Match, name: str = "", time_zone: str = "") -> StoredMatch:
    replay(match)  # Refuse before taking the lock.
    with atomic_write():
        if earlier := started_before(writer):
            return earlier
        table, writer = new_table(writer, name or table_name_for(match), time_zone)
        return start(table, writer, match)


def started_before(writer: Writer) -> StoredMatch | None:
    """What an earlier sending of this write made, at any table. Call it within `atomic_write`."""
    wait_for_turn_at(_start_id(writer))
    made = _started_by(writer)
    if writer.device:  # A phone chooses its own ids, and must not be answered with a stranger's match.
        made = made.filter(table__grants__device=writer.device)
    return made.first()


def _started_by(writer: Writer) -> QuerySet[StoredMatch]:
    """Someone who deletes a match and goes back to its form wants another. A script is only retrying."""
    made = StoredMatch.objects.filter(changes__write_id=_start_id(writer))
    return made.filter(is_deleted=False) if writer.device else made


def table_name_for(match: Match) -> str:
    """Worded once, for whoever starts it. From then on it is the group's own."""
    first = match.players[0]
    # A title that began with a right-to-left name would be laid out from the right, "'s group" and all.
    title = _("%(name)s's group") if isolated(first) == first else _("Group of %(name)s")
    return title % {"name": first}


def start(
    table: Table, writer: Writer, match: Match, after: StoredMatch | None = None, *, is_rematch: bool = False
) -> StoredMatch:
    """A match that the table already has, by its key or by the write's id, is returned instead.

    `after` is the match that this one is started from, whose link then leads on to it.
    """
    with writing(table.pk, writer) as grant_id:
        if earlier := _started_by(writer).filter(table=table).first():
            return earlier
        if match.key and (earlier := table.matches.filter(key=match.key).first()):
            deleting.mark_deleted(table, [earlier.key], is_deleted=False)
            return earlier
        match = replace(match, key=match.key or tokens.digest(tokens.new_token())[:16])
        if not (match.started_at or match.finished_at):
            match = replace(match, started_at=now_to_the_second())
        stored = unsaved(match)
        stored.rematch_of = after if is_rematch else None
        current.note_arrival(stored, table)
        add(table, [stored])
        stored.changes.create(
            write_id=_start_id(writer),
            version=1,
            grant_id=grant_id,
            kind=Change.Kind.MATCH,
            words=packed(Line("started")),
        )
        if after:
            after.refresh_from_db()
            next_matches.lead_on(after, stored)
        return stored


def started_by_others(table: Table, writer: Writer) -> QuerySet[StoredMatch]:
    """The table's matches, except any that an earlier sending of this write made."""
    return table.matches.exclude(changes__write_id=_start_id(writer))


def _start_id(writer: Writer) -> str:
    return START + tokens.digest(writer.write_id)[:40]


def forget_starts(table_id: int) -> None:
    """A repeated start is answered with the current links, which must not outlive a link's replacement."""
    Change.objects.filter(match__table_id=table_id, write_id__startswith=START).update(write_id=START)
    Table(pk=table_id).imports.update(write_id="")


def start_rematch(stored: StoredMatch, writer: Writer, *, swap: bool) -> StoredMatch:
    """When two phones both tap Rematch, the second is led to the first one's."""
    with writing(stored.table_id, writer) as grant_id:
        respelling.respell([stored.pk])  # In case a rename has yet to reach it.
        stored.refresh_from_db()
        match = replace(seating.rematch(stored.sheet()), rules=stored.rules_for_next_match())
        if swap and match.rules.has_partners:
            match = seating.with_partners_swapped(match)
        in_play = stored.rematches.filter(is_deleted=False, status=PLAYING)
        if (begun := in_play.order_by("-active_at", "-pk").first()) is None:
            begun = start(stored.table, writer, match, stored, is_rematch=True)
        # Whoever started it can go back and choose the other way. Another phone's Rematch only joins.
        elif swap or begun.changes.filter(version=1, grant_id=grant_id or 0).exists():
            return write(begun, writer, _seated_as(match)).stored
        return begun


def _seated_as(wanted: Match) -> Operation:
    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        if match.hands or match.players == wanted.players or set(match.players) != set(wanted.players):
            return None
        seated = replace(
            match, players=wanted.players, first_dealer=wanted.first_dealer, side_names=wanted.side_names
        )
        return match_writes.reseated(stored, seated, Line("swapped"))

    return operation


def unsaved(match: Match, blank: StoredMatch | None = None) -> StoredMatch:
    """The slow part of adding a match, which needs no lock."""
    stored = blank or StoredMatch()
    if match.result:
        stored.played_at, match = UNDATED, with_typed_date_marked(match)
    if match.hands:
        match = hand_keys.all_keyed(seating.with_starting_points_marked(match))
    sizes.check(match)
    summaries.record(stored, replay(match))
    return stored


def add(table: Table, rows: Sequence[StoredMatch]) -> None:
    """The caller holds the table."""
    roster = Roster(table.pk, (name for stored in rows for name in stored.people))
    for stored in rows:
        stored.table, stored.handle = table, tokens.handle(table.pk, stored.key)
        if roster.spellings(stored.people) != stored.people:
            summaries.record(stored, replay(roster.respelled(stored.match())))
    StoredMatch.objects.bulk_create(rows, summaries.BATCH)
    seats = [seat for stored in rows for seat in roster.seats(stored, stored.people)]
    Seat.objects.bulk_create(seats, summaries.BATCH)
