"""How a house rule is declared. Validation, the set-up form and the rules summary all read this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, cast

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import MOST_HANDS, MOST_POINTS
from scorekeeper.words import (
    Phrase,
    Words,
    counted,
    either,
    figure,
    joined,
    phrase,
    phrase_in,
)

Value = int | str | bool | tuple[Any, ...] | None
# A default that depends on the number of players, or on the other rules chosen.
Default = Value | Callable[[int, Mapping[str, Value]], Value]

YES_NO: Mapping[Value, Phrase] = {True: phrase("Yes"), False: phrase("No")}
NONE_GIVEN = phrase_in("a rule's value", "None")
NO_LIMIT = phrase("No limit")
LONGEST_NOTES = 500


@dataclass(frozen=True)
class Group:
    """Options that are shown together."""

    code: str
    name: Phrase

    def __str__(self) -> str:
        return str(self.name)


ENDING = Group("ending", phrase("How the match ends"))
OUR_TABLE = Group("notes", phrase("Our own notes"))


@dataclass(frozen=True)
class Option:
    """Takes the whole numbers in `span`, and the values that `choices` gives words for."""

    default: Default
    group: Group
    label: Phrase
    help: Words = ""
    span: tuple[int, int] | None = None
    choices: Mapping[Value, Phrase] = field(default_factory=dict)
    # False where the other rules leave it without effect, so that screens can leave it out.
    applies: Callable[[Any], bool] = lambda rules: True

    def declare(self) -> Any:
        return field(metadata={"option": self})

    def default_for(self, players: int, chosen: Mapping[str, Value]) -> Value:
        return self.default(players, chosen) if callable(self.default) else self.default

    def allows(self, value: Value) -> bool:
        # By type, because True == 1.
        if type(value) is int:
            return self.span is not None and self.span[0] <= value <= self.span[1]
        return isinstance(value, str | bool | None) and value in self.choices

    def check(self, name: str, value: Value) -> None:
        if not self.allows(value):
            allowed: list[Words] = [_written(choice) for choice in self.choices]
            if self.span:
                allowed.insert(0, self.span_in_words)
            message = phrase(
                'The rule "%(rule)s" cannot be %(value)s; it takes %(allowed)s.',
                rule=name,
                value=_written(value),
                allowed=either(allowed),
            )
            raise RuleError(message, field=name)

    def parsed(self, name: str, value: Any) -> Value:
        """From the match file's form, or from its own."""
        self.check(name, value)
        return cast(Value, value)

    def written(self, value: Value) -> object:
        return value

    @property
    def span_in_words(self) -> Words:
        if not self.span:
            return ""
        return phrase("a whole number from %(low)s to %(high)s", low=figure(self.span[0]), high=self.span[1])

    def in_words(self, value: Value) -> Words:
        return figure(value) if type(value) is int else self.choices[value]


@dataclass(frozen=True)
class ListOption(Option):
    """Takes a list, each of whose items is in `span` or `choices`."""

    most: int = 30

    def parsed(self, name: str, value: Any) -> Value:
        if not isinstance(value, list | tuple) or len(value) > self.most:
            message = phrase('The rule "%(rule)s" takes a list of up to %(most)s.', rule=name, most=self.most)
            raise RuleError(message, field=name)
        return tuple(self.parsed_item(name, item) for item in value)

    def parsed_item(self, name: str, item: Any) -> object:
        return super().parsed(name, item)

    def written(self, value: Any) -> object:
        return list(value)

    def in_words(self, value: Any) -> Words:
        return joined(Option.in_words(self, item) for item in value) if value else NONE_GIVEN


@dataclass(frozen=True)
class TextOption(Option):
    def parsed(self, name: str, value: Any) -> Value:
        if not isinstance(value, str) or len(value) > LONGEST_NOTES:
            message = counted(
                'The rule "%(rule)s" takes text of up to %(count)s character.',
                'The rule "%(rule)s" takes text of up to %(count)s characters.',
                LONGEST_NOTES,
                rule=name,
            )
            raise RuleError(message, field=name)
        return value

    def in_words(self, value: Value) -> Words:
        return str(value) if value else NONE_GIVEN


def _written(value: Value) -> str:
    if isinstance(value, str):
        return f'"{value}"'
    return "null" if value is None else str(value).lower()


def target(default: Default) -> Option:
    return Option(
        default,
        ENDING,
        phrase("Play to"),
        span=(1, MOST_POINTS),
        choices={None: phrase("No target")},
    )


HAND_LIMIT = Option(
    None,
    ENDING,
    phrase("Stop after this many hands"),
    phrase("The highest total then wins."),
    span=(1, MOST_HANDS),
    choices={None: NO_LIMIT},
)
MIN_HANDS = Option(
    None,
    ENDING,
    phrase("Play at least this many hands"),
    phrase("Reaching the target sooner does not end the match."),
    span=(1, MOST_HANDS),
    choices={None: phrase("No minimum")},
    applies=lambda rules: rules.target is not None,
)
MINUTES = Option(
    None,
    ENDING,
    phrase("Minutes on the clock"),
    phrase("The clock starts with the first bid."),
    span=(1, 24 * 60),
    choices={None: phrase("No clock")},
)
TRICK_WORD = Option(
    "tricks",
    OUR_TABLE,
    phrase("We say"),
    choices={
        "tricks": phrase_in("whatever the table says", "Tricks"),
        "books": phrase_in("whatever the table says", "Books"),
    },
)
NOTES = TextOption(
    "", OUR_TABLE, phrase("Notes"), phrase("They are shown with the rules, and change no score.")
)
