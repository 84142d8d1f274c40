"""An evening in a room, where the clock runs and whoever is next is seated after everything that happens."""

from dataclasses import replace

from scorekeeper import draws
from scorekeeper.draws import Format, Stage
from tests.draws.evenings import Evening, forfeited

OPEN_PLAY = Stage(Format.open_play, minutes=120)


class Room(Evening):
    now = 1_000

    def seat(self, seconds=1):
        self.now += seconds
        self.put(self.stored(draws.seated(self.t, self.now)))
        return self

    def put(self, last):
        self.t = self.t.with_round(len(self.t.rounds) - 1, last)

    def start(self):
        self.t = replace(self.t, rounds=(*self.t.rounds, *draws.next_rounds(self.t)))
        return self.seat()

    @property
    def open(self):
        return [each for each in self.last.fixtures if each.outcome is None]

    @property
    def chart(self):
        """Such as "1:1v4 2:2v3 -:5v6": the tables in order, and then those who wait for one."""
        seated = sorted((each for each in self.open if each.table), key=lambda each: each.table)
        listed = [*seated, *draws.waiting_for_tables(self.last.fixtures)]
        return " ".join(f"{each.table or '-'}:{'v'.join(map(str, each.entrants))}" for each in listed)

    @property
    def queue(self):
        return [each.entrant for each in draws.queue(self.t)]

    def match(self, *entrants):
        return [each for each in self.last.fixtures if set(entrants) <= set(each.entrants)][-1]

    def change(self, fixture, **fields):
        changed = (replace(each, **fields) if each.id == fixture.id else each for each in self.last.fixtures)
        self.put(replace(self.last, fixtures=tuple(changed)))
        return self.seat()

    def beats(self, written):
        """Such as "1>4 2>3", one after the other."""
        for each in written.split():
            winner, loser = map(int, each.split(">"))
            fixture = self.match(winner, loser)
            self.change(fixture, outcome=draws.Outcome((fixture.entrants.index(winner),)), is_begun=True)
        return self

    def begin(self, *entrants):
        return self.change(self.match(*entrants), is_begun=True)

    def reopen(self, *entrants):
        return self.change(self.match(*entrants), outcome=None)

    def mark(self, entrant, **fields):
        self.t = replace(
            self.t,
            entrants=tuple(
                replace(each, **fields) if each.id == entrant else each for each in self.t.entrants
            ),
        )

    def pause(self, entrant, is_paused=True):
        self.mark(entrant, is_paused=is_paused, queued_at=self.now)
        return self.seat()

    def leave(self, entrant):
        self.mark(entrant, withdrew=len(self.t.rounds))
        left = (
            replace(each, outcome=forfeited(each, entrant))
            if each in self.open and entrant in each.entrants
            else each
            for each in self.last.fixtures
        )
        self.put(replace(self.last, fixtures=tuple(left)))
        return self.seat()

    def close(self):
        self.put(draws.closed(self.t))
        return self.seat()
