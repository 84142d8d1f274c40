"""How to play and the printed card describe one set of rules, and no other."""

import re

import pytest
from hypothesis import given

from scorekeeper.play.forms.set_up_draft import Draft
from scorekeeper.rules.games import GAMES
from tests.play.phones import Phone, Played, created
from tests.strategies import rules, seeded

# The link's query, what must be said, and the words that must not appear.
CASES = [
    ("spades", ["4 players, in two pairs", "13 cards each", "blind nil wins or loses 200"], "joker|Boston"),
    (
        "spades&preset=cutthroat",
        ["3 players, each playing alone", "17 cards", "One card is left"],
        "pair|partner",
    ),
    (
        "spades&preset=six-hand",
        ["6 players, in three pairs", "Use 2 decks", "highest of the other"],
        "two pairs",
    ),
    (
        "spades&preset=board&rule_trick_word=books&rule_trumps=joker_joker_deuce",
        ["take out the red 2s", "minimum bid for a pair is 4", "6 or more blind", "set 2 hands in a row"],
        "nil|trick",
    ),
    (
        "spades&preset=tournament",
        ["reaches 350", "10 to 13: 200 made, −100 set", "It costs you 3 tricks"],
        "nil|bag|blind|Sink|500",
    ),
    ("spades&preset=whiz", ["number of spades that you hold, or else nil"], "blind"),
    (
        "spades&rule_nil=50&rule_failed_nil=helps&rule_bag_limit=5&rule_bag_penalty=50&rule_set=zero",
        [
            "A nil wins 50",
            "toward the partner’s bid",
            "Reaching 5 is a sandbag, and costs 50",
            "scores nothing",
        ],
        "do not help",
    ),
    ("spades&rule_target=&rule_hand_limit=8", ["The match ends after hand 8."], "reaches|500"),
    (
        "nines",
        ["4 players", "Deal 9 cards each", "reaches 50", "scores 15", "need not add up"],
        "joker|hook|dummy",
    ),
    ("nines&preset=two-player-nines", ["2 players", "Deal 10 cards each", "as a dummy"], "joker"),
    ("nines&preset=jokers-wild", ["both jokers"], "dummy"),
    ("nines&preset=progressive-nines", ["then back up to 9", "ends after hand 17"], "50"),
    ("nines&preset=oh-hell&players=6", ["back up to 8", "the hook", "1 for each trick you won"], "nil|50"),
    ("nines&rule_trump_order=hearts,none", ["a hand each: hearts, no trump."], "Turn up"),
    ("spades&rule_double_is_set=yes", ["twice your bid or more"], "joker"),
    (
        "nines&preset=wizard&players=5",
        ["four wizards and four jesters", "up to 12", "no card is left to turn, and there is no trump"],
        "nil|hook|second deck",
    ),
    (
        "nines&preset=pocha",
        ["Spanish deck of 40", "1, 1, 1, 1, 2, 3", "shows the last one for trump", "ends after hand 28"],
        "nil|wizard|dealer’s left|second deck",
    ),
    ("nines&preset=pocha&players=6", ["5, 6, 6, 6, 6, 6, 6, 5"], "whole deck"),
    ("nines&rule_deck=48", ["Use a deck of 48 cards"], "Spanish|wizard"),
]


def article(page):
    return page.root.all("article")[0].text


@pytest.mark.parametrize(("query", "said", "unsaid"), CASES, ids=[case[0][:40] for case in CASES])
def test_the_guide_and_the_card_say_what_is_played_and_nothing_else(phone, query, said, unsaid):
    game = query.partition("&")[0]
    for path in (f"/how-to-play/{game}/", "/rules/"):
        text = article(phone.get(f"{path}?game={query}"))
        assert [words for words in said if words not in text] == []
        assert re.findall(unsaid, text, re.IGNORECASE) == []


def test_a_matchs_guide_has_its_players_and_its_scores(phone):
    match = created(
        players=["Ann", "Bob", "Cat"], rules={"nil": 50, "notes": "No tricks", "trick_word": "books"}
    )
    page = phone.get(f"{match.path}how-to-play/")
    assert "How to play Cutthroat No tricks This is a game for 3 players, each playing alone." in page.text
    assert [row.all("td")[1].text for row in page.root.all("tbody")[0].all("tr")][-2:] == ["50", "−49"]


@pytest.mark.parametrize("game", GAMES.values())
def test_the_plain_address_has_the_standard_game_and_leads_to_each_variant(phone, game):
    page = phone.get(f"/how-to-play/{game.game}/")
    assert page.root.all("h1")[0].text == f"How to play {game.name}"
    for preset in game.presets[1:]:
        start = page.follow(str(preset.about)).follow(f"Start a match of {preset.name}")
        assert start.root.all(id="rules-state")[0].text in (str(preset.name), "Standard")
        assert start.values["preset"] == preset.slug


@pytest.mark.parametrize(
    ("name", "said"), [("Wizard", "is for 3 to 6 players"), ("Pocha", "Spanish deck"), ("Board", "each book")]
)
def test_a_game_with_its_own_name_has_a_guide_that_home_leads_to(phone, name, said):
    page = phone.get("/").follow("How to play Spades").follow(name)
    assert (page.path, page.root.all("h1")[0].text) == (
        f"/how-to-play/{name.lower()}/",
        f"How to play {name}",
    )
    assert said in article(page)
    match = Played.on(page.follow("Start a match").press("Start the match"))
    assert phone.get(f"{match.path}how-to-play/").root.all("h1")[0].text == f"How to play {name}"


def test_set_up_links_to_the_game_as_it_is_chosen(phone):
    page = phone.get("/").press("Show the seats", preset="cutthroat", rule_target="300")
    assert "You play to 300 points." in page.follow("How to play Cutthroat").text


@seeded(40)
@given(rules())
def test_any_rules_can_be_described(chosen):
    text = article(Phone().get(f"/how-to-play/{chosen.game}/?{Draft.of(chosen).query}"))
    assert (f"a game for {chosen.players} players" in text, "None" in text) == (True, False)
