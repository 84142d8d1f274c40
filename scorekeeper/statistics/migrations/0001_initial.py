from django.db import migrations, models

RANKINGS = [
    ("share", "Share of wins"),
    ("rating", "Rating"),
    ("won", "Matches won"),
    ("difference", "Points difference"),
]
SEASON = migrations.CreateModel(
    "Season",
    [
        ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
        ("table", models.ForeignKey("tables.table", models.CASCADE, related_name="seasons")),
        ("name", models.CharField(max_length=40)),
        ("first_day", models.DateField()),
        ("last_day", models.DateField(null=True)),
        ("fewest_matches", models.PositiveSmallIntegerField(null=True)),
        ("ranked_by", models.CharField(max_length=10, choices=RANKINGS, default="share")),
        (
            "came_with",
            models.ForeignKey("imports.import", models.SET_NULL, null=True, related_name="seasons"),
        ),
    ],
    {"db_table": "tables_season"},
)


class Migration(migrations.Migration):
    """`tables` made its table, which stays as it is."""

    initial = True
    dependencies = [("imports", "0001_initial")]
    operations = [migrations.SeparateDatabaseAndState(state_operations=[SEASON])]
