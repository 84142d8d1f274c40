from dataclasses import replace

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from scorekeeper.formats.reader import read_match
from scorekeeper.rules.replay import replay
from scorekeeper.rules.seating import with_starting_points_marked
from scorekeeper.tables import summaries
from scorekeeper.tables.typed_dates import with_typed_date_marked

FILLED = ["record", "summary", "is_date_typed"]


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Summaries gain places. What only the log's words could tell becomes a mark of its own."""
    alias = schema_editor.connection.alias  # A restore migrates its copy of the backup.
    matches = apps.get_model("tables", "StoredMatch")._base_manager.using(alias)
    changes = apps.get_model("tables", "Change")._base_manager.using(alias)
    redated = set(changes.filter(words__startswith="Date set to ").values_list("match_id", flat=True))
    joined = set(changes.filter(words__contains=" joined with ").values_list("match_id", flat=True))
    ids = list(matches.values_list("pk", flat=True))
    for first in range(0, len(ids), summaries.BATCH):
        for stored in matches.filter(pk__in=ids[first : first + summaries.BATCH]):
            match = with_starting_points_marked(read_match(stored.record), joined_at_once=stored.pk in joined)
            match = with_typed_date_marked(replace(match, date_typed=stored.pk in redated))
            summaries.record(stored, replay(match))
            stored.save(update_fields=FILLED)


class Migration(migrations.Migration):
    dependencies = [("tables", "0012_typed_dates_and_ranking")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
