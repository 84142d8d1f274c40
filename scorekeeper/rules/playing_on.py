"""The changes of rule that would reopen a match that its rules have ended."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rules import play_on_terms
from scorekeeper.rules.amending import with_rules
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.game import Rules
from scorekeeper.rules.match import Match
from scorekeeper.rules.options import Value
from scorekeeper.rules.replay import Sheet, replay
from scorekeeper.rules.spades.prices import WINS
from scorekeeper.words import (
    Phrase,
)

# Each rule that can end a match, with the value under which it does not.
LIFTED: dict[str, Value] = {
    "target": None,
    "floor": None,
    "hand_limit": None,
    "sequence": "fixed",
    "deals": (),
    "sets_to_lose": None,
    "sets_in_all": None,
    "reneges_to_lose": None,
    "first_hand_min": None,
    "boston": 0,
    "prices": (),
}


class Way(NamedTuple):
    words: Phrase
    changes: Mapping[str, Value]

    @property
    def code(self) -> str:
        """Names it in a form, as in "target=600"."""
        return (
            ",".join(
                f"{name}={value}" if type(value) is int else name for name, value in self.changes.items()
            )
            or "time"
        )


def unstopped(match: Match) -> Match:
    """With whatever the table itself said to end it taken back."""
    return replace(reopened(match), hands=tuple(replace(hand, last=False) for hand in match.hands))


def reopened(match: Match) -> Match:
    """With no ending but the one that its hands give."""
    return replace(match, ended=None, conceded_by=None, result=None, forfeited=match.gone)


def ways_to_play_on(match: Match) -> list[Way]:
    """A short way and a longer one, where there is such a choice. Each applies to the `unstopped` match."""
    if not replay(reopened(match)).outcome.is_over:
        return []
    match, lifted = unstopped(match), _lifted(match.rules)

    def under_only(*names: str) -> Sheet:
        names += ("deals",) if "sequence" in names else ()  # They stand in its place.
        return replay(with_rules(match, {name: lifted[name] for name in lifted if name not in names}))

    endings = {
        name: lifted[name] for name in lifted if (sheet := under_only(name)).outcome.is_over or sheet.is_due
    }
    ways = {}
    for stretch in (1, 3):
        steps = list(_steps(under_only(), match, endings, stretch))
        changes = {name: value for _, step in steps for name, value in step.items()}
        try:
            with_rules(match, changes)
        except RuleError:
            continue  # Past the limit of that rule.
        way = Way(play_on_terms.in_words(list(dict.fromkeys(term for term, _ in steps))), changes)
        ways[way.code] = way
    return list(ways.values())


def _lifted(rules: Rules) -> dict[str, Value]:
    """Only what ends the match goes: bonuses and prices stay."""
    values = rules.values
    lifted = {name: value for name, value in LIFTED.items() if name in values}
    if isinstance(prices := values.get("prices"), tuple):
        lifted["prices"] = tuple(each._replace(made=None) if each.made == WINS else each for each in prices)
    if values.get("boston") != WINS:
        lifted.pop("boston", None)
    return lifted


def _steps(
    endless: Sheet, match: Match, endings: Mapping[str, Value], stretch: int
) -> Iterator[tuple[play_on_terms.Term, dict[str, Value]]]:
    totals = [points for row in endless.counted for points in row.after.totals]
    if "target" in endings:
        step = 100 if (match.rules.target or 0) > 100 else 10
        target = (max(totals) // step + stretch) * step
        yield play_on_terms.to_target(target), {"target": target}
    if "hand_limit" in endings or "sequence" in endings:
        changes: dict[str, Value] = {"hand_limit": endless.counted[-1].deal.number + stretch}
        if "sequence" in endings:
            changes |= {"sequence": "fixed"} | ({"deals": ()} if match.rules.values["deals"] else {})
            yield play_on_terms.more_hands_of(stretch, match.rules.cards), changes
        else:
            yield play_on_terms.more_hands(stretch), changes
    if "floor" in endings:
        floor = -(-min(totals) // 100 + stretch) * 100
        yield play_on_terms.with_floor(floor), {"floor": floor}
    yield from (
        (term, {name: endings[name]}) for name, term in play_on_terms.WITHOUT.items() if name in endings
    )
