"""Two players, and perhaps their team's name, as people write them.

Spanish joins partners by words that surnames have too, so those count only `in_spanish`.
"""

import re

from scorekeeper.formats.events.entrants import Listed
from scorekeeper.formats.names import clean

_TEAM_AND_PLAYERS = re.compile(r"(.*?)(?::| [-–—] )(.*)"), re.compile(r"([^(]*)\(([^()]*)\)[,;]?")
_TRAILER = re.compile(r"([^(:]+?) (?:\(([^()]{3,})\)|[-–—] (.+))")
_AND = re.compile(r"[&+]|\band\b", re.IGNORECASE)
# The surer comes first. A capital E is an initial, except where Spanish would not have "y".
_SPANISH_ANDS = tuple(
    re.compile(rf"(?<=[^\s,;:]) ({word}) (?=\S)") for word in ("(?i:con)", "[yYe]|E(?= (?i:h?[ií]))")
)
_TITLE = r"((?:mr|mrs|ms|miss|dr|rev|sr|sra|srta|dra)\.?)"
_COUPLE = re.compile(rf"{_TITLE} (?:&|and|y) {_TITLE} ([^,;]+)", re.IGNORECASE)


def is_two_players(text: str, *, in_spanish: bool = False) -> bool:
    return bool(_AND.search(text) or "/" in text or (in_spanish and spanish_and(text)))


def spanish_and(text: str) -> str:
    """The word in it that may join two players, if there is one."""
    return next((found[1] for each in _SPANISH_ANDS if (found := each.search(text))), "")


def named_pair(text: str, *, in_spanish: bool = False) -> Listed | None:
    """As in "Sharks: Ann & Cat" or "Mr and Mrs Smith"."""
    for form in _TEAM_AND_PLAYERS:
        found = form.fullmatch(text)
        if found and len(players := players_in(found[2], in_spanish=in_spanish)) == 2:
            return Listed(clean(found[1]), players)
    return Listed(clean(text), players_in(text)) if _COUPLE.fullmatch(clean(text)) else None


def with_trailer_apart(text: str, *, in_spanish: bool) -> list[str]:
    """As in "Ann & Cat (Sharks)". A letter or two in brackets tells namesakes apart."""
    found = _TRAILER.fullmatch(text)
    if found and len(players_in(found[1], in_spanish=in_spanish)) == 2:
        return [found[1], found[2] or found[3]]
    return [text]


def players_in(text: str, *, in_spanish: bool = False) -> tuple[str, ...]:
    if couple := _COUPLE.fullmatch(clean(text)):  # Or every second couple would have a player called Mr.
        return tuple(f"{title} {couple[3]}" for title in couple.group(1, 2))
    parts = _AND.split(text)
    # Beside an "and", a slash is part of a name.
    between = r"[,;\t]" if len(parts) > 1 else r"[/,;\t]"
    pieces = (piece for part in parts for piece in re.split(between, part))
    players = tuple(name for piece in pieces if (name := clean(piece).strip('"')))
    for word in _SPANISH_ANDS if in_spanish else ():
        if len(players) == 1:
            players = tuple(word.split(players[0])[::2])
    return players
