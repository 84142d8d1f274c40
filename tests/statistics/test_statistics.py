"""A history small enough to work out in the comments."""

import pytest

from scorekeeper.tables.writes import deleting
from tests.statistics.figures import by_name, statistics
from tests.tables.scorers import MADE


@pytest.fixture
def spades(ann):
    # Ann & Cat are set (-80), then make 9 with a bag (91): 11. Bob's nil and Dan's 5 with a bag
    # score 151, then the pair is set on 15 (-150): 1. So Ann & Cat win from 231 behind.
    ann.start("5 nil 3 5 / 4 0 3 6", "5 8 4 7 / 6 2 4 1", ended="called")
    # Tricks are counted by pair: Ann & Bob make 7 with a bag (71), Cat & Dan make 5 (50).
    ann.start("4 2 3 3 / 8 5 & &", ended="called", players=["Ann", "Cat", "Bob", "Dan"])
    # Ann's nil fails, for 2 bags, and Cat makes 3: -68. Bob & Dan bid 8 as a pair, and make it: 80.
    ann.start("nil 8 3 & / 2 4 3 4", ended="called")
    ann.start(MADE, ended="abandoned")
    ann.start(MADE)
    deleting.set_deleted(ann.start(MADE, ended="called").row, ann.writer(), is_deleted=True)
    ann.start("3 nil 2 4 / 3 0 4 2", game="nines", ended="called")
    return statistics(ann.table, "spades")


def sums(record, *names):
    return tuple(record.sums[name] for name in names)


def test_only_finished_matches_of_the_game_count(spades):
    assert spades.matches == 3
    assert sorted((each.name, each.wins, each.matches) for each in spades.players) == [
        ("Ann", 2, 3),
        ("Bob", 2, 3),
        ("Cat", 1, 3),
        ("Dan", 1, 3),
    ]


def test_a_pairs_number_is_never_one_players(spades):
    players = by_name(spades.players)
    own = {name: sums(record, "bids", "bids_made", "over") for name, record in players.items()}
    assert own == {"Ann": (2, 1, 0), "Bob": (1, 0, -6), "Cat": (3, 3, 0), "Dan": (2, 1, -5)}


def test_nils_sets_and_bags(spades):
    players = by_name(spades.players)
    assert sums(players["Ann"], "nils", "nils_made", "contracts", "sets", "bags", "hands") == (
        1,
        0,
        4,
        1,
        4,
        4,
    )
    assert sums(players["Bob"], "nils", "nils_made", "contracts", "sets", "bags", "hands") == (
        1,
        1,
        4,
        1,
        2,
        4,
    )


def test_best_scores_comebacks_and_streaks(spades):
    figures = {
        each.name: (each.best, each.comeback, each.streak, each.longest_streak) for each in spades.players
    }
    assert figures == {
        "Ann": (71, 231, 0, 2),
        "Bob": (80, 0, 2, 2),
        "Cat": (50, 231, 0, 1),
        "Dan": (80, 0, 1, 1),
    }


def test_partnerships(spades):
    figures = {each.name: (each.wins, each.matches, each.contracts_made) for each in spades.partnerships}
    assert figures == {
        "Ann & Cat": (1, 2, 2),
        "Bob & Dan": (1, 2, 2),
        "Ann & Bob": (1, 1, 1),
        "Cat & Dan": (0, 1, 1),
    }


def test_head_to_head(spades):
    figures = {each.players: (each.matches, *each.wins) for each in spades.rivals_of("Ann")}
    assert (figures["Ann", "Dan"], figures["Ann", "Bob"], figures["Ann", "Cat"]) == (
        (3, 2, 1),
        (2, 1, 1),
        (1, 1, 0),
    )


def test_nines_counts_only_exact_bids_as_made(spades, ann):
    players = by_name(statistics(ann.table, "nines").players)
    own = {name: (each.wins, *sums(each, "bids_made", "over", "nils_made")) for name, each in players.items()}
    assert own == {"Ann": (0, 1, 0, 0), "Bob": (1, 1, 0, 1), "Cat": (0, 0, 2, 0), "Dan": (0, 0, -2, 0)}


def test_a_players_own_page_puts_them_first(spades):
    against_ann = spades.rivalry("Dan", "Ann")
    assert (*against_ann.players, *against_ann.wins) == ("Dan", "Ann", 1, 2)


def test_two_players_of_whom_neither_has_won_are_no_rivals(spades, ann):
    nines = statistics(ann.table, "nines")
    rivals = {name: [each.players[1] for each in nines.rivals_of(name)] for name in ("Ann", "Bob")}
    assert rivals == {"Ann": ["Bob"], "Bob": ["Ann", "Cat", "Dan"]}
