"""Telling whether two matches are the same one."""

import json
from dataclasses import replace
from enum import Enum

from scorekeeper.formats.names import folded
from scorekeeper.formats.writer import match_json
from scorekeeper.rules.match import Match
from scorekeeper.rules.playing_on import unstopped
from scorekeeper.words import phrase_in

# The options of the first release, in its order. Never add to these.
_ALWAYS_NAMED = {
    "spades": (
        *("target", "hand_limit", "floor", "sets_to_lose", "cards", "partners", "bidding", "min_bid"),
        *("style", "first_hand_bids_itself", "nil", "failed_nil", "double_nil", "blind_nil", "blind_min"),
        *("blind_loss", "blind_behind", "set", "ten_for_200", "boston", "overtrick", "bag_limit"),
        *("bag_penalty", "bag_carry"),
    ),
    "nines": ("target", "hand_limit", "cards", "sequence", "jokers", "made_bonus", "nil", "miss", "hook"),
}


class Aspect(Enum):
    """In which two copies of a match can differ."""

    PLAYERS = phrase_in("differs in", "players")
    SUBSTITUTES = phrase_in("differs in", "substitutes")
    RESULT = phrase_in("differs in", "result")
    RULES = phrase_in("differs in", "rules")
    HANDS = phrase_in("differs in", "hands")
    FIRST_DEALER = phrase_in("differs in", "first dealer")
    SCORES_FROM_PAPER = phrase_in("differs in", "scores from paper")
    ENDING = phrase_in("differs in", "ending")
    NAMES = phrase_in("differs in", "names")
    DATE = phrase_in("differs in", "date")
    GAME = phrase_in("differs in", "game")
    TOTALS = phrase_in("differs in", "totals")
    WINNER = phrase_in("differs in", "winner")
    DETAILS = phrase_in("differs in", "details")


def content_of(match: Match) -> str:
    """What a match without a key is known by. Tables hold keys made from this, so it can never change.

    A later option enters only when not at its default. The writer leaves out unused fields itself.
    """
    match = replace(match, date_typed=False)  # An export adds it to a result that came without.
    rules, values = match.rules, match.rules.values
    used = [
        name
        for name, option in rules.options().items()
        if values[name] != option.default_for(rules.players, values)
    ]
    return json.dumps(
        {**match_json(match), "rules": rules.written(*_ALWAYS_NAMED.get(rules.game, ()), *sorted(used))}
    )


def differences(one: Match, other: Match) -> list[Aspect]:
    """What tells two copies of a match apart. Keys and the letter case of names do not."""
    return [
        name
        for (name, this), that in zip(_aspects(one).items(), _aspects(other).values(), strict=True)
        if this != that
    ]


def carries_on(earlier: Match, later: Match) -> bool:
    """Whether the later copy is the earlier one, played further."""
    settled = max(0, len(earlier.hands) - 1)  # The last may have been open.
    so_far = [
        replace(unstopped(each), hands=each.hands[:settled], substitutes=()) for each in (earlier, later)
    ]
    return not differences(*so_far) and (len(later.hands) > len(earlier.hands) or bool(later.finished_at))


def _aspects(match: Match) -> dict[Aspect, object]:
    return {
        Aspect.PLAYERS: [folded(name) for name in match.players],
        Aspect.SUBSTITUTES: match.renamed(folded).substitutes,
        Aspect.RESULT: match.result,
        Aspect.RULES: match.rules,
        Aspect.HANDS: [replace(hand, key=None) for hand in match.hands],
        Aspect.FIRST_DEALER: match.first_dealer,
        Aspect.SCORES_FROM_PAPER: match.start,
        Aspect.ENDING: (match.ended, match.conceded_by, match.forfeited),
        Aspect.NAMES: (match.title, match.side_names),
        Aspect.DATE: match.started_at,
    }
