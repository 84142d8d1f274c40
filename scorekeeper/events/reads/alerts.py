"""What an organiser should look at: silent tables, whatever holds up or upsets the draw, and late entries."""

from collections import Counter
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from scorekeeper import draws
from scorekeeper.events.models import Event, Fixture, FormerFixture, LateEntry
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.state import EventState
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.words import count, listed

# Longer than the cards of one hand take to play.
SILENCE = timedelta(minutes=6)


def silent_minutes(now: EventState) -> dict[int, int]:
    """By fixture, for the unfinished matches of the last round that nobody has touched for too long."""
    if not now.rounds:
        return {}
    moment = timezone.now()
    silent = Fixture.objects.filter(
        round=now.rounds[-1], match__status=PLAYING, match__changed_at__lt=moment - SILENCE
    )
    return {
        pk: (moment - at) // timedelta(minutes=1) for pk, at in silent.values_list("pk", "match__changed_at")
    }


def holding_up(now: EventState) -> list[tuple[int, ScoredFixture]]:
    """With its round's number, each level knockout match, and each reopened match of an earlier round."""
    return [
        (number, matches[at])
        for number, matches in enumerate(now.matches, 1)
        for at in draws.unfinished(now.tournament, number - 1)
        if matches[at].is_over or number < len(now.rounds)
    ]


def waiting_entries(event: Event) -> QuerySet[LateEntry]:
    return LateEntry.objects.filter(fixture__round__event=event, fate=LateEntry.Fate.WAITING)


def late_at(event: Event) -> list[tuple[tuple[int, int, int], int]]:
    """Each fixture with its round and card table, and how many entries wait there."""
    where = waiting_entries(event).values_list("fixture_id", "fixture__round__number", "fixture__card_table")
    return list(Counter(where).items())


def waiting_strays(event: Event) -> QuerySet[LateEntry]:
    return LateEntry.objects.filter(former__event=event, fixture=None, fate=LateEntry.Fate.WAITING)


def strays_at(event: Event) -> list[tuple[tuple[int, int, int], int]]:
    """As `late_at`, for matches that have left the draw."""
    where = waiting_strays(event).values_list("former_id", "former__round_number", "former__card_table")
    return list(Counter(where).items())


def fate_of_strays(former: FormerFixture, device: str) -> str:
    own = former.late_entries.filter(device=device)
    if (last := own.last()) is None:
        return ""
    went = "into the same match, drawn again" if last.fate == LateEntry.Fate.ACCEPTED else "to the organiser"
    return f"Nothing is lost: {count(own.count(), 'tap')} from this phone went {went}."


def new_cards(event: Event) -> list[int]:
    return list(event.cards.filter(is_new=True).values_list("card_table", flat=True))


def stale_seeds(now: EventState) -> str:
    """What to say if the second stage was drawn from standings that have been corrected since."""
    if not now.has_stale_seeds:
        return ""
    playing, due = now.tournament.rounds_of(1)[0].entrants, draws.reseeded(now.tournament)
    missing = [now.named([each]) for each in (due.entrants if due else ()) if each not in playing]
    who = f" {listed(missing)} would now go through." if missing else ""
    return f"The second stage’s seeds no longer match the first stage’s standings.{who}"
