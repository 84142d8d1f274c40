"""How large a match may grow. Each entry rewrites the whole of it, and each viewer is sent the whole."""

import json

from scorekeeper.formats.writer import hand_json
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.match import Match
from scorekeeper.tables.tight_json import TightJson
from scorekeeper.words import Phrase, listed, phrase

MOST_BYTES = 512_000  # Of its hands, so that a full match can still be ended or renamed. The rest is small.
MOST_DELETED_KEYS = 1_000  # The latest. They stop a stale entry from bringing its hand back.
ADJUSTMENTS_THAT_ALWAYS_FIT = 100  # Which spares every real match the measuring.
TOO_LARGE = phrase(
    "A match can hold at most %(most)s KB, and this would be more. Shorten or remove some of its notes.",
    most=MOST_BYTES // 1000,
)


def check(match: Match, was: Match | None = None, *, is_one_of_many: bool = False) -> None:
    """One that is stored larger may stay so, or shrink."""
    if sum([len(hand.adjustments) for hand in match.hands]) <= ADJUSTMENTS_THAT_ALWAYS_FIT:
        return
    if (size := bytes_in(match)) > MOST_BYTES and not (was and size <= bytes_in(was)):
        raise RuleError(_too_large(match) if is_one_of_many else TOO_LARGE)


def _too_large(match: Match) -> Phrase:
    return phrase(
        "The match of %(players)s can hold at most %(most)s KB, and this would be more. "
        "Shorten or remove some of its notes.",
        players=listed(match.players),
        most=MOST_BYTES // 1000,
    )


def bytes_in(match: Match) -> int:
    return len(json.dumps([hand_json(hand) for hand in match.hands], cls=TightJson).encode())
