"""A television's or an old phone's code, a pasted link, and the name of a device that takes one up."""

import re

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper.formats.names import LONGEST_NAME
from scorekeeper.play.forms.fields import Form, TextField
from scorekeeper.tables import tokens
from scorekeeper.tables.writes import phone_moves, televisions
from scorekeeper.words import Phrase, counted

# Whatever the host: the server may have had another address when the link was sent.
LINK = re.compile(rf"/[mte]/{tokens.PATTERN}|/(?:join|own|card|entrant|organise|move)/{tokens.PATTERN}")
RULES_LINK = re.compile(r"/(?:rules/)?\?(game=[\w%+&=.~-]+)", re.ASCII)
NO_SUCH_CODE = gettext_lazy("No television is showing that code. Look again: it changes every ten minutes.")


class CodeForm(Form):
    code = TextField(gettext_lazy("Code"), 20, required=True, autocapitalize="characters", spellcheck="false")
    letters: int
    wrong_length: Phrase

    def clean_code(self) -> str:
        code = re.sub(r"[\s-]", "", self.cleaned_data["code"]).upper()
        if len(code) != self.letters:
            raise forms.ValidationError(str(self.wrong_length))
        return code


class TelevisionForm(CodeForm):
    letters = televisions.LENGTH
    wrong_length = counted(
        "The code on the television has %(count)s letter.",
        "The code on the television has %(count)s letters.",
        letters,
    )


class MoveForm(CodeForm):
    letters = phone_moves.CODE_LENGTH
    wrong_length = counted(
        "The code on the old phone has %(count)s letter.",
        "The code on the old phone has %(count)s letters.",
        letters,
    )


class PastedLinkForm(Form):
    link = TextField(
        gettext_lazy("Paste a link"), 2000, required=True, inputmode="url", autocapitalize="none"
    )

    def clean_link(self) -> str:
        """The path alone, so that it can lead nowhere but here."""
        if rules := RULES_LINK.search(self.cleaned_data["link"]):
            return f"/?{rules[1]}"
        if not (found := LINK.search(self.cleaned_data["link"].lower())):
            raise forms.ValidationError(
                _("That is not a link to a match, a group, an event or a set of rules. Copy the whole of it.")
            )
        return f"{found[0]}/" if found[0].startswith(("/m/", "/t/", "/e/")) else found[0]


class DeviceForm(Form):
    label = TextField(gettext_lazy("Whose device?"), LONGEST_NAME, placeholder=gettext_lazy("Bob’s phone"))
