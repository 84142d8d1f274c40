"""Reading the match file. FormatError means unreadable; RuleError, against the rules."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from io import BytesIO
from typing import IO, Any
from zoneinfo import available_timezones

from scorekeeper.formats import values
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.long_json import LongList, Pace, decode_long
from scorekeeper.formats.names import LONGEST_NAME, LONGEST_NOTE, LONGEST_TITLE, folded, repeated
from scorekeeper.formats.results import read_result
from scorekeeper.formats.values import fields, items, located, optional_fields, optional_whole, text, whole
from scorekeeper.rules.checks import check_adjustment_count, check_hand_count, check_substitute_count
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.hand import BLIND_NIL, NIL, PARTNER, TRUMPS, Adjustment, Cell, Hand, blind_number
from scorekeeper.rules.match import ABANDONED, CALLED, CONCEDED, Match, Start, Substitute
from scorekeeper.rules.options import LONGEST_NOTES, ListOption, Option, TextOption, Value
from scorekeeper.rules.replay import replay
from scorekeeper.rules.spades import prices
from scorekeeper.rules.spades.prices import PricesOption
from scorekeeper.rules.substitutes import in_order
from scorekeeper.words import Phrase, counted, grouped, joined, phrase, phrase_in

FORMAT = 1
MOST_MATCHES = 50_000
MOST_HANDS_IN_A_FILE = 750_000
MOST_SEATS = max(game.seats[-1] for game in GAMES.values())
LONGEST_KEY = 64
# The file's keys are the values' own fields, so the two cannot drift apart.
MATCH_KEYS = frozenset({"game", *Match.__slots__})
HAND_KEYS = frozenset(Hand.__slots__)
GROUP_KEYS = ("seasons", "rule_sets", "hidden_players")
_A_HAND = phrase("A hand")


@dataclass(frozen=True)
class MatchFile:
    matches: tuple[Match, ...]
    table_name: str = ""
    time_zone: str = ""
    unchecked: int = 0  # How many of the last matches may yet break the rules.
    event: Any = None  # As written, for `events.files.read_event`.
    group: dict[str, Any] = field(default_factory=dict)  # As written, for `group.read_group`.


def read_file(
    data: bytes | IO[bytes], *, hands_checked: int = MOST_HANDS_IN_A_FILE, pace: Pace = lambda items, _: items
) -> MatchFile:
    """Every match in the file. Those after so many hands are not checked against the rules, which is slow."""
    top = decode_long(BytesIO(data) if isinstance(data, bytes) else data, "matches", MOST_MATCHES, pace)
    if isinstance(top, dict) and {"game", "players"} <= {values.normal(key) for key in top}:
        top = {"matches": [top]}  # One bare match, as the API gives it.
    _check_format(top)
    top = fields(top, phrase("A match file"), {"format", "table", "event", "matches"})
    if top.get("matches") is None:
        raise FormatError(phrase('The file has no "matches".'))
    listed = top["matches"] if isinstance(top["matches"], LongList) else items(top["matches"], '"matches"')
    matches, checked = _matches(pace(listed, len(listed)), hands_checked)
    table = optional_fields(
        top.get("table"), '"table"', ("name", "time_zone", *GROUP_KEYS), values.key_of("table")
    )
    group = {key: table[key] for key in GROUP_KEYS if key in table}
    name = text(table.get("name"), phrase("The group's name"), LONGEST_TITLE)
    return MatchFile(
        matches, name, _time_zone(table.get("time_zone")), len(matches) - checked, top.get("event"), group
    )


def _matches(listed: Iterable[Any], hands_checked: int) -> tuple[tuple[Match, ...], int]:
    """Also returns how many were checked."""
    matches, hands, checked = [], 0, 0
    same_rules: dict[Rules, Rules] = {}
    for number, written in enumerate(listed, 1):
        with located(phrase("Match %(number)s", number=number)):
            match = read_match(written)
            if hands <= hands_checked:
                replay(match)
                checked = number
        if (hands := hands + len(match.hands)) > MOST_HANDS_IN_A_FILE:
            raise FormatError(
                counted(
                    "A file holds at most %(most)s hand; this one has more.",
                    "A file holds at most %(most)s hands; this one has more.",
                    MOST_HANDS_IN_A_FILE,
                    most=grouped(MOST_HANDS_IN_A_FILE),
                )
            )
        matches.append(replace(match, rules=same_rules.setdefault(match.rules, match.rules)))
    return tuple(matches), checked


def read_match(written: Any) -> Match:
    """One match. Its hands are not yet checked against the rules: the replay does that."""
    found = fields(written, phrase("A match"), MATCH_KEYS)
    for required in ("game", "players"):
        if found.get(required) is None:
            raise values.missing(required)
    players = _players(found["players"])
    game = read_game(found["game"])
    rules = game.of(len(players), read_chosen_rules(game, found.get("rules")))
    side_names = [
        text(name, phrase("A side's name"), LONGEST_NAME)
        for name in _by_seat(found.get("side_names"), "side_names")
    ]
    ended, started_at = found.get("ended"), values.moment(found.get("started_at"), '"started_at"')
    return Match(
        rules=rules,
        players=players,
        hands=_hands(found.get("hands"), rules, players),
        first_dealer=optional_whole(found.get("first_dealer"), '"first_dealer"') or 0,
        start=_start(found.get("start")),
        ended=None
        if ended is None
        else values.word(ended, values.value_of("ended"), (CALLED, ABANDONED, CONCEDED)),
        conceded_by=optional_whole(found.get("conceded_by"), '"conceded_by"'),
        title=text(found.get("title"), '"title"', LONGEST_TITLE),
        side_names=tuple(side_names),
        started_at=started_at,
        finished_at=values.moment(found.get("finished_at"), '"finished_at"'),
        key=text(found.get("key"), '"key"', LONGEST_KEY) or None,
        result=None if found.get("result") is None else read_result(found["result"]),
        substitutes=_substitutes(found.get("substitutes"), players),
        forfeited=_seats(found.get("forfeited"), "forfeited"),
        date_typed=values.flag(found.get("date_typed"), '"date_typed"') and started_at is not None,
    )


def read_game(written: Any) -> type[Rules]:
    return GAMES[values.word(written, phrase_in("kind of word", "game"), GAMES)]


def _seats(written: Any, key: str) -> tuple[int, ...]:
    return tuple(
        sorted({whole(seat, phrase('A seat in "%(key)s"', key=key)) for seat in _by_seat(written, key)})
    )


def read_hand(written: Any, rules: Rules, players: tuple[str, ...], base: Hand | None = None) -> Hand:
    """A field that is left out keeps its value from `base`."""
    read: dict[str, Any] = {}
    for key, value in fields(written, _A_HAND, HAND_KEYS).items():
        match key:
            case "bids":
                read[key] = _shared(tuple(map(rules.plain_bid, _cells(value, key, players))))
            case "tricks":
                read[key] = _shared(_cells(value, key, players))
            case "trump":
                read[key] = (
                    None if value is None else values.word(value, phrase_in("kind of word", "trump"), TRUMPS)
                )
            case "out":
                read[key] = _seats(value, key)
            case "adjustments":
                read[key] = read_adjustments(value)
            case "docked":
                docked = tuple(
                    whole(each, phrase('Each number in "docked"')) for each in _by_seat(value, key)
                )
                read[key] = docked if any(docked) or len(docked) != len(rules.sides) else ()
            case "plays_on" | "last":
                read[key] = values.flag(value, f'"{key}"')
            case "key":
                read[key] = _shared(text(value, '"key"', LONGEST_KEY) or None)
            case _:
                read[key] = optional_whole(value, f'"{key}"')
    if base:
        return replace(base, **read)
    blank = (None,) * len(players)
    return Hand(read.pop("bids", blank), read.pop("tricks", blank), **read)


@lru_cache(maxsize=20_000)
def _shared(value: Hashable) -> Hashable:
    """Most hands say what others have said. One copy of each more than halves a long file's memory."""
    return value


