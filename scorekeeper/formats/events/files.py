"""A whole event as JSON. Its matches stand beside it in a match file, and it names them by their keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from scorekeeper import draws
from scorekeeper.formats import values
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.events.entrants import Listed, check_count, check_entrants, read_entrant
from scorekeeper.formats.events.pasted_lists.reading import PastedList
from scorekeeper.formats.events.plans import PLAN_KEYS, Plan, only_given, plan_json, read_plan
from scorekeeper.formats.events.rounds import (
    MOST_FILED_ROUNDS,
    FiledFixture,
    FiledRound,
    check_rounds,
    read_round,
    round_json,
)
from scorekeeper.formats.events.seats import in_seat_order, seats_of
from scorekeeper.formats.reader import LONGEST_KEY, MatchFile
from scorekeeper.rules.forfeits import with_forfeits_taken_in
from scorekeeper.rules.match import Match
from scorekeeper.words import counted, grouped, phrase

EVENT_KEYS = PLAN_KEYS | {"entrants", "sign_up"}


@dataclass(frozen=True)
class EventFile:
    plan: Plan
    entrants: tuple[Listed, ...]
    is_signing_up: bool = False
    key: str = ""
    stays: tuple[draws.Entrant, ...] = ()  # When each entrant came and left, once there are rounds.
    rounds: tuple[FiledRound, ...] = ()


def read_new_event(written: Any) -> EventFile:
    found = dict(values.fields(written, phrase("An event"), EVENT_KEYS))
    if isinstance(pasted := found.get("entrants"), str):
        found["pairs"] = in_pairs = read_plan(found).in_pairs
        listed = PastedList(pasted, {}, in_pairs=in_pairs, is_shown=False).settled(
            phrase('Mend it, or send "entrants" as a list.')
        )
        found["entrants"] = [{"name": name, "players": list(players)} for name, players in listed]
    return _event(found)


def _event(found: Mapping[str, Any]) -> EventFile:
    check_count(len(listed := values.items(found.get("entrants"), '"entrants"')))
    given = [read_entrant(each) for each in listed]
    plan = read_plan(found, has_lone_players=bool(given) and len(given[0].players) == 1)
    if found.get("pairs") is None and given and len(given[0].players) == 2:
        plan = replace(plan, in_pairs=True)
    if not found.get("rounds"):
        plan = plan.fitted(len(given))
    is_signing_up = values.flag(found.get("sign_up"), '"sign_up"')
    plan.check(len(given), expecting_more=is_signing_up or bool(found.get("rounds")))
    entrants = tuple(each.completed(in_pairs=plan.in_pairs) for each in given)
    check_entrants(entrants)
    return EventFile(plan, entrants, is_signing_up)


def read_played_event(file: MatchFile) -> tuple[EventFile, MatchFile]:
    """The file's event, and the file with any forfeit that only the event has put into its match."""
    event, matches = read_event(file.event, file.matches), {match.key: match for match in file.matches}
    players = {place: each.players for place, each in enumerate(event.entrants)}
    changed: dict[str | None, Match] = {}

    def seated(fixture: FiledFixture) -> FiledFixture:
        sides = in_seat_order(fixture.sides, players, match := matches[fixture.match_key])
        if not match.forfeited and (seats := seats_of(fixture.forfeited, sides, match)):
            changed[match.key] = with_forfeits_taken_in(match, seats)
        return replace(fixture, sides=tuple(map(tuple, sides)))

    rounds = tuple(replace(each, fixtures=tuple(map(seated, each.fixtures))) for each in event.rounds)
    kept = tuple(changed.get(each.key, each) if each is matches[each.key] else each for each in file.matches)
    return replace(event, rounds=rounds), replace(file, matches=kept)


def read_event(written: Any, matches: Sequence[Match]) -> EventFile:
    """One that may have been played, with the matches of its file."""
    found = values.fields(written, phrase("An event"), EVENT_KEYS | {"key", "rounds"})
    event = _event(found)
    places = {each.name: place for place, each in enumerate(event.entrants)}
    if len(listed := values.items(found.get("rounds"), '"rounds"')) > MOST_FILED_ROUNDS:
        raise FormatError(
            counted(
                "An event cannot have %(rounds)s round.",
                "An event cannot have %(rounds)s rounds.",
                len(listed),
                rounds=grouped(len(listed)),
            )
        )
    rounds = []
    for number, each in enumerate(listed, 1):
        with values.located(phrase("Round %(number)s", number=number)):
            rounds.append(read_round(each, places))
    stays = (_stay(place, each, len(rounds)) for place, each in enumerate(found.get("entrants") or ()))
    key = values.text(found.get("key"), phrase('The event\'s "key"'), LONGEST_KEY)
    if not key:
        raise FormatError(phrase('The event has no "key".'))
    event = replace(event, key=key, stays=tuple(stays), rounds=tuple(rounds))
    check_rounds(event.plan, event.rounds, {match.key: match for match in matches})
    return event


def _stay(place: int, written: Any, rounds: int) -> draws.Entrant:
    found = written if isinstance(written, dict) else {}
    joined, withdrew = (values.optional_whole(found.get(key), f'"{key}"') for key in ("joined", "withdrew"))
    if not (0 <= (joined or 0) <= rounds and 0 <= (withdrew or 0) <= rounds):
        raise FormatError(
            phrase('"joined" and "withdrew" count the rounds begun, so are from 0 to %(most)s.', most=rounds)
        )
    is_paused = values.flag(found.get("paused"), '"paused"')
    queued_at = values.moment(found.get("queued_at"), '"queued_at"')
    return draws.Entrant(place, joined or 0, withdrew, is_paused, queued_at.timestamp() if queued_at else 0)


def _stay_json(stay: draws.Entrant) -> dict[str, Any]:
    queued_at = stay.queued_at and datetime.fromtimestamp(stay.queued_at, UTC).isoformat()
    given = only_given({"joined": stay.joined, "paused": stay.is_paused, "queued_at": queued_at})
    return given | ({} if stay.withdrew is None else {"withdrew": stay.withdrew})


def event_json(event: EventFile) -> dict[str, Any]:
    names = [each.name for each in event.entrants]
    return {
        "key": event.key,
        **plan_json(event.plan),
        "entrants": [
            {"name": each.name, "players": list(each.players)} | _stay_json(stay)
            for each, stay in zip(event.entrants, event.stays, strict=True)
        ],
        "rounds": [round_json(each, names) for each in event.rounds],
    }
