"""Two players, and perhaps their team's name, as people write them."""

import re

from scorekeeper.formats.events.entrants import Listed
from scorekeeper.formats.names import clean

_TEAM_AND_PLAYERS = re.compile(r"(.*?)(?::| [-–—] )(.*)"), re.compile(r"([^(]*)\(([^()]*)\)[,;]?")
_TRAILER = re.compile(r"([^(:]+?) (?:\(([^()]{3,})\)|[-–—] (.+))")
_AND = re.compile(r"[&+]|\band\b", re.IGNORECASE)
_TITLE = r"((?:mr|mrs|ms|miss|dr|rev)\.?)"
_COUPLE = re.compile(rf"{_TITLE} (?:&|and) {_TITLE} ([^,;]+)", re.IGNORECASE)


def is_two_players(text: str) -> bool:
    return bool(_AND.search(text)) or "/" in text


def named_pair(text: str) -> Listed | None:
    """As in "Sharks: Ann & Cat" or "Mr and Mrs Smith"."""
    for form in _TEAM_AND_PLAYERS:
        if (found := form.fullmatch(text)) and len(players := players_in(found[2])) == 2:
            return Listed(clean(found[1]), players)
    return Listed(clean(text), players_in(text)) if _COUPLE.fullmatch(clean(text)) else None


def with_trailer_apart(text: str) -> list[str]:
    """As in "Ann & Cat (Sharks)". A letter or two in brackets tells namesakes apart."""
    found = _TRAILER.fullmatch(text)
    return [found[1], found[2] or found[3]] if found and len(players_in(found[1])) == 2 else [text]


def players_in(text: str) -> tuple[str, ...]:
    if couple := _COUPLE.fullmatch(clean(text)):  # Or every second couple would have a player called Mr.
        return tuple(f"{title} {couple[3]}" for title in couple.group(1, 2))
    parts = _AND.split(text)
    # Beside an "and", a slash is part of a name.
    between = r"[,;\t]" if len(parts) > 1 else r"[/,;\t]"
    pieces = (piece for part in parts for piece in re.split(between, part))
    return tuple(name for piece in pieces if (name := clean(piece).strip('"')))
