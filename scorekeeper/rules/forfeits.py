"""Walking out of a match, and coming back to it."""

from collections.abc import Iterable
from dataclasses import replace

from scorekeeper.rules.amending import with_dealer_kept
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.match import ABANDONED, Match, Result
from scorekeeper.rules.places import firsts
from scorekeeper.rules.replay import Sheet, replay
from scorekeeper.words import (
    phrase,
)


def with_leavers(match: Match, seats: Iterable[int]) -> Match:
    """Just these seats have walked out. Where the others play on, a hand that one was in is dealt again."""
    changed = replace(match, forfeited=tuple(sorted(set(seats))))
    back = set(match.forfeited) - set(changed.forfeited)
    # Release 2 stored a forfeit as a concession.
    if match.conceded_by in set(map(match.rules.side_of, back)):
        changed = replace(changed, ended=None, conceded_by=None)
    if (sheet := replay(changed)).outcome.is_over:
        return changed
    hand = _seated(sheet, back)
    played = changed.hands[:-1] if sheet.open_row else changed.hands
    is_blank = hand == changed.blank_at(len(played), hand.key)
    return replace(changed, hands=played if is_blank else (*played, hand))


def _seated(sheet: Sheet, back: set[int]) -> Hand:
    hand, gone, players = sheet.current.hand, set(sheet.match.forfeited), len(sheet.match.players)
    away = set(hand.out) - back | gone
    out = tuple(sorted(away if players - len(away) >= 2 else gone))
    if not set(out) <= set(hand.out):
        return replace(
            Hand.blank(players, key=hand.key, out=out), adjustments=hand.adjustments, last=hand.last
        )
    if out != hand.out and any(cell is not None for cell in hand.tricks):
        raise RuleError(phrase("Their table is counting a hand. They can come back once it is finished."))
    return with_dealer_kept(sheet, hand, replace(hand, out=out))


def has_entry(match: Match) -> bool:
    """Whether anyone has said anything of the match, other than that some walked out of it."""
    unplayed = Hand.blank(len(match.players), out=match.forfeited)
    has_hand = any(replace(hand, key=None) != unplayed for hand in match.hands)
    return has_hand or bool(match.result or (match.ended and not match.is_walkover))


def with_forfeits_taken_in(match: Match, seats: Iterable[int]) -> Match:
    """For a match whose event kept its forfeits beside it, as release 2 did. Whoever went through wins."""
    marked = replace(match, forfeited=tuple(sorted(seats)))
    was, sides = replay(match), match.rules.sides
    stayed = [side for side, own in enumerate(sides) if not set(own) <= set(marked.forfeited)]
    if marked.is_walkover:
        # A result replaced a forfeit, and so did playing to the end, unless a whole side had gone.
        is_played_out = was.outcome.is_over and not match.ended and len(stayed) == len(sides)
        if is_played_out or (match.result and len(sides) == 2):
            return match
        return replace(marked, ended=None) if match.ended == ABANDONED else marked
    if not was.outcome.places:
        return marked
    totals = (match.result.totals or (0,) * len(sides)) if match.result else was.standing.totals
    best = [side for side in stayed if totals[side] == max(totals[each] for each in stayed)]
    through = [was.outcome.winner] if was.outcome.winner in stayed else best
    if firsts(replay(marked).outcome.places) == through:
        return marked
    return replace(marked, result=Result(totals, through[0] if len(through) == 1 else None))
