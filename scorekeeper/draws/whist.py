"""Whist tournament designs: over a full series everyone partners everyone once, and opposes them twice."""

from collections.abc import Sequence

from scorekeeper.draws import history
from scorekeeper.draws.values import Fixture, Round

# The first round for each number of players, found by a backtracking search: at each table the first two
# play the last two. Adding the round's number to every seat gives the later rounds. That works because each
# difference between two seats comes once between partners, and twice between opponents.
STARTERS: dict[int, tuple[tuple[int, int, int, int], ...]] = {
    4: ((3, 0, 2, 1),),
    5: ((2, 1, 0, 3),),
    8: ((7, 4, 2, 1), (0, 5, 3, 6)),
    9: ((4, 0, 1, 3), (5, 2, 7, 6)),
    12: ((11, 8, 9, 1), (2, 4, 7, 6), (5, 0, 3, 10)),
    13: ((1, 9, 2, 6), (8, 7, 5, 3), (10, 0, 4, 11)),
    16: ((15, 1, 10, 9), (5, 8, 11, 6), (2, 0, 4, 12), (3, 14, 7, 13)),
    17: ((2, 10, 0, 7), (14, 13, 15, 9), (6, 11, 5, 3), (8, 12, 1, 4)),
    20: ((19, 9, 11, 14), (18, 0, 10, 6), (16, 2, 3, 1), (5, 12, 17, 8), (4, 15, 7, 13)),
    21: ((11, 5, 17, 19), (9, 0, 6, 10), (16, 13, 2, 18), (1, 15, 14, 3), (12, 4, 7, 8)),
}


def series_length(players: int) -> int:
    return players if players % 4 else players - 1


def whist_round(stage: int, players: Sequence[int], rounds: Sequence[Round]) -> Round | None:
    """The next round of the design, if there is one for these players and the rounds so far kept to it."""
    if len(players) not in STARTERS or (rounds and set(rounds[0].entrants) != set(players)):
        return None
    seats = _seats(_as_first_seated(rounds[0]) if rounds else players)
    for number, played in enumerate(rounds):
        if history.tables(played) != history.tables(_round(stage, seats, number)):
            return None
    return _round(stage, seats, len(rounds))


def _as_first_seated(first: Round) -> list[int]:
    """Any first round can begin a design, so a swap in it costs nothing."""
    tables = sorted(sorted(sorted(side) for side in fixture.sides) for fixture in first.fixtures)
    return [*(each for table in tables for side in table for each in side), *first.byes]


def _seats(players: Sequence[int]) -> dict[int, int]:
    numbers = [seat for table in STARTERS[len(players)] for seat in table]
    numbers += set(range(len(players))) - set(numbers)
    return dict(zip(numbers, players, strict=True))


def _round(stage: int, seats: dict[int, int], number: int) -> Round:
    moved = [seats[_moved(seat, number, len(seats))] for seat in seats]
    seated = len(moved) // 4 * 4
    tables = [moved[at : at + 4] for at in range(0, seated, 4)]
    return Round(stage, tuple(Fixture(((a, b), (c, d))) for a, b, c, d in tables), tuple(moved[seated:]))


def _moved(seat: int, number: int, players: int) -> int:
    if players == 9:  # Counting round in nines has no design, so the seats are a three-by-three grid.
        return (seat // 3 + number // 3) % 3 * 3 + (seat + number) % 3
    length = series_length(players)
    return seat if seat == length else (seat + number) % length  # Of 4n players, the last never moves.
