"""The matches that are on show now, under their headings."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Generic, NamedTuple, TypeVar

from django.utils.translation import gettext as _

from scorekeeper.events.boards.tiles import Tile, tile_of
from scorekeeper.events.reads.days import in_words, today_in
from scorekeeper.events.reads.fixtures import ScoredFixture, scored_fixtures
from scorekeeper.events.reads.memo import remembered
from scorekeeper.events.reads.state import EventState

TABLES, WAITING, ENDED, OVERDUE, COMING = "tables", "waiting", "ended", "overdue", "coming"
MOST_IN_A_SECTION, LATEST_RESULTS = 128, 4
WEEK = timedelta(days=7)

T = TypeVar("T")


class Section(NamedTuple, Generic[T]):
    kind: str
    title: str
    matches: tuple[T, ...]
    more: int = 0  # That there was no room for.


Sections = tuple[Section[Tile], ...]


def live_sections(now: EventState) -> Sections:
    """Those in play are read afresh, since `now` knows of no hand that did not end its match."""
    sections = _sections(now, today_in(now))
    playing = [each.id for section in sections for each in section.matches if not each.is_over]
    fresh = {each.id: each for each in scored_fixtures(pk__in=playing)}

    def tile(known: ScoredFixture, kind: str) -> Tile:
        # The draw may have changed between the two reads. Another change then follows, which puts it right.
        is_same = known.id in fresh and fresh[known.id].sides == known.sides
        shown = tile_of(now, fresh[known.id] if is_same else known)
        return shown._replace(card_table=known.card_table if kind == TABLES else None)

    return tuple(
        Section(kind, title, tuple(tile(each, kind) for each in matches), more)
        for kind, title, matches, more in sections
    )


def tiles_in(sections: Sections, *kinds: str) -> tuple[Tile, ...]:
    return tuple(tile for each in sections if each.kind in kinds for tile in each.matches)


@remembered
def _sections(now: EventState, today: date) -> list[Section[ScoredFixture]]:
    if not now.rounds:
        return []
    return [
        each for each in (_of_a_league(now, today) if now.is_in_a_league else _of_a_room(now)) if each.matches
    ]


def _of_a_room(now: EventState) -> list[Section[ScoredFixture]]:
    by_turn = sorted(now.live_matches, key=lambda each: each.turn)
    at_tables = {each.card_table: each for each in by_turn if each.card_table}
    ended = latest_first(
        each for each in by_turn if each.is_over and at_tables.get(each.card_table or 0) is not each
    )
    return [
        Section(TABLES, _("Tables"), tuple(at_tables[table] for table in sorted(at_tables))),
        _section(WAITING, _("Waiting for a table"), now.waiting),
        _latest(ended) if now.is_in_open_play else Section(ENDED, _("Finished earlier"), tuple(ended)),
    ]


def _of_a_league(now: EventState, today: date) -> list[Section[ScoredFixture]]:
    overdue = [each for each in now.to_play if now.is_overdue(each, today)]
    ahead = now.to_play[len(overdue) :]
    title, coming = _("This week"), [each for each in ahead if (now.day_of(each) or date.max) < today + WEEK]
    if ahead and not coming:
        day, round_id = now.day_of(ahead[0]), ahead[0].round_id
        title = (
            _("Next: %(day)s") % {"day": in_words(day)}
            if day
            else _("Next: round %(number)s") % {"number": now.round_index[round_id] + 1}
        )
        coming = [each for each in ahead if (now.day_of(each) == day if day else each.round_id == round_id)]
    ids = {each.id for each in coming}
    begun = [each for each in ahead if each.has_entry and each.id not in ids]
    played = (each for each in now.live_matches if each.is_over and not each.is_walkover)
    return [
        _section(COMING, title, [*begun, *coming]),
        _section(OVERDUE, _("Overdue"), overdue),
        _latest(latest_first(played)),
    ]


def latest_first(ended: Iterable[ScoredFixture]) -> list[ScoredFixture]:
    return sorted(ended, key=lambda each: (each.ended_at or 0, each.id), reverse=True)


def _section(kind: str, title: str, matches: Sequence[ScoredFixture]) -> Section[ScoredFixture]:
    return Section(kind, title, tuple(matches[:MOST_IN_A_SECTION]), max(0, len(matches) - MOST_IN_A_SECTION))


def _latest(ended: Sequence[ScoredFixture]) -> Section[ScoredFixture]:
    return Section(ENDED, _("Latest results"), tuple(ended[:LATEST_RESULTS]))
