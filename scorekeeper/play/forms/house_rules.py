"""Forms for a game's options, made from their declarations."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.forms.boundfield import BoundField
from django.utils.translation import gettext as _

from scorekeeper.play.forms.fields import Data, Form
from scorekeeper.play.forms.rule_fields import PREFIX, gathered, rule_field, text_of
from scorekeeper.play.forms.set_up_draft import Draft, asks_for_reset
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Rules
from scorekeeper.rules.options import Group, Option, Value
from scorekeeper.server import languages
from scorekeeper.tables import tokens


@dataclass(frozen=True)
class Fold:
    group: Group
    fields: list[BoundField]
    changed: int  # How many of its rules differ from the variant's.
    is_idle: bool

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


def offered(rules: Rules) -> dict[str, Option]:
    """The options that can matter here, or could once a number is typed, which reloads nothing."""
    game = type(rules)
    picked = {name: rules.values[name] for name, option in game.options().items() if not option.span}
    variants = [game.of(rules.players, {**each.rules(each.usual_players), **picked}) for each in game.presets]
    return {
        name: option
        for name, option in game.options().items()
        if any(map(option.applies, [rules, *variants]))
    }


class HouseRulesForm(Form):
    placed_rules: tuple[str, ...] = ("target",)  # Those with a place of their own on the page.
    game: type[Rules]
    draft: Draft

    def add_rule_fields(self, rules: Rules) -> None:
        self.game, self.rules = type(rules), rules
        with languages.saying(rules.trick_word):
            for name, option in offered(rules).items():
                self.fields[PREFIX + name] = field = rule_field(option)
                field.label, field.help_text = str(option.label), self._help_with(name, option)
                self.initial[PREFIX + name] = text_of(rules.values[name])

    def _help_with(self, name: str, option: Option) -> str:
        # An empty field says what that means itself, as its placeholder.
        if None not in option.choices or self.rules.values[name] is None or name in self.placed_rules:
            return str(option.help)
        hint = _("Leave it empty for “%(meaning)s”.") % {"meaning": option.choices[None]}
        return f"{option.help} {hint}".strip()

    @property
    def target(self) -> BoundField:
        return self[f"{PREFIX}target"]

    @property
    def _common(self) -> list[str]:
        """A list of deals takes the place of the sequence, here as in play."""
        is_listed = self.rules.values.get("deals") and self.rules.values["sequence"] == "fixed"
        return ["deals" if is_listed and name == "sequence" else name for name in self.game.common]

    @property
    def common_rules(self) -> list[BoundField]:
        return [self[PREFIX + name] for name in self._common if PREFIX + name in self.fields]

    @property
    def rule_folds(self) -> list[Fold]:
        groups: defaultdict[Group, list[str]] = defaultdict(list)
        for name, option in self._shown_options():
            if name not in self._common:
                groups[option.group].append(name)
        idle = set(self.idle_rules)
        return [
            Fold(
                group,
                [self[PREFIX + name] for name in names],
                len(self.draft.changed.keys() & set(names)),
                all(PREFIX + name in idle for name in names),
            )
            for group, names in groups.items()
        ]

    @property
    def idle_rules(self) -> list[str]:
        """The fields that the other rules leave without effect just now."""
        idle = (PREFIX + name for name, option in self._shown_options() if not option.applies(self.rules))
        return [name for name in idle if not self[name].errors]

    @cached_property
    def hidden_rules(self) -> list[str]:
        return self.idle_rules

    def _shown_options(self) -> list[tuple[str, Option]]:
        options = self.game.options().items()
        return [
            (name, option)
            for name, option in options
            if PREFIX + name in self.fields and name not in self.placed_rules
        ]

    @property
    def has_rule_errors(self) -> bool:
        return any(self[PREFIX + name].errors for name, _option in self._shown_options())

    def chosen_rules(self) -> Mapping[str, Value]:
        return {
            name.removeprefix(PREFIX): value
            for name, value in self.cleaned_data.items()
            if name.startswith(PREFIX)
        }

    def add_rule_error(self, error: RuleError, hands_on_paper: int = 0) -> None:
        name = PREFIX + error.field
        if error.hand:
            refusal = _("Hand %(number)s could not have been played so. %(why)s")
            self.add_error(None, refusal % {"number": hands_on_paper + error.hand, "why": error.message})
        else:
            self.add_error(name if name in self.fields else None, str(error.message))


class ChangeRulesForm(HouseRulesForm):
    was = forms.CharField(widget=forms.HiddenInput, required=False)
    write_id = forms.CharField(widget=forms.HiddenInput, required=False)
    hidden_rules: list[str] = []  # This page does not redraw itself as one rule gives another its meaning.

    def __init__(self, rules: Rules, posted: Data) -> None:
        now = {name: text_of(value) for name, value in rules.values.items()}
        # A rule that the page did not offer, before someone else's change, stays as it is.
        unsent = {PREFIX + name: text for name, text in now.items()}
        data = None if posted is None else unsent | gathered(posted)
        self.draft = Draft.of(rules)
        if data is not None and asks_for_reset(data):
            usual = type(rules).of(rules.players, self.draft.preset.as_chosen(rules.players))
            data |= {PREFIX + name: text_of(value) for name, value in usual.values.items()}
            self.draft = Draft.of(usual)
        if data is not None:
            data["write_id"] = data.get("write_id") or tokens.new_link()  # Each preview can be applied.
        super().__init__(data, initial={"was": urlencode(now)})
        self.now = now
        self.add_rule_fields(rules)

    def changes(self, saved_before: Mapping[str, Value]) -> dict[str, Value]:
        """What this person changed, rather than how their page differs from the rules now."""
        was = dict(parse_qsl(self.cleaned_data["was"], keep_blank_values=True))
        was |= {name: text_of(value) for name, value in saved_before.items()}
        # With nothing changed, they have come back to an old page to put the rules back as it shows them.
        return self._unlike(was) or self._unlike(self.now)

    def _unlike(self, texts: Mapping[str, str]) -> dict[str, Value]:
        return {
            name: value for name, value in self.chosen_rules().items() if texts.get(name) != text_of(value)
        }
