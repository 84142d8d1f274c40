"""All that a phone needs to score a match with no server, at an address that is named after it.

A list is the same for every reader, so a phone that changes its language keeps those that it has. Its only
words are its title, which it has in each language.
"""

import json
from functools import cache, lru_cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.urls import reverse
from django.utils import translation

from scorekeeper.play.boards.keypad_state import rules_state
from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES, headline
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import replay
from scorekeeper.server.languages import ENGLISH
from scorekeeper.tables import tokens

ENDINGS = ("target", "min_hands", "floor", "sets_to_lose", "sets_in_all", "reneges_to_lose", "first_hand_min")


class PriceList(NamedTuple):
    digest: str
    url: str
    text: str


@lru_cache(maxsize=128)
def price_list(rules: Rules) -> PriceList:
    standard = type(rules).of(rules.players).values
    departures = {
        name: value for name, value in rules.written().items() if rules.values[name] != standard[name]
    }
    if rules.target is not None and rules.schedule:  # Its default follows the sequence.
        departures["target"] = rules.target
    match = {"game": rules.game, "rules": departures}
    empty = replay(Match(rules, tuple(map(str, range(rules.players)))))
    titles = {language: _title(rules, language) for language, _ in settings.LANGUAGES}
    listed: dict[str, Any] = {
        "match": match,
        "seats": rules.players,
        "title": titles.pop(ENGLISH),
        "titles": titles,
        "state": rules_state(empty),
        "endings": {name: rules.values.get(name) for name in ENDINGS},
        "bagLimit": rules.bags_per_sandbag,
        **rules.price_list(),
    }
    text = json.dumps(listed, separators=(",", ":"))
    digest = tokens.digest(text)[:16]
    asked = {"players": rules.players, "match": json.dumps(match, separators=(",", ":"))}
    return PriceList(digest, f"{reverse('prices', args=[digest])}?{urlencode(asked)}", text)


def _title(rules: Rules, language: str) -> str:
    with translation.override(language):
        return str(headline(rules))


@cache
def of_every_preset() -> str:
    """For each number of players, by address."""
    lists = (
        price_list(game.of(players, preset.rules(players)))
        for game in GAMES.values()
        for preset in game.presets
        for players in preset.seats
    )
    return "{" + ",".join(f"{json.dumps(each.url)}:{each.text}" for each in lists) + "}"
