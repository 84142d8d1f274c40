from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0011_replacements"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedmatch",
            name="is_date_typed",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="season",
            name="ranked_by",
            field=models.CharField(
                choices=[
                    ("share", "Share of wins"),
                    ("rating", "Rating"),
                    ("won", "Matches won"),
                    ("difference", "Points difference"),
                ],
                default="share",
                max_length=10,
            ),
        ),
    ]
