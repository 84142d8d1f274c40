from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from scorekeeper.formats.reader import read_match
from scorekeeper.rules.replay import replay
from scorekeeper.tables import summaries


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Summaries gain each seat's result, if an earlier step of the same upgrade has not given it."""
    matches = apps.get_model("tables", "StoredMatch")._base_manager.using(schema_editor.connection.alias)
    for pk in list(matches.exclude(summary__has_key="fates").values_list("pk", flat=True)):
        stored = matches.get(pk=pk)
        summaries.record(stored, replay(read_match(stored.record)))
        stored.save(update_fields=["summary"])


class Migration(migrations.Migration):
    dependencies = [("tables", "0013_place_finished_matches")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
