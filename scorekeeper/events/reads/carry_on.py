"""The way back to an event that a device is in the middle of."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.events.models import Entrant, Event, Fixture, Scan
from scorekeeper.events.reads.memo import remembered_state
from scorekeeper.events.reads.state import FINISHED
from scorekeeper.rules.ending import PLAYING

TONIGHT = timedelta(hours=12)


class CarryOnLink(NamedTuple):
    event: Event
    url: str
    words: str


def carry_on_link(device: str, organised: Event | None) -> CarryOnLink | None:
    """`organised` is the latest event that this device runs."""
    since = timezone.now() - TONIGHT
    if organised and (now := remembered_state(organised)).status != FINISHED:
        latest = now.rounds[-1].started_at if now.rounds else organised.created_at
        if latest > since:
            return CarryOnLink(organised, reverse("desk", args=[organised.link]), _("The organiser’s desk"))
    scanned = Fixture.objects.filter(
        scans__device=device,
        match__changed_at__gt=since,
        match__table__is_deleted=False,
        match__status=PLAYING,
    )
    if fixture := scanned.select_related("match", "round__event").last():
        where = (
            _("Table %(table)s, round %(number)s")
            % {"table": fixture.card_table, "number": fixture.round.number}
            if fixture.card_table
            else str(fixture)
        )
        return CarryOnLink(fixture.round.event, fixture.match.get_absolute_url(), where)
    return None


def entrant_of(device: str, event: Event) -> Entrant | None:
    """The one whose link this device last scored by."""
    scans = Scan.objects.filter(device=device, token=OuterRef("token")).order_by("-pk").values("pk")[:1]
    used = Entrant.objects.filter(event=event).alias(last=Subquery(scans)).exclude(last=None)
    return used.order_by("-last").first()
