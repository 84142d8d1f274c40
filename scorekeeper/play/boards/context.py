"""A scored match, arranged for the board's templates."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from scorekeeper.formats.names import parted
from scorekeeper.formats.text import score_line, substitution, verdict
from scorekeeper.live.sources import one_line
from scorekeeper.play.boards.cards import LONGEST_WHOLE, letters_across, seats_to_bid
from scorekeeper.play.boards.fragments import Fragments
from scorekeeper.play.boards.keypad_state import state_text
from scorekeeper.play.boards.price_lists import price_list
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.hand import PARTNER, TRUMPS, spoken, total
from scorekeeper.rules.replay import Sheet
from scorekeeper.rules.stakes import stakes
from scorekeeper.tables.clock import Clock, clock_of
from scorekeeper.tables.models import StoredMatch
from scorekeeper.words import Words, counted, phrase, phrase_in

LONGEST_IN_A_SENTENCE = 18
# These stand in for what is on one line already, and may be long. No escaped text can spell them.
STATE, ROWS, CHART = (SafeString(f"<!--{name}-->") for name in ("state", "rows", "chart"))


def board_html(stored: StoredMatch, fragments: Fragments, url: str, title: str, stamp: str) -> SafeString:
    sheet = fragments.sheet
    state = state_text(
        stored,
        sheet,
        fragments.hands,
        prices=price_list(sheet.match.rules).url,
        nextPrices=price_list(stored.rules_for_next_match()).url if stored.usual_rules else None,
        title=title,
        url=url,
        stamp=stamp,
        score=score_line(sheet),
        verdict=verdict(sheet),
    )
    frame = one_line("play/board/board.html", _context(stored, fragments, url, stamp))
    return SafeString(
        frame.replace(CHART, fragments.chart).replace(STATE, state).replace(ROWS, "".join(fragments.rows))
    )


def _context(stored: StoredMatch, fragments: Fragments, url: str, stamp: str) -> dict[str, object]:
    sheet, is_over = fragments.sheet, fragments.sheet.outcome.is_over
    deal, names = None if is_over else sheet.current, sheet.match.names_of_sides
    last_warnings = sheet.rows[-1].warnings if sheet.rows and not is_over else ()
    return {
        "state": STATE,
        "stamp": stamp,
        "url": url,
        "sides": len(names),
        "head": SafeString(fragments.head),
        "letters": letters_across(names),
        "line_ups": [
            *(each for each in sheet.match.line_ups if each not in names),
            *(substitution(sheet.match, each) for each in sheet.match.substitutes),
        ],
        "cards": SafeString("".join(fragments.cards.values())),
        "digits": min(7, max(len(str(points)) for points in sheet.standing.totals)),
        "verdict": verdict(sheet) if is_over else "",
        "reason": sheet.outcome.reason,
        "clock": deal and clock_face(sheet.match.rules.minutes, clock_of(stored)),
        "leads_on": stored.next_match_id is not None,
        "now": deal and _now(sheet, deal),
        "warnings": [_brief(sheet, str(warning)) for warning in last_warnings],
        "stakes": [_brief(sheet, str(stake)) for stake in stakes(sheet)],
        "opening": sheet.opening.totals if any(sheet.opening.totals) else (),
        "rows": ROWS if fragments.rows else "",
        "deleted": len(stored.deleted_keys),
        "chart": CHART if fragments.chart else "",
    }


def clock_face(minutes: int | None, clock: Clock) -> dict[str, object] | None:
    """In milliseconds. The page counts down from it by the server's time."""
    if not minutes:
        return None
    used, since, _ = clock
    left = round(1000 * (60 * minutes - used))
    return {
        "minutes": minutes,
        "left": left,
        "ends": since and round(1000 * since) + left,
        "is_paused": bool(used),
    }


def _now(sheet: Sheet, deal: Deal) -> dict[str, Words]:
    rules, number = sheet.match.rules, deal.number
    order = deal.bidding_order if rules.has_bidding(number) else []
    dealer = _brief(sheet, deal.players[deal.dealer])
    return {
        "place": phrase("Hand %(number)s of %(last)s", number=number, last=rules.last_hand)
        if (rules.last_hand or 0) >= number
        else phrase("Hand %(number)s", number=number),
        "dealing": counted(
            "%(name)s deals %(count)s card each",
            "%(name)s deals %(count)s cards each",
            deal.cards,
            name=dealer,
        ),
        "trump": _trump(rules.trump_in(deal)),
        "bids": _brief(sheet, ", ".join(_bids(sheet, deal, order))),
        "bid_total": str(phrase("%(bid)s of %(cards)s bid", bid=total(deal.hand.bids), cards=deal.cards)),
        "to_bid": _to_bid(sheet, deal),
    }


def _trump(trump: str | None) -> Words:
    if trump == "none":
        return phrase("No trump")
    return phrase("%(suit)s trump", suit=f"{TRUMPS[trump]}\ufe0e") if trump else ""


def _to_bid(sheet: Sheet, deal: Deal) -> Words:
    rules = sheet.match.rules
    seats = seats_to_bid(rules, deal)
    if len(seats) > 1:
        return phrase_in(
            "a pair", "%(name)s to bid", name=_brief(sheet, deal.side_names[rules.side_of(seats[0])])
        )
    return phrase("%(name)s to bid", name=_brief(sheet, deal.players[seats[0]])) if seats else ""


def _bids(sheet: Sheet, deal: Deal, order: list[int]) -> Iterator[str]:
    rules, bids = sheet.match.rules, deal.hand.bids
    for seat in order:
        if bids[seat] not in (None, PARTNER):
            side = rules.side_of(seat)
            is_joint = any(bids[each] == PARTNER for each in rules.sides[side])
            yield f"{deal.side_names[side] if is_joint else deal.players[seat]} {spoken(bids[seat])}"


def _brief(sheet: Sheet, sentence: str) -> str:
    """A long name would push the sheet off a phone."""
    names = (*sheet.match.people, *sheet.match.side_names)
    for name in sorted(names, key=len, reverse=True):
        if len(name) > LONGEST_WHOLE:
            sentence = sentence.replace(name, parted(name, names).within(LONGEST_IN_A_SENTENCE))
    return sentence
