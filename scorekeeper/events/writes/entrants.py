"""Entering, signing up, seeding, renaming, ticking, replacing, pausing and withdrawing."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from django.utils import timezone

from scorekeeper import draws
from scorekeeper.events.models import Entrant, Event
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.state import FINISHED, Action, EventState
from scorekeeper.events.writes import forfeiting, planning, rounds, seating
from scorekeeper.events.writes.transactions import carry_out
from scorekeeper.formats.events.entrants import Listed, NameTaken, check_entrants
from scorekeeper.formats.events.seats import Sides
from scorekeeper.formats.names import folded, isolated
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import replay
from scorekeeper.tables import tokens
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Change, StoredMatch
from scorekeeper.tables.refusals import Conflict, Missing, NoRight
from scorekeeper.tables.writes.operations import Edit, Operation
from scorekeeper.tables.writes.write_path import write_for_event

TOO_LATE = "Only open play, or a Swiss or a mixer with a round still to come, can take a late entry."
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
        arrival = {"event": now.event, "joined": len(now.rounds), "queued_at": _queued_at(now)}
        Entrant.objects.bulk_create(
            Entrant(
                name=each.name, players=each.players, seed=seed, token=token or tokens.new_token(), **arrival
            )
            for seed, each in enumerate(new, known[-1].seed + 1 if known else 0)
        )

    return action


def _queued_at(now: EventState) -> float:
    return timezone.now().timestamp() if now.is_in_open_play else 0


def sign_up(event: Event, writer: Writer, listed: Listed) -> Entrant | None:
    """Returns the new entrant, to a repeat of the same write too."""

    def check(current: Event) -> None:
        if not current.is_signing_up:
            raise NoRight("Sign-up is closed. Ask the organiser.")

    token = tokens.digest(event.organiser_token, writer.device, writer.write_id)[:32]
    carry_out(event, writer, check, enter([listed], token))
    return event.entrants.filter(token=token).first()


def mark(entrant_id: int, **marks: bool | str) -> Action:
    """Sets any of `is_here`, `has_paid` and `note`."""

    def action(now: EventState) -> None:
        Entrant.objects.filter(pk=_entrant(now, entrant_id).pk).update(**marks)

    return action


def set_paused(entrant_id: int, is_paused: bool) -> Action:
    """A match that they have begun goes on. After a break they join the back of the queue."""

    def action(now: EventState) -> None:
        if not now.closes_at:
            raise Conflict("A break can be taken only while open play is going.")
        if _entrant(now, entrant_id).is_paused != is_paused:
            Entrant.objects.filter(pk=entrant_id).update(is_paused=is_paused, queued_at=_queued_at(now))

    return action


def set_signing_up(is_open: bool) -> Action:
    def action(now: EventState) -> None:
        if is_open and not draws.can_join(now.tournament):
            raise Conflict(TOO_LATE)
        Event.objects.filter(pk=now.event.pk).update(is_signing_up=is_open)

    return action


def shuffle(now: EventState) -> None:
    if now.rounds:
        raise Conflict("The seeds can be shuffled only before the first round.")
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
        old = _entrant(now, entrant_id).listed
        if leaver not in old.players:
            raise Conflict(f"{isolated(leaver)} is no longer one of these players.")
        if folded(newcomer) in map(folded, old.players):
            raise NameTaken("{} is playing already.", newcomer)
        players = tuple(newcomer if each == leaver else each for each in old.players)
        new = Listed(old.name if old.has_own_name else " & ".join(players), players)
        _relist(
            now, entrant_id, new, [each for each in now.live_matches if not (each.has_entry or each.is_over)]
        )

    return action


def _relist(now: EventState, entrant_id: int, new: Listed, matches: Sequence[ScoredFixture]) -> None:
    old = _entrant(now, entrant_id).listed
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
        return None if renamed == match else Edit(replay(renamed), Change.Kind.MATCH, "Names changed")

    return operation


def withdraw(entrant_id: int) -> Action:
    """Before the first round, they are simply taken off the list."""

    def action(now: EventState) -> None:
        entrant = _entrant(now, entrant_id)
        if not now.rounds:
            entrant.delete()
            planning.follow_turnout(now, now.turnout - (entrant.withdrew is None))
        elif entrant.withdrew is None:
            matches = _open_matches(now, entrant_id)
            if now.status == FINISHED and not any(len(fixture.entrants) == 2 for fixture in matches):
                raise Conflict("The event is over, so its places stand.")
            Entrant.objects.filter(pk=entrant_id).update(withdrew=len(now.rounds))
            _write(now, entrant, matches, forfeiting.walk_out)

    return action


def _open_matches(now: EventState, entrant_id: int) -> list[ScoredFixture]:
    """And a walkover that is not yet past: if both sides leave, both lose, whichever is heard of first."""
    numbered = enumerate(now.matches)
    unfinished = (
        matches[at] for index, matches in numbered for at in draws.unfinished(now.tournament, index)
    )
    waiting = [each for each in unfinished if entrant_id in each.entrants]
    own = [each for each in now.live_matches if entrant_id in each.entrants]
    recent = own * bool(waiting) if now.is_in_a_league else own[-1:]
    return waiting + [fixture for fixture in recent if fixture.is_walkover]


def bring_back(entrant_id: int) -> Action:
    """Undoes a withdrawal, until another round has been drawn without them."""

    def action(now: EventState) -> None:
        if (entrant := _entrant(now, entrant_id)).withdrew is None:
            return
        is_late = entrant.withdrew == 0 and draws.can_join(now.tournament)  # Left out at the first draw.
        if entrant.withdrew != len(now.rounds) and not is_late:
            raise Conflict("A round has been drawn without them. Take it back first.")
        joined = len(now.rounds) if is_late else entrant.joined
        Entrant.objects.filter(pk=entrant_id).update(
            withdrew=None, joined=joined, is_paused=False, queued_at=_queued_at(now)
        )
        if is_late:
            planning.follow_turnout(now, now.turnout + 1)
        left = [fixture for matches in now.matches for fixture in matches if entrant_id in fixture.forfeited]
        _write(now, entrant, left, forfeiting.come_back)

    return action


def _write(
    now: EventState,
    entrant: Entrant,
    matches: Sequence[ScoredFixture],
    change: Callable[[int, Sides, str], Operation],
) -> None:
    for fixture in matches:
        write_for_event(
            seating.stored_match(fixture), change(entrant.pk, fixture.sides, isolated(entrant.name))
        )
    touched = {each.round_id for each in matches} | {each.pk for each in now.rounds[-1:]}
    for round_id in {each.stage: each.pk for each in now.rounds if each.pk in touched}.values():
        rounds.follow_results(now.event, round_id)


def _entrant(now: EventState, entrant_id: int) -> Entrant:
    if entrant_id not in now.entrants:
        raise Missing("That entrant is no longer on the list.")
    return now.entrants[entrant_id]
