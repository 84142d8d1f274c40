"""Small pieces of English that the engine's sentences share."""

from collections.abc import Sequence


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return figure(number) if number < 0 else f"+{number}"


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def some_of(names: Sequence[str], most: int) -> str:
    more = [f"{len(names) - most:,} more"] if len(names) > most else []
    return listed([*names[:most], *more])
