"""Turning a draw into matches, and keeping a round's matches true to its draw. The caller holds the table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from scorekeeper import draws
from scorekeeper.events.models import Fixture, Round
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.state import EventState
from scorekeeper.events.writes import links, strays
from scorekeeper.formats.events.seats import seats_of
from scorekeeper.formats.names import LONGEST_TITLE
from scorekeeper.rules.match import Match
from scorekeeper.tables import tokens
from scorekeeper.tables.models import Change, Player, StoredMatch
from scorekeeper.tables.refusals import Conflict
from scorekeeper.tables.writes import match_writes, starting
from scorekeeper.tables.writes.write_path import now_to_the_second, write_for_event


def apply_draw(now: EventState, round_: Round, wanted: draws.Round) -> None:
    """Every change of draw comes here. A match that gets other entrants keeps its link and its card table.

    That one, like one that is removed, leaves a `FormerFixture`: a phone with no signal may hold its entries.
    """
    matches = now.matches[round_.number - 1] if round_ in now.rounds else []
    new = {each.slot or place: each for place, each in enumerate(wanted.fixtures)}
    changes = [(fixture, new.pop(fixture.slot or place, None)) for place, fixture in enumerate(matches)]
    changes = [(fixture, to) for fixture, to in changes if not to or to.line_up != fixture.as_drawn.line_up]
    if begun := next((fixture for fixture, _ in changes if fixture.has_entry), None):
        name = f"round {round_.number}, table {begun.card_table}: {now.title_of(begun)}"
        raise Conflict(
            f"That would change who plays a match that has begun ({name}). Clear that match first."
        )
    strays.remember(now.event, round_.number, [fixture for fixture, _ in changes])
    match_of, gone = _match_maker(now, round_, wanted), [fixture for fixture, to in changes if not to]
    for fixture, drawn in changes:
        if drawn:
            _reseat(fixture, drawn, match_of(drawn, fixture.card_table))
    remove(gone, now.event.table_id)
    taken = {each.card_table for each in matches} - {each.card_table for each in gone}
    numbered = zip(new.values(), (each for each in count(1) if each not in taken), strict=False)
    _seat(now, round_, [(drawn, number, match_of(drawn, number)) for drawn, number in numbered])
    Round.objects.filter(pk=round_.pk).update(byes=wanted.byes, swaps=wanted.swaps)


def _seat(now: EventState, round_: Round, placed: Sequence[tuple[draws.Fixture, int, Match]]) -> None:
    rows = [starting.unsaved(match) for _, _, match in placed]
    for stored in rows:
        stored.is_refereed, stored.clock = True, round_.clock
    starting.add(now.event.table, rows)
    Fixture.objects.bulk_create(
        Fixture(round=round_, match=stored, card_table=number, sides=drawn.sides, slot=drawn.slot)
        for (drawn, number, _), stored in zip(placed, rows, strict=True)
    )
    links.add_cards(now.event, max((number for _, number, _ in placed), default=0))


def _match_maker(now: EventState, round_: Round, draw: draws.Round) -> Callable[[draws.Fixture, int], Match]:
    dealers = dict(
        zip(draw.fixtures, draws.first_dealers(now.tournament, round_.number - 1, draw), strict=True)
    )

    def match_of(drawn: draws.Fixture, card_table: int) -> Match:
        match, (dealer, times) = _match(now, round_, drawn, card_table), dealers[drawn]
        seats = seats_of([dealer], drawn.sides, match)
        return replace(match, first_dealer=seats[times % len(seats)])

    return match_of


def _match(now: EventState, round_: Round, drawn: draws.Fixture, card_table: int) -> Match:
    sides = [[now.entrants[each].listed for each in side] for side in drawn.sides]
    people = [[player for entrant in side for player in entrant.players] for side in sides]
    players = tuple(
        side[place] for place in range(len(people[0])) for side in people
    )  # Partners sit opposite.
    names = tuple(side[0].name if len(side) == 1 and side[0].has_own_name else "" for side in sides)
    where = f" · round {round_.number}, table {card_table}"
    return Match(
        now.event.plan.rules_for(round_.stage, len(players)),
        players,
        title=now.event.plan.title[: LONGEST_TITLE - len(where)].rstrip() + where,
        side_names=names if any(names) else (),
        started_at=now_to_the_second(),
        key=tokens.digest(tokens.new_token())[:16],
    )


def _reseat(fixture: ScoredFixture, drawn: draws.Fixture, seated: Match) -> None:
    """The fixture is a new one, so neither a scan nor an organiser's open page reaches the new entrants."""
    Fixture.objects.filter(pk=fixture.id).delete()
    Fixture.objects.create(
        round_id=fixture.round_id,
        match_id=fixture.match_id,
        card_table=fixture.card_table,
        sides=drawn.sides,
        slot=drawn.slot,
    )
    write_for_event(
        stored_match(fixture),
        lambda stored, match: match_writes.reseated(
            stored, replace(seated, key=match.key), "The draw was changed", Change.Kind.EDIT
        ),
    )


def stored_match(fixture: ScoredFixture) -> StoredMatch:
    return StoredMatch.objects.get(pk=fixture.match_id)


def remove(matches: Sequence[ScoredFixture], table_id: int) -> None:
    """For good, with any player who is then in no match."""
    if matches:
        StoredMatch.objects.filter(pk__in=[each.match_id for each in matches]).delete()
        Player.objects.filter(table_id=table_id, seats=None).delete()
