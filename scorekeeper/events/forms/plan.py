"""An event's set-up screen. With `is_final` false it is only being redrawn, and reports nothing."""

from collections.abc import Mapping
from dataclasses import replace

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scorekeeper.draws import MAX_ENTRANTS, MAX_MINUTES, MAX_ROUNDS, MAX_TABLES, DrawError, Format, TieBreak
from scorekeeper.draws.plans import NAMES
from scorekeeper.events.forms import choices
from scorekeeper.events.forms.dates import DayField
from scorekeeper.events.forms.entrants import Once, TakesAList
from scorekeeper.events.forms.typed_plan import AS_THEY_ARE, Offer, TypedPlan, offers, usual_finalists
from scorekeeper.formats.events.files import EventFile
from scorekeeper.formats.events.pasted_lists.reading import PastedList
from scorekeeper.formats.events.plans import Plan, usual_title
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

SETTLED_BY_THE_DRAW = ("alone", "meetings", "groups")


def game_of(posted: Mapping[str, str]) -> type[Rules]:
    return GAMES.get(posted.get("game", ""), next(iter(GAMES.values())))


class PlanForm(HouseRulesForm, Once):
    shown = forms.CharField(widget=forms.HiddenInput)
    placed_rules = ("target", "minutes")
    spans = tuple(choices.SPANS.items())
    games = tuple((key, game.name) for key, game in GAMES.items())
    every_format = tuple(Format)  # The page goes from one sitting to a season without being loaded again.
    plan: Plan

    def __init__(
        self,
        posted: Mapping[str, str],
        entrants: int,
        *,
        is_final: bool,
        was: Plan | None = None,
        has_begun: bool = False,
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
        data["span"] = choices.SEASON if self.outline.is_season else choices.SITTING
        if self.outline.is_season:  # For the way back to one sitting.
            data["format"] = posted.get("format") or data["format"]
        super().__init__(data if is_final else None)
        self.add_rule_fields(self.draft.rules)
        self._add_fields()
        if not self.outline.stages[0].is_knockout:
            self._add_ranked_fields()
        if self.outline.is_season:
            self._add_season_fields(has_begun)
        if self.outline.stages[-1].is_knockout:
            self._add_knockout_fields()
        self.has_begun = has_begun
        self.initial = data

    def _add_fields(self) -> None:
        fields = self.fields
        for name, label, blank in (
            ("target", _("Play to"), _("no target")),
            ("minutes", _("Minutes"), _("no clock")),
        ):
            fields[f"rule_{name}"].label, fields[f"rule_{name}"].widget.attrs["placeholder"] = label, blank
        fields["title"] = TextField(_("Title"), LONGEST_TITLE, placeholder=_("optional"))
        fields["format"] = forms.CharField()
        fields["preset"] = PickField(_("Variant"), [(each.slug, each.name) for each in self.presets])
        if self.typed.has_pairs and self.kind != Format.mixer:
            fields["alone"] = PickField(
                _("Entrants are"), [(False, _("Pairs")), (True, _("Lone players, one against one"))]
            )
        if self.outline.stages[0].has_chosen_length:
            fields["rounds"] = NumberField(_("Rounds"), 1, MAX_ROUNDS, _("to suit"))
        if self.kind == Format.open_play:
            fields["open_minutes"] = NumberField(
                _("Open for, in minutes"), 1, MAX_MINUTES, str(choices.USUAL_MINUTES)
            )
            fields["rule_minutes"].label = _("Minutes a match")
        if not self.outline.is_season:
            fields["tables"] = NumberField(_("Tables in the room"), 1, MAX_TABLES, _("enough"))
        if self.outline.stages[0].is_all_play_all:
            label = _("Divisions") if self.outline.is_season else _("Pools")
            fields["groups"] = NumberField(label, 1, MAX_ENTRANTS // 2, "1")

    def _add_season_fields(self, has_begun: bool) -> None:
        was, every = self.typed.was, {days: choices.interval(days) for days in choices.DAYS_BETWEEN}
        if was and was.days_between:
            every.setdefault(was.days_between, choices.interval(was.days_between))
        elif was and was.stages[0].dates:
            every[AS_THEY_ARE] = _("As they are")
        if not has_begun:
            self.fields["first_day"] = DayField(_("First round"))
            self.fields["days_between"] = PickField(_("Then every"), every.items())
        self.fields["meetings"] = PickField(_("Everyone meets"), choices.MEETINGS)

    def _add_knockout_fields(self) -> None:
        fields = self.fields
        fields["best_of"] = PickField(_("Each pairing"), choices.SERIES)
        if self.outline.stages[-1].format == Format.knockout:
            fields["third_place"] = PickField(
                _("Third place"),
                [(False, pgettext("third place", "Shared")), (True, pgettext("third place", "Played for"))],
            )
        fields["final_best_of"] = PickField(_("The final"), [(None, _("Like the rest")), *choices.SERIES])
        fields["final_target"] = NumberField(
            _("Final played to"), 1, MOST_POINTS, pgettext("target", "the same")
        )

    def _add_ranked_fields(self) -> None:
        fields, was = self.fields, self.typed.was
        usual = choices.AFTER_A_MIXER if self.kind == Format.mixer else choices.AFTER_A_FIRST_STAGE
        later = {kind: str(name) for kind, name in usual.items()}
        for second in was.stages[1:] if was and was.is_mixer == self.outline.is_mixer else ():
            later.setdefault(second.format, str(NAMES[second.format]))  # A script may have chosen another.
        label, none = (
            (_("Play-offs"), pgettext("play-offs", "None"))
            if self.outline.is_season
            else (_("Followed by"), pgettext("followed by", "Nothing"))
        )
        fields["then"] = PickField(label, [(None, none), *later.items()])
        fields["finalists"] = NumberField(
            _("For the top"), 2, MAX_ENTRANTS, str(usual_finalists(self.outline.stages[0]))
        )
        fields["then_target"] = NumberField(_("Played to"), 1, MOST_POINTS, pgettext("target", "the same"))
        fields["then_clock"] = PickField(
            _("Its clock"), [(True, pgettext("clock", "Same")), (False, pgettext("clock", "None"))]
        )
        fields["rank_by"] = PickField(_("Rank by"), choices.RANKINGS)
        fields["tie_breaks"] = PickField(
            _("Ties go by"), choices.tie_break_orders(was.tie_breaks if was else tuple(TieBreak))
        )

    @property
    def second_stage_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("finalists", "then_target", "then_clock")]

    @property
    def ranking_fields(self) -> list[forms.BoundField]:
        return self._those_it_has("alone", "rank_by", "tie_breaks")

    @property
    def format_fields(self) -> list[forms.BoundField]:
        return self._those_it_has("first_day", "days_between", "meetings", "open_minutes", "groups", "tables")

    @property
    def knockout_fields(self) -> list[forms.BoundField]:
        return self._those_it_has("best_of", "third_place", "final_best_of", "final_target")

    def _those_it_has(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if self._is_shown(name)]

    def _is_shown(self, name: str | None) -> bool:
        return name in self.fields and not (self.has_begun and name in SETTLED_BY_THE_DRAW)

    @property
    def settled_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if not self._is_shown(name)]

    @property
    def offers(self) -> list[Offer]:
        return offers(self.typed, self.draft.rules, are_pairs=self.are_pairs)

    @property
    def offer(self) -> Offer:
        return next(each for each in self.offers if each.format == self.kind)

    def clean(self) -> None:
        if self.errors:
            return
        chosen = self.chosen_rules()
        self.plan = replace(
            self.outline,
            title=self.cleaned_data["title"] or usual_title(self.game, self.kind),
            preset=self.draft.preset.slug,
            rules={name: chosen[name] for name in self.draft.typed if name in chosen},
        )
        try:
            self.check()
        except DrawError as error:
            field = "first_day" if error.field == "dates" else error.field
            self.add_error(field if self._is_shown(field) else "format", str(error))
        except RuleError as error:
            if error.field in self.fields:
                self.add_error(error.field, str(error.message))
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
        self.add_list(_("Entrants, one to a line"), pasted)
        self.fields["sign_up"] = forms.BooleanField(
            label=_("Let people sign up by a QR code"), required=False
        )
        self.time_zone = time_zones().get(posted.get("time_zone", "").lower(), "")

    def check(self) -> None:
        entrants = self.settled_list()
        is_signing_up = self.cleaned_data["sign_up"] or not entrants
        self.plan.check(len(entrants), expecting_more=is_signing_up)
        self.file = EventFile(self.plan, tuple(entrants), is_signing_up)
