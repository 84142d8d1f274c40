from django.db import models

from scorekeeper.formats.names import LONGEST_NAME
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads.periods import Period, RankedBy


class Season(models.Model):
    """A named range of days, in the table's time zone. Both ends are included."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=LONGEST_NAME)
    first_day = models.DateField()
    last_day = models.DateField(null=True)  # Null until the group knows when it will end.
    fewest_matches = models.PositiveSmallIntegerField(null=True)  # To be ranked. Null for the usual number.
    ranked_by = models.CharField(max_length=10, choices=RankedBy, default=RankedBy.SHARE)
    came_with = models.ForeignKey("imports.Import", models.SET_NULL, null=True, related_name="seasons")

    class Meta:
        db_table = "tables_season"

    def __str__(self) -> str:
        return self.name

    @property
    def period(self) -> Period:
        """All that the table's history and the standings know of it."""
        return Period(
            self.table.zone,
            self.first_day,
            self.last_day,
            key=str(self.pk),
            name=self.name,
            fewest_matches=self.fewest_matches,
            ranked_by=self.ranked_by,
        )
