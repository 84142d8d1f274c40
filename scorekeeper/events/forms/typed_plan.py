"""Between a plan and the text in the set-up screen's fields."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.draws import MAX_ENTRANTS, MAX_ROUNDS, Format, Stage, TieBreak
from scorekeeper.draws.plans import fewest
from scorekeeper.events.forms.choices import FORMATS, USUAL_FINALISTS
from scorekeeper.events.reads.duration import duration_in_words
from scorekeeper.formats.events.plans import POINTS, WINS, Plan
from scorekeeper.formats.values import as_whole
from scorekeeper.play.forms.set_up_draft import Draft
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Rules
from scorekeeper.rules.hand import MOST_POINTS
from scorekeeper.rules.options import Value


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
        usual = Format.swiss if self.has_pairs else Format.mixer
        return Format(self.typed["format"]) if self.typed.get("format") in list(Format) else usual

    def in_pairs(self, kind: Format) -> bool:
        return self.has_pairs and kind != Format.mixer and self.typed.get("alone") != "yes"

    def plan(self, kind: Format) -> Plan:
        """All but the title and the first stage's rules, if the format were this one."""
        rounds = self._number("rounds", MAX_ROUNDS)
        first = Stage(kind, rounds if Stage(kind).has_chosen_length else None)
        stages = (first, *self._second_stage(first))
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
        ).fitted(self.entrants)

    def _second_stage(self, first: Stage) -> tuple[Stage, ...]:
        then = self.typed.get("then", "")
        if (
            first.is_knockout
            or then not in list(Format)
            or (then == Format.mixer) != (first.format == Format.mixer)
        ):
            return ()
        kind, kept = Format(then), self.was.stages[1:] if self.was else ()
        rounds = kept[0].rounds if kept and kept[0].format == kind else 1
        finalists = max(self._number("finalists", MAX_ENTRANTS) or USUAL_FINALISTS, 2)
        return (Stage(kind, rounds if Stage(kind).has_chosen_length else None, finalists),)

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
        number = as_whole(self.typed.get(field, ""))
        return number if number and 0 < number <= most else None


class Offer(NamedTuple):
    format: Format
    name: str
    about: str
    length: str  # Empty if these entrants could not play it.


def offers(typed: TypedPlan, rules: Rules, *, are_pairs: bool) -> list[Offer]:
    found = []
    for kind, (name, about) in FORMATS.items():
        is_duel = kind != Format.mixer and not typed.in_pairs(kind)
        length = "" if are_pairs and not typed.in_pairs(kind) else _length(typed, kind, rules)
        found.append(Offer(kind, name, f"One against one. {about}" if is_duel else about, length))
    return found


def _length(typed: TypedPlan, kind: Format, rules: Rules) -> str:
    plan = typed.plan(kind)
    if typed.entrants >= fewest(plan.tournament(()), 0):
        # Some rules fit only the number of players that they were chosen for.
        for tried in (rules.values, {name: rules.values[name] for name in ("target", "minutes")}):
            with suppress(RuleError):
                return duration_in_words(replace(plan, rules=tried), typed.entrants)
    return ""
