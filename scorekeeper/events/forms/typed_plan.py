"""Between a plan and the text in the set-up screen's fields."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from scorekeeper.draws import (
    MAX_ENTRANTS,
    MAX_MINUTES,
    MAX_ROUNDS,
    MAX_TABLES,
    SERIES,
    Format,
    Stage,
    TieBreak,
)
from scorekeeper.draws.plans import fewest
from scorekeeper.events.forms.choices import FORMATS, SEASON, SITTING, USUAL_FINALISTS, USUAL_MINUTES
from scorekeeper.events.reads.duration import duration_in_words
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.events.plans import MOST_DAYS_BETWEEN, POINTS, WINS, Plan, read_date
from scorekeeper.formats.values import as_whole
from scorekeeper.play.forms.fields import as_text, typed_whole
from scorekeeper.play.forms.set_up_draft import Draft
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Rules
from scorekeeper.rules.hand import MOST_POINTS
from scorekeeper.rules.options import Value

AS_THEY_ARE = 0  # In place of the days between rounds, for dates that were given one by one.


def fields_of(plan: Plan) -> dict[str, str]:
    first, *later = plan.stages
    fields: dict[str, object] = {
        **Draft.of(plan.rules_for(0)).fields(),
        "title": plan.title,
        "format": first.format,
        "rounds": None if plan.fits_rounds else first.rounds,
        "alone": "no" if plan.in_pairs or plan.is_mixer else "yes",
        "rank_by": plan.rank_by,
        "tie_breaks": " ".join(plan.tie_breaks),
        "span": SEASON if plan.is_season else SITTING,
        "tables": plan.tables,
        "open_minutes": first.minutes,
        "first_day": next(iter(first.dates), None),
        "days_between": plan.days_between or (AS_THEY_ARE if first.dates else 7),
        "meetings": first.meetings,
        "groups": first.groups if first.groups > 1 else None,
        "best_of": (last := plan.stages[-1]).best_of,
        "third_place": as_text(last.third_place),
        "final_best_of": last.final_best_of,
        "final_target": plan.final_rules.get("target"),
    }
    for second in later:
        overlay = plan.stage_rules[1]
        fields |= {"then": second.format, "finalists": second.entrants, "then_target": overlay.get("target")}
        fields["then_clock"] = "no" if "minutes" in overlay and not overlay["minutes"] else "yes"
    return {name: "" if value is None else str(value) for name, value in fields.items()}


@dataclass(frozen=True)
class TypedPlan:
    """It is also read while someone types, so a number that makes no sense counts as blank."""

    typed: Mapping[str, str]
    game: type[Rules]
    entrants: int
    was: Plan | None = None

    @property
    def has_pairs(self) -> bool:
        return "partners" in self.game.options()

    @property
    def kind(self) -> Format:
        if self.typed.get("span") == SEASON:
            return Format.league
        usual = Format.swiss if self.has_pairs else Format.mixer
        return Format(self.typed["format"]) if self.typed.get("format") in FORMATS else usual

    def in_pairs(self, kind: Format) -> bool:
        return self.has_pairs and kind != Format.mixer and self.typed.get("alone") != "yes"

    def plan(self, kind: Format) -> Plan:
        """All but the title and the first stage's rules, if the format were this one."""
        rounds = self._number("rounds", MAX_ROUNDS)
        first = self._first_stage(Stage(kind), rounds)
        kept_tables = self.was.tables if self.was and self.was.is_season else None  # It has no field there.
        stages = tuple(map(self._with_knockout_options, (first, *self._second_stage(first))))
        order = self.typed.get("tie_breaks", " ".join(TieBreak)).split()
        return Plan(
            "",
            self.game,
            self.in_pairs(kind),
            stages,
            stage_rules=({}, self._second_rules())[: len(stages)],
            tie_breaks=tuple(TieBreak(each) for each in order if each in list(TieBreak)),
            rank_by=POINTS if self.typed.get("rank_by") == POINTS else WINS,
            fits_rounds=first.has_chosen_length and not rounds,
            tables=kept_tables if first.is_league else self._number("tables", MAX_TABLES),
            days_between=self._number("days_between", MOST_DAYS_BETWEEN) if first.dates else None,
            final_rules=self._final_rules() if stages[-1].is_knockout else {},
        ).fitted(self.entrants)

    def _first_stage(self, plain: Stage, rounds: int | None) -> Stage:
        minutes = self._number("open_minutes", MAX_MINUTES) or USUAL_MINUTES
        return replace(
            plain,
            rounds=rounds if plain.has_chosen_length else None,
            minutes=minutes if plain.is_open_play else None,
            groups=(plain.is_all_play_all and self._number("groups", MAX_ENTRANTS // 2)) or 1,
            meetings=(plain.is_league and self._number("meetings", 2)) or 1,
            dates=self._dates() if plain.is_league else (),
        )

    def _dates(self) -> tuple[date | None, ...]:
        """Those that were given one by one move with the first."""
        is_kept = as_whole(self.typed.get("days_between")) == AS_THEY_ARE
        kept = self.was.stages[0].dates if self.was and is_kept else ()
        with suppress(FormatError, OverflowError):
            first = read_date(self.typed.get("first_day") or None)
            if kept and first == kept[0]:
                return kept
            if first and kept and (was := kept[0]):
                return tuple(read_date(each and each + (first - was)) for each in kept)
            return (first,) if first else ()
        return ()

    def _with_knockout_options(self, stage: Stage) -> Stage:
        if not stage.is_knockout:
            return stage
        best_of, final = (as_whole(self.typed.get(name)) for name in ("best_of", "final_best_of"))
        return replace(
            stage,
            best_of=best_of if best_of in SERIES else 1,
            final_best_of=final if final in SERIES else None,
            third_place=stage.format == Format.knockout and self.typed.get("third_place") == "yes",
        )

    def _final_rules(self) -> dict[str, Value]:
        rules = {
            name: value
            for name, value in (self.was.final_rules if self.was else {}).items()
            if name != "target" or not value
        }
        target = self._number("final_target", MOST_POINTS)
        return {**rules, "target": target} if target else rules

    def _second_stage(self, first: Stage) -> tuple[Stage, ...]:
        then = self.typed.get("then", "")
        if (
            first.is_knockout
            or then not in list(Format)
            or (then == Format.mixer) != (first.format == Format.mixer)
        ):
            return ()
        kind, kept = Format(then), self.was.stages[1:] if self.was else ()
        plain = Stage(kind, 1 if Stage(kind).has_chosen_length else None)
        finalists = max(self._number("finalists", MAX_ENTRANTS) or usual_finalists(first), 2)
        return (replace(kept[0] if kept and kept[0].format == kind else plain, entrants=finalists),)

    def _second_rules(self) -> dict[str, Value]:
        """Those that a script gave it, and for which the screen has no field, stay."""
        rules = dict(self.was.stage_rules[1]) if self.was and len(self.was.stage_rules) > 1 else {}
        if target := self._number("then_target", MOST_POINTS):
            rules["target"] = target
        elif rules.get("target"):
            del rules["target"]
        if self.typed.get("then_clock") == "no":
            rules["minutes"] = self.game.of(self.game.seats[0]).values["minutes"]
        elif not rules.get("minutes"):
            rules.pop("minutes", None)
        return rules

    def _number(self, field: str, most: int) -> int | None:
        number = typed_whole(self.typed.get(field, ""))
        return number if number and 0 < number <= most else None


def usual_finalists(first: Stage) -> int:
    return 2 * first.groups if USUAL_FINALISTS % first.groups else USUAL_FINALISTS


class Offer(NamedTuple):
    format: Format
    name: str
    about: str
    length: str  # Empty if these entrants could not play it.


def offers(typed: TypedPlan, rules: Rules, *, are_pairs: bool) -> list[Offer]:
    if typed.kind == Format.league:
        return [Offer(Format.league, _("A league"), "", _length(typed, Format.league, rules))]
    found = []
    for kind, (name, about) in FORMATS.items():
        is_duel = kind != Format.mixer and not typed.in_pairs(kind)
        length = "" if are_pairs and not typed.in_pairs(kind) else _length(typed, kind, rules)
        told = _("One against one. %(about)s") % {"about": about} if is_duel else str(about)
        found.append(Offer(kind, str(name), told, length))
    return found


def _length(typed: TypedPlan, kind: Format, rules: Rules) -> str:
    plan = typed.plan(kind)
    if typed.entrants >= fewest(plan.tournament(()), 0):
        # Some rules fit only the number of players that they were chosen for.
        for tried in (rules.values, {name: rules.values[name] for name in ("target", "minutes")}):
            with suppress(RuleError):
                return duration_in_words(replace(plan, rules=tried), typed.entrants)
    return ""
