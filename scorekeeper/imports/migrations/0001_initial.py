from django.db import migrations, models
from django.utils import timezone

from scorekeeper.tables.tight_json import TightJson

STATES = [("under way", "Under Way"), ("whole", "Whole"), ("given up", "Given Up")]
IMPORT = migrations.CreateModel(
    "Import",
    [
        ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
        ("table", models.ForeignKey("tables.table", models.CASCADE, related_name="imports")),
        ("state", models.CharField(max_length=10, choices=STATES, default="under way", db_index=True)),
        ("at", models.DateTimeField(default=timezone.now)),
        ("stepped_at", models.DateTimeField(default=timezone.now)),
        ("grant", models.ForeignKey("tables.grant", models.SET_NULL, null=True, related_name="imports")),
        ("write_id", models.CharField(max_length=64, default="", db_index=True)),
        ("made_table", models.BooleanField(default=False)),
        ("file_name", models.CharField(max_length=80, default="")),
        ("added", models.PositiveIntegerField(default=0)),
        ("updated", models.PositiveIntegerField(default=0)),
        ("header", models.CharField(max_length=64, default="")),
        ("answers", models.JSONField(default=dict)),
        ("rows", models.JSONField(default=dict)),
    ],
    {"db_table": "tables_import"},
)
DISPLACED = migrations.CreateModel(
    "Displaced",
    [
        ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
        ("within", models.ForeignKey("imports.import", models.CASCADE, related_name="displaced")),
        ("match", models.ForeignKey("tables.storedmatch", models.CASCADE, related_name="displaced")),
        ("version", models.PositiveIntegerField()),
        ("record", models.JSONField(encoder=TightJson)),
        ("was_deleted", models.BooleanField(default=False)),
        ("people_after", models.JSONField(default=list)),
    ],
    {"db_table": "tables_displaced"},
)


class Migration(migrations.Migration):
    """`tables` made their tables, which stay as they are."""

    initial = True
    dependencies = [("tables", "0014_a_record_of_each_import"), ("events", "0004_imported_events")]
    operations = [migrations.SeparateDatabaseAndState(state_operations=[IMPORT, DISPLACED])]
