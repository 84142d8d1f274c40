"""Forms that name entrants."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from scorekeeper.events.reads.state import EventState
from scorekeeper.events.writes.entrants import LONGEST_NOTE
from scorekeeper.formats.events.entrants import Listed, NameTaken
from scorekeeper.formats.events.pasted_lists.lines import quoted
from scorekeeper.formats.events.pasted_lists.reading import PastedList
from scorekeeper.formats.names import LONGEST_NAME, isolated
from scorekeeper.play.forms.fields import Data, Form, PickField, TextField
from scorekeeper.rules.errors import RuleError
from scorekeeper.tables import tokens
from scorekeeper.words import Words, some_of

MOST_LEFT_OUT = 6


class Once(Form):
    """Sent twice, it counts once."""

    write_id = forms.CharField(widget=forms.HiddenInput, required=False, initial=tokens.new_link)


class TakesAList(Form):
    """Entrants are pasted into it. They are shown as they were read, with a list for each question."""

    def add_list(self, label: str, pasted: PastedList) -> None:
        example = _("Sharks: Ann & Cat\nBob and Dan\nThe Owls") if pasted.in_pairs else _("Ann\nBob\nCat")
        attrs = {
            "rows": 5,
            "dir": "auto",
            "placeholder": example,
            "autocapitalize": "words",
            "spellcheck": "false",
        }
        self.fields["entrants"] = forms.CharField(label=label, required=False, widget=forms.Textarea(attrs))
        self.pasted = pasted
        for name, (words, options, answer) in pasted.questions.items():
            unanswered = {} if answer else {"": _("Choose…")}
            self.fields[name] = forms.CharField(
                label=str(words),
                required=False,
                widget=forms.Select(
                    choices=[(key, str(each)) for key, each in {**unanswered, **options}.items()]
                ),
            )

    @property
    def list_questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.pasted.questions]

    @property
    def left_out(self) -> Words:
        return some_of([quoted(each) for each in dict.fromkeys(self.pasted.left_out)], MOST_LEFT_OUT)

    def settled_list(self) -> list[Listed]:
        return self.pasted.settled(_("Say which, below."))


class MoreEntrantsForm(TakesAList, Once):
    listed: list[Listed]

    def __init__(self, in_pairs: bool, typed: Mapping[str, str], *, is_final: bool) -> None:
        super().__init__(typed if is_final else None, initial=dict(typed))
        self.add_list(
            _("Add entrants, one to a line"), PastedList(typed.get("entrants", ""), typed, in_pairs=in_pairs)
        )

    def clean_entrants(self) -> None:
        try:
            self.listed = self.settled_list()
        except RuleError as error:
            raise forms.ValidationError(str(error)) from None
        if not self.listed:
            raise forms.ValidationError(_("Type or paste who is joining."))


class EntrantForm(Once):
    def __init__(self, in_pairs: bool, data: Data, was: Listed | None = None) -> None:
        initial = {f"player_{at}": name for at, name in enumerate(was.players if was else ())}
        super().__init__(data, initial={**initial, "team": was.name if was and was.has_own_name else ""})
        self.in_pairs = in_pairs
        for at, label in enumerate([_("Player"), _("Partner")] if in_pairs else [_("Name")]):
            self.fields[f"player_{at}"] = TextField(
                label, LONGEST_NAME, required=True, autocapitalize="words"
            )
        if in_pairs:
            self.fields["team"] = TextField(_("Team name"), LONGEST_NAME, placeholder=_("optional"))

    @property
    def listed(self) -> Listed:
        given = Listed(self.cleaned_data.get("team", ""), tuple(self.cleaned("player")))
        return given.completed(in_pairs=self.in_pairs)

    @contextmanager
    def showing_a_taken_name(self) -> Iterator[None]:
        try:
            yield
        except NameTaken as error:
            holders = [field for field, typed in self.cleaned_data.items() if typed == error.name]
            self.add_error(holders[-1] if holders else "player_0", str(error))


class NoteForm(Form):
    note = TextField(
        gettext_lazy("Private note"), LONGEST_NOTE, placeholder=gettext_lazy("only organisers see it")
    )


class ReplacementForm(Once):
    def __init__(self, players: Sequence[str], data: Data) -> None:
        super().__init__(data)
        # Any name is taken, since after a double tap the leaver is no longer among the choices.
        choices = [("", _("Choose…")), *((each, isolated(each)) for each in players)]
        self.fields["leaver"] = forms.CharField(
            label=_("Who leaves"),
            widget=forms.Select(choices=choices) if len(players) > 1 else forms.HiddenInput,
            initial=None if len(players) > 1 else players[0],
            error_messages={"required": _("Choose who leaves.")},
        )
        self.fields["newcomer"] = TextField(
            _("Newcomer"), LONGEST_NAME, required=True, autocapitalize="words"
        )


class SwapForm(Once):
    round = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, now: EventState, data: Data) -> None:
        super().__init__(data, initial={"round": len(now.rounds)})
        matches, byes = (now.matches[-1], now.rounds[-1].byes) if now.rounds else ([], [])
        places = {
            each: _("%(name)s (table %(table)s)") % {"name": now.named([each]), "table": fixture.card_table}
            if fixture.card_table
            else _("%(name)s (waiting)") % {"name": now.named([each])}
            for fixture in matches
            for each in fixture.entrants
        }
        places |= {each: _("%(name)s (bye)") % {"name": now.named([each])} for each in byes}
        for name, label in (
            ("one", pgettext("swap one with another", "Swap")),
            ("other", pgettext("swap one with another", "With")),
        ):
            self.fields[name] = PickField(label, [(None, _("Choose…")), *places.items()])

    def clean(self) -> None:
        for name in ("one", "other"):
            if name in self.cleaned_data and self.cleaned_data[name] is None:
                self.add_error(name, _("Choose an entrant."))

    @property
    def swapped(self) -> tuple[int, int, int]:
        return self.cleaned_data["one"], self.cleaned_data["other"], self.cleaned_data["round"]
