"""A form names seats by number, and another phone can move the players while it is open."""

import json

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from scorekeeper.formats.decoding import decode
from scorekeeper.formats.reader import read_hand
from scorekeeper.formats.writer import hand_json
from scorekeeper.rules import seating
from scorekeeper.rules.match import Match
from scorekeeper.tables.refusals import Conflict


def seated_field(players: tuple[str, ...]) -> forms.Field:
    return forms.CharField(widget=forms.HiddenInput, required=False, initial=seated_text(players))


def seated_text(players: tuple[str, ...]) -> str:
    return "\n".join(players)


def in_todays_seats(posted: QueryDict, match: Match, *, by_side: tuple[str, ...] = ()) -> QueryDict:
    """What was typed, moved along with its players. `by_side` names the fields that each side has."""
    seen = posted.get("seated", "").splitlines()
    seats = [match.players.index(name) if name in match.players else old for old, name in enumerate(seen)]
    if not seen or seats == list(range(len(match.players))):
        return posted
    if len(set(seats)) < len(seats) or max(seats) >= len(match.players):
        raise Conflict(_("The seats have changed since that page was drawn, so nothing was saved."))

    def seat(number: str) -> str:
        return {str(old): str(new) for old, new in enumerate(seats)}.get(number, number)

    def side(number: str) -> str:
        return {str(old): str(match.rules.side_of(new)) for old, new in enumerate(seats)}.get(number, number)

    data = QueryDict(mutable=True)
    for name, values in posted.lists():
        prefix, _joint, number = name.rpartition("_")
        if prefix in (*by_side, "docked"):
            name = f"{prefix}_{side(number)}"
        elif prefix in ("bids", "tricks"):
            name = f"{prefix}_{seat(number)}"
        elif name in ("dealer", "out", "seat"):
            values = list(map(seat, values))
        elif name in ("renege", "conceded_by", "winner") or prefix == "side":
            values = list(map(side, values))
        data.setlist(name, values)
    data.pop("drawn", None)  # It goes by the old seats.
    data["seated"] = seated_text(match.players)
    if "was" in posted:
        was = read_hand(decode(posted.get("was", "").encode()), match.rules, tuple(seen))
        data["was"] = json.dumps(hand_json(seating.moved(was, seats, match.rules)))
    return data
