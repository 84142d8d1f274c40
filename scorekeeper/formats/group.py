"""What a match file says of the table besides its name and its matches."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from scorekeeper.formats import values
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.names import LONGEST_NAME
from scorekeeper.formats.reader import read_chosen_rules, read_game
from scorekeeper.formats.values import fields, items, located, text
from scorekeeper.rules.game import Rules
from scorekeeper.words import phrase

MOST_SEASONS = 200
MOST_RULE_SETS = 20
MOST_MATCHES_NEEDED = 1000
RANKINGS = ("share", "rating", "won", "difference")


class FiledSeason(NamedTuple):
    name: str
    first_day: date
    last_day: date | None
    fewest_matches: int | None
    ranked_by: str


class FiledRules(NamedTuple):
    name: str
    rules: Rules


@dataclass(frozen=True)
class Group:
    seasons: tuple[FiledSeason, ...] = ()
    rule_sets: tuple[FiledRules, ...] = ()
    hidden_players: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.seasons or self.rule_sets or self.hidden_players)


def group_json(group: Group) -> dict[str, Any]:
    return {
        "seasons": [
            {key: str(each) if isinstance(each, date) else each for key, each in season._asdict().items()}
            for season in group.seasons
        ],
        "rule_sets": [
            {"name": name, "game": rules.game, "players": rules.players, "rules": rules.written()}
            for name, rules in group.rule_sets
        ],
        "hidden_players": list(group.hidden_players),
    }


def read_group(table: dict[str, Any]) -> Group:
    seasons, rule_sets = [], []
    for number, each in enumerate(_listed(table, "seasons", MOST_SEASONS), 1):
        with located(phrase("Season %(number)s", number=number)):
            seasons.append(_season(each))
    for number, each in enumerate(_listed(table, "rule_sets", MOST_RULE_SETS), 1):
        with located(phrase("Set of rules %(number)s", number=number)):
            rule_sets.append(_rule_set(each))
    hidden = items(table.get("hidden_players"), '"hidden_players"')
    names = (text(name, phrase("A hidden player's name"), LONGEST_NAME) for name in hidden)
    return Group(tuple(seasons), tuple(rule_sets), tuple(names))


def _listed(table: dict[str, Any], key: str, most: int) -> list[Any]:
    if len(listed := items(table.get(key), f'"{key}"')) > most:
        raise FormatError(
            phrase(
                'A group has at most %(most)s "%(key)s"; this one has %(listed)s.',
                most=most,
                key=key,
                listed=len(listed),
            )
        )
    return listed


def _season(written: Any) -> FiledSeason:
    found = fields(written, phrase("A season"), FiledSeason._fields)
    first = values.day(found.get("first_day"), '"first_day"')
    last = None if found.get("last_day") is None else values.day(found["last_day"], '"last_day"')
    if last and last < first:
        raise FormatError(phrase("It cannot end before it begins."))
    fewest = values.optional_whole(found.get("fewest_matches"), '"fewest_matches"')
    if fewest is not None and not 1 <= fewest <= MOST_MATCHES_NEEDED:
        raise FormatError(
            phrase(
                '"fewest_matches" must be from 1 to %(most)s, not %(value)s.',
                most=MOST_MATCHES_NEEDED,
                value=fewest,
            )
        )
    ranked_by = values.word(found.get("ranked_by") or RANKINGS[0], values.value_of("ranked_by"), RANKINGS)
    return FiledSeason(_name(found), first, last, fewest, ranked_by)


def _rule_set(written: Any) -> FiledRules:
    found = fields(written, phrase("A set of rules"), ("name", "game", "players", "rules"))
    game = read_game(found.get("game"))
    players = values.whole(found.get("players"), '"players"')
    return FiledRules(_name(found), game.of(players, read_chosen_rules(game, found.get("rules"))))


def _name(found: dict[str, Any]) -> str:
    if not (name := text(found.get("name"), '"name"', LONGEST_NAME)):
        raise values.missing("name")
    return name
