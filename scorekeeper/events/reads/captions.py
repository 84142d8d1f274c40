"""What a knockout's match is for, where its round's name does not say."""

from collections import Counter
from typing import NamedTuple

from scorekeeper import draws
from scorekeeper.draws.layout import THIRD
from scorekeeper.draws.series import by_slot, series_of
from scorekeeper.events.reads.memo import remembered
from scorekeeper.events.reads.state import EventState
from scorekeeper.words import Phrase, joined, phrase


class Caption(NamedTuple):
    note: Phrase  # As in "for third place" or "best of 3, 1–0 to Sharks".
    sentence: Phrase


@remembered
def captions(now: EventState) -> dict[int | None, Caption]:
    """By fixture, for those that have one."""
    t, found = now.tournament, {}
    for drawn in (each for each in t.rounds if t.stages[each.stage].is_knockout):
        for slot, matches in by_slot(drawn.fixtures).items():
            length = draws.best_of(t, drawn.stage, slot)
            for at, fixture in enumerate(matches):
                wins = series_of(matches[:at], length).wins
                series = _of_a_series(now, fixture, length, wins) if length > 1 else None
                if caption := _for_third_place(series) if slot == THIRD else series:
                    found[fixture.id] = caption
    return found


def _of_a_series(now: EventState, fixture: draws.Fixture, length: int, wins: Counter[int]) -> Caption:
    most, fewest = sorted((wins[each] for each in fixture.entrants), reverse=True)
    if not most:
        return Caption(
            phrase("best of %(length)s", length=length), phrase("Best of %(length)s.", length=length)
        )
    so_far = {"length": length, "score": f"{most}–{fewest}"}
    if most == fewest:
        return Caption(
            phrase("best of %(length)s, %(score)s", **so_far),
            phrase("Best of %(length)s, %(score)s.", **so_far),
        )
    leader = now.named([max(fixture.entrants, key=wins.__getitem__)])
    return Caption(
        phrase("best of %(length)s, %(score)s to %(name)s", name=leader, **so_far),
        phrase("Best of %(length)s, %(score)s to %(name)s.", name=leader, **so_far),
    )


def _for_third_place(series: Caption | None) -> Caption:
    note = phrase("for third place")
    if series is None:
        return Caption(note, phrase("For third place."))
    return Caption(joined([note, series.note]), phrase("For third place, %(series)s.", series=series.note))
