from datetime import date

from django import forms
from django.utils import timezone

from scorekeeper.formats.group import MOST_MATCHES_NEEDED, FiledSeason
from scorekeeper.formats.names import LONGEST_NAME
from scorekeeper.tables.models import Season
from scorekeeper.tables.reads.standings import MOST_NEEDED
from scorekeeper.web.forms.editing import EditForm
from scorekeeper.web.forms.fields import Data, NumberField, PickField, TextField
from scorekeeper.web.forms.match_settings import FIRST_YEAR

LAST_YEAR = 2999


class DayField(forms.DateField):
    default_error_messages = dict.fromkeys(("required", "invalid"), "Give the day, like 2026-03-06.")

    def __init__(self, label: str, *, required: bool, help_text: str = "") -> None:
        widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
        super().__init__(
            label=label, required=required, help_text=help_text, widget=widget, input_formats=["%Y-%m-%d"]
        )

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and not FIRST_YEAR <= value.year <= LAST_YEAR:
            raise forms.ValidationError(f"Give a year from {FIRST_YEAR} to {LAST_YEAR}.")


class SeasonForm(EditForm):
    name = TextField("Name", LONGEST_NAME, required=True, placeholder="Winter league")
    first_day = DayField("First day", required=True)
    last_day = DayField("Last day", required=False, help_text="Leave it empty until you know.")
    fewest_matches = NumberField(
        "Matches needed for a place",
        1,
        MOST_MATCHES_NEEDED,
        "Automatic",
        f"Automatic is a third of the most that anyone has played, up to {MOST_NEEDED}.",
    )
    ranked_by = PickField(
        "Ranked by",
        Season.RankedBy.choices,
        "Ratings allow for partners and opponents, and carry on from earlier matches. The rest start afresh.",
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
            self.add_error("last_day", "A season cannot end before it begins.")

    def described(self) -> Season:
        said = {name: self.cleaned_data[name] for name in FiledSeason._fields}
        return Season(pk=self.season.pk, table=self.season.table, **said)
