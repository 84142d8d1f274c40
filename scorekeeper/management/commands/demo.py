from datetime import datetime, timedelta
from typing import Any

from django.urls import reverse
from django.utils import timezone

from scorekeeper.imports import saving
from scorekeeper.imports.models import Import
from scorekeeper.imports.plans import Plan, with_keys
from scorekeeper.management import sample_event, sample_season
from scorekeeper.management.command import HostCommand
from scorekeeper.management.startup import prepare_database
from scorekeeper.server.addresses import last_served_origin
from scorekeeper.statistics import writes
from scorekeeper.statistics.models import Season
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Table


class Command(HostCommand):
    help = "Add a group with two seasons of sample matches, and a tournament, and print their links."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        matches = with_keys(list(sample_season.season(now := timezone.now())))
        table = Table(name="Friday night (demo)")
        saving.carry_out(Plan(matches), Import(table=table, file_name="Sample matches"), Writer())
        for season in _seasons(table, now):
            writes.save_season(season, Writer(token=table.scorer_token))
        event, origin = sample_event.tournament(), last_served_origin()
        self.stdout.write(
            f'Added "{table.name}" with {len(matches)} matches, and a tournament. '
            'With "scorekeeper serve" running, open:'
        )
        for label, path in (
            ("History", table.get_absolute_url()),
            ("Statistics", reverse("statistics", args=[table.link])),
            ("Scorer link", reverse("join", args=[table.scorer_token])),
            ("Owner link", reverse("own", args=[table.owner_token])),
            ("Tournament", event.get_absolute_url()),
            ("Projector", reverse("projector", args=[event.link])),
            ("Organiser", reverse("organise", args=[event.organiser_token])),
        ):
            self.stdout.write(f"  {label + ':':13}{origin}{path}")


def _seasons(table: Table, now: datetime) -> list[Season]:
    """One that has its champion, and one under way."""
    played_for = timedelta(weeks=sample_season.WEEKS)
    began, turned = now.date() - played_for, now.date() - played_for / 2
    return [
        Season(table=table, name="First season", first_day=began, last_day=turned - timedelta(days=1)),
        Season(table=table, name="Second season", first_day=turned),
    ]
