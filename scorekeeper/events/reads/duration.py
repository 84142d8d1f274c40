"""About how long an event takes, to help an organiser choose its format."""

from scorekeeper import draws
from scorekeeper.formats.events.plans import Plan
from scorekeeper.rules.game import Rules
from scorekeeper.rules.words import count

# Guesses, not measurements. The screen says "about".
MINUTES_BETWEEN_ROUNDS = 5
MINUTES_TO_DEAL_AND_BID = 1.5
MINUTES_A_TRICK = 0.25
LEADERS_POINTS_A_HAND = {"spades": 55, "nines": 7}
HANDS_WITH_NO_TARGET = 10


def duration_in_words(plan: Plan, entrants: int) -> str:
    """As in "4 rounds, about 3 hours", or with a second stage "4 + 3 rounds, about 5 hours"."""
    field = plan.tournament([draws.Entrant(each) for each in range(entrants)])
    rounds = [draws.round_count(field, stage) for stage in range(len(plan.stages))]
    minutes = sum(
        each * (_minutes_a_match(plan.rules_for(stage)) + MINUTES_BETWEEN_ROUNDS)
        for stage, each in enumerate(rounds)
    )
    halves = round(minutes / 30)
    time = f"{halves // 2}{'½' * (halves % 2)} hours" if halves > 2 else f"{5 * round(minutes / 5)} minutes"
    played = count(rounds[0], "round") if len(rounds) == 1 else f"{rounds[0]} + {rounds[1]} rounds"
    return f"{played}, about {time}"


def _minutes_a_match(rules: Rules) -> float:
    to_target = rules.target and -(-rules.target // LEADERS_POINTS_A_HAND[rules.game])
    hands = min(filter(None, (to_target, rules.last_hand)), default=HANDS_WITH_NO_TARGET)
    cards = sum(rules.schedule) / len(rules.schedule) if rules.schedule else rules.cards
    minutes = hands * (MINUTES_TO_DEAL_AND_BID + cards * MINUTES_A_TRICK)
    return min(minutes, rules.minutes or minutes)
