"""Time is called on a finished hand. Points that were waiting on the next one must count all the same."""

from dataclasses import replace

from scorekeeper.rules.hand import Adjustment
from scorekeeper.rules.match import Match


def waiting_after(match: Match, index: int) -> tuple[Adjustment, ...]:
    """The adjustments of the hand after this one, if that is unfinished."""
    following = index + 1
    if following != len(match.hands) - 1:
        return ()
    hand = match.hands[following]
    return () if match.rules.is_complete(hand, match.number_of(following)) else hand.adjustments


def with_waiting_moved(match: Match, index: int) -> Match:
    """Onto the hand at `index`. If they were all that the next hand had, it goes."""
    last, following = match.hands[index:]
    last = replace(last, adjustments=(*last.adjustments, *following.adjustments))
    following = replace(following, adjustments=())
    is_blank = following == match.blank_at(index + 1, following.key)
    return replace(match, hands=(*match.hands[:index], last, *([] if is_blank else [following])))


def with_moved_back(match: Match, index: int, moved: tuple[Adjustment, ...], next_key: str) -> Match:
    """One that has since been changed or removed is left alone."""
    kept, returning = list(reversed(match.hands[index].adjustments)), []  # They were added last.
    for each in moved:
        if each in kept:
            kept.remove(each)
            returning.append(each)
    if not returning:
        return match
    following, *later = match.hands[index + 1 :] or [match.blank_at(index + 1, next_key)]
    last = replace(match.hands[index], adjustments=tuple(reversed(kept)))
    following = replace(following, adjustments=(*returning, *following.adjustments))
    return replace(match, hands=(*match.hands[:index], last, following, *later))
