"""The formats as the set-up screen offers them, each with about how long it would take."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.draws import Format
from scorekeeper.draws.plans import fewest
from scorekeeper.events.reads.duration import duration_in_words
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Rules
from scorekeeper.web.forms.events.choices import FORMATS
from scorekeeper.web.forms.events.typed_plan import TypedPlan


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
