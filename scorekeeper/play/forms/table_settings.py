from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper.formats.names import LONGEST_NAME, LONGEST_TITLE, alphabetical
from scorekeeper.formats.values import as_whole
from scorekeeper.play.forms.editing import EditForm
from scorekeeper.play.forms.fields import Data, Form, PickField, TextField
from scorekeeper.play.forms.time_zones import TimeZoneField
from scorekeeper.tables.models import Player, Table
from scorekeeper.tables.reads import player_lists
from scorekeeper.tables.writes.players import met_by


def player_choices(players: Iterable[Player]) -> list[tuple[int, str]]:
    return sorted({(each.pk, each.name) for each in players}, key=lambda each: alphabetical(each[1]))


class TableForm(EditForm):
    name = TextField(gettext_lazy("Group’s name"), LONGEST_TITLE, required=True)

    def __init__(self, table: Table, data: Data) -> None:
        super().__init__(data, initial={"name": table.name, "time_zone": table.time_zone})
        self.fields["time_zone"] = TimeZoneField(table.time_zone)


class RenameForm(Form):
    name = TextField(gettext_lazy("Name"), LONGEST_NAME, required=True)


class MergeForm(Form):
    def __init__(self, player: Player, data: Data, find: str = "") -> None:
        super().__init__(data)
        met = met_by(player)
        self.met = [each.name for each in player_lists.called(met, find).by_name()]
        others = Player.objects.filter(table_id=player.table_id).present()
        others = others.exclude(pk=player.pk).exclude(pk__in=met)
        asked = others.filter(pk=as_whole((data or {}).get("into")) or 0)
        self.others = {
            each.pk: each for each in (*player_lists.busiest(player_lists.called(others, find)), *asked)
        }
        self.is_cut_short = len(self.others) >= player_lists.MOST_OFFERED
        choices = [(None, _("Choose…")), *player_choices(self.others.values())]
        self.fields["into"] = PickField(_("Is the same person as"), choices)
        self.fields["into"].required = True


class RuleSetForm(Form):
    name = TextField(
        gettext_lazy("Name"), LONGEST_NAME, required=True, placeholder=gettext_lazy("Friday rules")
    )
