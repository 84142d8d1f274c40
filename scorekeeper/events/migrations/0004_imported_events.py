from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("events", "0003_changed_draws"), ("tables", "0014_a_record_of_each_import")]
    operations = [
        migrations.AddField(
            "event",
            "came_with",
            models.ForeignKey("tables.import", models.SET_NULL, null=True, related_name="events"),
        )
    ]
