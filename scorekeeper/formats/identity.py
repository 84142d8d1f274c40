"""Telling whether two matches are the same one."""

import json
from dataclasses import replace

from scorekeeper.formats.names import folded
from scorekeeper.formats.writer import match_json
from scorekeeper.rules.match import Match
from scorekeeper.rules.playing_on import unstopped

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


def content_of(match: Match) -> str:
    """What a match without a key is known by. Tables hold keys made from this, so it can never change.

    A later option enters only when not at its default. The writer leaves out unused fields itself.
    """
    rules, values = match.rules, match.rules.values
    used = [
        name
        for name, option in rules.options().items()
        if values[name] != option.default_for(rules.players, values)
    ]
    return json.dumps(
        {**match_json(match), "rules": rules.written(*_ALWAYS_NAMED.get(rules.game, ()), *sorted(used))}
    )


def differences(one: Match, other: Match) -> list[str]:
    """What tells two copies of a match apart, in words. Keys and the letter case of names do not."""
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


def _aspects(match: Match) -> dict[str, object]:
    return {
        "players": [folded(name) for name in match.players],
        "substitutes": match.renamed(folded).substitutes,
        "result": match.result,
        "rules": match.rules,
        "hands": [replace(hand, key=None) for hand in match.hands],
        "first dealer": match.first_dealer,
        "scores from paper": match.start,
        "ending": (match.ended, match.conceded_by, match.forfeited),
        "names": (match.title, match.side_names),
        "date": match.started_at,
    }
