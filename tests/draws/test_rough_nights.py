"""Every format at every size from 2 to 64, with everything going wrong that can."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from scorekeeper import draws
from scorekeeper.draws import Format, Outcome
from tests.draws import oracles
from tests.draws.evenings import (
    DOUBLE_KNOCKOUT,
    KNOCKOUT,
    ROUND_ROBIN,
    Evening,
    forfeited,
    mixer,
    swiss,
    top,
    with_places,
)

PLANS = {
    "round robin": (2, [ROUND_ROBIN], True),
    "swiss": (2, [swiss(4)], True),
    "knockout": (2, [KNOCKOUT], True),
    "double knockout": (2, [DOUBLE_KNOCKOUT], True),
    "spades mixer": (4, [mixer(4)], True),
    "nines mixer": (3, [mixer(3)], False),
    "swiss and knockout": (2, [swiss(2), top(12, KNOCKOUT)], True),
    "swiss and double knockout": (2, [swiss(2), top(6, DOUBLE_KNOCKOUT)], True),
    "swiss and round robin": (2, [swiss(2), top(5, ROUND_ROBIN)], True),
    "two swisses": (2, [swiss(1), top(7, swiss(3))], True),
    "spades mixer and final": (4, [mixer(2), top(5, mixer(5))], True),
    "nines mixer and final": (3, [mixer(2), top(4, mixer(1))], False),
}


class RoughNight(Evening):
    def __init__(self, plan, size, seed=0):
        _, stages, partners = PLANS[plan]
        self.lots = Random(f"{plan} {size} {seed}")
        super().__init__(self.lots.sample(range(100), size), *stages, partners=partners)

    @property
    def stage(self):
        return self.t.stages[self.last.stage]

    def run(self):
        while not draws.is_over(self.t):
            assert len(self.t.rounds) < 70
            self.draw()
            check_draw(self)
            self.mishap()
            self.finish_round(self.outcome)
            self.mishap()
            self.finish_round(self.outcome)
        return self

    def outcome(self, fixture):
        totals = tuple(self.lots.sample(range(-50, 350, 50), len(fixture.sides)))
        luck = self.lots.random()
        if luck < 0.06:
            return Outcome(())
        if luck < 0.12:
            return forfeited(fixture, self.lots.choice(fixture.entrants))
        if luck < 0.2 and not self.stage.is_knockout:
            return with_places((0, 1), (400, 400, *totals[2:]))
        return with_places((totals.index(max(totals)),), totals)

    def mishap(self):
        luck = self.lots.random() * max(1, len(self.t.rounds) / 10)
        if luck < 0.2 and self.present and not draws.is_over(self.t):
            self.withdraw(self.lots.choice(self.present))
        elif 0.2 <= luck < 0.35 and draws.can_join(self.t):
            self.enter(100 + len(self.t.entrants))
        elif 0.35 <= luck < 0.6:
            self.correct(self.lots.randrange(len(self.t.rounds)))
        assert draws.redrawn(self.t) == self.t.rounds

    def correct(self, index):
        """As the app must: refused if it would disturb a later result."""
        before, at = self.t, self.lots.randrange(len(self.t.rounds[index].fixtures))
        self.record(index, at, self.outcome(self.t.rounds[index].fixtures[at]))
        played = results_by_round(self.t)
        self.redraw()
        if results_by_round(self.t) != played or not self.is_only_last_round_open():
            self.t = before

    def is_only_last_round_open(self):
        return not any(draws.unfinished(self.t, index) for index in range(len(self.t.rounds) - 1))


def results_by_round(t):
    return {(index, each) for index, one in enumerate(t.rounds) for each in one.fixtures if each.outcome}


def check_draw(night):
    drawn, rounds = night.last, night.t.rounds_of(night.last.stage)
    assert drawn.fixtures
    assert len(set(drawn.entrants)) == len(drawn.entrants)
    field = set(night.present) & set(rounds[0].entrants if drawn.stage else night.present)
    if drawn.stage and len(rounds) == 1:
        best = [each.entrant for each in night.table(0) if each.entrant in night.present]
        assert set(drawn.entrants) == set(best[: night.stage.entrants])
    if night.stage.is_knockout:
        assert set(drawn.entrants) <= field
    else:
        assert set(drawn.entrants) == field
    if night.stage.has_chosen_length:
        check_seating(night, len(field))


def check_seating(night, size):
    shapes = {tuple(map(len, each.sides)) for each in night.last.fixtures}
    if night.stage.format == Format.swiss:
        assert (shapes, len(night.last.byes)) == ({(1, 1)}, size % 2)
    elif night.t.partners:
        assert (shapes, len(night.last.byes)) == ({(2, 2)}, size % 4)
    else:
        assert any(shapes <= {(1,) * seats, (1,) * (seats + 1)} for seats in (3, 4, 5))
        assert not night.last.byes


def still_to_play(t, stage):
    """For each leaver, the opponents that they never came to. In a Swiss or a mixer, any will do."""
    rounds, first = t.rounds_of(stage), t.rounds.index(t.rounds_of(stage)[0])
    met, left, owed = oracles.opposed_in(rounds), t.left_at, {}
    for leaver in left.keys() & {one for each in rounds for one in each.entrants}:
        if t.stages[stage].format == Format.round_robin:
            later = (each for each in rounds[0].entrants if left.get(each, 999) >= left[leaver])
            owed[leaver] = [each for each in later if each != leaver and not met[frozenset((each, leaver))]]
        else:
            owed[leaver] = [None] * (first + t.stages[stage].rounds - left[leaver])
    return owed


def early_leavers(t, stage):
    def has_walked_out(leaver):
        then = t.rounds[t.left_at[leaver] - 1]
        return then.stage == stage and any(leaver in each.outcome.forfeited for each in then.fixtures)

    return {each for each, owed in still_to_play(t, stage).items() if owed or has_walked_out(each)}


def figures_of(t, stage):
    """Under keys such as (7, "won"), (7, "scored") and (7, "free"), which is a bye that counts."""
    rounds, figures, struck = t.rounds_of(stage), Counter(), set()
    matches = oracles.matches_in(rounds)
    if t.stages[stage].format == Format.round_robin:
        came = Counter(one for each in matches for one in set(each.entrants) - each.outcome.forfeited)
        struck = {each for each in early_leavers(t, stage) if came[each] < (len(rounds[0].entrants) - 1) / 2}
        for leaver, owed in still_to_play(t, stage).items():
            figures[leaver, "lost"] += len(set(owed) - struck)
            stayed = (each for each in owed if t.left_at.get(each) != t.left_at[leaver])
            figures.update((each, "won") for each in stayed if leaver not in struck)
    else:
        figures.update((each, "free") for each in oracles.byes_in(rounds).elements())
    for fixture in matches:
        results = oracles.results_in([draws.Round(stage, (fixture,))])
        counted = {each for each in fixture.entrants if not struck & (set(fixture.entrants) - {each})}
        figures.update(key for key in results if key[0] in counted)
        for side, total in zip(fixture.sides, fixture.outcome.totals or (), strict=False):
            figures.update({(each, "scored"): total for each in side if each in counted})
    return figures


def check_figures(lines, t, *stages):
    results, byes = Counter(), oracles.byes_in(each for each in t.rounds if each.stage in stages)
    for stage in stages:
        results.update(figures_of(t, stage))
    for at, line in enumerate(lines):
        won, drawn, lost = (results[line.entrant, each] for each in ("won", "drawn", "lost"))
        assert (line.won, line.drawn, line.lost, line.played) == (won, drawn, lost, won + drawn + lost)
        assert (line.byes, line.points) == (
            byes[line.entrant],
            won + drawn / 2 + results[line.entrant, "free"],
        )
        assert line.points_for == results[line.entrant, "scored"]
        assert line.place in (at + 1, lines[max(at - 1, 0)].place)


def check_league(night, stage):
    rounds, lines = night.t.rounds_of(stage), night.table(stage)
    gone = early_leavers(night.t, stage) | night.t.withdrawn - {
        one for each in rounds for one in each.entrants
    }
    merits = [(each.entrant not in gone, each.points) for each in lines]
    assert merits == sorted(merits, reverse=True)
    form = night.t.stages[stage].format
    stayed = [each for each in rounds[0].entrants if each in night.present]
    if form == Format.round_robin:
        met = oracles.opposed_in(rounds)
        assert set(met.values()) == {1}
        assert sum(pair <= set(stayed) for pair in met) == len(stayed) * (len(stayed) - 1) // 2
        assert len(rounds) <= len(rounds[0].entrants)
    elif len(stayed) >= 4:
        assert len(rounds) == night.t.stages[stage].rounds
    if form == Format.swiss and len(stayed) > 2 * len(rounds):
        assert set(oracles.opposed_in(rounds).values()) == {1}
    if form == Format.mixer and night.t.partners and stayed:
        sat_out = [each.byes for each in lines if each.entrant in stayed]
        assert max(sat_out) - min(sat_out) <= 1


def check_knockout(night, stage):
    rounds, lives = night.t.rounds_of(stage), 1 if night.t.stages[stage].format == Format.knockout else 2
    losses = Counter()
    for each in rounds:
        assert all(losses[entrant] < lives for entrant in each.entrants)
        for fixture in each.fixtures:
            beaten = [one for at, one in enumerate(fixture.entrants) if at not in fixture.outcome.winners]
            losses.update(beaten * (lives if len(beaten) == 2 else 1))
    champion = draws.winner(night.t)
    survivors = [each for each in rounds[0].entrants if losses[each] < lives and each in night.present]
    assert survivors == [champion] or (not survivors and champion not in night.present)
    assert champion is None or (losses[champion] < lives and night.table()[0].entrant == champion)
    charted = [each.fixture_id for column in draws.bracket(night.t, stage) for each in column.matches]
    assert len(set(charted) - {None}) == len(oracles.matches_in(rounds))
    assert {each.entrant for each in night.table()[: len(rounds[0].entrants)]} == set(rounds[0].entrants)


def check_night(night):
    t = night.t
    assert sorted(each.entrant for each in night.table()) == sorted(each.id for each in t.entrants)
    check_figures(night.table(), t, *(stages := {each.stage for each in t.rounds}))
    for stage in stages:
        check_figures(night.table(stage), t, stage)
        (check_knockout if t.stages[stage].is_knockout else check_league)(night, stage)
    assert night.table(0) == draws.standings(replace(t, stages=t.stages[:1], rounds=t.rounds_of(0)), 0)


@pytest.mark.parametrize("plan", PLANS)
def test_every_event_ends_and_keeps_its_promises(plan):
    for size in range(PLANS[plan][0], 65):
        check_night(RoughNight(plan, size).run())


@pytest.mark.parametrize("plan", ["knockout", "double knockout"])
@pytest.mark.parametrize("size", [2, 3, 5, 8, 11])
def test_small_brackets_where_mishaps_collide(plan, size):
    for seed in range(1, 60):
        check_night(RoughNight(plan, size, seed).run())


@pytest.mark.parametrize("plan", PLANS)
def test_the_same_night_is_drawn_the_same_way(plan):
    assert RoughNight(plan, 22).run().t == RoughNight(plan, 22).run().t
