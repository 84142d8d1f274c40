"""Fields that read what people type on a phone, and answer in plain words."""

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.forms.boundfield import BoundField
from django.utils.functional import lazystr
from django.utils.translation import gettext, gettext_lazy, ngettext_lazy

from scorekeeper.formats.names import clean, is_visible
from scorekeeper.formats.values import as_whole
from scorekeeper.words import Phrase, figure, phrase

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    Label = Phrase | StrOrPromise

Data = Mapping[str, Any] | None  # None for a form that has not been sent.
_IN_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2}([.,\s][0-9]{3})+")


def _when_shown(words: "Label") -> "StrOrPromise":
    """A field that a class declares is made once, for readers of every language."""
    return lazystr(words) if isinstance(words, Phrase) else words


def typed_whole(value: Any) -> int | None:
    """A thousand is "1,000", "1.000" or "1 000", whatever the page's language."""
    text = str(value).strip()
    return as_whole(re.sub(r"[.,\s]", "", text) if _IN_THOUSANDS.fullmatch(text) else value)


class Form(forms.Form):
    use_required_attribute = False

    def cleaned(self, prefix: str) -> list[Any]:
        return [self.cleaned_data.get(field.name) for field in self.numbered(prefix)]

    def numbered(self, prefix: str) -> list[BoundField]:
        return [self[name] for name in self.fields if name.rpartition("_")[0] == prefix]


class TextField(forms.CharField):
    default_error_messages = {
        "required": gettext_lazy("This cannot be blank."),
        "max_length": ngettext_lazy(
            "Keep it to %(limit_value)d character; this has %(show_value)d.",
            "Keep it to %(limit_value)d characters; this has %(show_value)d.",
            "limit_value",
        ),
    }

    def __init__(self, label: "Label", longest: int, *, required: bool = False, **attrs: "Label") -> None:
        widget = forms.TextInput({"autocomplete": "off", "dir": "auto", **attrs})
        super().__init__(label=_when_shown(label), required=required, widget=widget)
        # Not `max_length`, with which a browser would cut pasted text short without a word.
        self.validators[:0] = [MaxLengthValidator(longest), _can_be_seen]

    def to_python(self, value: Any) -> str:
        return clean(str(value or ""))


def _can_be_seen(text: str) -> None:
    if not is_visible(text):
        raise ValidationError(gettext("Nothing in this can be seen. Clear it, and type it again."))


class NumberField(forms.IntegerField):
    """Blank gives None. It also reads "1,010" and "−40"."""

    def __init__(
        self, label: "Label", low: int, high: int, placeholder: "Label" = "", help_text: "Label" = ""
    ) -> None:
        # A phone's number pad has no minus sign.
        attrs = {
            "inputmode": "numeric" if low >= 0 else "text",
            "placeholder": placeholder,
            "autocomplete": "off",
        }
        advice = phrase("Enter a whole number from %(low)s to %(high)s.", low=figure(low), high=high)
        super().__init__(
            label=_when_shown(label),
            help_text=_when_shown(help_text),
            required=False,
            widget=forms.TextInput(attrs),
            min_value=low,
            max_value=high,
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), _when_shown(advice)),
        )

    def to_python(self, value: Any) -> int | None:
        if (number := typed_whole(value)) is None and str(value or "").strip():
            raise ValidationError(self.error_messages["invalid"])
        return number


class PickField(forms.TypedChoiceField):
    """A list whose values keep their types. Blank gives None."""

    default_error_messages = {"invalid_choice": gettext_lazy("That is not one of the choices.")}

    def __init__(
        self, label: "Label", choices: Iterable[tuple[Any, "Label"]], help_text: "Label" = ""
    ) -> None:
        pairs = list(choices)
        super().__init__(
            label=_when_shown(label),
            help_text=_when_shown(help_text),
            required=False,
            choices=[(as_text(value), _when_shown(words)) for value, words in pairs],
            coerce={as_text(value): value for value, _ in pairs}.get,
            empty_value=None,
        )

    def prepare_value(self, value: Any) -> str:
        return as_text(value)


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
