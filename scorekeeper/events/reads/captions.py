"""What a knockout's match is for, where its round's name does not say."""

from collections import Counter

from scorekeeper import draws
from scorekeeper.draws.layout import THIRD
from scorekeeper.events.reads.memo import remembered
from scorekeeper.events.reads.state import EventState


@remembered
def captions(now: EventState) -> dict[int | None, str]:
    """By fixture, as in "for third place" or "best of 3, 1–0 to Sharks"."""
    t, found = now.tournament, {}
    for drawn in (each for each in t.rounds if t.stages[each.stage].is_knockout):
        wins = Counter[int]()
        for fixture in drawn.fixtures:
            length = draws.best_of(t, drawn.stage, fixture.slot)
            leader = max(fixture.entrants, key=wins.__getitem__)
            most, fewest = sorted((wins[each] for each in fixture.entrants), reverse=True)
            score = f", {most}–{fewest}" * bool(most) + f" to {now.named([leader])}" * (most > fewest)
            series = f"best of {length}{score}" if length > 1 else ""
            found[fixture.id] = ", ".join(filter(None, ["for third place" * (fixture.slot == THIRD), series]))
            for side, entrant in enumerate(fixture.entrants):
                wins[entrant] += bool(fixture.outcome and fixture.outcome.worth(side, entrant) == 1)
    return found
