import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0002_forfeits_into_matches"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="fixture",
            name="forfeited",
        ),
        migrations.AddField(
            model_name="card",
            name="is_new",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="fixture",
            name="ended_by_card_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="swaps",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="lateentry",
            name="fixture",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="late_entries",
                to="events.fixture",
            ),
        ),
        migrations.AlterField(
            model_name="scan",
            name="fixture",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="scans",
                to="events.fixture",
            ),
        ),
        migrations.CreateModel(
            name="FormerFixture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField()),
                ("card_table", models.PositiveSmallIntegerField()),
                ("sides", models.JSONField()),
                ("link", models.CharField(db_index=True, max_length=64)),
                ("handle", models.CharField(db_index=True, max_length=16)),
                ("record", models.JSONField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_fixtures",
                        to="events.event",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="lateentry",
            name="former",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="late_entries",
                to="events.formerfixture",
            ),
        ),
        migrations.AddField(
            model_name="scan",
            name="former",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="scans",
                to="events.formerfixture",
            ),
        ),
    ]
