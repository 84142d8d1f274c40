"""Keeping a round's stored matches true to its draw and its seats. The caller holds the table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper import draws
from scorekeeper.events.models import Fixture, Round
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.state import EventState
from scorekeeper.events.writes import cards, formers
from scorekeeper.formats.events.plans import Plan
from scorekeeper.formats.events.seats import seats_of
from scorekeeper.formats.names import LONGEST_TITLE
from scorekeeper.rules.match import Match
from scorekeeper.tables import tokens
from scorekeeper.tables.log_lines import Line, in_english, packed
from scorekeeper.tables.models import Change, Player, StoredMatch
from scorekeeper.tables.refusals import Conflict
from scorekeeper.tables.writes import match_writes, starting
from scorekeeper.tables.writes.operations import Edit, Operation
from scorekeeper.tables.writes.write_path import now_to_the_second, write_for_event


class UnsavedRound(NamedTuple):
    round_: Round
    fixtures: list[Fixture]


def unsaved_round(now: EventState, number: int, draw: draws.Round) -> UnsavedRound:
    """The slow part of adding a round, for which the table need not be held."""
    wanted = _seated(now, number, draw)
    round_ = Round(event=now.event, number=number, stage=draw.stage, **_round_fields(wanted))
    return UnsavedRound(round_, _unsaved_fixtures(now, round_, wanted, first=1))


def add_round(now: EventState, new: UnsavedRound) -> None:
    new.round_.save()
    _add(now, new.fixtures)
    cards.add(now.event, max((each.card_table or 0 for each in new.fixtures), default=0))


def apply_draw(now: EventState, round_: Round, draw: draws.Round) -> None:
    store(now, round_, _seated(now, round_.number, draws.in_place_of(_as_stored(now, round_), draw)))


def _seated(now: EventState, number: int, draw: draws.Round) -> draws.Round:
    """As far as the room allows."""
    rounds = (*now.tournament.rounds[: number - 1], draw)
    return draws.seated(replace(now.tournament, rounds=rounds), timezone.now().timestamp())


def store(now: EventState, round_: Round, wanted: draws.Round) -> bool:
    """Every later change of draw or seat comes here. Returns whether there was one.

    A match that gets other entrants keeps its link and its card table. That one, like one that is removed,
    leaves a `FormerFixture`: a phone with no signal may hold its entries.
    """
    old, kept = _as_stored(now, round_), {each.id: each for each in wanted.fixtures}
    changes = [(was, kept.get(was.id)) for was in old.fixtures if kept.get(was.id) is not was]
    replaced = [now.fixtures[was.id] for was, to in changes if not to or to.line_up != was.line_up]
    if begun := next((each for each in replaced if each.has_entry), None):
        raise Conflict(_has_begun(now, round_, begun))
    formers.remember(now, round_, replaced, are_dropped=wanted.is_closed and not old.is_closed)
    match_of = _match_maker(now, round_, wanted)
    for was, to in changes:
        if to and to.line_up != was.line_up:
            _reseat(now.fixtures[was.id], to, *match_of(to))
        elif to:
            _move(now, round_, was, to)
    remove([each for each in replaced if each.id not in kept], now.event.table_id)
    if has_new := None in kept:
        last = round_.fixtures.aggregate(last=Max("position"))["last"] or 0
        _add(now, _unsaved_fixtures(now, round_, wanted, first=last + 1))
    if has_new or changes:
        cards.add(now.event, max((each.table or 0 for each in wanted.fixtures), default=0))
    if is_other := replace(old, fixtures=()) != replace(wanted, fixtures=()):
        Round.objects.filter(pk=round_.pk).update(**_round_fields(wanted))
    return bool(has_new or changes or is_other)


def _round_fields(drawn: draws.Round) -> dict[str, object]:
    return {"byes": drawn.byes, "swaps": drawn.swaps, "groups": drawn.groups, "is_closed": drawn.is_closed}


def _has_begun(now: EventState, round_: Round, fixture: ScoredFixture) -> str:
    message = (
        _(
            "That would change who plays a match that has begun "
            "(round %(round)s, table %(table)s: %(sides)s). Clear that match first."
        )
        if fixture.card_table
        else _(
            "That would change who plays a match that has begun (round %(round)s: %(sides)s). "
            "Clear that match first."
        )
    )
    return message % {"round": round_.number, "table": fixture.card_table, "sides": now.title_of(fixture)}


def _as_stored(now: EventState, round_: Round) -> draws.Round:
    index = now.round_index.get(round_.pk)
    return draws.Round(round_.stage, ()) if index is None else now.tournament.rounds[index]


def _unsaved_fixtures(now: EventState, round_: Round, wanted: draws.Round, *, first: int) -> list[Fixture]:
    """For those of its matches that are new, from the `first` position on."""
    is_late = round_.pk in now.round_index and now.event.plan.stages[round_.stage].is_open_play
    used = {None, *(each.table for each in _as_stored(now, round_).fixtures)}
    match_of, fixtures = _match_maker(now, round_, wanted), []
    for position, drawn in enumerate((each for each in wanted.fixtures if each.id is None), first):
        match, title = match_of(drawn)
        stored, has_own_clock = starting.unsaved(match), is_late or drawn.table in used
        stored.is_refereed, stored.clock = True, [] if has_own_clock else round_.clock
        stored.title_line = packed(title)
        fixtures.append(
            Fixture(
                round=round_, match=stored, position=position, has_own_clock=has_own_clock, **_fields(drawn)
            )
        )
    return fixtures


def _add(now: EventState, fixtures: Sequence[Fixture]) -> None:
    starting.add(now.event.table, [each.match for each in fixtures])
    Fixture.objects.bulk_create(fixtures)


def _fields(drawn: draws.Fixture) -> dict[str, object]:
    return {"sides": drawn.sides, "slot": drawn.slot, **_seat(drawn)}


def _seat(drawn: draws.Fixture) -> dict[str, object]:
    return {"card_table": drawn.table, "turn": drawn.turn, "ended_at": drawn.ended_at}


def _move(now: EventState, round_: Round, was: draws.Fixture, to: draws.Fixture) -> None:
    fixture, is_yet_to_start = now.fixtures[was.id], was.table != to.table and not to.is_begun
    Fixture.objects.filter(pk=fixture.id).update(
        **_seat(to), has_own_clock=fixture.has_own_clock or is_yet_to_start
    )

    def retitled(stored: StoredMatch, match: Match) -> Edit | None:
        stored.clock = [] if is_yet_to_start else stored.clock
        edit = retitle(title_of(now.event.plan, round_, to.table))(stored, match)
        return edit and replace(edit, words=Line("at-table", to.table) if to.table else Line("no-table"))

    if was.table != to.table:
        write_for_event(stored_match(fixture), retitled)


def _match_maker(
    now: EventState, round_: Round, wanted: draws.Round
) -> Callable[[draws.Fixture], tuple[Match, Line]]:
    """Each comes with its title."""
    t = now.tournament.with_round(round_.number - 1, wanted)

    @cache
    def dealers() -> dict[draws.Fixture, tuple[int, int]]:
        return dict(zip(wanted.fixtures, draws.first_dealers(t, round_.number - 1, wanted), strict=True))

    def match_of(drawn: draws.Fixture) -> tuple[Match, Line]:
        title = title_of(now.event.plan, round_, drawn.table)
        match = _match(now, round_, drawn, is_final=draws.is_final(t, round_.stage, drawn.slot))
        dealer, times = dealers()[drawn]
        seats = seats_of([dealer], drawn.sides, match)
        return replace(match, title=in_english(title), first_dealer=seats[times % len(seats)]), title

    return match_of


def _match(now: EventState, round_: Round, drawn: draws.Fixture, *, is_final: bool) -> Match:
    plan, sides = now.event.plan, [[now.entrants[each].listed for each in side] for side in drawn.sides]
    people = [[player for entrant in side for player in entrant.players] for side in sides]
    # Partners sit opposite.
    players = tuple(side[place] for place in range(len(people[0])) for side in people)
    names = tuple(side[0].name if len(side) == 1 and side[0].has_own_name else "" for side in sides)
    return Match(
        plan.rules_for(round_.stage, len(players), is_final=is_final),
        players,
        side_names=names if any(names) else (),
        started_at=None if plan.stages[round_.stage].is_league else now_to_the_second(),
        key=tokens.digest(tokens.new_token())[:16],
    )


def title_of(plan: Plan, round_: Round, card_table: int | None) -> Line:
    number = None if plan.stages[round_.stage].is_open_play else round_.number
    room = LONGEST_TITLE - len(in_english(Line("title", "", number, card_table)))
    return Line("title", plan.title[:room].rstrip(), number, card_table)


def retitle(title: Line) -> Operation:
    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        stored.title_line = packed(title)
        return match_writes.retitle(in_english(title), match.side_names)(stored, match)

    return operation


def _reseat(fixture: ScoredFixture, drawn: draws.Fixture, seated: Match, title: Line) -> None:
    """The fixture is a new one, so neither a scan nor an organiser's open page reaches the new entrants."""
    kept = Fixture.objects.values("round_id", "match_id", "position", "has_own_clock").get(pk=fixture.id)
    Fixture.objects.filter(pk=fixture.id).delete()
    Fixture.objects.create(**kept, **_fields(drawn))

    def redrawn(stored: StoredMatch, match: Match) -> Edit:
        stored.title_line = packed(title)
        return match_writes.reseated(
            stored, replace(seated, key=match.key), Line("redrawn"), Change.Kind.EDIT
        )

    write_for_event(stored_match(fixture), redrawn)


def stored_match(fixture: ScoredFixture) -> StoredMatch:
    return StoredMatch.objects.get(pk=fixture.match_id)


def remove(matches: Sequence[ScoredFixture], table_id: int) -> None:
    """For good, with any player who is then in no match."""
    if matches:
        StoredMatch.objects.filter(pk__in=[each.match_id for each in matches]).delete()
        Player.objects.filter(table_id=table_id, seats=None).delete()
