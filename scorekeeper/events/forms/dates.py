"""Changing when a league's rounds and matches are played."""

from datetime import date

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper.events.forms.entrants import Once
from scorekeeper.events.reads.state import EventState
from scorekeeper.formats.events.plans import YEARS
from scorekeeper.play.forms.fields import Data

ADVICE = gettext_lazy("Give the day, like 2026-03-06.")


class DayField(forms.DateField):
    def __init__(self, label: str, initial: date | None = None) -> None:
        super().__init__(
            label=label,
            initial=initial,
            required=False,
            input_formats=["%Y-%m-%d"],
            widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
            error_messages={"invalid": ADVICE},
            validators=[_check_year],
        )


def _check_year(day: date) -> None:
    if day.year not in YEARS:
        raise forms.ValidationError(ADVICE)


class RoundDatesForm(Once):
    """Only what was changed on this page is saved, so that it undoes nobody else's change."""

    def __init__(self, now: EventState, data: Data) -> None:
        super().__init__(data)
        self.indexes = now.tournament.live_rounds if now.is_in_a_league else range(0)
        for number, index in enumerate(self.indexes, 1):
            label = _("Round %(number)s") % {"number": number}
            self.fields[f"round_{index + 1}"] = field = DayField(label, now.dates[index])
            field.show_hidden_initial = True

    @property
    def moved(self) -> dict[int, date | None]:
        numbers = (index + 1 for index in self.indexes)
        return {
            each: self.cleaned_data[f"round_{each}"]
            for each in numbers
            if f"round_{each}" in self.changed_data
        }


class MatchDateForm(Once):
    def __init__(self, day: date | None, data: Data) -> None:
        super().__init__(data)
        self.fields["day"] = DayField(_("Play it on"), day)
