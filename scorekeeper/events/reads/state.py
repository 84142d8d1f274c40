"""Everything that has happened in an event, as the values that `draws` works on."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cached_property, reduce
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper import draws
from scorekeeper.events.models import Entrant, Event, Round
from scorekeeper.events.reads.fixtures import ScoredFixture, scored_fixtures
from scorekeeper.formats.names import clean, folded, isolated
from scorekeeper.tables import tokens
from scorekeeper.tables.refusals import Missing
from scorekeeper.words import Phrase, Words, phrase

OPEN, PLAYING, FINISHED = "open", "playing", "finished"


@dataclass(frozen=True, eq=False)
class EventState:
    event: Event
    entrants: dict[int, Entrant]  # By id, in the order of their seeds.
    rounds: list[Round]
    matches: list[list[ScoredFixture]]  # Of each round, as drawn. Only their results are kept current.
    # By language. See `memo.remembered`.
    derived: dict[str, dict[object, Any]] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def tournament(self) -> draws.Tournament:
        entrants = [
            draws.Entrant(each.pk, each.joined, each.withdrew, each.is_paused, each.queued_at)
            for each in self.entrants.values()
        ]
        rounds = [
            draws.Round(
                each.stage,
                tuple(fixture.as_drawn for fixture in matches),
                tuple(each.byes),
                tuple(map(tuple, each.swaps)),
                tuple(map(tuple, each.groups)),
                each.is_closed,
            )
            for each, matches in zip(self.rounds, self.matches, strict=True)
        ]
        return self.event.plan.tournament(entrants, rounds)

    @cached_property
    def status(self) -> str:
        return OPEN if not self.rounds else FINISHED if draws.is_over(self.tournament) else PLAYING

    @cached_property
    def winner(self) -> Entrant | None:
        winner = draws.winner(self.tournament) if self.status == FINISHED else None
        return None if winner is None else self.entrants[winner]

    @cached_property
    def placings(self) -> tuple[draws.Standing, ...]:
        return draws.placings(self.tournament)

    def standings_in(self, stage: int) -> tuple[draws.Standing, ...]:
        is_the_same = not self.stage and self.event.plan.stages[0].groups == 1
        return self.placings if is_the_same else draws.standings(self.tournament, stage)

    @cached_property
    def bracket(self) -> tuple[draws.Column, ...]:
        """Empty until a knockout has begun."""
        return draws.bracket(self.tournament, self.stage) if self.rounds else ()

    @cached_property
    def round_name(self) -> Words:
        if self.is_in_a_league:
            return phrase("The league")
        return draws.round_name(self.tournament, len(self.rounds) - 1) if self.rounds else ""

    @cached_property
    def round_ended(self) -> Phrase:
        """What to say once the last round has."""
        return draws.round_ended(self.tournament, len(self.rounds) - 1)

    @cached_property
    def next_round_name(self) -> Words:
        return "" if self.status == FINISHED else draws.round_name(self.tournament, len(self.rounds))

    @cached_property
    def has_round_ended(self) -> bool:
        return draws.has_round_ended(self.tournament)

    @cached_property
    def has_stale_seeds(self) -> bool:
        return draws.has_stale_seeds(self.tournament)

    @cached_property
    def is_signing_up(self) -> bool:
        """The organiser has it open, and it can still be used."""
        has_room = len(self.entrants) < draws.MAX_ENTRANTS
        return self.event.is_signing_up and has_room and draws.can_join(self.tournament)

    @property
    def draw_stamp(self) -> str:
        """Names the last round's draw. Any change to that makes a new fixture."""
        return tokens.digest(repr([fixture.id for fixture in self.live_matches]))[:16]

    @property
    def stage(self) -> int:
        return self.rounds[-1].stage if self.rounds else 0

    @property
    def turnout(self) -> int:
        return len(self.entrants) - len(self.tournament.withdrawn)

    @property
    def is_in_a_league(self) -> bool:
        return bool(self.rounds) and self.event.plan.stages[self.stage].is_league

    @property
    def is_in_open_play(self) -> bool:
        return bool(self.rounds) and self.event.plan.stages[self.stage].is_open_play

    @property
    def closes_at(self) -> datetime | None:
        """When open play's time is up, until it has closed."""
        return self._time_up_at if self.is_in_open_play and not self.rounds[0].is_closed else None

    @property
    def is_time_up(self) -> bool:
        return self.is_in_open_play and self._time_up_at <= timezone.now()

    @property
    def _time_up_at(self) -> datetime:
        return self.rounds[0].started_at + timedelta(minutes=self.event.plan.stages[0].minutes or 0)

    @cached_property
    def waiting(self) -> list[ScoredFixture]:
        """The last round's matches that wait for a table, the next first."""
        drawn = self.tournament.rounds[-1].fixtures
        return [self.fixtures[each.id] for each in draws.waiting_for_tables(drawn)]

    @cached_property
    def queue(self) -> list[Entrant]:
        """Open play's entrants who wait to be paired."""
        return [self.entrants[each.entrant] for each in draws.queue(self.tournament)]

    @property
    def on_a_break(self) -> list[Entrant]:
        paused = (each for each in self.entrants.values() if each.is_paused and each.withdrew is None)
        return list(paused) if self.closes_at else []

    @cached_property
    def live_matches(self) -> list[ScoredFixture]:
        """The last round's, or all of a league's."""
        return [fixture for index in self.tournament.live_rounds for fixture in self.matches[index]]

    @cached_property
    def fixtures(self) -> dict[int | None, ScoredFixture]:
        return {fixture.id: fixture for matches in self.matches for fixture in matches}

    @cached_property
    def round_index(self) -> dict[int, int]:
        """By a round's id."""
        return {each.pk: index for index, each in enumerate(self.rounds)}

    @cached_property
    def dates(self) -> list[date | None]:
        """Of each round."""
        given = [iter(stage.dates) for stage in self.event.plan.stages]
        return [next(given[each.stage], None) for each in self.rounds]

    def stage_of(self, fixture: ScoredFixture) -> draws.Stage:
        return self.event.plan.stages[self.rounds[self.round_index[fixture.round_id]].stage]

    def day_of(self, fixture: ScoredFixture) -> date | None:
        return fixture.day or self.dates[self.round_index[fixture.round_id]]

    @cached_property
    def to_play(self) -> list[ScoredFixture]:
        """The matches that can be played now. A league's are by date, and those with none come last."""
        unplayed = (each for each in self.live_matches if not (each.is_over or self.is_left_out(each)))
        return sorted(unplayed, key=lambda each: self.day_of(each) or date.max)

    def is_overdue(self, fixture: ScoredFixture, today: date) -> bool:
        return (self.day_of(fixture) or today) < today

    def is_left_out(self, fixture: ScoredFixture) -> bool:
        """Its league was closed before it had a result."""
        is_closed = self.rounds[self.round_index[fixture.round_id]].is_closed
        return is_closed and self.stage_of(fixture).is_league and not fixture.is_over

    def place_of(self, fixture: ScoredFixture) -> str:
        """As in "Round 2, table 5". Who plays stands in where that would not tell it from others."""
        if self.stage_of(fixture).is_open_play:
            return self.title_of(fixture)
        number = self.round_index[fixture.round_id] + 1
        if fixture.card_table:
            return _("Round %(number)s, table %(table)s") % {"number": number, "table": fixture.card_table}
        return _("Round %(number)s, %(sides)s") % {"number": number, "sides": self.title_of(fixture)}

    @property
    def arrival(self) -> float:
        """The `queued_at` of someone who comes now."""
        return timezone.now().timestamp() if self.is_in_open_play else 0

    def entrant(self, entrant_id: int) -> Entrant:
        if entrant_id not in self.entrants:
            raise Missing(_("That entrant is no longer on the list."))
        return self.entrants[entrant_id]

    def entrant_called(self, name: str) -> Entrant:
        if found := [each for each in self.entrants.values() if folded(each.name) == folded(clean(name))]:
            return found[0]
        raise Missing(_("This event has no entrant of that name."))

    def named(self, entrants: Iterable[int], joint: str = " & ") -> str:
        """For a sentence or a page, and never for a file."""
        return joint.join(isolated(self.entrants[each].name) for each in entrants)

    def title_of(self, fixture: ScoredFixture) -> str:
        return versus(map(self.named, fixture.sides))


def versus(sides: Iterable[str]) -> str:
    return reduce(lambda one, other: _("%(one)s v %(other)s") % {"one": one, "other": other}, sides)


# Changes an event, given it as it is now. Raises to refuse.
Action = Callable[[EventState], None]


def current_state(event: Event) -> EventState:
    """It takes several reads, so it begins again if a write has come between them."""
    while True:
        event = Event.objects.select_related("table").get(pk=event.pk)
        rounds, by_round = list(event.rounds.all()), defaultdict(list)
        for fixture in scored_fixtures(round__event=event):
            by_round[fixture.round_id].append(fixture)
        entrants = {each.pk: each for each in event.entrants.all()}
        if Event.objects.filter(pk=event.pk, stamp=event.stamp).exists():
            return EventState(event, entrants, rounds, [by_round[each.pk] for each in rounds])
