"""Who sits where. A match is ready when its sides are known and free, and seated when it also has a table.

Every format comes through `seated`, but for a league, which has no tables. A round that has enough of them
is the simplest case: all its matches are ready at the draw, and are seated at once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

from scorekeeper.draws.open_play import pairings
from scorekeeper.draws.series import with_series_followed
from scorekeeper.draws.values import MAX_TABLES, Fixture, Round, Tournament


def in_place_of(old: Round, new: Round) -> Round:
    """Each newly drawn match takes over the id and the seat of one that has gone from its slot."""
    kept = {each.id for each in new.fixtures}
    gone = [each for each in old.fixtures if each.id not in kept]

    def heir(drawn: Fixture) -> Fixture:
        at = next((at for at, each in enumerate(gone) if each.slot == drawn.slot), None)
        if drawn.id is not None or at is None:
            return drawn
        if (was := gone.pop(at)).line_up == drawn.line_up:
            return was
        return replace(drawn, id=was.id, table=was.table, turn=was.turn)

    return replace(new, fixtures=tuple(map(heir, new.fixtures)))


def closed(t: Tournament) -> Round:
    """Open play at its end: a match with no entry is dropped, and the others finish."""
    last = t.rounds[-1]
    return replace(
        last, fixtures=tuple(each for each in last.fixtures if not _is_unbegun(each)), is_closed=True
    )


def seated(t: Tournament, now: float) -> Round:
    """The last round as it should be at this Unix time. Given its own answer, it changes nothing."""
    if t.stages[t.rounds[-1].stage].is_league:
        return t.rounds[-1]
    hall = _Hall(t, now)
    hall.unseat_those_who_cannot_play()
    hall.take_back_tables()
    hall.seat_those_ready()
    hall.pair_those_waiting()
    return hall.round


def seated_since(fixtures: Sequence[Fixture], fixture: Fixture) -> list[Fixture]:
    """Those that have had its table or any of its entrants since it was seated."""
    own = set(fixture.entrants)
    later = (each for each in fixtures if each.table and fixture.table and each.turn > fixture.turn)
    return [each for each in later if each.table == fixture.table or own.intersection(each.entrants)]


def waiting_for_tables(fixtures: Sequence[Fixture]) -> list[Fixture]:
    """The longest wait first."""
    return sorted((each for each in fixtures if not (each.outcome or each.table)), key=lambda each: each.turn)


def _is_unbegun(fixture: Fixture) -> bool:
    return fixture.outcome is None and not fixture.is_begun


class _Hall:
    """The last round's matches, while they are moved about."""

    def __init__(self, t: Tournament, now: float) -> None:
        self.t, self.now, self.stage = t, now, t.stages[t.rounds[-1].stage]
        self.turns = count(1 + max((each.turn for each in t.rounds[-1].fixtures), default=0))
        self.fixtures = list(map(self._noted, with_series_followed(t, t.rounds[-1]).fixtures))

    def _noted(self, fixture: Fixture) -> Fixture:
        """A new one joins the queue, and one that has just ended is given the time."""
        if fixture.id is None and not fixture.turn:
            return replace(fixture, turn=next(self.turns))
        if bool(fixture.outcome) != (fixture.ended_at is not None):
            return replace(fixture, ended_at=self.now if fixture.outcome else None)
        return fixture

    @property
    def round(self) -> Round:
        return replace(self.t.rounds[-1], fixtures=tuple(self.fixtures))

    @property
    def in_play(self) -> list[Fixture]:
        return [each for each in self.fixtures if each.table and each.outcome is None]

    def unseat_those_who_cannot_play(self) -> None:
        """The room has fewer tables than it had, or someone is taking a break before their match begins."""
        may_pause = self.stage.is_open_play and not self.t.rounds[-1].is_closed
        paused = {each.id for each in self.t.entrants if each.is_paused and may_pause}
        for each in filter(_is_unbegun, self.fixtures):
            if (each.table and not self._is_in_the_room(each.table)) or paused.intersection(each.entrants):
                self._unseat(each)

    def take_back_tables(self) -> None:
        """For matches that have been reopened."""
        for fixture in sorted(self.in_play, key=lambda each: each.turn):
            if self._is_here(fixture) and (since := seated_since(self.fixtures, fixture)):
                if self._is_in_the_room(fixture.table) and not any(each.is_begun for each in since):
                    for each in filter(_is_unbegun, since):
                        self._unseat(each)
                    self._move(fixture, fixture.table, next(self.turns))
                else:
                    self._move(fixture, None, next(self.turns))

    def seat_those_ready(self) -> None:
        waiting, free = waiting_for_tables(self.fixtures), list(self._free_tables())
        busy = {one for each in self.in_play for one in each.entrants}
        # The next match of a series keeps the table, so it goes before those that have waited longer.
        kept = {id(each): table for each in waiting if (table := self._table_of_series(each)) in free}
        for fixture in sorted(waiting, key=lambda each: id(each) not in kept):
            if busy.isdisjoint(fixture.entrants) and free:
                free.remove(table := kept[id(fixture)] if kept.get(id(fixture)) in free else free[0])
                busy.update(fixture.entrants)
                self._move(fixture, table, next(self.turns))

    def pair_those_waiting(self) -> None:
        if self.stage.is_open_play:
            paired = pairings(self.t.with_round(len(self.t.rounds) - 1, self.round), self.now)
            for table, fixture in zip(list(self._free_tables()), paired, strict=False):
                self.fixtures.append(replace(fixture, table=table, turn=next(self.turns)))

    def _free_tables(self) -> Iterator[int]:
        """Those that nobody has sat at come first, but for open play, which keeps to the lowest."""
        held = {each.table for each in self.in_play}
        used = set() if self.stage.is_open_play else {each.table for each in self.fixtures}
        free = [each for each in range(1, (self.t.tables or MAX_TABLES) + 1) if each not in held]
        return chain((each for each in free if each not in used), (each for each in free if each in used))

    def _table_of_series(self, fixture: Fixture) -> int | None:
        if fixture.id is not None or not fixture.slot:
            return None
        earlier = (
            each.table for each in reversed(self.fixtures) if each.slot == fixture.slot and each.outcome
        )
        return next(earlier, None)

    def _is_in_the_room(self, table: int | None) -> bool:
        return table is not None and table <= (self.t.tables or MAX_TABLES)

    def _is_here(self, fixture: Fixture) -> bool:
        return any(each is fixture for each in self.fixtures)

    def _unseat(self, fixture: Fixture) -> None:
        """It goes to the head of the queue. In open play its entrants do, since their wait goes on."""
        if self.stage.is_open_play:
            self.fixtures = [each for each in self.fixtures if each is not fixture]
        else:
            self._move(fixture, None, 0)

    def _move(self, fixture: Fixture, table: int | None, turn: int) -> None:
        moved = replace(fixture, table=table, turn=turn)
        self.fixtures = [moved if each is fixture else each for each in self.fixtures]
