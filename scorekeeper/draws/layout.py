"""The shape of a bracket, which depends only on its size: the slots, and what feeds each."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.draws.names import ColumnName, MatchName, Step
from scorekeeper.draws.values import Half

FINAL, REPLAY, THIRD = "F-1", "F-2", "T-1"
STEPS_BY_MATCHES = {1: Step.final, 2: Step.semi_finals, 4: Step.quarter_finals}


class Feed(NamedTuple):
    slot: str
    takes_winner: bool = True


class Slot(NamedTuple):
    id: str
    name: MatchName
    half: Half
    wave: int  # Slots of one wave are played in one round. A wave that byes settle takes no round.
    feeds: tuple[Feed, ...]  # None in the first wave, where the seeds stand.


def depth(entrants: int) -> int:
    return (entrants - 1).bit_length()


def seed_lines(entrants: int) -> list[int]:
    """The seeds from the top of the bracket down, counted from 0. One past the last entrant is a bye."""
    lines = [0]
    while len(lines) < entrants:
        lines = [each for seed in lines for each in (seed, 2 * len(lines) - 1 - seed)]
    return lines


def final_slots(entrants: int, is_double: bool) -> tuple[str, ...]:
    return (FINAL, REPLAY) if is_double else (f"W{depth(entrants)}-1",)


def layout(entrants: int, is_double: bool, has_third_place: bool = False) -> tuple[Slot, ...]:
    """In the order of play."""
    columns = depth(entrants)
    winners = [_winners(1, columns, is_double, [()] * 2 ** (columns - 1), has_byes=entrants < 2**columns)]
    for number in range(2, columns + 1):
        winners.append(
            _winners(number, columns, is_double, _in_twos([Feed(each.id) for each in winners[-1]]))
        )
    slots = [slot for column in winners for slot in column]
    if has_third_place and entrants > 3:
        beaten = tuple(Feed(each.id, takes_winner=False) for each in winners[-2])
        slots.append(Slot(THIRD, MatchName(ColumnName(Step.third_place)), Half.third, columns, beaten))
    if is_double:
        slots += _losers(winners)
        challenger = Feed(slots[-1].id, takes_winner=columns > 1)
        feeds = (Feed(winners[-1][0].id), challenger), (Feed(FINAL, takes_winner=False), Feed(FINAL))
        slots.append(Slot(FINAL, MatchName(ColumnName(Step.final)), Half.final, 2 * columns, feeds[0]))
        slots.append(Slot(REPLAY, MatchName(ColumnName(Step.replay)), Half.final, 2 * columns + 1, feeds[1]))
    return tuple(sorted(slots, key=lambda slot: slot.wave))


def _in_twos(feeds: list[Feed]) -> list[tuple[Feed, ...]]:
    return list(zip(feeds[::2], feeds[1::2], strict=True))


def _winners(
    number: int, columns: int, is_double: bool, feeds: Sequence[tuple[Feed, ...]], *, has_byes: bool = False
) -> list[Slot]:
    if is_double:
        name = ColumnName(Step.winners_final if number == columns else Step.winners_round, number)
    else:
        early = Step.first_round if has_byes else Step.round_of
        name = ColumnName(STEPS_BY_MATCHES.get(len(feeds), early), 2 * len(feeds))
    return _column(f"W{number}", name, Half.final if name.step == Step.final else Half.winners, number, feeds)


def _losers(winners: list[list[Slot]]) -> list[Slot]:
    """Columns alternate: the survivors play each other, and then those who have just dropped."""
    slots: list[Slot] = []
    survivors = [Feed(each.id, takes_winner=False) for each in winners[0]]
    last = 2 * len(winners) - 2
    for number in range(1, last + 1):
        if number % 2:
            feeds = _in_twos(survivors)
        else:
            dropped = [Feed(each.id, takes_winner=False) for each in winners[number // 2]]
            # Every other drop is upside down, which puts off meeting the same opponent again.
            feeds = list(zip(dropped[::-1] if number % 4 else dropped, survivors, strict=True))
        name = ColumnName(Step.losers_final if number == last else Step.losers_round, number)
        column = _column(f"L{number}", name, Half.losers, number + 1, feeds)
        slots += column
        survivors = [Feed(each.id) for each in column]
    return slots


def _column(
    key: str, name: ColumnName, half: Half, wave: int, feeds: Sequence[tuple[Feed, ...]]
) -> list[Slot]:
    return [
        Slot(f"{key}-{at}", MatchName(name, at if len(feeds) > 1 else None), half, wave, each)
        for at, each in enumerate(feeds, 1)
    ]
