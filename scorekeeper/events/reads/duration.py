"""About how long an event takes, to help an organiser choose its format."""

from math import ceil

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from scorekeeper import draws
from scorekeeper.events.reads.days import in_short
from scorekeeper.formats.events.plans import Plan
from scorekeeper.rules.game import Rules

# Guesses, not measurements. The screen says "about".
MINUTES_BETWEEN_ROUNDS = 5
MINUTES_TO_DEAL_AND_BID = 1.5
MINUTES_A_TRICK = 0.25
LEADERS_POINTS_A_HAND = {"spades": 55, "nines": 7}
HANDS_WITH_NO_TARGET = 10
USUAL_MATCHES = {3: 2.5, 5: 4.1}  # In the best of so many, between even sides.


def duration_in_words(plan: Plan, entrants: int) -> str:
    """As in "4 rounds, about 3 hours", or with a second stage "4 + 3 rounds, about 5 hours"."""
    field, first = plan.of_size(entrants), plan.stages[0]
    rounds = [draws.round_count(field, stage) for stage in range(len(plan.stages))]
    if any(stage.is_league for stage in plan.stages):
        parts = [_rounds_in_words(rounds[:1])]
        if len(days := sorted(filter(None, first.dates))) > 1:
            parts.append(
                pgettext("two days", "%(first)s to %(last)s")
                % {"first": in_short(days[0]), "last": in_short(days[-1])}
            )
        return ", ".join([*parts, _("then play-offs")] if len(rounds) > 1 else parts)
    time = _time_in_words(
        sum(_minutes_a_stage(plan, field, stage, each) for stage, each in enumerate(rounds))
    )
    return time if first.is_open_play else f"{_rounds_in_words(rounds)}, {time}"


def _rounds_in_words(rounds: list[int]) -> str:
    return ngettext("%(count)s round", "%(count)s rounds", sum(rounds)) % {
        "count": " + ".join(map(str, rounds))
    }


def _time_in_words(minutes: float) -> str:
    if (halves := round(minutes / 30)) > 2:
        hours = f"{halves // 2}{'½' * (halves % 2)}"
        return ngettext("about %(count)s hour", "about %(count)s hours", ceil(halves / 2)) % {"count": hours}
    rounded = 5 * round(minutes / 5) or 5
    return ngettext("about %(count)s minute", "about %(count)s minutes", rounded) % {"count": rounded}


def _minutes_a_stage(plan: Plan, field: draws.Tournament, index: int, rounds: int) -> float:
    stage, a_match = plan.stages[index], _minutes_a_match(plan.rules_for(index)) + MINUTES_BETWEEN_ROUNDS
    if stage.is_open_play or not rounds:
        return (stage.minutes or 0) + a_match / 2
    at_once = draws.match_count(field, index) / stage.best_of / rounds
    a_round = ceil(at_once / (plan.tables or at_once or 1)) * USUAL_MATCHES.get(stage.best_of, 1) * a_match
    if not (stage.final_best_of or plan.final_rules) or not stage.is_knockout:
        return rounds * a_round
    final = _minutes_a_match(plan.rules_for(index, is_final=True)) + MINUTES_BETWEEN_ROUNDS
    return (rounds - 1) * a_round + USUAL_MATCHES.get(stage.final_best_of or stage.best_of, 1) * final


def _minutes_a_match(rules: Rules) -> float:
    to_target = rules.target and -(-rules.target // LEADERS_POINTS_A_HAND[rules.game])
    hands = min(filter(None, (to_target, rules.last_hand)), default=HANDS_WITH_NO_TARGET)
    cards = sum(rules.schedule) / len(rules.schedule) if rules.schedule else rules.cards
    minutes = hands * (MINUTES_TO_DEAL_AND_BID + cards * MINUTES_A_TRICK)
    return min(minutes, rules.minutes or minutes)
