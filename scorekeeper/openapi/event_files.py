"""The schemas of an event's export, which a script can post to make that event again."""

from scorekeeper.draws import MAX_ENTRANTS, MAX_MATCHES, MAX_TABLES
from scorekeeper.formats.events.rounds import LONGEST_SLOT, MOST_FILED_ROUNDS, MOST_SWAPS
from scorekeeper.formats.group import MOST_MATCHES_NEEDED, MOST_RULE_SETS, MOST_SEASONS, RANKINGS
from scorekeeper.formats.names import LONGEST_NAME, LONGEST_TITLE
from scorekeeper.formats.reader import FORMAT, LONGEST_KEY, MOST_MATCHES, MOST_SEATS
from scorekeeper.openapi import plans
from scorekeeper.openapi.house_rules import rules_of
from scorekeeper.openapi.matches import FEWEST_SEATS, MOMENT, NAME
from scorekeeper.openapi.shapes import (
    DAY,
    FLAG,
    Schema,
    either,
    explained,
    filled,
    many,
    named,
    one_of,
    only,
    or_null,
    sent,
    text,
    whole,
)
from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES

ENTRANT = explained(filled(plans.LONGEST_PAIR), "The name of one of the event's entrants.")
NAMES = many(ENTRANT)
FIXTURE = sent(
    {
        "match": explained(filled(LONGEST_KEY), "The key of one of the file's matches."),
        "sides": many(many(ENTRANT, 2, least=1), MOST_SEATS, FEWEST_SEATS),
    },
    {"table": whole(1, MAX_TABLES), "slot": text(LONGEST_SLOT), "forfeited": NAMES, "date": plans.DATE},
)
ROUND = sent(
    {"stage": whole(0, 1)},
    {
        "matches": many(FIXTURE, MAX_MATCHES),
        "byes": NAMES,
        "groups": many(NAMES),
        "swaps": many(many(ENTRANT, 2, least=2), MOST_SWAPS),
        "closed": FLAG,
        "started_at": MOMENT,
    },
)
SEASON = sent(
    {"name": NAME, "first_day": DAY},
    {"last_day": DAY, "fewest_matches": whole(1, MOST_MATCHES_NEEDED), "ranked_by": one_of(RANKINGS)},
)


def _rule_set(game: type[Rules]) -> Schema:
    needed = {"name": NAME, "game": one_of([game.game]), "players": whole(game.seats[0], game.seats[-1])}
    return sent(needed, {"rules": rules_of(game)})


def _filed_event(game: type[Rules]) -> Schema:
    entrants, rounds = many(named("FiledEntrant"), MAX_ENTRANTS), many(named("FiledRound"), MOST_FILED_ROUNDS)
    return plans.event(game, entrants, {"key": filled(LONGEST_KEY)}, rounds=rounds)


GROUP = {
    "name": text(LONGEST_TITLE),
    "time_zone": explained(text(LONGEST_TITLE), "One that the server knows, such as Europe/Paris."),
    "seasons": many(SEASON, MOST_SEASONS),
    "rule_sets": many(either(*map(_rule_set, GAMES.values())), MOST_RULE_SETS),
    "hidden_players": many(or_null(text(LONGEST_NAME))),
}
SCHEMAS: dict[str, Schema] = {
    "FiledEntrant": plans.entrant(plans.STAY),
    "FiledRound": ROUND,
    "EventFile": only(
        {
            "format": one_of([FORMAT]),
            "table": or_null(sent({}, GROUP)),
            "event": either(*map(_filed_event, GAMES.values())),
            "matches": many(named("Match"), MOST_MATCHES),
        },
        "event",
        "matches",
    ),
}
