"""Fields about a match's sides, which set-up asks for and a match under way can correct."""

from collections.abc import Sequence
from dataclasses import replace

from django.forms.boundfield import BoundField
from django.utils.translation import gettext as _

from scorekeeper.formats.names import LONGEST_NAME, repeated
from scorekeeper.play.forms.fields import Form, NumberField, TextField
from scorekeeper.rules.checks import SET_LIMITS
from scorekeeper.rules.game import Rules
from scorekeeper.rules.hand import MOST_HANDS, MOST_POINTS
from scorekeeper.rules.match import Match, Start

# How the form's fields begin, for each of the start's numbers that go by side.
PAPER = {
    "totals": "start_total",
    "bags": "start_bags",
    "sets": "start_sets",
    "sets_in_a_row": "start_in_a_row",
}


class PaperFields(Form):
    def add_paper_fields(self, rules: Rules, sides: Sequence[str]) -> None:
        for side, name in enumerate(sides):
            named = {"name": name}
            self.fields[f"start_total_{side}"] = NumberField(
                _("%(name)s: total") % named, -MOST_POINTS, MOST_POINTS, "0"
            )
            if limit := rules.bags_per_sandbag:
                self.fields[f"start_bags_{side}"] = NumberField(
                    _("%(name)s: bags") % named, 0, limit - 1, "0"
                )
            for field, rule in SET_LIMITS.items():
                if isinstance(most := rules.values.get(rule), int) and most > 1:
                    label = _("%(name)s: sets") if field == "sets" else _("%(name)s: sets in a row")
                    self.fields[f"{PAPER[field]}_{side}"] = NumberField(label % named, 0, most - 1, "0")
        self.fields["start_hands"] = NumberField(_("Hands already played"), 0, MOST_HANDS, "0")

    @property
    def paper_fields(self) -> list[BoundField]:
        return [self[name] for name in self.fields if name.startswith("start_")]

    def checked_start(self, rules: Rules, was: Start | None = None) -> Start:
        """What these rules have no field for stays as it was."""
        by_side = {
            field: tuple(each or 0 for each in self.cleaned(PAPER[field])) or numbers
            for field, numbers in (was or Start()).by_side.items()
        }
        hands = self.cleaned_data["start_hands"]
        if hands is None and any(map(any, by_side.values())):
            if not rules.has_bidding(1):
                self.add_error(
                    "start_hands", _("Say how many, or the next hand would bid itself as the first.")
                )
            elif rules.last_hand:
                words = _("Say how many, since this match ends after hand %(number)s.")
                self.add_error("start_hands", words % {"number": rules.last_hand})
        return Start(hands=hands or 0, **{field: each for field, each in by_side.items() if any(each)})


class PairNameFields(Form):
    pair_prefix: str

    def add_pair_name_fields(self, pairs: Sequence[str]) -> None:
        for side, pair in enumerate(pairs):
            field = TextField(
                _("Name for %(pair)s") % {"pair": pair}, LONGEST_NAME, placeholder=_("optional")
            )
            self.fields[f"{self.pair_prefix}_{side}"] = field

    def checked_side_names(self, match: Match) -> tuple[str, ...]:
        names = tuple(name or "" for name in self.cleaned(self.pair_prefix))
        in_full = replace(match, side_names=names).names_of_sides
        if any(names) and (side := repeated(in_full)) is not None:
            named = side if names[side] else next(each for each, name in enumerate(names) if name)
            words = _("Two pairs are called %(name)s.") % {"name": in_full[side]}
            self.add_error(f"{self.pair_prefix}_{named}", words)
        return names if any(names) else ()
