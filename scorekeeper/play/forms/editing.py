"""A form that edits what is stored, and can stay open while another phone edits the same."""

import json

from django import forms
from django.conf import settings
from django.contrib import messages
from django.forms.boundfield import BoundField
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.formats.decoding import decode
from scorekeeper.play.forms.fields import Form
from scorekeeper.tables import tokens
from scorekeeper.words import listed

# Back restores a form as it was first drawn. This names the drawing last saved, and what that changed.
COOKIE = "scorekeeper_edited"


class EditForm(Form):
    """A field that the person has not changed keeps what is stored now."""

    drawn = forms.CharField(widget=forms.HiddenInput, required=False)

    def keep_newer_values(self, request: HttpRequest) -> None:
        """Call it before validating. The fields' initial values are what is stored."""
        stored = {field.name: _as_drawn(field) for field in self.visible_fields()}
        self.initial = {**self.initial, "drawn": json.dumps({"": tokens.new_link(), **stored})}
        self._edited: list[str] = []
        self._overtaken: list[str] = []
        if not isinstance(self.data, QueryDict) or not (sent := str(self.data.get("drawn", ""))):
            return
        drawn, self.data = decode(sent.encode()), self.data.copy()
        self._edited.append(drawing := tokens.digest(sent)[:16])
        saved, *edited_before = last_saved(request)
        for name, now in stored.items() if isinstance(drawn, dict) else ():
            if self.data.get(name) != drawn.get(name) or (saved == drawing and name in edited_before):
                self._edited.append(name)
            elif name in drawn and drawn[name] != now:
                self.data[name] = now
                self._overtaken.append(_("“%(label)s”") % {"label": self.fields[name].label})

    def saved(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if self._overtaken:
            sentence = ngettext(
                "%(fields)s had changed since that page was opened. The newer one is kept.",
                "%(fields)s had changed since that page was opened. The newer ones are kept.",
                len(self._overtaken),
            )
            messages.info(request, sentence % {"fields": listed(self._overtaken)})
        return note_saved(request, response, *self._edited)


def note_saved(request: HttpRequest, response: HttpResponse, *words: str) -> HttpResponse:
    value, secure = ".".join(words), settings.HTTPS_ONLY
    response.set_cookie(COOKIE, value, path=request.path, secure=secure, httponly=True, samesite="Lax")
    return response


def last_saved(request: HttpRequest) -> list[str]:
    return request.COOKIES.get(COOKIE, "").split(".")


def _as_drawn(field: BoundField) -> str:
    value = field.field.widget.format_value(field.field.prepare_value(field.initial))
    return "".join(value or "")  # A list's widget gives a list of one.
