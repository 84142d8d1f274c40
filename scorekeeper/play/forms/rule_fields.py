"""A form field for each kind of option.

Every rule has one text, which the set-up screen compares and a link carries. A rule that takes several
controls names them `rule_prices__0__2` and so on, and `gathered` joins them into that text.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scorekeeper.formats.values import as_whole
from scorekeeper.play.forms.fields import NumberField, PickField, TextField, as_text, typed_whole
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import MOST_CARDS
from scorekeeper.rules.options import LONGEST_NOTES, NONE_GIVEN, ListOption, Option, TextOption, Value
from scorekeeper.rules.spades.prices import MOST_PRICE, WINS, Price, PricesOption, unreached
from scorekeeper.words import figure, phrase

PREFIX = "rule_"
_PART = re.compile(rf"({PREFIX}[a-z_]+?)__(word|[0-9]{{1,2}})(?:__[0-9])?")
PRICE_KINDS = {
    "": phrase("A bid"),
    "blind": phrase("A blind bid"),
    WINS: phrase("A bid that wins the match"),
    f"blind {WINS}": phrase("A blind that wins the match"),
}


def gathered(posted: Mapping[str, Any]) -> dict[str, str]:
    data = {name: str(posted.get(name, "")) for name in posted}
    rows: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name in list(data):
        if part := _PART.fullmatch(name):
            rows[part[1]][part[2]].append(data.pop(name).strip())
    for name, cells in rows.items():
        # A comma that was typed must not end the row.
        data[name] = ",".join("/".join(row).replace(",", " ") for row in cells.values() if any(row))
    return data


def text_of(value: Value) -> str:
    if not isinstance(value, tuple):
        return as_text(value)
    if all(isinstance(each, int) for each in value):
        return ", ".join(map(str, value))  # People read and edit this one.
    return ",".join(_price_text(each) if isinstance(each, Price) else each for each in value)


def rule_field(option: Option) -> forms.Field:
    """Its form words its label and help, which depend on the other rules."""
    if isinstance(option, TextOption):
        notes = TextField(option.label, LONGEST_NOTES)
        notes.widget = forms.Textarea({"rows": 3, "dir": "auto"})
        return notes
    if isinstance(option, ListOption):
        return PricesField(option) if isinstance(option, PricesOption) else ListField(option)
    if option.span:
        return NumberRuleField(option, *option.span)
    field = PickField(option.label, option.choices.items())
    field.required = True
    return field


class _Drawn(forms.TextInput):
    """Several controls, drawn by a template from the rule's text."""

    def __init__(
        self, template: str, note_on: Callable[[Any], str] = lambda value: "", **context: object
    ) -> None:
        super().__init__({"autocomplete": "off"})
        self.template, self.note_on, self.context = template, note_on, context

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        rows = [row.split("/") for row in str(value or "").split(",") if row]
        context = {"name": name, "value": value or "", "rows": rows, "attrs": attrs or {}, **self.context}
        context["note"] = self.note_on(value)
        return render_to_string(f"play/rule_fields/{self.template}.html", context)


class NumberRuleField(NumberField):
    """A number, or the option's word, or blank where that means "not played"."""

    def __init__(self, option: Option, low: int, high: int) -> None:
        super().__init__(option.label, low, high, option.choices.get(None, ""))
        self.option = option
        self.word = next((choice for choice in option.choices if isinstance(choice, str)), None)
        if self.word:
            self.widget = _Drawn("number_or_word", word=self.word, meaning=option.choices[self.word])

    def clean(self, value: Any) -> Value:
        if str(value).strip().lower() == self.word:
            return self.word
        number: int | None = super().clean(value)
        if self.word and number is None:  # The word has just been unticked.
            return self.option.default_for(0, {})
        if not self.option.allows(number):
            raise ValidationError(self.error_messages["invalid"])
        return number


class ListField(forms.Field):
    def __init__(self, option: ListOption) -> None:
        empty = {"placeholder": NONE_GIVEN}
        widget: forms.Widget
        if option.choices:
            widget = _Drawn("order", choices=option.choices)
        elif option.most > ListOption.most:
            widget = forms.Textarea({**empty, "rows": 3, "data-annotates": True})
        else:
            widget = forms.TextInput(empty)
        super().__init__(required=False, widget=widget)
        self.option = option

    def to_python(self, value: Any) -> Value:
        words = re.split(r"[\s,;]+", str(value or "").lower())
        idle = ("", "and", pgettext("typed in a list, as in 8 and 9", "and"))
        items = [word if (number := as_whole(word)) is None else number for word in words if word not in idle]
        try:
            return self.option.parsed("", items)
        except RuleError:
            raise ValidationError(self._advice()) from None

    def _advice(self) -> str:
        if not self.option.span:
            return _("Give up to %(most)s, each one of the choices.") % {"most": self.option.most}
        low, high = self.option.span
        advice = _("Give up to %(most)s, each a whole number from %(low)s to %(high)s.")
        return advice % {"most": self.option.most, "low": figure(low), "high": high}


class PricesField(forms.Field):
    def __init__(self, option: PricesOption) -> None:
        widget = _Drawn("prices", self._note_on, kinds=PRICE_KINDS)
        super().__init__(required=False, widget=widget)
        self.option = option

    def to_python(self, value: Any) -> Any:
        try:
            return self.option.parsed("prices", [_price(row) for row in str(value or "").split(",") if row])
        except RuleError:
            advice = _("Give bids from 0 to %(bid)s, the lower first, and scores of up to %(score)s.")
            raise ValidationError(advice % {"bid": MOST_CARDS, "score": MOST_PRICE}) from None

    def _note_on(self, value: Any) -> str:
        """No error, since files and links may hold such a row."""
        try:
            idle = unreached(self.to_python(value))
        except ValidationError:
            return ""
        note = _("“%(price)s” never applies: a row above covers it.")
        return " ".join(note % {"price": price.words} for price in idle)


def _price(row: str) -> dict[str, object]:
    cells = row.split("/")
    numbers = [typed_whole(cell) for cell in cells[1:]]
    if (
        len(cells) != 5
        or cells[0] not in PRICE_KINDS
        or list(map(bool, cells[1:])) != [each is not None for each in numbers]
    ):
        raise ValidationError(_("Each box takes one whole number, or nothing."))
    kind, (lowest, highest, made, lost) = cells[0], numbers
    if lowest is None:
        raise ValidationError(_("Say which bid each score is for."))
    if WINS in kind and made is not None:
        raise ValidationError(_("A bid that wins the match scores as usual, so leave its worth blank."))
    # People say both that a set "costs 100" and that it "is −100".
    lost = lost if lost is None or cells[4].startswith("+") else -abs(lost)
    return {
        "from": lowest,
        "to": highest,
        "blind": "blind" in kind,
        "made": WINS if WINS in kind else made,
        "set": lost,
    }


def _price_text(price: Price) -> str:
    wins = price.made == WINS
    cost = "" if price.set is None else f"+{price.set}" if price.set > 0 else -price.set
    kind = " ".join(["blind"] * price.is_blind + [WINS] * wins)
    highest = "" if price.highest == price.lowest else price.highest
    return f"{kind}/{price.lowest}/{highest}/{'' if wins else as_text(price.made)}/{cost}"
