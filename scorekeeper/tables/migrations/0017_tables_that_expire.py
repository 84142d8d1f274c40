from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.functions import TruncDate
from django.utils import timezone

from scorekeeper.tables.tight_json import TightJson


def keep_for_good(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """These were made when nothing expired."""
    tables = apps.get_model("tables", "Table")._base_manager.using(editor.connection.alias)
    tables.update(may_expire=False, opened_on=TruncDate("created_at"))
    editor.connection.check_constraints()  # PostgreSQL indexes no table that has checks pending.


class Migration(migrations.Migration):
    dependencies = [("tables", "0016_phone_moves")]
    operations = [
        migrations.AddField("table", "opened_on", models.DateField(default=timezone.localdate)),
        migrations.AddField("table", "may_expire", models.BooleanField(default=True)),
        migrations.RunPython(keep_for_good, migrations.RunPython.noop),
        migrations.AddIndex(
            "table",
            models.Index(fields=["opened_on"], condition=models.Q(may_expire=True), name="expiring_tables"),
        ),
        migrations.CreateModel(
            "ExpiredMatch",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("link", models.CharField(max_length=64, unique=True)),
                ("handle", models.CharField(db_index=True, max_length=16)),
                ("set_up", models.JSONField()),
                ("time_zone", models.CharField(max_length=64)),
                ("scorers", models.JSONField()),
                ("expired_on", models.DateField(db_index=True, default=timezone.localdate)),
            ],
        ),
        # The columns stay as they are, and SQLite would copy every match to say so.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("storedmatch", "record", models.JSONField(encoder=TightJson)),
                migrations.AlterField("storedmatch", "summary", models.JSONField(encoder=TightJson)),
                migrations.AlterField("change", "before", models.JSONField(encoder=TightJson, null=True)),
                migrations.AlterField("change", "after", models.JSONField(encoder=TightJson, null=True)),
            ]
        ),
    ]
