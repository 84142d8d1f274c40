"""A test for each preset, under its slug, and the words that describe a table's rules."""

from itertools import groupby

import pytest

from scorekeeper.rules.games import GAMES, differences, headline, nearest_preset, summary
from scorekeeper.rules.nines import Nines
from scorekeeper.rules.spades.game import Spades
from tests.rules.sheets import hand, play, points, result, warnings, worded

PRESETS = {preset.slug: (game, preset) for game in GAMES.values() for preset in game.presets}


def under(slug, *lines, players=None, **set_up):
    game, preset = PRESETS[slug]
    players = players or preset.usual_players
    return play(game, *lines, players=players, **preset.rules(players), **set_up)


def departures(sheet):
    rules = sheet.match.rules
    return dict(rules.values.items() - type(rules).of(rules.players).values.items())


def test_every_preset_has_a_test():
    assert [slug for slug in PRESETS if f"test_{slug.replace('-', '_')}" not in globals()] == []


def test_spades():
    sheet = under("spades", "4 3 3 2 / 4 3 4 2", totals=(428, 0))
    assert (departures(sheet), points(sheet), result(sheet)) == ({}, (71, 50), "playing")


def test_quick_spades():
    sheet = under("quick-spades", "4 3 3 2 / 4 3 4 2", totals=(179, 0))
    assert (departures(sheet), result(sheet)) == ({"target": 250}, "Ann & Cat")


def test_cutthroat():
    assert points(under("cutthroat", "7 nil 9 / 9 0 8")) == (72, 100, -90)


def test_solo():
    assert points(under("solo", "4 nil 5 3 / 4 2 4 3")) == (40, -98, -50, 30)


def test_two_hand():
    assert points(under("two-hand", "7 5 / 6 7")) == (-70, 52)


def test_six_hand():
    assert points(under("six-hand", "3 2 4 3 nil 3 / 4 3 3 4 0 3")) == (62, 121, -70)


def test_whiz():
    sheet = under("whiz", "4 4 3 3")
    assert departures(sheet) == {"style": "whiz", "blind_nil": None}
    assert warnings(sheet) == ["The bids add up to 14, but there are 13 spades."]


def test_mirror():
    sheet = under("mirror", "4 4 nil 3")
    assert departures(sheet) == {"style": "mirror", "blind_nil": None}
    assert warnings(sheet) == ["The bids add up to 11, but there are 13 spades."]


def test_suicide():
    sheet = under("suicide", "nil 4 3 4")
    assert departures(sheet) == {"style": "suicide", "min_bid": 4}
    assert warnings(sheet) == [
        "Ann & Cat bid 3; the minimum bid is 4.",
        "Bob & Dan need exactly one nil in Suicide.",
    ]


def test_board():
    sheet = under(
        "board",
        ". . . . / 8 5 & &",
        "10 4 & & / 10 3 & &",
        "4 blind_7 & & / 7 6 & &",
    )
    assert [row.after.totals for row in sheet.rows] == [(80, 50), (280, 10), (323, -60)]
    assert str(sheet.outcome.reason) == "Bob & Dan were set 2 hands running."
    assert departures(sheet).items() >= {"bidding": "side", "min_bid": 4, "nil": None, "blind_min": 6}.items()


def test_tournament():
    sheet = under(
        "tournament", "10 4 & & / 9 4 & &", hand("4 6 & & / 7 6 & &", renege=0), "9 4 & & / 8 5 & &"
    )
    assert [row.after.totals for row in sheet.rows] == [(-100, 40), (-60, 100), (-150, 140)]
    assert str(sheet.outcome.reason) == "Ann & Cat were set twice."


def test_nines():
    sheet = under("nines", "3 nil 2 3 / 3 0 3 3")
    assert (departures(sheet), points(sheet)) == ({}, (13, 15, 0, 13))


def test_two_player_nines():
    assert points(under("two-player-nines", "6 3 / 6 4")) == (16, 0)


def test_jokers_wild():
    assert departures(under("jokers-wild")) == {"jokers": True}


@pytest.mark.parametrize("players", [2, 4])
def test_progressive_nines(players):
    others = players - 1
    hands = [
        f"{cards}{' 1' * others} / {cards}{' 0' * others}" for cards in [*range(9, 1, -1), *range(1, 10)]
    ]
    sheet = under("progressive-nines", *hands, players=players)
    assert (len(sheet.counted), sheet.standing.totals[0], result(sheet)) == (17, 17 * 10 + 89, "Ann")