def read_option(option: Option, name: str, value: Any) -> Value:
    if isinstance(option, TextOption):
        return text(value, _the_rule(name), LONGEST_NOTES)
    if isinstance(option, ListOption):
        # One more than it takes is enough for the rules to refuse it.
        listed = items(value, _the_rule(name))[: option.most + 1]
        is_prices = isinstance(option, PricesOption)
        return tuple(_price(each) if is_prices else _single_value(option, name, each) for each in listed)
    return _single_value(option, name, value)


def _the_rule(name: str) -> Phrase:
    return phrase('The rule "%(name)s"', name=name)


def _price(written: Any) -> dict[str, Any]:
    row = fields(written, phrase("A price"), prices.KEYS, phrase_in("kind of word", "key of a price"))
    for key, cell in row.items():
        what = phrase('A price\'s "%(key)s"', key=key)
        if key == "blind":
            row[key] = values.flag(cell, what)
        elif key == "made" and values.normal(str(cell)) == prices.WINS:
            row[key] = prices.WINS
        else:
            row[key] = optional_whole(cell, what)
    return row


def _single_value(option: Option, name: str, value: Any) -> Value:
    if value is None or isinstance(value, bool):
        return value
    if (number := values.as_whole(value)) is not None:
        return number
    spellings = {"null" if choice is None else str(choice).lower(): choice for choice in option.choices}
    if option.span and values.normal(str(value)) not in spellings and spellings.keys() <= {"null"}:
        return whole(value, _the_rule(name))
    return spellings[values.word(value, values.value_of(name), spellings)]


