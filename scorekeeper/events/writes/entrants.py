"""Entering, signing up, seeding, ticking, renaming and replacing."""

import random
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from scorekeeper import draws
from scorekeeper.events.models import Entrant, Event
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.state import Action, EventState
from scorekeeper.events.writes import planning, seating
from scorekeeper.events.writes.transactions import carry_out
from scorekeeper.formats.events.entrants import Listed, NameTaken, check_entrants
from scorekeeper.formats.names import folded, isolated
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import replay
from scorekeeper.tables import tokens
from scorekeeper.tables.access import Writer
from scorekeeper.tables.log_lines import Line
from scorekeeper.tables.models import Change, StoredMatch
from scorekeeper.tables.refusals import Conflict, NoRight
from scorekeeper.tables.writes.operations import Edit, Operation
from scorekeeper.tables.writes.write_path import write_for_event
from scorekeeper.words import phrase

TOO_LATE = phrase("Only open play, or a Swiss or a mixer with a round still to come, can take a late entry.")
LONGEST_NOTE = 200
TICKS = {"here": "is_here", "paid": "has_paid"}


def enter(listed: Sequence[Listed], token: str = "") -> Action:
    """`token` is for the link of one who signs up."""

    def action(now: EventState) -> None:
        plan, known = now.event.plan, list(now.entrants.values())
        if not draws.can_join(now.tournament):
            raise Conflict(TOO_LATE)
        new = [each.completed(in_pairs=plan.in_pairs) for each in listed]
        check_entrants([*(each.listed for each in known), *new])
        planning.follow_turnout(now, now.turnout + len(new))
        arrival = {"event": now.event, "joined": len(now.rounds), "queued_at": now.arrival}
        Entrant.objects.bulk_create(
            Entrant(
                name=each.name, players=each.players, seed=seed, token=token or tokens.new_token(), **arrival
            )
            for seed, each in enumerate(new, known[-1].seed + 1 if known else 0)
        )

    return action


def sign_up(event: Event, writer: Writer, listed: Listed) -> Entrant | None:
    """Returns the new entrant, to a repeat of the same write too."""

    def check(current: Event) -> None:
        if not current.is_signing_up:
            raise NoRight(_("Sign-up is closed. Ask the organiser."))

    token = tokens.digest(event.organiser_token, writer.device, writer.write_id)[:32]
    carry_out(event, writer, check, enter([listed], token))
    return event.entrants.filter(token=token).first()


def mark(entrant_id: int, **marks: bool | str) -> Action:
    """Sets any of `is_here`, `has_paid` and `note`."""

    def action(now: EventState) -> None:
        Entrant.objects.filter(pk=now.entrant(entrant_id).pk).update(**marks)

    return action


def set_signing_up(is_open: bool) -> Action:
    def action(now: EventState) -> None:
        if is_open and not draws.can_join(now.tournament):
            raise Conflict(TOO_LATE)
        Event.objects.filter(pk=now.event.pk).update(is_signing_up=is_open)

    return action


def shuffle(now: EventState) -> None:
    if now.rounds:
        raise Conflict(_("The seeds can be shuffled only before the first round."))
    entrants = list(now.entrants.values())
    for seed, entrant in enumerate(random.SystemRandom().sample(entrants, len(entrants))):
        entrant.seed = seed
    Entrant.objects.bulk_update(entrants, ["seed"])


def rename(entrant_id: int, listed: Listed) -> Action:
    """They are the same people, so the names in all their matches follow."""

    def action(now: EventState) -> None:
        new = listed.completed(in_pairs=now.event.plan.in_pairs)
        _relist(now, entrant_id, new, [fixture for matches in now.matches for fixture in matches])

    return action


def replace_player(entrant_id: int, leaver: str, newcomer: str) -> Action:
    """The entrant keeps its results, and the leaver every match that has begun."""

    def action(now: EventState) -> None:
        old = now.entrant(entrant_id).listed
        if leaver not in old.players:
            raise Conflict(_("%(name)s is no longer one of these players.") % {"name": isolated(leaver)})
        if folded(newcomer) in map(folded, old.players):
            raise NameTaken(phrase("%(name)s is playing already.", name=newcomer), newcomer)
        players = tuple(newcomer if each == leaver else each for each in old.players)
        new = Listed(old.name if old.has_own_name else " & ".join(players), players)
        _relist(
            now, entrant_id, new, [each for each in now.live_matches if not (each.has_entry or each.is_over)]
        )

    return action


def _relist(now: EventState, entrant_id: int, new: Listed, matches: Sequence[ScoredFixture]) -> None:
    old = now.entrant(entrant_id).listed
    check_entrants([new if each.pk == entrant_id else each.listed for each in now.entrants.values()])
    Entrant.objects.filter(pk=entrant_id).update(name=new.name, players=new.players)
    for fixture in (each for each in matches if entrant_id in each.entrants):
        side = fixture.sides.index([entrant_id]) if [entrant_id] in fixture.sides else None
        write_for_event(seating.stored_match(fixture), _renamed(old, new, side))


def _renamed(old: Listed, new: Listed, side: int | None) -> Operation:
    def operation(stored: StoredMatch, match: Match) -> Edit | None:
        spelling = {was.casefold(): now for was, now in zip(old.players, new.players, strict=True)}
        names = list(match.side_names or [""] * len(match.rules.sides))
        if side is not None:
            names[side] = new.name if new.has_own_name else ""
        renamed = match.renamed(lambda name: spelling.get(name.casefold(), name))
        renamed = replace(renamed, side_names=tuple(names) if any(names) else ())
        return None if renamed == match else Edit(replay(renamed), Change.Kind.MATCH, Line("entrant-renamed"))

    return operation
