"""Everything that has happened in an event, as the values that `draws` works on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from scorekeeper import draws
from scorekeeper.events.models import Entrant, Event, Round
from scorekeeper.events.reads.fixtures import ScoredFixture, scored_fixtures
from scorekeeper.formats.names import isolated
from scorekeeper.tables import tokens

OPEN, PLAYING, FINISHED = "open", "playing", "finished"


@dataclass(frozen=True, eq=False)
class EventState:
    event: Event
    entrants: dict[int, Entrant]  # By id, in the order of their seeds.
    rounds: list[Round]
    matches: list[list[ScoredFixture]]  # Of each round, by card table. Only their results are kept current.
    derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False)  # See `memo.remembered`.

    @cached_property
    def tournament(self) -> draws.Tournament:
        entrants = [draws.Entrant(each.pk, each.joined, each.withdrew) for each in self.entrants.values()]
        rounds = [
            draws.Round(
                each.stage,
                tuple(fixture.as_drawn for fixture in matches),
                tuple(each.byes),
                tuple(map(tuple, each.swaps)),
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

    @cached_property
    def bracket(self) -> tuple[draws.Column, ...]:
        """Empty until a knockout has begun."""
        return draws.bracket(self.tournament, self.stage) if self.rounds else ()

    @cached_property
    def round_name(self) -> str:
        return draws.round_name(self.tournament, len(self.rounds) - 1) if self.rounds else ""

    @cached_property
    def next_round_name(self) -> str:
        return "" if self.status == FINISHED else draws.round_name(self.tournament, len(self.rounds))

    @cached_property
    def has_round_ended(self) -> bool:
        return not draws.unfinished(self.tournament)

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
        return tokens.digest(repr([fixture.id for matches in self.matches[-1:] for fixture in matches]))[:16]

    @property
    def stage(self) -> int:
        return self.rounds[-1].stage if self.rounds else 0

    def named(self, entrants: Iterable[int], joint: str = " & ") -> str:
        """For a sentence or a page, and never for a file."""
        return joint.join(isolated(self.entrants[each].name) for each in entrants)

    def title_of(self, fixture: ScoredFixture) -> str:
        return " v ".join(map(self.named, fixture.sides))


def current_state(event: Event) -> EventState:
    """It takes several reads, so it begins again if a write has come between them."""
    while True:
        event = Event.objects.get(pk=event.pk)
        rounds, by_round = list(event.rounds.all()), defaultdict(list)
        for fixture in scored_fixtures(round__event=event):
            by_round[fixture.round_id].append(fixture)
        entrants = {each.pk: each for each in event.entrants.all()}
        if Event.objects.filter(pk=event.pk, stamp=event.stamp).exists():
            return EventState(event, entrants, rounds, [by_round[each.pk] for each in rounds])
