"""An event's set-up screen. With `is_final` false it is only being redrawn, and reports nothing."""

from collections.abc import Mapping
from dataclasses import replace

from django import forms

from scorekeeper.draws import MAX_ENTRANTS, MAX_ROUNDS, DrawError, Format, TieBreak
from scorekeeper.events.forms import choices
from scorekeeper.events.forms.entrants import Once, TakesAList
from scorekeeper.events.forms.typed_plan import Offer, TypedPlan, offers
from scorekeeper.formats.events.files import EventFile
from scorekeeper.formats.events.pasted_lists.reading import PastedList
from scorekeeper.formats.events.plans import Plan
from scorekeeper.formats.names import LONGEST_TITLE
from scorekeeper.formats.reader import time_zones
from scorekeeper.play.forms.fields import NumberField, PickField, TextField
from scorekeeper.play.forms.house_rules import HouseRulesForm
from scorekeeper.play.forms.set_up_draft import settled
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Rules
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.hand import MOST_POINTS
from scorekeeper.tables import tokens


def game_of(posted: Mapping[str, str]) -> type[Rules]:
    return GAMES.get(posted.get("game", ""), next(iter(GAMES.values())))


class PlanForm(HouseRulesForm, Once):
    shown = forms.CharField(widget=forms.HiddenInput)
    placed_rules = ("target", "minutes")
    games = tuple((key, game.name) for key, game in GAMES.items())
    plan: Plan

    def __init__(
        self, posted: Mapping[str, str], entrants: int, *, is_final: bool, was: Plan | None = None
    ) -> None:
        game = game_of(posted)
        self.typed = TypedPlan(posted, game, entrants, was)
        self.kind, self.are_pairs = self.typed.kind, bool(was and was.in_pairs)
        self.outline = self.typed.plan(self.kind)
        players = self.outline.table_sizes[0]
        self.presets = [each for each in game.presets if players in each.seats]
        fitting = next((each.slug for each in self.presets if each.slug == posted.get("preset")), "")
        self.draft = settled(
            {**posted, "game": game.game, "preset": fitting, "players": str(players)}, is_final=is_final
        )
        data = {"write_id": tokens.new_link(), **posted, **self.draft.fields(), "format": self.kind.value}
        super().__init__(data if is_final else None)
        self.add_rule_fields(self.draft.rules)
        self._add_fields()
        if not self.outline.stages[0].is_knockout:
            self._add_league_fields()
        self.initial = data

    def _add_fields(self) -> None:
        fields = self.fields
        for name, label, blank in (("target", "Play to", "no target"), ("minutes", "Minutes", "no clock")):
            fields[f"rule_{name}"].label, fields[f"rule_{name}"].widget.attrs["placeholder"] = label, blank
        fields["title"] = TextField("Title", LONGEST_TITLE, placeholder="optional")
        fields["format"] = forms.CharField()
        fields["preset"] = PickField("Variant", [(each.slug, each.name) for each in self.presets])
        if self.typed.has_pairs and self.kind != Format.mixer:
            fields["alone"] = PickField(
                "Entrants are", [(False, "Pairs"), (True, "Lone players, one against one")]
            )
        if self.outline.stages[0].has_chosen_length:
            fields["rounds"] = NumberField("Rounds", 1, MAX_ROUNDS, "to suit")

    def _add_league_fields(self) -> None:
        fields, was = self.fields, self.typed.was
        later = dict(choices.AFTER_A_MIXER if self.kind == Format.mixer else choices.AFTER_A_LEAGUE)
        if was and [each.format for each in was.stages[1:]] == [Format.swiss]:
            later[Format.swiss] = "A Swiss"
        fields["then"] = PickField("Followed by", [(None, "Nothing"), *later.items()])
        fields["finalists"] = NumberField("For the top", 2, MAX_ENTRANTS, str(choices.USUAL_FINALISTS))
        fields["then_target"] = NumberField("Played to", 1, MOST_POINTS, "the same")
        fields["then_clock"] = PickField("Its clock", [(True, "Same"), (False, "None")])
        fields["rank_by"] = PickField("Rank by", choices.RANKINGS)
        fields["tie_breaks"] = PickField(
            "Ties go by", choices.tie_break_orders(was.tie_breaks if was else tuple(TieBreak))
        )

    @property
    def second_stage_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("finalists", "then_target", "then_clock")]

    @property
    def ranking_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("alone", "rank_by", "tie_breaks") if name in self.fields]

    @property
    def offers(self) -> list[Offer]:
        return offers(self.typed, self.draft.rules, are_pairs=self.are_pairs)

    def clean(self) -> None:
        if self.errors:
            return
        chosen, usual_title = self.chosen_rules(), "mixer" if self.outline.is_mixer else "tournament"
        self.plan = replace(
            self.outline,
            title=self.cleaned_data["title"] or f"{self.game.name} {usual_title}",
            preset=self.draft.preset.slug,
            rules={name: chosen[name] for name in self.draft.typed if name in chosen},
        )
        try:
            self.check()
        except DrawError as error:
            self.add_error(error.field if error.field in self.fields else "format", str(error))
        except RuleError as error:
            if error.field in self.fields:
                self.add_error(error.field, error.message)
            else:
                self.add_rule_error(error)

    def check(self) -> None:
        self.plan.check(self.typed.entrants, expecting_more=True)


class NewEventForm(PlanForm, TakesAList):
    file: EventFile

    def __init__(self, posted: Mapping[str, str], *, is_final: bool) -> None:
        typed = TypedPlan(posted, game_of(posted), 0)
        pasted = PastedList(posted.get("entrants", ""), posted, in_pairs=typed.in_pairs(typed.kind))
        super().__init__(posted, min(pasted.size, MAX_ENTRANTS), is_final=is_final)
        self.are_pairs = pasted.names_pairs
        self.add_list("Entrants, one to a line", pasted)
        self.fields["sign_up"] = forms.BooleanField(label="Let people sign up by a QR code", required=False)
        self.time_zone = time_zones().get(posted.get("time_zone", "").lower(), "")

    def check(self) -> None:
        entrants = self.settled_list()
        is_signing_up = self.cleaned_data["sign_up"] or not entrants
        self.plan.check(len(entrants), expecting_more=is_signing_up)
        self.file = EventFile(self.plan, tuple(entrants), is_signing_up)
