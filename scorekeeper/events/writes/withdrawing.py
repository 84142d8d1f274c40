"""Rights that a table's owner takes away must not live on through its events."""

from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from scorekeeper.events.models import Deed, Event, Organiser, Scan
from scorekeeper.events.writes import links
from scorekeeper.events.writes.transactions import restamp
from scorekeeper.tables.models import Grant, Table
from scorekeeper.tables.writes.rights import link_replaced, withdrawn


def run_by(grant: Grant) -> QuerySet[Event]:
    return Event.objects.filter(table_id=grant.table_id, organisers__device=grant.device).order_by("pk")


@receiver(withdrawn)
def take_over(grant: Grant, owner: str, **signal: Any) -> None:
    """It has seen the organiser's link and every card. Other organisers stay, and the owner joins them."""
    here = Q(fixture__round__event__table_id=grant.table_id) | Q(former__event__table_id=grant.table_id)
    Scan.objects.filter(here, device=grant.device).delete()
    for event in run_by(grant):
        event.organisers.filter(device=grant.device).delete()
        Organiser.objects.get_or_create(event=event, device=owner)
        links.renew_organisers_link(event)
        links.renew_cards(event, event.cards.values_list("card_table", flat=True))
        restamp(event.pk)


@receiver(link_replaced)
def forget_foundings(table: Table, **signal: Any) -> None:
    """A repeat of the one that made the table would be answered with its new links."""
    Deed.objects.filter(event__table=table, write_id__startswith=links.FOUNDING).delete()
