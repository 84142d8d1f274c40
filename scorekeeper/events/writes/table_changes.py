"""What a table's own writes mean for its events: a rename, a device withdrawn or moved, a link replaced."""

from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils.translation import gettext as _

from scorekeeper.events.models import Entrant, Event, LateEntry, Organiser, Receipt, Scan
from scorekeeper.events.reads.state import FINISHED, current_state
from scorekeeper.events.writes import links
from scorekeeper.events.writes.transactions import restamp
from scorekeeper.formats.events.entrants import Listed, check_entrants
from scorekeeper.formats.names import folded
from scorekeeper.rules.errors import RuleError
from scorekeeper.tables.models import Grant, Table
from scorekeeper.tables.refusals import Refusal
from scorekeeper.tables.writes.phone_moves import moved
from scorekeeper.tables.writes.players import respelled
from scorekeeper.tables.writes.rights import link_replaced, withdrawn
from scorekeeper.words import listed


@receiver(respelled)
def follow_player(table: Table, old: str, new: str, **signal: Any) -> None:
    for entrant in Entrant.objects.filter(event__table=table).select_related("event"):
        if folded(old) not in map(folded, entrant.players):
            continue
        players = tuple(new if folded(each) == folded(old) else each for each in entrant.players)
        is_named_for_them = not entrant.listed.has_own_name
        renamed = Listed(" & ".join(players) if is_named_for_them else entrant.name, players)
        others = entrant.event.entrants.exclude(pk=entrant.pk)
        try:
            check_entrants([renamed, *(each.listed for each in others)])
        except RuleError:
            if current_state(entrant.event).status == FINISHED:
                continue  # Its list keeps the two apart, as they were on the night.
            message = _("%(names)s are both entered in %(event)s, which has not ended.")
            raise Refusal(message % {"names": listed([old, new]), "event": entrant.event}) from None
        entrant.name, entrant.players = renamed
        entrant.save(update_fields=["name", "players"])
        restamp(entrant.event_id)


def run_by(grant: Grant) -> QuerySet[Event]:
    return Event.objects.filter(table_id=grant.table_id, organisers__device=grant.device).order_by("pk")


def open_to_scripts_of(grant: Grant) -> QuerySet[Event]:
    """Those that it could have made with the scorer link's token: made in its time, and run by no scorer."""
    scorers = Grant.objects.filter(Q(is_withdrawn=False) | Q(pk=grant.pk), table_id=grant.table_id)
    since = Event.objects.filter(table_id=grant.table_id, created_at__gte=grant.created_at)
    return since.exclude(organisers__device__in=scorers.values("device")).order_by("pk")


@receiver(withdrawn)
def take_over(grant: Grant, owner: str, **signal: Any) -> None:
    """It has seen the organiser's link and all the rest. Other organisers stay, and the owner joins them."""
    Scan.objects.filter(_at(grant.table_id), device=grant.device).delete()
    for event in [*run_by(grant), *open_to_scripts_of(grant)]:
        event.organisers.filter(device=grant.device).delete()
        Organiser.objects.get_or_create(event=event, device=owner)
        links.renew_organisers_link(event)
        links.renew_scoring_links(event)
        restamp(event.pk)


@receiver(moved)
def follow_device(table_id: int, old: str, new: str, **signal: Any) -> None:
    for organiser in Organiser.objects.filter(event__table_id=table_id, device=old):
        Organiser.objects.get_or_create(event_id=organiser.event_id, device=new)
        organiser.delete()
    scans = Scan.objects.filter(_at(table_id), device=old)
    scans.filter(fixture__scans__device=new).delete()
    scans.update(device=new)
    LateEntry.objects.filter(_at(table_id), device=old).update(device=new)


def _at(table_id: int) -> Q:
    return Q(fixture__round__event__table_id=table_id) | Q(former__event__table_id=table_id)


@receiver(link_replaced)
def forget_foundings(table: Table, **signal: Any) -> None:
    """A repeat of the one that made the table would be answered with its new links."""
    Receipt.objects.filter(event__table=table, write_id__startswith=links.FOUNDING).delete()
