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


def now_called(table_id: int, name: str) -> str:
    """Through any rename or merge."""
    players, sought = Player.objects.filter(table_id=table_id), folded(name)
    if player := players.filter(folded_name=sought).first():
        return player.name
    renamed = players.exclude(former_names=[]).values_list("name", "former_names")
    return next((today for today, former in renamed if sought in former), name)
