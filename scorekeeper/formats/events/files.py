"""A whole event as JSON. Its matches stand beside it in a match file, and it names them by their keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper import draws
from scorekeeper.formats import values
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.events.entrants import Listed, check_count, check_entrants, read_entrant
from scorekeeper.formats.events.pasted_lists.reading import PastedList
from scorekeeper.formats.events.plans import PLAN_KEYS, Plan, plan_json, read_plan
from scorekeeper.formats.events.seats import in_seat_order, seats_of
from scorekeeper.formats.names import LONGEST_NAME
from scorekeeper.formats.reader import LONGEST_KEY, MOST_SEATS, MatchFile
from scorekeeper.rules.forfeits import with_forfeits_taken_in
from scorekeeper.rules.match import Match

EVENT_KEYS = PLAN_KEYS | {"entrants", "sign_up"}
FIXTURE_KEYS = frozenset({"match", "table", "sides", "slot", "forfeited"})


@dataclass(frozen=True)
class FiledFixture:
    """Here and in `FiledRound`, an entrant is its place in the event's list."""

    match_key: str
    card_table: int
    sides: tuple[tuple[int, ...], ...]
    slot: str = ""
    forfeited: tuple[int, ...] = ()


@dataclass(frozen=True)
class FiledRound:
    stage: int
    fixtures: tuple[FiledFixture, ...]
    byes: tuple[int, ...] = ()


@dataclass(frozen=True)
class EventFile:
    plan: Plan
    entrants: tuple[Listed, ...]
    is_signing_up: bool = False
    key: str = ""
    stays: tuple[draws.Entrant, ...] = ()  # When each entrant came and left, once there are rounds.
    rounds: tuple[FiledRound, ...] = ()


def read_new_event(written: Any) -> EventFile:
    found = dict(values.fields(written, "An event", EVENT_KEYS))
    if isinstance(pasted := found.get("entrants"), str):
        found["pairs"] = in_pairs = read_plan(found).in_pairs
        listed = PastedList(pasted, {}, in_pairs=in_pairs).settled('Mend it, or send "entrants" as a list.')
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
    found = values.fields(written, "An event", EVENT_KEYS | {"key", "rounds"})
    event = _event(found)
    places = {each.name: place for place, each in enumerate(event.entrants)}
    if len(listed := values.items(found.get("rounds"), '"rounds"')) > 2 * draws.MAX_ROUNDS:
        raise FormatError(f"An event cannot have {len(listed):,} rounds.")
    rounds = []
    for number, each in enumerate(listed, 1):
        with values.located(f"Round {number}"):
            rounds.append(_round(each, places))
    stays = (_stay(place, each, len(rounds)) for place, each in enumerate(found.get("entrants") or ()))
    key = values.text(found.get("key"), 'The event\'s "key"', LONGEST_KEY)
    if not key:
        raise FormatError('The event has no "key".')
    event = replace(event, key=key, stays=tuple(stays), rounds=tuple(rounds))
    _check_rounds(event, {match.key: match for match in matches})
    return event


def _stay(place: int, written: Any, rounds: int) -> draws.Entrant:
    found = written if isinstance(written, dict) else {}
    joined, withdrew = (values.optional_whole(found.get(key), f'"{key}"') for key in ("joined", "withdrew"))
    if not (0 <= (joined or 0) <= rounds and 0 <= (withdrew or 0) <= rounds):
        raise FormatError(f'"joined" and "withdrew" count the rounds begun, so are from 0 to {rounds}.')
    return draws.Entrant(place, joined or 0, withdrew)


def _round(written: Any, places: Mapping[str, int]) -> FiledRound:
    def entrants(names: Any, what: str) -> tuple[int, ...]:
        listed = [values.text(each, "An entrant", 3 * LONGEST_NAME) for each in values.items(names, what)]
        if strangers := [name for name in listed if name not in places]:
            raise FormatError(f"{values.shown(strangers[0])} is not among the entrants.")
        return tuple(places[name] for name in listed)

    found = values.fields(written, "A round", {"stage", "matches", "byes"})
    fixtures = []
    for each in values.items(found.get("matches"), '"matches"')[: draws.MAX_ENTRANTS]:
        fixture = values.fields(each, "A round's match", FIXTURE_KEYS)
        sides = values.items(fixture.get("sides"), '"sides"')[:MOST_SEATS]
        fixtures.append(
            FiledFixture(
                values.text(fixture.get("match"), '"match"', LONGEST_KEY),
                values.whole(fixture.get("table"), '"table"'),
                tuple(entrants(side, "A side") for side in sides),
                values.text(fixture.get("slot"), '"slot"', 10),
                entrants(fixture.get("forfeited"), '"forfeited"'),
            )
        )
    stage = values.whole(found.get("stage"), '"stage"')
    return FiledRound(stage, tuple(fixtures), entrants(found.get("byes"), '"byes"'))


def _check_rounds(event: EventFile, unused: dict[str | None, Match]) -> None:
    plan, last_stage = event.plan, 0
    on_a_side = 2 if plan.is_mixer and plan.has_partners else 1
    for number, each in enumerate(event.rounds, 1):
        with values.located(f"Round {number}"):
            if not last_stage <= each.stage < min(number, len(plan.stages)):
                raise FormatError(f"It cannot be in stage {each.stage}.")
            seated = [
                *each.byes,
                *(one for fixture in each.fixtures for side in fixture.sides for one in side),
            ]
            tables = {fixture.card_table for fixture in each.fixtures} & set(range(1, draws.MAX_ENTRANTS))
            if len(set(seated)) < len(seated) or len(tables) < len(each.fixtures):
                raise FormatError(
                    "An entrant or a table is there twice, or a table's number is out of range."
                )
            for fixture in each.fixtures:
                if (match := unused.pop(fixture.match_key, None)) is None:
                    raise FormatError(f'The file has no match "{fixture.match_key}", or it is used twice.')
                sides = len(match.rules.sides)
                is_fitting = match.rules.game == plan.game.game and match.rules.players in plan.table_sizes
                if not is_fitting or [len(side) for side in fixture.sides] != [on_a_side] * sides:
                    raise FormatError(f'The match "{fixture.match_key}" does not fit its sides.')
            if plan.stages[each.stage].is_knockout and (number == 1 or each.stage != last_stage):
                _check_bracket(each)
        last_stage = each.stage


def _check_bracket(first: FiledRound) -> None:
    lines = len(first.fixtures) + len(first.byes)
    slots = {f"W1-{line}" for line in range(1, lines + 1)} & {each.slot for each in first.fixtures}
    if not first.fixtures or lines.bit_count() != 1 or len(slots) < len(first.fixtures):
        raise FormatError("Its matches and byes do not make a bracket.")


def event_json(event: EventFile) -> dict[str, Any]:
    def names(places: Sequence[int]) -> list[str]:
        return [event.entrants[place].name for place in places]

    def fixture_json(each: FiledFixture) -> dict[str, Any]:
        written = {"table": each.card_table, "match": each.match_key, "sides": list(map(names, each.sides))}
        return written | _given(slot=each.slot, forfeited=names(each.forfeited))

    return {
        "key": event.key,
        **plan_json(event.plan),
        "entrants": [
            {"name": each.name, "players": list(each.players)}
            | _given(joined=stay.joined, withdrew=stay.withdrew)
            for each, stay in zip(event.entrants, event.stays, strict=True)
        ],
        "rounds": [
            {"stage": each.stage, "byes": names(each.byes), "matches": list(map(fixture_json, each.fixtures))}
            for each in event.rounds
        ],
    }


def _given(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value or (key == "withdrew" and value == 0)}
