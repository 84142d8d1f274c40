"""Spades' prices: each step of the scoring, worked out by the scoring itself for every case."""

from dataclasses import replace

from scorekeeper.rules.deal import SideScore
from scorekeeper.rules.spades.options import SpadesOptions
from scorekeeper.rules.spades.scoring import Nil, Play, score_play, score_unbid

NO_BOSTON = -1  # As the cards dealt, which no side can then have taken.


def prices_of(rules: SpadesOptions) -> dict[str, object]:
    """A row is the price of a renege, of a hand that the other side's renege stopped, and of each count."""
    apart = replace(rules, bag_limit=None, failed_nil=rules.failed_nil.replace("helps", "ignored"))
    counts, contracts = range(rules.cards + 1), range(2 * rules.cards + 1)

    def row(stopped: Play, *played: Play) -> list[list[int]]:
        plays = (stopped._replace(reneged=True), stopped._replace(is_played_out=False), *played)
        return [_price(score_play(apart, play, NO_BOSTON, 0)) for play in plays]

    def contract_row(bid: Play) -> list[list[int]]:
        return row(bid._replace(tricks=bid.contract), *(bid._replace(tricks=took) for took in counts))

    def nil_row(*blinds: bool) -> list[list[int]]:
        def play(took: int) -> Play:
            nils = (Nil("", blind, took * (place == 0)) for place, blind in enumerate(blinds))
            return Play(0, 0, tuple(nils), is_all_nil=True)

        return row(play(0), *map(play, counts))

    every, no_bags = Play(1, 1), replace(rules, overtrick=0, prices=())
    boston, plain = (score_play(replace(apart, prices=()), every, cards, 0) for cards in (1, NO_BOSTON))
    gathered = range((rules.bag_limit or 0) + rules.cards + 1)
    bags = [score_play(no_bags, Play(0, over, is_all_nil=True), NO_BOSTON, 0) for over in gathered]
    unbid = [Play(0, 0, reneged=True), Play(0, 0), *(Play(0, took) for took in counts)]
    return {
        "contracts": [contract_row(Play(bid, 0)) for bid in contracts],
        "blind": [contract_row(Play(bid, 0, is_blind=True)) for bid in counts if rules.blind_min],
        "noContract": contract_row(Play(0, 0, is_all_nil=True)),
        "nils": {"nil": nil_row(False), "blind_nil": nil_row(True)},
        "doubleNil": None if rules.double_nil is None else nil_row(False, False),
        "unbid": [_price(score_unbid(apart, play, NO_BOSTON, 0)) for play in unbid],
        "boston": [boston.points - plain.points, 0, 0, int(boston.wins_outright)] if rules.boston else None,
        "bags": [[each.points, each.bags, each.sandbags] for each in bags],
        "nilsHelp": rules.failed_nil == "helps",
        "isDockingGiven": rules.docked_tricks == "given" and len(rules.sides) == 2,
        "blindBehind": rules.blind_behind,
    }


def _price(score: SideScore) -> list[int]:
    return [score.points, score.overtricks, int(score.is_set), int(score.wins_outright)]
