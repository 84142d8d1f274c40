"""Putting right what was said about a match as a whole."""

import json
from dataclasses import replace
from datetime import datetime
from itertools import pairwise, zip_longest
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.forms.boundfield import BoundField
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper.formats.names import LONGEST_NAME, LONGEST_TITLE, isolated, repeated
from scorekeeper.play.filters import written
from scorekeeper.play.forms.editing import EditForm
from scorekeeper.play.forms.fields import Data, Form, NumberField, PickField, TextField
from scorekeeper.play.forms.seated import seated_field
from scorekeeper.play.forms.sides import PAPER, PairNameFields, PaperFields
from scorekeeper.rules.hand import MOST_CARDS, MOST_POINTS
from scorekeeper.rules.match import Match, Substitute
from scorekeeper.rules.replay import Sheet
from scorekeeper.rules.seating import has_played
from scorekeeper.tables import tokens
from scorekeeper.words import listed, ordinal

FIRST_YEAR = 1902  # The match file reads no earlier date, in any time zone.


def no_such_day(zone: ZoneInfo) -> forms.ValidationError:
    """It names the zone, since a table that has the wrong one can be a day behind its players."""
    today = timezone.localdate(timezone=zone)
    return forms.ValidationError(
        _("Give a date from %(year)s up to today, which is %(today)s in %(zone)s, the table’s time zone.")
        % {"year": FIRST_YEAR, "today": written(today, "day"), "zone": zone.key}
    )


class LocalTimeField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    default_error_messages = {"invalid": gettext_lazy("Give the day and time, like 2026-03-06 20:15.")}

    def __init__(self, label: str, zone: ZoneInfo) -> None:
        super().__init__(label=label, required=False)
        self.zone = zone

    def prepare_value(self, value: Any) -> Any:
        with timezone.override(self.zone):
            return super().prepare_value(value)

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(self.zone):
            when = super().to_python(value)
        if when and (when.year < FIRST_YEAR or when.date() > timezone.localdate(timezone=self.zone)):
            raise no_such_day(self.zone)
        return when


class MatchNamesForm(PairNameFields, EditForm):
    title = TextField(gettext_lazy("Title"), LONGEST_TITLE, placeholder=gettext_lazy("optional"))
    pair_prefix = "side"
    side_names: tuple[str, ...]

    def __init__(self, match: Match, played_at: datetime | None, zone: ZoneInfo, data: Data) -> None:
        super().__init__(data, initial={"title": match.title, "date": played_at})
        self.match = match
        self.fields["seated"] = seated_field(match.players)
        self.fields["date"] = LocalTimeField(_("Played on"), zone)
        self.fields["date"].required = bool(played_at) and data is not None and "date" in data
        if match.rules.has_partners:
            self.add_pair_name_fields(replace(match, side_names=()).names_of_sides)
        self.initial.update({f"side_{side}": name for side, name in enumerate(match.side_names)})

    def clean(self) -> None:
        match = self.match
        self.side_names = self.checked_side_names(match) if match.rules.has_partners else match.side_names


class PaperForm(PaperFields, EditForm):
    def __init__(self, match: Match, data: Data) -> None:
        start = match.start
        initial = {
            f"{PAPER[field]}_{side}": number
            for field, numbers in start.by_side.items()
            for side, number in enumerate(numbers)
        }
        super().__init__(
            data, initial=initial | ({"start_hands": start.hands} if initial or start.hands else {})
        )
        self.match = match
        self.fields["seated"] = seated_field(match.players)
        self.add_paper_fields(match.rules, [isolated(name) for name in match.names_of_sides])

    def clean(self) -> None:
        if not self.errors:
            self.start = self.checked_start(self.match.rules, self.match.start)


class SeatsForm(Form):
    was = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, match: Match, data: Data) -> None:
        super().__init__(data, initial={"was": json.dumps(match.people)})
        self.people = match.people
        places = [(seat, ordinal(seat + 1)) for seat in range(len(match.players))]
        for person, name in enumerate(match.people):
            label = _("Name of %(name)s") % {"name": isolated(name)}
            self.fields[f"name_{person}"] = TextField(label, LONGEST_NAME, required=True)
            self.initial[f"name_{person}"] = name
        for seat, name in enumerate(match.players):
            may_go = "out" in match.rules.hand_fields and not has_played(match, seat)
            label = _("Seat of %(name)s") % {"name": isolated(name)}
            self.fields[f"seat_{seat}"] = PickField(label, [*places, *[(None, _("Remove"))] * may_go])
            self.initial[f"seat_{seat}"] = seat

    @property
    def is_stale(self) -> bool:
        """Sent from a page that was drawn before the seats last changed."""
        return self.is_bound and self.data.get("was") != self.initial["was"]

    @property
    def rows(self) -> list[tuple[BoundField, BoundField | None]]:
        """A substitute has no seat of their own."""
        return list(zip_longest(self.numbered("name"), self.numbered("seat")))

    def clean(self) -> None:
        if self.errors:
            return
        places, names = self.cleaned("seat"), self.cleaned("name")
        self.order = sorted(
            (seat for seat, at in enumerate(places) if at is not None), key=places.__getitem__
        )
        self.names = dict(zip(self.people, names, strict=True))
        for first, second in pairwise(self.order):
            if places[first] == places[second]:
                words = _("%(name)s is in that seat too. Give each player their own.")
                self.add_error(f"seat_{second}", words % {"name": names[first]})
        staying = [*self.order, *range(len(places), len(names))]
        if (place := repeated([names[person] for person in staying])) is not None:
            words = _("Two players are called %(name)s.")
            self.add_error(f"name_{staying[place]}", words % {"name": names[staying[place]]})


class LatecomerForm(Form):
    name = TextField(gettext_lazy("Name"), LONGEST_NAME, required=True, autocapitalize="words")
    write_id = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, match: Match, data: Data) -> None:
        initial = {"seat": len(match.players), "cards": match.rules.cards, "write_id": tokens.new_link()}
        super().__init__(data, initial=initial)
        names = [isolated(name) for name in match.players]
        gaps = [(seat, listed(pair)) for seat, pair in enumerate(pairwise([*names, names[0]]), 1)]
        self.fields["seat"] = PickField(_("Sits between"), gaps)
        self.fields["seat"].required = True
        self.fields["points"] = NumberField(_("Starting points"), -MOST_POINTS, MOST_POINTS, "0")
        if match.rules.deck_note(joining=1):
            label = (
                _("Largest hand, from now on") if match.rules.schedule else _("Cards each, from this hand on")
            )
            self.fields["cards"] = NumberField(label, 1, MOST_CARDS)


class SubstituteForm(Form):
    player = TextField(
        gettext_lazy("Who comes in"), LONGEST_NAME, required=True, autocapitalize="words", list="known"
    )

    def __init__(self, sheet: Sheet, data: Data) -> None:
        match, deal = sheet.match, sheet.current
        super().__init__(data, initial={"from_hand": None if sheet.outcome.is_over else deal.number})
        self.fields["seated"] = seated_field(match.players)
        self.fields["seat"] = PickField(
            _("In place of"), [(None, _("Choose…")), *enumerate(map(isolated, deal.players))]
        )
        self.fields["from_hand"] = NumberField(_("From hand"), match.number_of(0), deal.number + 1)
        for name, words in (("seat", _("Say whose seat it is.")), ("from_hand", _("Say from which hand."))):
            self.fields[name].required = True
            self.fields[name].error_messages["required"] = words

    @property
    def substitute(self) -> Substitute:
        return Substitute(*(self.cleaned_data[name] for name in ("seat", "player", "from_hand")))
