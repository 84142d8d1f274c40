"""An event run as its organiser would run it. Entrants are known by their seeds, from 1."""

import re
from dataclasses import replace
from itertools import count

from scorekeeper import draws
from scorekeeper.draws import Entrant, Fixture, Format, Outcome, Round, Stage, Tournament

ROUND_ROBIN = Stage(Format.round_robin)
KNOCKOUT = Stage(Format.knockout)
DOUBLE_KNOCKOUT = Stage(Format.double_knockout)


def swiss(rounds):
    return Stage(Format.swiss, rounds)


def mixer(rounds):
    return Stage(Format.mixer, rounds)


def top(entrants, stage):
    return replace(stage, entrants=entrants)


def chart(drawn):
    """Such as "1v4 2v3 bye 5", with "1+2v3+4" for partners."""
    tables = ["v".join("+".join(map(str, side)) for side in each.sides) for each in drawn.fixtures]
    return " ".join([*tables, *(["bye", *map(str, drawn.byes)] if drawn.byes else [])])


def best_seed_wins(fixture):
    return Outcome((fixture.sides.index(min(fixture.sides, key=min)),))


def forfeited(fixture, *leavers):
    stayed = tuple(at for at, side in enumerate(fixture.sides) if set(side) - set(leavers))
    return Outcome(stayed, forfeited=frozenset(leavers), is_walkover=True)


class Evening:
    def __init__(self, entrants, *stages, **options):
        ids = range(1, entrants + 1) if isinstance(entrants, int) else entrants
        self.t = Tournament(stages, tuple(map(Entrant, ids)), **options)
        self.ids = count(1)

    @property
    def last(self):
        return self.t.rounds[-1]

    @property
    def present(self):
        return [each.id for each in self.t.entrants if each.withdrew is None]

    def draw(self):
        self.t = replace(self.t, rounds=(*self.t.rounds, *map(self.stored, draws.next_rounds(self.t))))
        return chart(self.last)

    def stored(self, drawn):
        """With an id for each new match."""
        return replace(
            drawn,
            fixtures=tuple(each if each.id else replace(each, id=next(self.ids)) for each in drawn.fixtures),
        )

    def take_back(self):
        self.keep(self.t.rounds[:-1])

    def keep(self, rounds):
        entrants = (
            replace(each, withdrew=each.withdrew and min(each.withdrew, len(rounds)))
            for each in self.t.entrants
        )
        self.t = replace(self.t, entrants=tuple(entrants), rounds=rounds)

    def swap(self, one, other):
        self.t = replace(self.t, rounds=(*self.t.rounds[:-1], draws.swapped(self.t, one, other)))
        return chart(self.last)

    def record(self, index, at, outcome):
        rounds = list(self.t.rounds)
        fixtures = list(rounds[index].fixtures)
        fixtures[at] = replace(fixtures[at], outcome=outcome)
        rounds[index] = replace(rounds[index], fixtures=tuple(fixtures))
        self.t = replace(self.t, rounds=tuple(rounds))

    def results(self, written, index=-1):
        """Such as "1>4 2=3 5x6 7>8:350,200": a win, a draw, neither side came, and a win with its totals."""
        for each in written.split():
            one, sign, other, totals = re.fullmatch(r"(\d+)([>=x])(\d+):?(.*)", each).groups()
            at, fixture = self._table_of({int(one), int(other)}, index)
            first = 0 if int(one) in fixture.sides[0] else 1
            in_order = tuple(map(int, totals.split(",")))[:: -1 if first else 1] if totals else None
            self.record(index, at, Outcome({">": (first,), "=": (0, 1), "x": ()}[sign], in_order))

    def _table_of(self, entrants, index):
        tables = enumerate(self.t.rounds[index].fixtures)
        (found,) = ((at, each) for at, each in tables if entrants <= set(each.entrants))
        return found

    def play(self, *rounds):
        for written in rounds:
            self.draw()
            self.results(written)
        return self

    def arrange(self, *rounds):
        """Plays rounds of the first stage as written, whatever the draw would have been."""
        for written in rounds:
            results, _, byes = written.partition("bye")
            pairs = re.findall(r"(\d+)[>=x](\d+)", results)
            fixtures = tuple(Fixture(((int(one),), (int(other),))) for one, other in pairs)
            drawn = Round(0, fixtures, tuple(map(int, byes.split())))
            self.t = replace(self.t, rounds=(*self.t.rounds, drawn))
            self.results(results)
        return self

    def finish_round(self, outcome_of=best_seed_wins):
        fixtures = (replace(each, outcome=each.outcome or outcome_of(each)) for each in self.last.fixtures)
        self.t = replace(self.t, rounds=(*self.t.rounds[:-1], replace(self.last, fixtures=tuple(fixtures))))

    def play_on(self, rounds=draws.MAX_ROUNDS, outcome_of=best_seed_wins):
        """Plays that many rounds, or to the end. Returns their charts."""
        charts = []
        while len(charts) < rounds and not draws.is_over(self.t):
            charts.append(self.draw())
            self.finish_round(outcome_of)
        return charts

    def redraw(self):
        self.keep(tuple(map(self.stored, draws.redrawn(self.t))))
        return [chart(each) for each in self.t.rounds]

    def enter(self, entrant):
        self.t = replace(self.t, entrants=(*self.t.entrants, Entrant(entrant, joined=len(self.t.rounds))))

    def withdraw(self, leaver):
        now = len(self.t.rounds)
        entrants = (replace(each, withdrew=now) if each.id == leaver else each for each in self.t.entrants)
        self.t = replace(self.t, entrants=tuple(entrants))
        for at, fixture in enumerate(self.last.fixtures if now else ()):
            earlier = fixture.outcome.forfeited if fixture.outcome else ()
            if leaver in fixture.entrants and (earlier or at in draws.unfinished(self.t)):
                self.record(-1, at, forfeited(fixture, leaver, *earlier))

    def table(self, stage=None):
        return draws.placings(self.t) if stage is None else draws.standings(self.t, stage)

    def line(self, entrant, stage=None):
        return next(each for each in self.table(stage) if each.entrant == entrant)

    def order(self, stage=None):
        """Such as "1 2 3=4", where 3 and 4 share a place."""
        places = {}
        for each in self.table(stage):
            places.setdefault(each.place, []).append(str(each.entrant))
        return " ".join(map("=".join, places.values()))

    def reasons(self, stage=None):
        return {each.entrant: str(each.why) for each in self.table(stage) if each.why}


def with_places(winners, totals):
    """A match that was decided by its totals."""
    return Outcome(
        winners, totals, places=tuple(1 + sum(other > each for other in totals) for each in totals)
    )
