"""Naming a season, changing it, and removing it. None of these touches a match."""

from django.utils.translation import gettext as _

from scorekeeper.formats.group import MOST_SEASONS
from scorekeeper.formats.names import folded, isolated
from scorekeeper.statistics.models import Season
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Table
from scorekeeper.tables.refusals import Missing, Refusal
from scorekeeper.tables.writes.transactions import writing


def save_season(season: Season, writer: Writer) -> None:
    with writing(season.table_id, writer):
        others = dict(Season.objects.filter(table_id=season.table_id).values_list("pk", "name"))
        if season.pk and others.pop(season.pk, None) is None:
            raise Missing(_("That season has been removed."))
        if folded(season.name) in map(folded, others.values()):
            raise Refusal(
                _("The group already has a season called %(name)s.") % {"name": isolated(season.name)}
            )
        if len(others) >= MOST_SEASONS:
            raise Refusal(
                _("A group keeps at most %(most)s seasons. Remove one first.") % {"most": MOST_SEASONS}
            )
        season.save()


def remove_season(table: Table, writer: Writer, season_id: int) -> None:
    with writing(table.pk, writer):
        table.seasons.filter(pk=season_id).delete()
