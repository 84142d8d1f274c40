from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from scorekeeper.formats.reader import read_match
from scorekeeper.rules.replay import replay
from scorekeeper.tables import summaries

# What earlier releases called a device that nobody had named.
UNNAMED = (
    "^(Another device|(Edge|Samsung Internet|Firefox|Chrome|Safari|A browser)"
    " on (iPhone|iPad|Android|Chromebook|Windows|Mac|Linux|a device))$"
)


def summarise(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Summaries lose their English, if an earlier step of the same upgrade has not rebuilt them."""
    matches = apps.get_model("tables", "StoredMatch")._base_manager.using(schema_editor.connection.alias)
    ids = list(matches.exclude(summary__has_key="preset").values_list("pk", flat=True))
    for first in range(0, len(ids), summaries.BATCH):
        for stored in matches.filter(pk__in=ids[first : first + summaries.BATCH]):
            summaries.record(stored, replay(read_match(stored.record)))
            stored.save(update_fields=["summary"])


def mark_named_devices(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    grants = apps.get_model("tables", "Grant")._base_manager.using(schema_editor.connection.alias)
    grants.exclude(label__regex=UNNAMED).update(is_named=True)


class Migration(migrations.Migration):
    dependencies = [("tables", "0019_named_devices")]
    operations = [
        migrations.RunPython(summarise, migrations.RunPython.noop),
        migrations.RunPython(mark_named_devices, migrations.RunPython.noop),
    ]
