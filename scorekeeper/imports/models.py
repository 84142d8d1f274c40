"""The record of each import, by which it is undone."""

from django.db import models
from django.utils import timezone

from scorekeeper.formats.names import LONGEST_TITLE
from scorekeeper.tables.models import BY_IMPORT, Grant, StoredMatch, Table
from scorekeeper.tables.tight_json import TightJson


class Import(models.Model):
    """One file, brought to a table. What it added has it as `came_with`."""

    class State(models.TextChoices):
        UNDER_WAY = "under way"
        WHOLE = "whole"
        GIVEN_UP = "given up"  # It failed or was undone. The row goes once all of it has been taken back.

    table = models.ForeignKey(Table, models.CASCADE, related_name="imports")
    state = models.CharField(max_length=10, choices=State, default=State.UNDER_WAY, db_index=True)
    at = models.DateTimeField(default=timezone.now)
    stepped_at = models.DateTimeField(default=timezone.now)  # Shows that its server is alive.
    grant = models.ForeignKey(Grant, models.SET_NULL, null=True, related_name="imports")
    write_id = models.CharField(max_length=64, default="", db_index=True)
    made_table = models.BooleanField(default=False)
    file_name = models.CharField(max_length=LONGEST_TITLE, default="")
    added = models.PositiveIntegerField(default=0)  # Matches, with those brought back.
    updated = models.PositiveIntegerField(default=0)
    # Of a spreadsheet: see `earlier_imports.py`.
    header = models.CharField(max_length=64, default="")
    answers = models.JSONField(default=dict)
    rows = models.JSONField(default=dict)

    class Meta:
        db_table = "tables_import"

    def __str__(self) -> str:
        return f"Import {self.pk}"

    @property
    def change_id(self) -> str:
        """Under which it is logged in a match that it updates. A restore can give its `pk` out again."""
        return f"{BY_IMPORT}{self.pk}:{self.at.timestamp()}"


class Displaced(models.Model):
    """A match as it was, before an import updated it or brought it back."""

    within = models.ForeignKey(Import, models.CASCADE, related_name="displaced")
    match = models.ForeignKey(StoredMatch, models.CASCADE, related_name="displaced")
    version = models.PositiveIntegerField()
    record = models.JSONField(encoder=TightJson)
    was_deleted = models.BooleanField(default=False)
    people_after = models.JSONField(default=list)  # To tell who has been renamed since.

    class Meta:
        db_table = "tables_displaced"

    def __str__(self) -> str:
        return f"Match {self.match_id} before import {self.within_id}"
