from datetime import date

from django import forms

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.values import as_whole
from scorekeeper.rules.games import GAMES
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads.periods import ALL_TIME, Period, between, periods_of
from scorekeeper.tables.reads.roll import busiest
from scorekeeper.web.forms.fields import Data, Form, PickField
from scorekeeper.web.forms.table_settings import player_choices


def period_field(periods: dict[str, Period]) -> PickField:
    """A table that has named no season does not meet the word."""
    label = "Season" if any(each.is_season for each in periods.values()) else "When"
    return PickField(label, [(key, period.name) for key, period in periods.items()])


class HistoryFilter(Form):
    game = PickField("Game", [(None, "All games"), *((key, game.name) for key, game in GAMES.items())])

    def __init__(self, table: Table, data: Data) -> None:
        super().__init__(data)
        # Someone who is not offered can still be asked for, as their own page does.
        asked = table.players.filter(pk=pk) if (pk := as_whole((data or {}).get("player"))) else ()
        players = player_choices([*busiest(table.players.present().filter(is_hidden=False)), *asked])
        self.fields["player"] = PickField("Player", [(None, "Everyone"), *players])
        self.periods = periods_of(table)
        self.fields["season"] = period_field(self.periods)

    def chosen(self) -> tuple[str, int | None, Period]:
        """Raises rather than quietly exporting more than was asked for."""
        if not self.is_valid():
            raise FormatError("That game, player or season is not one of this table's.")
        said = self.cleaned_data
        return said["game"] or "", said["player"], self.periods[said["season"] or ALL_TIME]


class StandingsFilter(Form):
    game = PickField("Game", [(key, game.name) for key, game in GAMES.items()])

    def __init__(self, table: Table, data: Data) -> None:
        super().__init__(data)
        self.zone, self.periods = table.zone, periods_of(table)
        self.fields["season"] = period_field(self.periods)
        for name in ("from", "to"):
            self.fields[name] = forms.DateField(required=False, input_formats=["%Y-%m-%d"])

    def chosen(self) -> tuple[str | None, Period]:
        if self.errors:
            raise FormatError(self._complaint(next(iter(self.errors))))
        said = self.cleaned_data
        if said["season"] and (said["from"] or said["to"]):
            raise FormatError('Give "season", or "from" and "to", but not both.')
        if (said["from"] or date.min) > (said["to"] or date.max):
            raise FormatError('"from" must not be later than "to".')
        return said["game"], self.periods.get(said["season"]) or between(self.zone, said["from"], said["to"])

    def _complaint(self, name: str) -> str:
        if isinstance(self.fields[name], PickField):
            offered = (each.data["value"] for each in self[name].subwidgets)
            return f'"{name}" must be one of: {", ".join(offered)}.'
        return f'"{name}" must be a day, like 2026-03-06.'