@cache
def time_zones() -> dict[str, str]:
    """Each zone's name, by its lower-case spelling."""
    return {name.lower(): name for name in available_timezones() - {"localtime", "Factory"}}


def _check_format(top: Any) -> None:
    """Before anything else, since a newer file is likely to have keys that are unknown here."""
    for key, value in top.items() if isinstance(top, dict) else ():
        if values.normal(key) == "format" and (number := whole(value, '"format"')) != FORMAT:
            fault = phrase(
                "The file is in format %(number)s, and this reads format %(own)s.", number=number, own=FORMAT
            )
            advice = (
                phrase("It needs a newer Scorekeeper.")
                if number > FORMAT
                else phrase("There is no such format.")
            )
            raise FormatError(joined([fault, advice], " "))


def _time_zone(value: Any) -> str:
    name = text(value, '"time_zone"', LONGEST_TITLE)
    if name and name.lower() not in time_zones():
        raise values.unknown(phrase_in("kind of word", "time zone"), name, time_zones().values())
    return time_zones().get(name.lower(), "")


def _by_seat(written: Any, key: str) -> list[Any]:
    """Like every list here, it is measured before it is read, so that a huge one is refused at once."""
    listed = items(written, f'"{key}"')
    if len(listed) > MOST_SEATS:
        raise RuleError(
            phrase(
                'A table seats at most %(most)s, but "%(key)s" lists %(listed)s.',
                most=MOST_SEATS,
                key=key,
                listed=len(listed),
            ),
            field=key,
        )
    return listed


def _players(written: Any) -> tuple[str, ...]:
    players = tuple(
        text(name, phrase("A player's name"), LONGEST_NAME) for name in _by_seat(written, "players")
    )
    if "" in players:
        raise RuleError(phrase("Player %(number)s has no name.", number=players.index("") + 1))
    if (seat := repeated(players)) is not None:
        raise RuleError(phrase("Two players are called %(name)s.", name=players[seat]))
    return players


