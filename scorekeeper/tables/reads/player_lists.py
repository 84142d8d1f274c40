"""A table's players, for lists that must stay short however many there are."""

from django.db.models import Count

from scorekeeper.formats.names import clean, folded
from scorekeeper.tables.models import Player, PlayerQuerySet

MOST_OFFERED = 300


def called(players: PlayerQuerySet, words: str) -> PlayerQuerySet:
    """Those with these letters in their name."""
    return players.filter(folded_name__contains=folded(clean(words))) if words else players


def busiest(players: PlayerQuerySet) -> list[Player]:
    """As many as a list offers, those who have played most first."""
    return list(players.alias(played=Count("seats")).order_by("-played", "pk")[:MOST_OFFERED])
