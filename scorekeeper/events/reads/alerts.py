"""What an organiser should look at: silent tables, whatever holds up or upsets the draw, and late entries."""

from collections import Counter
from datetime import timedelta

from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper import draws
from scorekeeper.events.models import Event, Fixture, FormerFixture, LateEntry
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.state import EventState, versus
from scorekeeper.formats.names import isolated
from scorekeeper.rules.ending import PLAYING
from scorekeeper.words import listed

# Longer than the cards of one hand take to play.
SILENCE = timedelta(minutes=6)


def silent_minutes(now: EventState) -> dict[int, int]:
    """By fixture, for the unfinished matches of the last round that nobody has touched for too long."""
    if not now.rounds:
        return {}
    moment = timezone.now()
    silent = Fixture.objects.filter(
        round=now.rounds[-1],
        card_table__isnull=False,
        match__status=PLAYING,
        match__changed_at__lt=moment - SILENCE,
    )
    return {
        pk: (moment - at) // timedelta(minutes=1) for pk, at in silent.values_list("pk", "match__changed_at")
    }


def holding_up(now: EventState) -> list[tuple[str, ScoredFixture]]:
    """With where it is, each level knockout match, and each reopened match of an earlier round."""
    return [
        (now.place_of(matches[at]), matches[at])
        for index, matches in enumerate(now.matches)
        for at in draws.unfinished(now.tournament, index)
        if matches[at].is_over or index not in now.tournament.live_rounds
    ]


def waiting_entries(event: Event) -> QuerySet[LateEntry]:
    return LateEntry.objects.filter(fixture__round__event=event, fate=LateEntry.Fate.WAITING)


def late_at(now: EventState) -> list[tuple[int | None, str, int]]:
    """Each fixture's id, where it is, and how many entries wait there."""
    waiting = Counter(waiting_entries(now.event).values_list("fixture_id", flat=True))
    return [(pk, now.place_of(now.fixtures[pk]), taps) for pk, taps in waiting.items() if pk in now.fixtures]


def waiting_strays(event: Event) -> QuerySet[LateEntry]:
    return LateEntry.objects.filter(former__event=event, fixture=None, fate=LateEntry.Fate.WAITING)


def strays_at(now: EventState) -> list[tuple[int, str, int]]:
    """As `late_at`, for matches that have left the draw."""
    formers = now.event.former_fixtures.filter(late_entries__in=waiting_strays(now.event))
    waiting = formers.annotate(taps=Count("late_entries")).order_by("pk")
    return [(each.pk, _title_of(each) if each.was_in_open_play else str(each), each.taps) for each in waiting]


def dropped_matches(now: EventState) -> list[tuple[int, str]]:
    """Those that had no entry when open play closed, until the next stage is drawn."""
    dropped = now.event.former_fixtures.filter(is_dropped=True) if now.is_in_open_play else ()
    return [(each.pk, _title_of(each)) for each in dropped]


def _title_of(former: FormerFixture) -> str:
    return versus(map(isolated, former.match().names_of_sides))


def fate_of_strays(former: FormerFixture, device: str) -> str:
    own = former.late_entries.filter(device=device)
    if (last := own.last()) is None:
        return ""
    taps = own.count()
    if last.fate == LateEntry.Fate.ACCEPTED:
        went = ngettext(
            "Nothing is lost: %(count)s tap from this phone went into the same match, drawn again.",
            "Nothing is lost: %(count)s taps from this phone went into the same match, drawn again.",
            taps,
        )
    else:
        went = ngettext(
            "Nothing is lost: %(count)s tap from this phone went to the organiser.",
            "Nothing is lost: %(count)s taps from this phone went to the organiser.",
            taps,
        )
    return went % {"count": taps}


def new_cards(event: Event) -> list[int]:
    return list(event.cards.filter(is_new=True).values_list("card_table", flat=True))


def stale_seeds(now: EventState) -> str:
    """What to say if the second stage was drawn from standings that have been corrected since."""
    if not now.has_stale_seeds:
        return ""
    playing, due = now.tournament.rounds_of(1)[0].entrants, draws.reseeded(now.tournament)
    missing = [now.named([each]) for each in (due[0].entrants if due else ()) if each not in playing]
    stale = _("The second stage’s seeds no longer match the first stage’s standings.")
    if not missing:
        return stale
    who = ngettext("%(names)s would now go through.", "%(names)s would now go through.", len(missing))
    return f"{stale} {who % {'names': listed(missing)}}"
