"""Fields that read what people type on a phone, and answer in plain words."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.forms.boundfield import BoundField

from scorekeeper.formats.names import clean, is_visible
from scorekeeper.formats.values import as_whole
from scorekeeper.rules.words import figure

Data = Mapping[str, Any] | None  # None for a form that has not been sent.


class Form(forms.Form):
    use_required_attribute = False

    def cleaned(self, prefix: str) -> list[Any]:
        return [self.cleaned_data.get(field.name) for field in self.numbered(prefix)]

    def numbered(self, prefix: str) -> list[BoundField]:
        return [self[name] for name in self.fields if name.rpartition("_")[0] == prefix]


class TextField(forms.CharField):
    default_error_messages = {
        "required": "This cannot be blank.",
        "max_length": "Keep it to %(limit_value)d characters; this has %(show_value)d.",
    }

    def __init__(self, label: str, longest: int, *, required: bool = False, **attrs: str) -> None:
        widget = forms.TextInput({"autocomplete": "off", "dir": "auto", **attrs})
        super().__init__(label=label, required=required, widget=widget)
        # Not `max_length`, with which a browser would cut pasted text short without a word.
        self.validators[:0] = [MaxLengthValidator(longest), _can_be_seen]

    def to_python(self, value: Any) -> str:
        return clean(str(value or ""))


def _can_be_seen(text: str) -> None:
    if not is_visible(text):
        raise ValidationError("Nothing in this can be seen. Clear it, and type it again.")


class NumberField(forms.IntegerField):
    """Blank gives None. It also reads "1,010" and "−40"."""

    def __init__(self, label: str, low: int, high: int, placeholder: str = "", help_text: str = "") -> None:
        # A phone's number pad has no minus sign.
        attrs = {
            "inputmode": "numeric" if low >= 0 else "text",
            "placeholder": placeholder,
            "autocomplete": "off",
        }
        advice = f"Enter a whole number from {figure(low)} to {high}."
        super().__init__(
            label=label,
            help_text=help_text,
            required=False,
            widget=forms.TextInput(attrs),
            min_value=low,
            max_value=high,
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), advice),
        )

    def to_python(self, value: Any) -> int | None:
        if (number := as_whole(value)) is None and str(value or "").strip():
            raise ValidationError(self.error_messages["invalid"])
        return number


class PickField(forms.TypedChoiceField):
    """A list whose values keep their types. Blank gives None."""

    default_error_messages = {"invalid_choice": "That is not one of the choices."}

    def __init__(self, label: str, choices: Iterable[tuple[Any, str]], help_text: str = "") -> None:
        pairs = list(choices)
        super().__init__(
            label=label,
            help_text=help_text,
            required=False,
            choices=[(as_text(value), words) for value, words in pairs],
            coerce={as_text(value): value for value, _ in pairs}.get,
            empty_value=None,
        )

    def prepare_value(self, value: Any) -> str:
        return as_text(value)


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
