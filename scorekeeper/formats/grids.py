"""Matches as rows and columns, for the CSV file and the workbook. The caller has them worded in English."""

from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo
from typing import NamedTuple

from scorekeeper.formats.text import score_line
from scorekeeper.rules.games import headline
from scorekeeper.rules.hand import PARTNER, Cell, total
from scorekeeper.rules.places import own_place
from scorekeeper.rules.replay import Sheet
from scorekeeper.rules.substitutes import Share, shares

Field = int | str | datetime | None


class Grid(NamedTuple):
    name: str
    columns: tuple[str, ...]
    rows: Iterable[tuple[Field, ...]]


HAND_COLUMNS = (
    *("match", "date", "game", "hand", "player", "side", "bid", "tricks"),
    *("points", "total", "bags", "sandbags", "seat", "first_of_side", "side_bid", "side_tricks"),
    *("dealer", "cards", "trump", "arithmetic", "result", "place"),
)
MATCH_COLUMNS = (
    *("match", "date", "finished", "title", "game", "variant", "hands"),
    *("status", "winner", "score", "reason", "players"),
)
PLAYER_COLUMNS = ("match", "date", "game", "player", "seat", "side", "total", "sandbags", "result", "place")


def hand_rows(sheet: Sheet, number: int, zone: tzinfo) -> Iterator[tuple[Field, ...]]:
    """A row for each player in each counted hand, and in one whose adjustments count without it."""
    match, rules = sheet.match, sheet.match.rules
    date, results = _local(match.started_at, zone), _results(sheet)
    for row in filter(lambda row: row.scores, sheet.shown_rows):
        deal = row.deal
        bids = deal.hand.bids if rules.has_bidding(deal.number) else (None,) * rules.players
        for seat, player in enumerate(deal.players):
            side = rules.side_of(seat)
            score, seats = row.scores[side], rules.sides[side]
            yield (
                *(number, date, rules.game, deal.number, player, deal.side_names[side]),
                *(bids[seat], deal.hand.tricks[seat]),
                *(score.points, row.after.totals[side], row.after.bags[side], score.sandbags),
                *(seat, int(seat == seats[0]), _of_side(bids, seats), _of_side(deal.hand.tricks, seats)),
                *(deal.players[deal.dealer], deal.cards, rules.trump_in(deal)),
                " + ".join(f"{part.words} ({part.points})" for part in score.parts),
                *results[player],
            )


def result_rows(sheet: Sheet, number: int, zone: tzinfo) -> Iterator[tuple[Field, ...]]:
    """What no hand's row says: a row for each player, with no hand, and only what is known."""
    match, rules = sheet.match, sheet.match.rules
    has_rows = any(row.scores for row in sheet.shown_rows)
    if not match.result and (has_rows or not (sheet.outcome.is_over or any(sheet.opening.totals))):
        return
    results = _results(sheet)
    for share in (each for each in shares(sheet) if each.has_result):
        seat, player = share.seat, share.player
        side = rules.side_of(seat)
        known: dict[str, Field] = {
            **{"match": number, "date": _local(match.started_at, zone), "game": rules.game},
            **{"player": player, "side": match.names_of_sides[side], "seat": seat},
            "total": sheet.standing.totals[side] if sheet.has_totals else None,
            "first_of_side": int(seat == rules.sides[side][0]),
            "arithmetic": f"Recorded result: {results[player][0]}"
            if match.result
            else str(sheet.outcome.reason) or "From paper",
            **dict(zip(("result", "place"), results[player], strict=True)),
        }
        yield tuple(map(known.get, HAND_COLUMNS))


def match_rows(sheet: Sheet, number: int, zone: tzinfo) -> Iterator[tuple[Field, ...]]:
    match, winner = sheet.match, sheet.outcome.winner
    hands = len(sheet.counted) if _has_hands(sheet) else None
    yield (
        *(number, _local(match.started_at, zone), _local(match.finished_at, zone), match.title),
        *(
            match.rules.game,
            str(headline(match.rules)),
            hands,
            sheet.outcome.status,
        ),
        None if winner is None else match.names_of_sides[winner],
        *(score_line(sheet), str(sheet.outcome.reason), ", ".join(match.people)),
    )


def player_rows(sheet: Sheet, number: int, zone: tzinfo) -> Iterator[tuple[Field, ...]]:
    match, standing, results = sheet.match, sheet.standing, _results(sheet)
    for share in shares(sheet):
        side = match.rules.side_of(share.seat)
        yield (
            *(number, _local(match.started_at, zone), match.rules.game, share.player, share.seat),
            match.names_of_sides[side],
            standing.totals[side] if sheet.has_totals else None,
            standing.sandbags[side] if _has_hands(sheet) else None,
            *results[share.player],
        )


def _results(sheet: Sheet) -> dict[str, tuple[str, int | None]]:
    """Each person's result and place."""
    fates, places = sheet.fates, sheet.outcome.places

    def of(share: Share) -> tuple[str, int | None]:
        side = sheet.match.rules.side_of(share.seat)
        if not share.has_result:
            return "played part", None
        if not (fate := fates and fates[share.seat]):
            return "absent" if side in sheet.absent else sheet.outcome.status, None
        return fate.value, own_place(fate, places, side)

    return {share.player: of(share) for share in shares(sheet)}


def _has_hands(sheet: Sheet) -> bool:
    """A result alone does not say that none were played."""
    return bool(sheet.counted or not sheet.match.result)


def _of_side(cells: tuple[Cell, ...], seats: tuple[int, ...]) -> int | None:
    given = [cells[seat] for seat in seats if cells[seat] not in (None, PARTNER)]
    return total(given) if given else None


def _local(when: datetime | None, zone: tzinfo) -> datetime | None:
    """Spreadsheets have no time zones, so they get the clock on the table's wall."""
    return when and when.astimezone(zone).replace(tzinfo=None, microsecond=0)
