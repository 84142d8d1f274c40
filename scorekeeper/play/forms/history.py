from django.utils.translation import gettext as _

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.values import as_whole
from scorekeeper.play.forms.fields import Data, Form, PickField
from scorekeeper.play.forms.table_settings import player_choices
from scorekeeper.rules.named_games import NAMED_GAMES
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads.periods import ALL_TIME, Period, periods_of
from scorekeeper.tables.reads.player_lists import busiest


def period_field(periods: dict[str, Period]) -> PickField:
    """A table that has named no season does not meet the word."""
    label = _("Season") if any(each.is_season for each in periods.values()) else _("When")
    return PickField(label, [(key, period.name) for key, period in periods.items()])


class HistoryFilter(Form):
    def __init__(self, table: Table, data: Data) -> None:
        super().__init__(data)
        games = [(key, game.name) for key, game in NAMED_GAMES.items()]
        self.fields["game"] = PickField(_("Game"), [(None, _("All games")), *games])
        # Someone who is not offered can still be asked for, as their own page does.
        asked = table.players.filter(pk=pk) if (pk := as_whole((data or {}).get("player"))) else ()
        players = player_choices([*busiest(table.players.present().filter(is_hidden=False)), *asked])
        self.fields["player"] = PickField(_("Player"), [(None, _("Everyone")), *players])
        self.periods = periods_of(table)
        self.fields["season"] = period_field(self.periods)

    def chosen(self) -> tuple[str, int | None, Period]:
        """Raises rather than quietly exporting more than was asked for."""
        if not self.is_valid():
            raise FormatError(_("That game, player or season is not one of this group's."))
        said = self.cleaned_data
        return said["game"] or "", said["player"], self.periods[said["season"] or ALL_TIME]
