"""What is kept beside a match's record so that lists and statistics need not replay it."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils import timezone

from scorekeeper.formats.results import result_json
from scorekeeper.formats.text import known_totals
from scorekeeper.formats.writer import Json, match_json
from scorekeeper.rules.forfeits import has_entry
from scorekeeper.rules.games import headline_facts, nearest_preset
from scorekeeper.rules.hand import PARTNER, is_nil
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import Row, Sheet
from scorekeeper.rules.substitutes import Share, shares
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.summary_words import stored_verdict

BATCH = 200
MOST_REUSED = 4


def record(stored: StoredMatch, sheet: Sheet, written: Json | None = None) -> None:
    """Set the record and everything derived from it. The caller saves, and may have `written` the record."""
    match, fates = sheet.match, sheet.fates
    stored.record = written or match_json(match)
    stored.key, stored.game, stored.status = match.key or "", match.rules.game, sheet.outcome.status
    stored.played_at = match.started_at or match.finished_at or stored.played_at
    stored.is_date_typed = match.date_typed
    stored.summary = {
        "title": match.title,
        "headline": headline_facts(match.rules),
        "preset": nearest_preset(match.rules).slug,
        "verdict": stored_verdict(sheet),
        "sides": list(match.line_ups),
        "adjustments": _reusable(match),
        "places": list(sheet.outcome.places),
        "fates": [fate and fate.value for fate in fates],
        "forfeited": list(match.forfeited),
        "is_walkover": match.is_walkover,
        "first_dealer": match.first_dealer,
        "totals": list(known_totals(sheet)),
        "is_result": bool(match.result and not match.hands),
        "winner": sheet.outcome.winner,
        "hands": len(sheet.counted),
        "result": match.result and result_json(match.result),
        "ended": match.ended,
        "is_begun": bool(match.hands),
        "has_entry": has_entry(match),
        "seats": [_tally(sheet, share) for share in shares(sheet)] if fates else [],
    }


def rewrite(matches: QuerySet[StoredMatch]) -> int:
    """Replay each match and store it again. Returns how many differed. The caller holds the table."""
    rewritten = 0
    for stored in outdated(matches):
        stored.version, stored.changed_at = stored.version + 1, timezone.now()
        stored.save()
        rewritten += 1
    return rewritten


def outdated(matches: QuerySet[StoredMatch]) -> Iterator[StoredMatch]:
    """Those that a replay changes, changed but not saved."""
    keys = list(matches.values_list("pk", flat=True))
    for first in range(0, len(keys), BATCH):
        for stored in StoredMatch.objects.filter(pk__in=keys[first : first + BATCH]):
            held = (stored.record, stored.status, stored.summary)
            record(stored, stored.sheet())
            if (stored.record, stored.status, stored.summary) != held:
                yield stored


def _reusable(match: Match) -> list[list[object]]:
    """The latest few fines and bonuses, to be offered again."""
    given = (each for hand in reversed(match.hands) for each in hand.adjustments if not each.starting)
    return [list(each) for each in dict.fromkeys((each.points, each.note) for each in given)][:MOST_REUSED]


def _tally(sheet: Sheet, share: Share) -> dict[str, int]:
    """A figure that the match cannot give is left out."""
    side = sheet.match.rules.side_of(share.seat)
    tally = Counter({"side": side, "seat": share.seat})
    for row in share.rows:
        score = row.scores[side]
        has_contract = score.contract is not None
        tally.update(hands=1, bags=score.overtricks)
        tally.update(contracts=int(has_contract), sets=int(has_contract and score.is_set))
        tally.update(_own_bid(sheet, row, share.seat))
    if not share.has_result:
        return {**tally, "hands_only": 1}
    if sheet.has_totals:
        tally["total"] = sheet.standing.totals[side]
    if sheet.match.conceded_by == side and not sheet.match.result:
        tally["conceded"] = 1
    if sheet.outcome.winner == side and sheet.counted:
        standings = [sheet.opening, *(row.after for row in sheet.counted[:-1])]
        tally["comeback"] = max(
            each.totals[other] - each.totals[side] for each in standings for other in sheet.present
        )
    return dict(tally)


def _own_bid(sheet: Sheet, row: Row, seat: int) -> dict[str, int]:
    """Nothing where the bid or the tricks were given for the pair: those are not one player's."""
    rules, hand = sheet.match.rules, row.deal.hand
    side = rules.side_of(seat)
    bid, took, score = hand.bids[seat], hand.tricks[seat], row.scores[side]
    is_joint = any(PARTNER in (hand.bids[each], hand.tricks[each]) for each in rules.sides[side])
    if is_joint or not isinstance(took, int) or not rules.has_bidding(row.deal.number):
        return {}
    reneged = rules.is_set_by_renege(hand, side)
    nil = {"nils": 1, "nils_made": int(took == 0 and not reneged)} if is_nil(bid) else {}
    if rules.has_partners:
        own, is_made = (bid, took >= bid and not reneged) if isinstance(bid, int) else (None, False)
    else:
        own, is_made = score.contract, not score.is_set
    return nil if own is None else {**nil, "bids": 1, "bids_made": int(is_made), "over": took - own}
