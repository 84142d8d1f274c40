from django.db import migrations, models

CAME_WITH = migrations.AlterField(
    "event",
    "came_with",
    models.ForeignKey("imports.import", models.SET_NULL, null=True, related_name="events"),
)


class Migration(migrations.Migration):
    dependencies = [("events", "0004_imported_events"), ("imports", "0001_initial")]
    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[CAME_WITH]),
        migrations.RemoveConstraint("deed", "a_deed_counts_once"),
        migrations.RenameModel("Deed", "Receipt"),
        migrations.AlterField(
            "receipt", "event", models.ForeignKey("events.event", models.CASCADE, related_name="receipts")
        ),
        migrations.AddConstraint(
            "receipt", models.UniqueConstraint(fields=["write_id", "event"], name="one_receipt_to_a_write")
        ),
    ]
