from django.db import migrations, models


def came_with(model: str, related_name: str) -> migrations.AlterField:
    return migrations.AlterField(
        model,
        "came_with",
        models.ForeignKey("imports.import", models.SET_NULL, null=True, related_name=related_name),
    )


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0014_a_record_of_each_import"),
        ("statistics", "0001_initial"),
        ("events", "0005_receipts"),
    ]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                came_with("storedmatch", "matches"),
                came_with("ruleset", "rule_sets"),
                *map(migrations.DeleteModel, ("Season", "Displaced", "Import")),
            ]
        ),
        migrations.RemoveIndex("storedmatch", "ended_matches"),
        migrations.RenameField("storedmatch", "onward", "next_match_state"),
        migrations.RenameField("table", "company", "attendees"),
        migrations.RenameField("table", "company_at", "attendees_at"),
    ]
