"""Bodies that differ from a good one in one place, on both sides of each line that the description draws."""

import random
import re
from itertools import pairwise

from tests.openapi.description import places_in, values_of

LEFT_OUT = object()
OF_EVERY_TYPE = [LEFT_OUT, None, True, False, 0, 1.5, "", " ", "?", [], [None], {}]


def _around(*keywords):
    return sorted({bound + step for bound in values_of(*keywords) for step in (-1, 0, 1)})


NUMBERS = sorted({*_around("minimum", "maximum"), -(10**9), 10**9})
LENGTHS = [each for each in _around("maxLength") if each > 0]
COUNTS = [each for each in _around("minItems", "maxItems") if 0 < each < 600]  # Longer lists are slow.
WORDS = sorted({word for words in values_of("enum") for word in words if isinstance(word, str)})
YEARS = [f"{year:04}" for year in (1, 1900, 1901, 1999, 2000, 8999, 9000, 9998, 9999)]


def changed(body, path, value):
    if not path:
        return value
    copy, (step, *rest) = body.copy(), path
    if rest or value is not LEFT_OUT:
        copy[step] = changed(body[step], rest, value) if rest else value
    else:
        del copy[step]
    return copy


def _at_the_edges(values, is_allowed):
    """The first, the last, and each two between which the description changes its mind."""
    verdicts = pairwise((each, is_allowed(each)) for each in values)
    turns = [each for (one, said), (other, says) in verdicts if said != says for each in (one, other)]
    return [values[0], *turns, values[-1]]


def _lengthened(items, count):
    last = items[-1]
    more = (f"{last} {at}" if isinstance(last, str) and last not in WORDS else last for at in range(count))
    return [*items, *more][:count]


def _in_place_of(value, is_allowed, chance):
    yield from OF_EVERY_TYPE
    if type(value) is int or value is None or value in WORDS:
        yield from _at_the_edges(NUMBERS, is_allowed)
        allowed = [word for word in WORDS if is_allowed(word)]
        yield from chance.sample(allowed, min(len(allowed), 3)) + chance.sample(WORDS, 1)
    elif isinstance(value, str) and re.match(r"\d{4}-", value):
        yield from _at_the_edges([year + value[4:] for year in YEARS], is_allowed)
        yield from (value[:5] + "02-30" + value[10:], value[:16] + "T")
    elif isinstance(value, str):
        yield from _at_the_edges(["n" * length for length in LENGTHS], is_allowed)
    elif isinstance(value, list) and value:
        yield from _at_the_edges([_lengthened(value, count) for count in COUNTS], is_allowed)
    elif isinstance(value, dict):
        yield from (value | {"x_mine": [1], "score": 1}, value | {"mine": 1})


def variations(body, is_allowed, within=lambda path: True):
    """Each as a place and what to put there. A list's first item stands for all, but stages differ."""
    chance = random.Random(3)
    for path, value in places_in(body):
        is_later_item = any(type(step) is int and step and key != "stages" for key, step in pairwise(path))
        if within(path) and not is_later_item:
            others = _in_place_of(
                value, lambda each, path=path: is_allowed(changed(body, path, each)), chance
            )
            distinct = {repr(each): each for each in others if path or each is not LEFT_OUT}
            yield from ((path, each) for each in distinct.values())