def test_oh_hell():
    sheet = under("oh-hell", "4 0 3 3 / 4 0 5 1")
    assert (points(sheet), len(warnings(sheet)), sheet.match.rules.last_hand) == ((14, 10, 5, 1), 1, 19)
    assert [under("oh-hell", players=players).current.cards for players in (5, 6, 7)] == [10, 8, 7]


def test_up_and_down_the_river():
    sheet = under("up-and-down-the-river", "1 0 0 1 / 1 0 0 0", "0 1 0 1 / 1 1 0 0")
    assert (points(sheet), len(warnings(sheet))) == ((1, 11, 10, 0), 1)
    assert sheet.match.rules.schedule == (*range(1, 11), *range(9, 0, -1))


def test_wizard():
    sheet = under("wizard", "20 0 3 / 20 0 0", played=19, players=3)
    assert (points(sheet), warnings(sheet), result(sheet)) == ((220, 20, -30), [], "Ann")
    assert [under("wizard", players=players).match.rules.last_hand for players in (4, 5, 6)] == [15, 12, 10]


def test_pocha():
    sheet = under("pocha", "3 0 4 3 / 3 0 2 5", played=12)
    assert (points(sheet), len(warnings(sheet)), sheet.match.rules.last_hand) == ((25, 10, -10, -10), 1, 28)
    assert under("pocha", players=8).match.rules.schedule == (*[1] * 8, 2, 3, 4, *[5] * 8, 4, 3, 2, *[1] * 8)


@pytest.mark.parametrize("slug", ["oh-hell", "up-and-down-the-river", "wizard", "pocha"])
def test_a_relative_of_nines_fits_its_deck_and_has_no_target(slug):
    played = [under(slug, players=players).match.rules for players in PRESETS[slug][1].seats]
    assert {(rules.deck_note(), rules.target) for rules in played} == {(None, None)}


@pytest.mark.parametrize(
    ("slug", "changed", "expected"),
    [
        ("up-and-down-the-river", {"cards": 7}, "Up and Down the River"),
        ("wizard", {"hand_limit": 10}, "Wizard, 10 hands"),
        ("wizard", {"hook": True, "sequence": "down_up"}, "Wizard"),
        ("wizard", {"made_each": "squared"}, "Nines"),
        ("pocha", {"deals": (1, 5, 10), "hook": False}, "Pocha"),
        ("pocha", {"miss": "zero"}, "Nines"),
        ("nines", {"deck": 40}, "Nines to 50"),
        ("nines", {"sequence": "up_down"}, "Nines"),
    ],
)
def test_a_name_outlasts_a_small_change_but_not_another_scoring(slug, changed, expected):
    game, preset = PRESETS[slug]
    assert str(headline(game.of(4, {**preset.rules(4), **changed}))) == expected


@pytest.mark.parametrize("slug", PRESETS)
def test_a_preset_is_known_by_its_rules(slug):
    game, preset = PRESETS[slug]
    played = [game.of(players, preset.rules(players)) for players in preset.seats]
    assert {nearest_preset(rules).slug for rules in played} == {slug}


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (Spades.of(4, {"target": 300}), "Spades to 300"),
        (Spades.of(3, {"target": None}), "Cutthroat"),
        (Spades.of(4, PRESETS["board"][1].rules(4)), "Board to 500"),
        (Spades.of(4, PRESETS["board"][1].as_chosen(4)), "Board to 500"),
        (Nines.of(4, {"sequence": "down_up"}), "Progressive Nines"),
        (Nines.of(6, {"sequence": "down_up", "cards": 8, "hand_limit": 20}), "Progressive Nines, 15 hands"),
        (Spades.of(4, {"target": None, "hand_limit": 8}), "Spades, 8 hands"),
    ],
)
def test_the_headline(rules, expected):
    assert str(headline(rules)) == expected


def test_the_summary_leads_with_departures_and_omits_idle_rules():
    lines = summary(Spades.of(4, {"bag_limit": None}))
    assert [(line.label, line.value) for line in lines if line.departs] == [lines[0][:2]]
    assert worded(lines[0][:3]) == ("Bag limit", "No limit", "10")
    assert "Reaching the bag limit costs" not in [str(line.label) for line in lines]


def test_a_change_of_rules_is_put_in_words():
    assert worded(differences(Spades.of(4), Spades.of(4, {"floor": None}))) == ["Lose at: −200 → No limit"]


@pytest.mark.parametrize("game", GAMES.values())
def test_options_come_group_by_group(game):
    groups = [group for group, _ in groupby(option.group for option in game.options().values())]
    assert len(groups) == len(set(groups))
