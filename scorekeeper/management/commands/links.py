from typing import Any

from django.db.models import Count, Q
from django.urls import reverse

from scorekeeper.management.command import HostCommand
from scorekeeper.management.startup import prepare_database
from scorekeeper.management.usage import matches_in_words, where
from scorekeeper.server.addresses import last_served_origin
from scorekeeper.tables.models import Table


class Command(HostCommand):
    help = "List the groups with their owner and organiser links, for a host whose phone has lost its cookie."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        origin = last_served_origin()
        tables = Table.objects.annotate(
            played=Count("matches", filter=Q(matches__is_deleted=False))
        ).order_by("pk")
        for table in tables:
            since = table.created_at.astimezone(table.zone)
            self.stdout.write(f"{table.name}: {matches_in_words(table.played)}, since {since:%Y-%m-%d}")
            self.stdout.write(f"  Owner link: {origin}{reverse('own', args=[table.owner_token])}")
            for event in table.events.order_by("pk"):
                self.stdout.write(
                    f"  Organiser of {event}: {origin}{reverse('organise', args=[event.organiser_token])}"
                )
        if not tables:
            self.stdout.write(f"There are no groups in {where()}.")