def _substitutes(written: Any, players: tuple[str, ...]) -> tuple[Substitute, ...]:
    if not (listed := items(written, '"substitutes"')):
        return ()
    check_substitute_count(len(listed))
    spellings, substitutes = {folded(name): name for name in players}, []
    for found in (fields(each, phrase("A substitute"), Substitute.__slots__) for each in listed):
        if not (name := text(found.get("player"), phrase("A substitute's name"), LONGEST_NAME)):
            raise RuleError(phrase('A substitute has no "player".'))
        seat, first = (
            whole(found.get(key), phrase('A substitute\'s "%(key)s"', key=key))
            for key in ("seat", "from_hand")
        )
        substitutes.append(Substitute(seat, spellings.setdefault(folded(name), name), first))
    return in_order(substitutes)


def read_chosen_rules(game: type[Rules], written: Any) -> dict[str, Value]:
    options = game.options()
    found = optional_fields(
        written, '"rules"', options, phrase_in("kind of word", "rule of %(game)s", game=game.name)
    )
    return {name: read_option(options[name], name, value) for name, value in found.items()}


def _start(written: Any) -> Start:
    found = optional_fields(written, '"start"', Start.__slots__, values.key_of("start"))
    by_side = {
        key: tuple(
            whole(each, phrase('Each of the start\'s "%(key)s"', key=key)) for each in _by_seat(listed, key)
        )
        for key, listed in found.items()
        if key != "hands"
    }
    return Start(hands=optional_whole(found.get("hands"), phrase('The start\'s "hands"')) or 0, **by_side)


def _hands(written: Any, rules: Rules, players: tuple[str, ...]) -> tuple[Hand, ...]:
    listed = items(written, '"hands"')
    check_hand_count(len(listed))
    hands: list[Hand] = []
    keys = set()
    for number, each in enumerate(listed, 1):
        with located(phrase("Hand %(number)s", number=number)):
            hands.append(hand := read_hand(each, rules, players))
            if hand.key and hand.key in keys:
                raise FormatError(phrase('Another hand already has the key "%(key)s".', key=hand.key))
            keys.add(hand.key)
    return tuple(hands)


def _cells(written: Any, key: str, players: tuple[str, ...]) -> tuple[Cell, ...]:
    if written is None:
        return (None,) * len(players)
    cells = items(written, f'"{key}"')
    if len(cells) != len(players):
        raise RuleError(
            counted(
                'There is %(count)s player, but "%(key)s" lists %(listed)s.',
                'There are %(count)s players, but "%(key)s" lists %(listed)s.',
                len(players),
                key=key,
                listed=len(cells),
            ),
            field=key,
        )
    return tuple(
        cell if cell is None or type(cell) is int or cell == PARTNER else _cell(cell, key, name)
        for cell, name in zip(cells, players, strict=True)
    )


def _cell(written: Any, key: str, player: str) -> Cell:
    if (number := values.as_whole(written)) is not None:
        return number
    with located(phrase('%(name)s, in "%(key)s"', name=player, key=key)):
        if not isinstance(written, str):
            return whole(written, phrase_in("a value in a file", "This"))
        if key == "tricks":
            return values.word(written, phrase_in("kind of word", "trick count"), (PARTNER,))
        if len(written) < 20 and (blind := blind_number(values.normal(written))) is not None:
            return f"blind_{blind}"
        return values.word(written, phrase_in("kind of word", "bid"), (NIL, BLIND_NIL, PARTNER))


def read_adjustments(written: Any) -> tuple[Adjustment, ...]:
    def of_it(key: str) -> Phrase:
        return phrase('An adjustment\'s "%(key)s"', key=key)

    listed = items(written, '"adjustments"')
    check_adjustment_count(len(listed))
    return tuple(
        Adjustment(
            whole(found.get("side"), of_it("side")),
            whole(found.get("points"), of_it("points")),
            text(found.get("note"), of_it("note"), LONGEST_NOTE),
            values.flag(found.get("starting"), of_it("starting")),
        )
        for found in (fields(each, phrase("An adjustment"), Adjustment.__slots__) for each in listed)
    )
