"""What every game provides. An instance is one table's rules, in full."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from typing import Any, ClassVar, Self

from scorekeeper.rules import options as shared
from scorekeeper.rules.deal import Deal, SideScore, Standing
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import Cell, Hand
from scorekeeper.rules.options import Option, Value
from scorekeeper.words import (
    Phrase,
    Words,
    phrase,
)


@dataclass(frozen=True)
class Preset:
    slug: str
    name: Phrase
    about: Phrase
    seats: range
    # Links and stored events name these by the slug, and matches are titled by them, so they never change.
    rules: Callable[[int], Mapping[str, Value]] = field(default=lambda players: {})
    # What choosing it fills in besides. These change no score, and are stored as house rules.
    customs: Mapping[str, Value] = field(default_factory=dict, compare=False)
    is_own_game: bool = False  # People look for it by name, and not as a variant.
    # A table can change these of its rules and keep the name: Oh Hell is still Oh Hell with fewer cards.
    incidental: tuple[str, ...] = ("cards",)

    def as_chosen(self, players: int) -> dict[str, Value]:
        return {**self.rules(players), **self.customs}

    @property
    def usual_players(self) -> int:
        return 4 if 4 in self.seats else self.seats[0]


@dataclass(frozen=True)
class Rules(ABC):
    game: ClassVar[str]
    name: ClassVar[Phrase]
    seats: ClassVar[range]
    presets: ClassVar[tuple[Preset, ...]]  # The standard game first.
    common: ClassVar[tuple[str, ...]]  # The options that are asked first. The rest wait in folds.
    hand_fields: ClassVar[frozenset[str]]  # Those that not every game has.

    players: int
    # Each game declares these as options of its own.
    target: int | None
    hand_limit: int | None
    cards: int
    min_hands: int | None = shared.MIN_HANDS.declare()
    minutes: int | None = shared.MINUTES.declare()
    trick_word: str = shared.TRICK_WORD.declare()
    notes: str = shared.NOTES.declare()

    @classmethod
    def of(cls, players: int, chosen: Mapping[str, Any] | None = None) -> Self:
        """The standard game for this many players, with the chosen departures from it."""
        chosen = dict(chosen or {})
        if players not in cls.seats:
            message = phrase(
                "%(game)s is for %(fewest)s to %(most)s players, not %(players)s.",
                game=cls.name,
                fewest=cls.seats[0],
                most=cls.seats[-1],
                players=players,
            )
            raise RuleError(message, field="players")
        for name, value in chosen.items():
            if name not in cls.options():
                message = phrase('%(game)s has no rule "%(rule)s".', game=cls.name, rule=name)
                raise RuleError(message, field=name)
            chosen[name] = cls.options()[name].parsed(name, value)
        defaults = {name: option.default_for(players, chosen) for name, option in cls.options().items()}
        return cls(players, **{**defaults, **chosen})

    @classmethod
    @cache
    def options(cls) -> Mapping[str, Option]:
        """Group by group; the fields that every game shares would otherwise split their groups."""
        found = {each.name: each.metadata["option"] for each in fields(cls) if "option" in each.metadata}
        groups = sorted(
            (option.group for option in found.values()), key=lambda group: group == shared.OUR_TABLE
        )
        return dict(sorted(found.items(), key=lambda item: groups.index(item[1].group)))

    @property
    def values(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in self.options()}

    def written(self, *names: str) -> dict[str, object]:
        """These rules, or all of them, as the match file has them."""
        options = self.options()
        return {name: options[name].written(getattr(self, name)) for name in names or options}

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each side. Partners sit opposite."""
        count = self.players // 2 if self.has_partners else self.players
        return tuple(tuple(range(side, self.players, count)) for side in range(count))

    def side_of(self, seat: int) -> int:
        return seat % len(self.sides)

    @property
    def side_size(self) -> int:
        """The count for a sentence whose verb agrees with a side's name."""
        return 2 if self.has_partners else 1

    @property
    def has_partners(self) -> bool:
        return False

    @property
    def bags_per_sandbag(self) -> int | None:
        return None

    @property
    def schedule(self) -> tuple[int, ...]:
        """The cards dealt in each hand, where they vary."""
        return ()

    @cached_property
    def last_hand(self) -> int | None:
        return min(filter(None, (self.hand_limit, len(self.schedule))), default=None)

    def cards_in(self, number: int) -> int:
        return self.schedule[number - 1] if number <= len(self.schedule) else self.cards

    def going_on_from(self, old: "Rules", number: int) -> Self:
        """These rules, as they take over from others at the hand with this number."""
        return self

    def has_bidding(self, number: int) -> bool:
        return True

    def has_target_in(self, number: int) -> bool:
        return self.target is not None and number >= (self.min_hands or 0)

    def trump_in(self, deal: Deal) -> str | None:
        return deal.hand.trump

    def docked_from(self, hand: Hand, side: int) -> int:
        return 0

    def is_set_by_renege(self, hand: Hand, side: int) -> bool:
        return False

    def is_complete(self, hand: Hand, number: int) -> bool:
        return hand.has_all(hand.tricks) and (hand.has_all(hand.bids) or not self.has_bidding(number))

    def why_beaten(self, standing: Standing, side: int, name: str) -> Phrase | None:
        """A clause with no full stop, since several sides may be beaten at once."""
        return None

    def perils(self, deal: Deal) -> Iterator[Phrase]:
        """What would lose a side the match in this hand, whatever the totals. These are said first."""
        return iter(())

    def stakes(self, deal: Deal) -> Iterator[Phrase]:
        """What this game alone puts at stake in the hand being played."""
        return iter(())

    def deck_note(self, joining: int = 0) -> Phrase | None:
        return None

    def price_list(self) -> dict[str, object]:
        """What a phone with no server looks scores up in. Without one, its totals wait."""
        return {}

    @abstractmethod
    def plain_bid(self, bid: Cell) -> Cell:
        """The one spelling of a bid that has two, as 0 and nil do."""

    @abstractmethod
    def check(self, deal: Deal) -> None:
        """Raise RuleError for a bid or count that this game does not have."""

    @abstractmethod
    def warnings(self, deal: Deal) -> Iterator[Phrase]:
        """The house rules broken so far; the hand may be open."""

    @abstractmethod
    def score(self, deal: Deal, side: int) -> SideScore:
        """A side's score for a complete hand, before adjustments."""

    @abstractmethod
    def prospects(self, deal: Deal, side: int) -> Iterator[tuple[Words, int]]:
        """The bids that a side could still make exactly, easiest first, with their points."""

    @abstractmethod
    def keypad(self, deal: Deal) -> dict[str, object]:
        """What the keypad must know to offer the right keys."""
