from contextlib import suppress
from typing import Any

from scorekeeper.events.reads.fixtures import facts_of
from scorekeeper.events.writes.transactions import restamp
from scorekeeper.management import loose_ends
from scorekeeper.management.command import HostCommand
from scorekeeper.management.startup import prepare_database
from scorekeeper.management.usage import matches_in_words
from scorekeeper.tables import summaries
from scorekeeper.tables.models import Table
from scorekeeper.tables.refusals import Missing
from scorekeeper.tables.writes.transactions import changing


class Command(HostCommand):
    help = "Rebuild every stored result and statistic from the hands. Safe while serving."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        loose_ends.tie_up()
        rewritten = 0
        for table in Table.objects.all():
            # The replays are slow, so a table is held only to store one that differs.
            for stored in summaries.outdated(table.matches.all()):
                with suppress(Missing), changing(table.pk):  # Its owner may just have deleted it.
                    rewritten += summaries.rewrite(table.matches.filter(pk=stored.pk))
                    if facts := facts_of(stored.pk):
                        restamp(facts.event_id)
        self.stdout.write(f"{matches_in_words(rewritten)} changed.")
