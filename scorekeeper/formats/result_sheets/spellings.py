"""The ways in which a sheet spells its players, and which names may be one person's."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from scorekeeper.formats.names import folded, unaccented
from scorekeeper.rules.match import Match

MOST_COMPARED = 200  # Each with each.
MOST_OFFERED = 3
LIKENESS = 0.7
SHORTEST_BEGINNING = 3


class Person(NamedTuple):
    name: str
    spellings: tuple[str, ...]  # The sheet's, which differ only in letter case.
    rows: int
    is_new: bool
    near: tuple[str, ...] = ()  # Others who may be the same person.


def people_in(matches: Sequence[Match], at_table: Iterable[str]) -> dict[str, Person]:
    """By folded name, the busiest first. The table's spelling of a name comes before the sheet's."""
    known = {folded(name): name for name in at_table}
    written: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, rows in Counter(name for match in matches for name in match.players).items():
        written[folded(name)][name] = rows
    people = {
        key: Person(known.get(key) or _best_of(names), tuple(names), names.total(), key not in known)
        for key, names in sorted(written.items(), key=lambda each: -each[1].total())
    }
    # A name is offered only those before it, so that each two are asked about once.
    before = list(known.values())[:MOST_COMPARED]
    met = _who_met(matches)
    for key, person in [each for each in people.items() if each[1].is_new][:MOST_COMPARED]:
        others = [name for name in before if folded(name) not in met[key]]
        people[key] = person._replace(near=_near(person.name, others))
        before.append(person.name)
    return people


def names_after(people: Mapping[str, Person], joined: Mapping[str, str]) -> dict[str, str]:
    """What each of the sheet's spellings becomes. `joined` gives another name for some folded ones."""
    final: dict[str, str] = {}
    for key, person in people.items():
        chain, name = {key: None}, person.name
        while (
            folded(name) not in final and (onward := joined.get(folded(name))) and folded(onward) not in chain
        ):
            chain[folded(name := onward)] = None
        name = final.get(folded(name)) or (people[folded(name)].name if folded(name) in people else name)
        final |= dict.fromkeys(chain, name)
    return {spelling: final[key] for key, person in people.items() for spelling in person.spellings}


def _best_of(spellings: Counter[str]) -> str:
    """Prefers "Ann" to "ann" and "ANN"."""
    return max(spellings, key=lambda name: (name not in (name.lower(), name.upper()), spellings[name]))


def _who_met(matches: Sequence[Match]) -> dict[str, set[str]]:
    """Two names in one row are two people."""
    met = defaultdict(set)
    for players in {match.players for match in matches}:
        keys = list(map(folded, players))
        for key in keys:
            met[key].update(keys)
    return met


def _near(name: str, others: Sequence[str]) -> tuple[str, ...]:
    """A slip, a missing accent, or a name cut short. "Player 1" and "Player 2" are none of those."""
    plain = unaccented(name)
    by_plain = {unaccented(each): each for each in others if _digits(each) == _digits(name)}
    alike = get_close_matches(plain, by_plain, MOST_OFFERED, LIKENESS)
    cut = [each for each in by_plain if _begins(plain, each) or _begins(each, plain)]
    return tuple(by_plain[each] for each in dict.fromkeys(alike + cut))[:MOST_OFFERED]


def _begins(name: str, beginning: str) -> bool:
    return len(beginning) >= SHORTEST_BEGINNING and name.startswith(beginning)


def _digits(name: str) -> str:
    return "".join(filter(str.isdigit, name))
