"""Choosing between a table's copy of a match and a file's."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.formats.identity import Aspect
from scorekeeper.formats.names import for_display
from scorekeeper.formats.text import standings, verdict
from scorekeeper.imports.plans import Copies, Keep
from scorekeeper.rules.games import headline
from scorekeeper.rules.match import Match
from scorekeeper.rules.named_games import NAMED_GAMES, key_of
from scorekeeper.rules.replay import replay
from scorekeeper.tables import tokens
from scorekeeper.words import Words, listed

MOST_SHOWN = 20
FEW = 3


class Comparison(NamedTuple):
    copies: Copies
    differences: Sequence[Aspect]
    usual: Keep | None  # None if it must be asked.
    row: Words = ""


class CopyChoices:
    def __init__(self, posted: Mapping[str, str], comparisons: Sequence[Comparison]) -> None:
        self.comparisons = sorted(comparisons, key=lambda each: each.usual is not None)
        # One answer for the rest is no answer about other matches.
        self.name = tokens.digest(*(each.copies.name for each in comparisons))[:16]
        is_current = posted.get("compared", self.name) == self.name
        self.rest = _keep(posted.get("keep_rest")) if is_current else None
        self._picked = {
            each.copies.name: _keep(posted.get(f"keep_{each.copies.name}")) for each in comparisons
        }
        self._is_unseen = "previewed" not in posted

    @property
    def chosen(self) -> dict[str, Keep]:
        """A script that has seen nothing replaces nothing."""
        found = {}
        for each in self.comparisons:
            unseen = Keep.TABLES if self._is_unseen and each.usual else None
            if keep := self._picked[each.copies.name] or self.rest or unseen:
                found[each.copies.name] = keep
        return found

    @property
    def is_complete(self) -> bool:
        return len(self.chosen) == len(self.comparisons)

    @property
    def shown(self) -> list[dict[str, object]]:
        return [
            {
                **each._asdict(),
                "name": each.copies.name,
                "differences": listed([aspect.value for aspect in each.differences]),
                "has_other_date": Aspect.DATE in each.differences,
                "has_other_game": Aspect.GAME in each.differences,
                "stored": each.copies.stored,
                "here": in_brief(each.copies.stored.match()),
                "filed": in_brief(each.copies.filed),
                "keep": self._picked[each.copies.name] or each.usual,
            }
            for each in self.comparisons[:MOST_SHOWN]
        ]

    @property
    def together(self) -> dict[str, object] | None:
        """One choice for those that are not shown, and for those that are shown with none made."""
        asked = sum(each.usual is None for each in self.comparisons)
        more = max(0, len(self.comparisons) - MOST_SHOWN)
        usual = None if asked else Keep.TABLES
        return {"more": more, "asked": asked, "keep": self.rest or usual} if more or asked > FEW else None


def in_brief(match: Match) -> dict[str, object]:
    sheet = replay(for_display(match))
    return {
        "headline": headline(match.rules),
        "score": standings(sheet.match.line_ups, sheet.standing.totals, sheet.absent, sheet.outcome.places),
        "verdict": verdict(sheet),
        "hands": len(sheet.counted),
        "game": NAMED_GAMES[key_of(match.rules)].name,
        "started_at": match.started_at,
    }


def _keep(posted: str | None) -> Keep | None:
    return next((each for each in Keep if each == posted), None)
