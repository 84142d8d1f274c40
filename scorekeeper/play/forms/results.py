"""A result: for a match that exists, or for one that was played with no phone."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time
from typing import NamedTuple

from django import forms
from django.db.models import QuerySet
from django.forms.boundfield import BoundField
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper.formats.names import LONGEST_NAME, for_display, isolated, repeated
from scorekeeper.formats.result_sheets.outlines import outline_of, sides_of
from scorekeeper.formats.results import result_json
from scorekeeper.formats.text import score_line, verdict
from scorekeeper.play.forms.fields import Data, Form, NumberField, TextField
from scorekeeper.play.forms.match_settings import FIRST_YEAR, no_such_day
from scorekeeper.play.forms.result_kinds import Kind
from scorekeeper.play.forms.seated import seated_field
from scorekeeper.rules.ending import DRAWN, WON
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import MOST_POINTS
from scorekeeper.rules.match import Match, Result
from scorekeeper.rules.replay import Sheet, replay
from scorekeeper.server import languages
from scorekeeper.tables import tokens
from scorekeeper.tables.models import StoredMatch, Table
from scorekeeper.tables.reads.periods import between
from scorekeeper.words import figure

DRAW = "draw"


class Side(NamedTuple):
    label: str
    names: list[BoundField]
    total: BoundField
    has_won: bool


class _ResultFields(Form):
    # Its value names what was asked about, so a tick cannot vouch for other totals.
    meant = forms.CharField(required=False)
    doubt = ""  # That value, while the question stands.
    assent = gettext_lazy("Yes, that is how it ended")

    def add_sides(self, labels: Sequence[str]) -> None:
        self.labels = labels
        for side, label in enumerate(labels):
            self.fields[f"total_{side}"] = NumberField(
                _("Total of %(name)s") % {"name": label}, -MOST_POINTS, MOST_POINTS, _("Total")
            )
        choices = [(each, each) for each in (*map(str, range(len(labels))), DRAW)]
        self.fields["winner"] = forms.ChoiceField(choices=choices, required=False)

    @property
    def sides(self) -> list[Side]:
        winner = str(self["winner"].value())
        return [
            Side(label, self.numbered(f"name_{side}"), self[f"total_{side}"], winner == str(side))
            for side, label in enumerate(self.labels)
        ]

    def checked_result(self, sides: Sequence[int], was: Result | None = None) -> Result:
        """`sides` lists the rows that are in use."""
        result = self._typed_result(sides)
        if not self.errors and result != was and (question := _question_about(result, was)):
            self.ask(question, result)
        return result

    def ask(self, question: str, about: Result) -> None:
        self.doubt = json.dumps(result_json(about))
        if self.cleaned_data["meant"] != self.doubt:
            self.add_error("winner", question)

    def _typed_result(self, sides: Sequence[int]) -> Result:
        totals, winner = [self.cleaned_data[f"total_{side}"] for side in sides], self.cleaned_data["winner"]
        given = tuple(total for total in totals if total is not None)
        if given and None in totals:
            self.add_error(f"total_{sides[totals.index(None)]}", _("Give every total, or none."))
        elif not given and not winner:
            self.add_error("winner", _("Give the totals, or say who won."))
        elif winner.isdecimal() and int(winner) not in sides:
            self.add_error("winner", _("The winner has no name."))
        elif winner.isdecimal():
            return Result(given, sides.index(int(winner)))
        return Result(given, is_draw=winner == DRAW)


def _question_about(result: Result, was: Result | None) -> str:
    """Where the tick and the totals disagree, one of them is most likely a slip."""
    if not result.totals:
        return ""
    best = max(result.totals)
    is_level = result.totals.count(best) > 1
    if result.winner is not None and result.totals[result.winner] < best:
        totals = {"ticked": figure(result.totals[result.winner]), "best": figure(best)}
        return _("Won is ticked beside %(ticked)s, but %(best)s is higher. Is that right?") % totals
    if result.is_draw and not is_level:
        return _("A draw is ticked, but %(best)s is the highest total. Is that right?") % {
            "best": figure(best)
        }
    if is_level and was and result.winner is not None and result.winner == was.winner and was.totals:
        return _("The totals are now level, but Won is still ticked. Is that right?")
    return ""


def _ending_of(sheet: Sheet) -> str:
    return f"{verdict(sheet)}. {score_line(sheet)}" if sheet.outcome.is_over else ""


class ResultForm(_ResultFields):
    result: Result | None = None  # None takes it back.

    def __init__(self, match: Match, data: Data, *, takes_back: bool = False) -> None:
        self.takes_back = takes_back
        said = match.result or Result()
        initial: dict[str, object] = {f"total_{side}": total for side, total in enumerate(said.totals)}
        super().__init__(data, initial=initial | {"winner": DRAW if said.is_draw else said.winner})
        self.was, sheet = match.result, replay(for_display(match))
        self.ending = _ending_of(sheet)
        with languages.in_english():  # A change of language is no change of result.
            self._stamp = tokens.digest(_ending_of(sheet))[:16]
        self.fields["seen"] = forms.CharField(widget=forms.HiddenInput, required=False, initial=self._stamp)
        self.fields["seated"] = seated_field(match.players)
        self.add_sides([isolated(name) for name in match.names_of_sides])

    def clean(self) -> None:
        if self.takes_back:
            self.errors.clear()  # What is typed in the totals does not matter.
        elif not self.errors:
            self.result = self.checked_result(range(len(self.labels)), self.was)
        is_overtaken = self.ending and self.cleaned_data.get("seen") not in ("", self._stamp)
        if is_overtaken and not self.errors and self.result != self.was:
            words = (
                _("Since you opened this: %(ending)s. Tap Take it back again to remove that.")
                if self.takes_back
                else _("Since you opened this: %(ending)s. Save again to replace that.")
            )
            self.add_error("winner", words % {"ending": self.ending})
            self.data = {**{name: self.data[name] for name in self.data}, "seen": self._stamp}


class PlayedForm(_ResultFields):
    day = forms.DateField(
        label=gettext_lazy("Played on"),
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        error_messages=dict.fromkeys(("required", "invalid"), gettext_lazy("Give the day, like 2026-03-06.")),
    )
    write_id = forms.CharField(widget=forms.HiddenInput, required=False)
    match: Match

    def __init__(self, kind: Kind, table: Table, history: QuerySet[StoredMatch], data: Data) -> None:
        self.kind, self.in_pairs, self.table, self.history = kind, kind.in_pairs, table, history
        self.now = timezone.now().astimezone(table.zone)
        super().__init__(data, initial={"day": self.now.date(), "write_id": tokens.new_link()})
        rows = kind.sides[-1]
        if kind.in_pairs:
            side_label = _("pair %(number)s")
            names = [
                (_("Player of pair %(number)s"), _("Player")),
                (_("Partner of pair %(number)s"), _("Partner")),
            ]
        else:
            side_label, names = _("player %(number)s"), [(_("Player %(number)s"), _("Player"))]
        self.add_sides([side_label % {"number": side + 1} for side in range(rows)])
        for side in range(rows):
            for place, (label, hint) in enumerate(names):
                self.fields[f"name_{side}_{place}"] = TextField(
                    label % {"number": side + 1}, LONGEST_NAME, placeholder=hint, autocapitalize="words"
                )

    @property
    def usual_sides(self) -> int:
        """The rest are folded away, unless something has been typed in them."""
        used = [
            place
            for place, side in enumerate(self.sides, 1)
            if any(f.value() for f in (*side.names, side.total))
        ]
        return max([2 if self.in_pairs else 4, *used])

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day.year < FIRST_YEAR or day > self.now.date():
            raise no_such_day(self.table.zone)
        return day

    def clean(self) -> None:
        if self.errors:
            return
        used = [
            side
            for side in range(len(self.labels))
            if side < self.kind.sides[0]
            or any(self.cleaned(f"name_{side}"))
            or self.cleaned_data[f"total_{side}"] is not None
        ]
        players = self._checked_players(used)
        result = self.checked_result(used)
        if not self.errors:
            try:
                rules = self.kind.rules_at(self.table, len(players))
                self.match = replay(Match(rules, players, started_at=self._moment(), result=result)).match
            except RuleError as error:
                self.add_error(None, str(error.message))
        if not self.errors and result.totals and self._is_in_the_history():
            self.assent = gettext_lazy("Yes, there were two")
            self.ask(
                _("The history has this result on that day already. Did a second match end the same way?"),
                result,
            )

    def _is_in_the_history(self) -> bool:
        """As when two phones both record it."""
        typed = outline_of(self.match)
        day = between(self.table.zone, self.cleaned_data["day"], self.cleaned_data["day"])
        that_day = self.history.filter(game=typed.game, played_at__gte=day.begins, played_at__lt=day.ends)
        finished = that_day.filter(is_deleted=False, status__in=(WON, DRAWN)).values_list(
            "record__players", "summary"
        )
        held = (
            sides_of(names, len(each["sides"]), each["totals"], each["winner"]) for names, each in finished
        )
        return any(replace(typed, sides=sides).essence == typed.essence for sides in held)

    def _checked_players(self, sides: list[int]) -> tuple[str, ...]:
        """Partners sit opposite."""
        fields = [f"name_{side}_{place}" for place in range(1 + self.in_pairs) for side in sides]
        players = tuple(self.cleaned_data[field] for field in fields)
        if "" in players:
            self.add_error(fields[players.index("")], _("Say who played."))
        elif (seat := repeated(players)) is not None:
            words = _("Two players are called %(name)s. Add an initial to one.")
            self.add_error(fields[seat], words % {"name": players[seat]})
        return players

    def _moment(self) -> datetime:
        """Tonight's takes its place among tonight's matches. Noon keeps another day clear of midnight."""
        day = self.cleaned_data["day"]
        is_today = day == self.now.date()
        return (
            self.now.replace(microsecond=0) if is_today else datetime.combine(day, time(12), self.now.tzinfo)
        )
