"""The set-up screen's forms: the match, and who is here tonight."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django import forms
from django.forms.boundfield import BoundField
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper.formats.names import (
    LONGEST_NAME,
    LONGEST_TITLE,
    alphabetical,
    clean,
    folded,
    isolated,
    repeated,
)
from scorekeeper.formats.reader import MOST_SEATS, time_zones
from scorekeeper.formats.values import as_whole
from scorekeeper.play import guides
from scorekeeper.play.forms.fields import Data, Form, PickField, TextField
from scorekeeper.play.forms.house_rules import HouseRulesForm
from scorekeeper.play.forms.set_up_draft import OWN_GAMES, Draft
from scorekeeper.play.forms.sides import PairNameFields, PaperFields
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Preset
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import replay
from scorekeeper.tables.models import RuleSet
from scorekeeper.words import counted, phrase


def _default_name(number: int) -> str:
    return _("Player %(number)s") % {"number": number}


class SetUpForm(HouseRulesForm, PaperFields, PairNameFields):
    """One screen. With `is_final` false it is only being redrawn, and reports nothing."""

    shown = forms.CharField(widget=forms.HiddenInput)
    paper_for = forms.CharField(widget=forms.HiddenInput, required=False)
    pair_prefix = "side_name"
    match: Match

    def __init__(self, draft: Draft, posted: Mapping[str, str], *, is_final: bool = False) -> None:
        # Scores from paper belong to one game's sides. A redraw drops those that were typed for others.
        paper_for = f"{draft.rules.game} {len(draft.rules.sides) if draft.rules.has_partners else 'alone'}"
        self.is_paper_stale = posted.get("paper_for", paper_for) != paper_for
        self.notes = list(draft.notes)
        if self.is_paper_stale and not is_final:
            if any(text for name, text in posted.items() if name.startswith("start_")):
                self.notes.append(
                    phrase("The scores from paper were for other sides, so they have been cleared.")
                )
            posted = {name: text for name, text in posted.items() if not name.startswith("start_")}
        data = {**posted, **draft.fields(), "paper_for": paper_for}
        if as_whole(data.get("first_dealer")) not in range(draft.rules.players):
            data["first_dealer"] = "0"
        super().__init__(data if is_final else None)
        self.draft, rules = draft, draft.rules
        self.add_rule_fields(rules)
        self.initial = data
        names = [clean(data.get(f"name_{seat}", ""))[:LONGEST_NAME] for seat in range(rules.players)]
        names = [name or _default_name(seat + 1) for seat, name in enumerate(names)]
        self.fields["players"] = PickField(_("Players"), [(each, str(each)) for each in rules.seats])
        self.fields["first_dealer"] = PickField(_("First dealer"), enumerate(names))
        self.fields["title"] = TextField(_("Title"), LONGEST_TITLE, placeholder=_("optional"))
        for seat in range(rules.players):
            label = _default_name(seat + 1)
            self.fields[f"name_{seat}"] = TextField(
                label, LONGEST_NAME, placeholder=label, autocapitalize="words"
            )
        sides = [" & ".join(names[seat] for seat in seats) for seats in rules.sides]
        self.add_paper_fields(rules, sides)
        self.add_pair_name_fields(sides if rules.has_partners else ())

    def seating(self, names: Sequence[str]) -> "SetUpForm":
        """The same form, with these players filled in."""
        form = SetUpForm(self.draft, {f"name_{seat}": name for seat, name in enumerate(names)})
        form.offer_rule_sets(self.rule_sets)
        return form

    def offer_rule_sets(self, rule_sets: Sequence[RuleSet]) -> None:
        self.rule_sets = rule_sets
        if rule_sets:
            choices = [(each.pk, each.name) for each in rule_sets]
            self.fields["kept"] = PickField(_("Saved rules"), [(None, _("Choose")), *choices])
            in_use = next((each.pk for each in rule_sets if each.rules == self.draft.rules), None)
            self.fields["kept_shown"] = forms.CharField(widget=forms.HiddenInput, required=False)
            self.initial = {**self.initial, "kept": in_use, "kept_shown": in_use}

    @property
    def own_games(self) -> list[Preset]:
        return [preset for preset, _game in OWN_GAMES]

    @property
    def other_names(self) -> list[str]:
        """Of the games that could be chosen instead. The shortest come first, since the line may be cut."""
        return sorted((str(each.name) for each in self.own_games if each != self.draft.preset), key=len)

    @property
    def variants(self) -> list[Preset]:
        return [each for each in self.game.presets[1:] if not each.is_own_game]

    @property
    def goes_to_the_right(self) -> bool:
        return guides.goes_to_the_right(self.draft.rules)

    @property
    def seats(self) -> list[tuple[BoundField, int, str]]:
        """Each name with its side, and its place round the table: in order of play from the scorer's own."""
        rules = self.draft.rules
        flank = range(1, (rules.players + 1) // 2)
        head = ["head"] if rules.players % 2 == 0 else []
        places = [
            "foot",
            *(f"left row-{row}" for row in reversed(flank)),
            *head,
            *(f"right row-{row}" for row in flank),
        ]
        if self.goes_to_the_right:
            places[1:] = reversed(places[1:])
        return [
            (field, rules.side_of(seat), places[seat]) for seat, field in enumerate(self.numbered("name"))
        ]

    @property
    def unseated(self) -> list[tuple[str, str]]:
        """Names typed for seats and pairs that have since gone, kept in case they come back."""
        names = (f"{prefix}_{each}" for prefix in ("name", self.pair_prefix) for each in range(MOST_SEATS))
        return [
            (name, self.initial[name]) for name in names if self.initial.get(name) and name not in self.fields
        ]

    @property
    def name_fields(self) -> list[BoundField]:
        return [self["title"], *self.numbered("side_name")]

    @property
    def shows_extras(self) -> bool:
        """Scores from paper are never folded out of sight by a redraw."""
        has_errors = any(field.errors for field in [*self.paper_fields, *self.name_fields])
        return has_errors or any(field.value() for field in self.paper_fields)

    @property
    def typed_names(self) -> list[str]:
        """Blank where a seat was left to its default."""
        return self.cleaned("name")

    @property
    def time_zone(self) -> str:
        return time_zones().get(self.initial.get("time_zone", "").lower(), "")

    def clean(self) -> None:
        players = self._players()
        if (seat := repeated(players)) is not None:
            advice = _("Two players are called %(name)s. Add an initial to one.") % {"name": players[seat]}
            self.add_error(f"name_{seat}", advice)
        if self.is_paper_stale and any(field.value() for field in self.paper_fields):
            self.add_error(
                "start_total_0", _("These were typed for another game. Check them, or clear them.")
            )
        if self.errors:
            return
        try:
            rules = self.game.of(len(players), {**self.draft.rules.values, **self.chosen_rules()})
            match = Match(rules, players, first_dealer=self.cleaned_data["first_dealer"])
            self.match = replace(
                match,
                title=self.cleaned_data["title"],
                start=self.checked_start(rules),
                side_names=self.checked_side_names(match),
            )
            replay(self.match)
        except RuleError as error:
            self.add_rule_error(error)

    def _players(self) -> tuple[str, ...]:
        names = self.cleaned("name")
        for seat, name in enumerate(names):
            taken = {folded(each) for each in names if each}
            defaults = map(_default_name, range(seat + 1, 3 * MOST_SEATS))
            names[seat] = name or next(default for default in defaults if folded(default) not in taken)
        return tuple(names)


MOST_HERE = 60


class AttendanceForm(Form):
    others = TextField(
        gettext_lazy("Anyone else"),
        10 * LONGEST_NAME,
        placeholder=gettext_lazy("Eve, Fay"),
        autocapitalize="words",
    )

    def __init__(self, known: list[str], here: list[str], data: Data) -> None:
        super().__init__(data, initial={"here": here})
        offered = {folded(name): name for name in (*known, *here)}.values()
        self.fields["here"] = forms.MultipleChoiceField(
            label=_("Who is here?"),
            choices=[(name, isolated(name)) for name in sorted(offered, key=alphabetical)],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def clean_others(self) -> list[str]:
        name = TextField("", LONGEST_NAME)
        return [cleaned for each in self.cleaned_data["others"].split(",") if (cleaned := name.clean(each))]

    def clean(self) -> None:
        if not self.errors:
            names = (*self.cleaned_data["others"], *self.cleaned_data["here"])
            self.names = sorted({folded(name): name for name in names}.values(), key=alphabetical)
            if len(self.names) > MOST_HERE:
                advice = counted(
                    "One group takes turns among at most %(count)s person.",
                    "One group takes turns among at most %(count)s people.",
                    MOST_HERE,
                )
                self.add_error("here", str(advice))
