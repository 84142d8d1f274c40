"""What the write path is asked to do to a match, and what comes of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from scorekeeper.rules.hand import Adjustment, Hand
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import Sheet
from scorekeeper.tables.log_lines import Line
from scorekeeper.tables.models import Change, StoredMatch


@dataclass(frozen=True)
class HandChange:
    index: int
    before: Hand | None
    after: Hand | None
    is_correction: bool
    undo_label: Line | None = None
    # Onto it from the next hand, by calling time. They are not in `after`.
    moved: tuple[Adjustment, ...] = ()

    @property
    def key(self) -> str:
        return next(hand.key or "" for hand in (self.before, self.after) if hand)


@dataclass(frozen=True)
class Edit:
    sheet: Sheet  # The match as it now is, which has therefore passed the rules.
    kind: Change.Kind
    words: Line | None = None  # Unless it changes nothing.
    hand: HandChange | None = None
    rules: Mapping[str, object] | None = None  # Those that it set.
    was_stored: bool = False  # It only puts the match back as it was, which is never too large.


# Given the match as it is now. Returns None if there is nothing to do, and raises to refuse.
Operation = Callable[[StoredMatch, Match], Edit | None]
