"""What counts towards the figures, for whom, and who is ranked."""

from datetime import date

from scorekeeper.rules.match import Substitute
from scorekeeper.tables.writes import match_writes
from scorekeeper.words import phrase
from tests.statistics.figures import add, by_name, result, statistics
from tests.tables.scorers import MADE, match_of

US, THEM = "Ann,Cat", "Bob,Dan"


def ratings(table, game="spades", **period):
    return {each.name: each.rating.shown for each in statistics(table, game, **period).players}


def places(table, **period):
    return {row.tally.name: row.place for row in statistics(table, **period).standings.rows}


def test_a_figure_that_a_result_cannot_give_is_left_out(ann):
    add(ann.table, result(US, THEM))
    figures = statistics(ann.table)
    bob = by_name(figures.players)["Bob"]
    assert (bob.losses, bob.best, bob.difference, figures.has_hands) == (1, None, None, False)
    assert figures.match_bests == []

    add(ann.table, result(US, THEM, totals=[500, -40]), match_of(MADE, ended="called"))
    bob = by_name(statistics(ann.table).players)["Bob"]
    assert (bob.matches, bob.scored, bob.difference, bob.best, bob.sums["hands"]) == (3, 2, -550, 60, 1)


def test_a_best_score_can_be_below_zero(ann):
    add(ann.table, result(US, THEM, totals=[500, -40]), result(US, THEM))
    assert by_name(statistics(ann.table).players)["Bob"].best == -40


def test_undated_results_count_only_in_all_time_and_come_first_in_their_own_order(ann):
    add(ann.table, result(THEM, US, winner=None), result(US, THEM, at=None), result(THEM, US, at=None))
    figures = statistics(ann.table)
    assert figures.form_of(by_name(figures.players)["Ann"]) == ["won", "lost", "drawn"]
    assert statistics(ann.table, last_day=date(2030, 1, 1)).matches == 1
    assert statistics(ann.table, first_day=date.min).matches == 1


def test_a_forfeit_is_a_loss_that_moves_no_rating_and_sets_no_record(ann):
    ann.do(match_writes.end("conceded", 0))
    figures = statistics(ann.table)
    players = by_name(figures.players)
    assert (players["Ann"].losses, players["Bob"].wins, players["Bob"].difference) == (1, 1, None)
    assert (set(ratings(ann.table).values()), figures.match_bests, figures.player_bests) == ({1000}, [], [])


def test_conceding_after_a_hand_is_rated_whatever_the_totals(ann):
    ann.enter(MADE)
    ann.do(match_writes.end("conceded", 0))
    assert ratings(ann.table)["Ann"] < 1000 < ratings(ann.table)["Bob"]


def test_an_abandoned_match_counts_for_nothing(ann):
    add(ann.table, result(US, THEM))
    before = ratings(ann.table)
    ann.start(MADE, ended="abandoned")
    assert (ratings(ann.table), statistics(ann.table).matches) == (before, 1)


def test_each_game_has_its_own_rating(ann):
    add(ann.table, result(US, THEM), result("Ann", "Bob", "Cat", game="nines", totals=[10, 30, 20]))
    nines = ratings(ann.table, "nines")
    assert list(nines) == ["Bob", "Cat", "Ann"]
    assert nines["Ann"] < 1000 < ratings(ann.table)["Ann"]


def test_a_substitute_has_their_own_hands_and_the_result_goes_to_whoever_played_most(ann):
    ann.start(MADE, MADE, "4 3 3 nil / 4 6 3 0", ended="called")
    ann.do(match_writes.substitute(Substitute(3, "Eve", 3)))
    players = by_name(statistics(ann.table).players)
    credit = {
        name: (each.matches, each.sums["hands"], each.sums["nils_made"]) for name, each in players.items()
    }
    assert (credit["Dan"], credit["Eve"]) == ((1, 2, 0), (0, 1, 1))
    assert (players["Dan"].rating.shown > 1000, players["Eve"].rating.matches) == (True, 0)
    assert "Eve" not in places(ann.table)

    ann.do(match_writes.substitute(Substitute(3, "Eve", 2)))
    assert ("Eve" in places(ann.table), "Dan" in places(ann.table)) == (True, False)


def test_a_newcomer_with_one_win_is_not_ranked(ann):
    add(ann.table, *[result("Ann", "Bob"), result("Bob", "Ann")] * 3, result("Eve", "Ann"))
    assert ratings(ann.table)["Eve"] == max(ratings(ann.table).values())
    assert list(places(ann.table).items()) == [("Bob", 1), ("Ann", 2), ("Eve", None)]
    assert places(ann.table, fewest_matches=1)["Eve"] == 1


def test_the_usual_minimum_grows_with_the_play_up_to_ten(ann):
    needed = []
    for more in (1, 11, 48):
        add(ann.table, *[result(US, THEM)] * more)
        needed.append(statistics(ann.table).standings.fewest_matches)
    assert needed == [1, 4, 10]


def test_players_who_are_level_share_a_place(ann):
    add(ann.table, result(US, THEM))
    assert places(ann.table) == {"Ann": 1, "Cat": 1, "Bob": 3, "Dan": 3}


def test_a_season_can_be_ranked_by_another_figure(ann):
    narrow, wide = {"totals": [500, 490]}, {"totals": [500, 0]}
    wins = [result("Ann", "Bob", **narrow)] * 3 + [result("Cat", "Ann", **narrow)] * 2
    add(ann.table, *wins, result("Bob", "Ann", **wide))
    leaders = {
        by: statistics(ann.table, ranked_by=by).standings.leaders for by in ("won", "share", "difference")
    }
    assert leaders == {"won": ["Ann"], "share": ["Cat"], "difference": ["Bob"]}


def test_records_go_to_whoever_set_them_first(ann):
    scores = [result(US, THEM, totals=[520, 100]), result(THEM, US, totals=[520, 515])]
    add(ann.table, *scores, result(THEM, US))
    figures = statistics(ann.table)
    bests = {str(each.title): (each.figure, each.players) for each in figures.match_bests}
    assert bests.pop("Biggest upset")[1] == ("Bob", "Dan")
    assert bests == {
        "Highest score": (520, ("Ann", "Cat")),
        "Biggest win": (420, ("Ann", "Cat")),
        "Closest win": (5, ("Bob", "Dan")),
    }
    assert (phrase("Most wins in a row"), 2, ("Bob", "Dan")) in figures.player_bests


def test_a_best_partner_and_a_nemesis_need_more_than_one_match(ann):
    add(ann.table, result("Ann,Eve", THEM), result("Fay,Gus", US))
    figures = statistics(ann.table)
    assert (figures.best_partner("Ann"), figures.nemesis("Ann")) == (None, None)
    add(ann.table, *[result(US, THEM)] * 3, result("Gus,Bob", "Ann,Dan"))
    figures = statistics(ann.table)
    assert (figures.best_partner("Ann")[0], figures.nemesis("Ann").players[1]) == ("Cat", "Gus")
