"""How a house rule is declared. Validation, the set-up form and the rules summary all read this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, cast

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import MOST_HANDS, MOST_POINTS
from scorekeeper.rules.words import figure, listed

Value = int | str | bool | tuple[Any, ...] | None
# A default that depends on the number of players, or on the other rules chosen.
Default = Value | Callable[[int, Mapping[str, Value]], Value]

YES_NO: Mapping[Value, str] = {True: "Yes", False: "No"}
ENDING = "How the match ends"
OUR_TABLE = "Our own notes"
LONGEST_NOTES = 500


@dataclass(frozen=True)
class Option:
    """Takes the whole numbers in `span`, and the values that `choices` gives words for."""

    default: Default
    group: str
    label: str
    help: str = ""
    span: tuple[int, int] | None = None
    choices: Mapping[Value, str] = field(default_factory=dict)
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
            allowed = [_written(choice) for choice in self.choices]
            if self.span:
                allowed.insert(0, self.span_in_words)
            message = f'The rule "{name}" cannot be {_written(value)}; it takes {listed(allowed, "or")}.'
            raise RuleError(message, field=name)

    def parsed(self, name: str, value: Any) -> Value:
        """From the match file's form, or from its own."""
        self.check(name, value)
        return cast(Value, value)

    def written(self, value: Value) -> object:
        return value

    @property
    def span_in_words(self) -> str:
        return f"a whole number from {figure(self.span[0])} to {self.span[1]}" if self.span else ""

    def in_words(self, value: Value) -> str:
        return figure(value) if type(value) is int else self.choices[value]


@dataclass(frozen=True)
class ListOption(Option):
    """Takes a list, each of whose items is in `span` or `choices`."""

    most: int = 30

    def parsed(self, name: str, value: Any) -> Value:
        if not isinstance(value, list | tuple) or len(value) > self.most:
            raise RuleError(f'The rule "{name}" takes a list of up to {self.most}.', field=name)
        return tuple(self.parsed_item(name, item) for item in value)

    def parsed_item(self, name: str, item: Any) -> object:
        return super().parsed(name, item)

    def written(self, value: Any) -> object:
        return list(value)

    def in_words(self, value: Any) -> str:
        return ", ".join(Option.in_words(self, item) for item in value) or "None"


@dataclass(frozen=True)
class TextOption(Option):
    def parsed(self, name: str, value: Any) -> Value:
        if not isinstance(value, str) or len(value) > LONGEST_NOTES:
            raise RuleError(f'The rule "{name}" takes text of up to {LONGEST_NOTES} characters.', field=name)
        return value

    def in_words(self, value: Value) -> str:
        return str(value or "None")


def _written(value: Value) -> str:
    if isinstance(value, str):
        return f'"{value}"'
    return "null" if value is None else str(value).lower()


def target(default: Default) -> Option:
    return Option(
        default,
        ENDING,
        "Play to",
        span=(1, MOST_POINTS),
        choices={None: "No target"},
    )


HAND_LIMIT = Option(
    None,
    ENDING,
    "Stop after this many hands",
    "The highest total then wins.",
    span=(1, MOST_HANDS),
    choices={None: "No limit"},
)
MIN_HANDS = Option(
    None,
    ENDING,
    "Play at least this many hands",
    "Reaching the target sooner does not end the match.",
    span=(1, MOST_HANDS),
    choices={None: "No minimum"},
    applies=lambda rules: rules.target is not None,
)
MINUTES = Option(
    None,
    ENDING,
    "Minutes on the clock",
    "The clock starts with the first bid.",
    span=(1, 24 * 60),
    choices={None: "No clock"},
)
TRICK_WORD = Option("tricks", OUR_TABLE, "We say", choices={"tricks": "Tricks", "books": "Books"})
NOTES = TextOption("", OUR_TABLE, "Notes", "They are shown with the rules, and change no score.")
