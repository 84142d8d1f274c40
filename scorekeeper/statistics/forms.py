from datetime import date
from typing import TYPE_CHECKING

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.group import MOST_MATCHES_NEEDED, FiledSeason
from scorekeeper.formats.names import LONGEST_NAME
from scorekeeper.play.forms.editing import EditForm
from scorekeeper.play.forms.fields import Data, Form, NumberField, PickField, TextField
from scorekeeper.play.forms.history import period_field
from scorekeeper.play.forms.match_settings import FIRST_YEAR
from scorekeeper.rules.named_games import NAMED_GAMES
from scorekeeper.statistics.models import Season
from scorekeeper.statistics.reads.standings import MOST_AUTOMATIC_MINIMUM
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads.periods import Period, RankedBy, between, periods_of
from scorekeeper.words import phrase

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LAST_YEAR = 2999


class DayField(forms.DateField):
    default_error_messages = dict.fromkeys(
        ("required", "invalid"), gettext_lazy("Give the day, like 2026-03-06.")
    )

    def __init__(self, label: "StrOrPromise", *, required: bool, help_text: "StrOrPromise" = "") -> None:
        widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
        super().__init__(
            label=label, required=required, help_text=help_text, widget=widget, input_formats=["%Y-%m-%d"]
        )

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and not FIRST_YEAR <= value.year <= LAST_YEAR:
            raise forms.ValidationError(
                _("Give a year from %(first)s to %(last)s.") % {"first": FIRST_YEAR, "last": LAST_YEAR}
            )


class SeasonForm(EditForm):
    name = TextField(
        gettext_lazy("Name"), LONGEST_NAME, required=True, placeholder=gettext_lazy("Winter league")
    )
    first_day = DayField(gettext_lazy("First day"), required=True)
    last_day = DayField(
        gettext_lazy("Last day"), required=False, help_text=gettext_lazy("Leave it empty until you know.")
    )
    fewest_matches = NumberField(
        gettext_lazy("Matches needed for a place"),
        1,
        MOST_MATCHES_NEEDED,
        gettext_lazy("Automatic"),
        phrase(
            "Automatic is a third of the most that anyone has played, up to %(most)s.",
            most=MOST_AUTOMATIC_MINIMUM,
        ),
    )
    ranked_by = PickField(
        gettext_lazy("Ranked by"),
        RankedBy.choices,
        gettext_lazy(
            "Ratings allow for partners and opponents, and carry on from earlier matches. "
            "The rest start afresh."
        ),
    )

    def __init__(self, season: Season, data: Data) -> None:
        initial = {name: getattr(season, name) for name in FiledSeason._fields}
        initial["first_day"] = season.first_day or timezone.now().astimezone(season.table.zone).date()
        super().__init__(data, initial=initial)
        self.season = season
        self.fields["ranked_by"].required = True

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if first and last and last < first:
            self.add_error("last_day", _("A season cannot end before it begins."))

    def described(self) -> Season:
        said = {name: self.cleaned_data[name] for name in FiledSeason._fields}
        return Season(pk=self.season.pk, table=self.season.table, **said)


class StandingsFilter(Form):
    game = PickField("Game", [(key, key) for key in NAMED_GAMES])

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
