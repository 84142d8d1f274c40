from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# What earlier releases called a device that nobody had named.
UNNAMED = (
    "^(Another device|(Edge|Samsung Internet|Firefox|Chrome|Safari|A browser)"
    " on (iPhone|iPad|Android|Chromebook|Windows|Mac|Linux|a device))$"
)


def mark_named_devices(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    grants = apps.get_model("tables", "Grant")._base_manager.using(schema_editor.connection.alias)
    grants.exclude(label__regex=UNNAMED).update(is_named=True)


class Migration(migrations.Migration):
    dependencies = [("tables", "0017_tables_that_expire")]
    operations = [
        migrations.AddField("storedmatch", "title_line", models.TextField(default="")),
        migrations.AddField("grant", "is_named", models.BooleanField(default=False)),
        migrations.RunPython(mark_named_devices, migrations.RunPython.noop),
    ]
