"""A table's players: finding them by name, renaming or hiding one, merging two."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count

from django.dispatch import Signal

from scorekeeper.formats.names import LONGEST_NAME, folded, repeated
from scorekeeper.rules.match import Match
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Player, PlayerQuerySet, Seat, StoredMatch, Table
from scorekeeper.tables.refusals import Missing, Refusal
from scorekeeper.tables.writes import respelling
from scorekeeper.tables.writes.transactions import writing
from scorekeeper.words import listed, phrase

MOST_FORMER_NAMES = 10

# Sent with `table`, `old` and `new` while the table is held, before any change. A receiver raises to refuse.
respelled = Signal()


class Roster:
    """The table's players of these names, with a new one for each that it has not met."""

    def __init__(self, table_id: int, names: Iterable[str]) -> None:
        names = dict.fromkeys(names)
        known = Player.objects.filter(table_id=table_id, folded_name__in=map(folded, names))
        self._known = {player.folded_name: player for player in known}
        for name in names:
            if (key := folded(name)) not in self._known:
                self._known[key] = Player(table_id=table_id, name=name, folded_name=key)
        Player.objects.bulk_create([player for player in self._known.values() if player.pk is None], 500)

    def spellings(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(self._known[folded(name)].name for name in names)

    def respelled(self, match: Match) -> Match:
        return match.renamed(lambda name: self._known[folded(name)].name)

    def seats(self, stored: StoredMatch, names: Iterable[str]) -> list[Seat]:
        return [
            Seat(match_id=stored.pk, position=position, player_id=self._known[folded(name)].pk)
            for position, name in enumerate(names)
        ]


def reseat(stored: StoredMatch, match: Match) -> Match:
    """Whoever is left with no seat at all was a slip, and is forgotten."""
    before = list(stored.seats.values_list("player_id", flat=True))
    # A rename that has yet to reach this match must not leave the old name behind as a new player.
    misspelt = stored.seats.filter(is_misspelt=True).values_list("position", "player__name")
    new_names = {stored.people[position]: name for position, name in misspelt}
    match = match.renamed(lambda name: new_names.get(name, name))
    if (twice := repeated(match.players)) is not None:
        raise Refusal(phrase("%(name)s already has a seat in this match.", name=match.players[twice]))
    stored.seats.all().delete()
    roster = Roster(stored.table_id, match.people)
    Seat.objects.bulk_create(roster.seats(stored, match.people))
    Player.objects.filter(pk__in=before, seats=None).delete()
    return roster.respelled(match)


def rename(player: Player, writer: Writer, name: str) -> str:
    """Someone of that name who sat only in deleted matches makes way. Returns what they are now called."""
    spare_name = ""
    with _renaming(player, writer):
        player = _fresh(player)
        namesakes = Player.objects.filter(table_id=player.table_id, folded_name=folded(name))
        namesakes = namesakes.exclude(pk=player.pk)
        if namesakes.present().exists():
            raise Refusal(
                phrase(
                    "The group already has a player called %(name)s. If they are one person, merge them.",
                    name=name,
                )
            )
        namesakes.filter(seats=None).delete()
        for namesake in namesakes:
            _respell(namesake, spare_name := _spare_name(namesake))
        _announce(player, name)
        _note_former(player, player)
        _respell(player, name)
    return spare_name


def merge(player: Player, writer: Writer, into: Player) -> None:
    with _renaming(player, writer):
        player, into = _fresh(player), _fresh(into)
        together = player.seats.filter(match_id__in=into.seats.values("match_id"))
        if together.filter(match__is_deleted=False).exists():
            raise Refusal(
                phrase(
                    "%(both)s have sat in the same match, so they are two people.",
                    both=listed([player.name, into.name]),
                )
            )
        _announce(player, into.name)
        _note_former(player, into)
        _hand_over(player, into)


def set_hidden(player: Player, writer: Writer, *, is_hidden: bool) -> None:
    with writing(player.table_id, writer):
        Player.objects.filter(pk=_fresh(player).pk).update(is_hidden=is_hidden)


def met_by(player: Player) -> PlayerQuerySet:
    """Those who have sat in a match with this player, and so are other people."""
    seats = Seat.objects.filter(match__seats__player=player, match__is_deleted=False)
    return Player.objects.filter(pk__in=seats.values("player_id")).exclude(pk=player.pk)


@contextmanager
def _renaming(player: Player, writer: Writer) -> Iterator[None]:
    """The first transaction settles it. The matches that it has no time for then follow in steps."""
    with writing(player.table_id, writer):
        yield
        respelling.respell_latest(player.table_id)
    respelling.respell_the_rest(player.table_id)


def _announce(player: Player, name: str) -> None:
    table = Table.objects.get(pk=player.table_id)
    respelled.send(Player, table=table, old=player.name, new=name)
    attendees = (name if folded(each) == player.folded_name else each for each in table.attendees)
    Table.objects.filter(pk=table.pk).update(attendees=list(dict.fromkeys(attendees)))


def _note_former(was: Player, now: Player) -> None:
    names = dict.fromkeys([*now.former_names, *was.former_names, was.folded_name])
    now.former_names = list(names)[-MOST_FORMER_NAMES:]
    now.save(update_fields=["former_names"])


def _hand_over(player: Player, to: Player) -> None:
    """`player` remains only for a deleted match in which both sat."""
    seats = player.seats.exclude(match__in=to.seats.values("match_id"))
    seats.update(player=to, is_misspelt=True)
    if not player.seats.exists():
        player.delete()


def _spare_name(player: Player) -> str:
    names = (f"{player.name[: LONGEST_NAME - 8]} ({number})" for number in count(2))
    others = Player.objects.filter(table_id=player.table_id)
    return next(name for name in names if not others.filter(folded_name=folded(name)).exists())


def _fresh(player: Player) -> Player:
    if (found := Player.objects.filter(pk=player.pk).first()) is None:
        raise Missing(phrase("%(name)s has been merged into another player.", name=player.name))
    return found


def _respell(player: Player, name: str) -> None:
    player.seats.update(is_misspelt=True)
    player.name, player.folded_name = name, folded(name)
    player.save()
