from dataclasses import replace

import pytest

from scorekeeper.play.forms.set_up_draft import OWN_GAMES
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.match import Start
from scorekeeper.tables.models import StoredMatch
from tests.events.halls import SWISS, Hall
from tests.events.test_pages import FOUR, made
from tests.play.phones import Played, created

START, REDRAW = "Start the match", "Show the seats"
PRESETS = [(game, preset) for game in GAMES.values() for preset in game.presets]
OLD_BOARD = {
    **{"bidding": "side", "min_bid": 4, "nil": None, "ten_for_200": True, "blind_min": 6},
    **{"blind_loss": "single", "first_hand_bids_itself": True, "sets_to_lose": 2},
}
BOOKS_AND_JOKERS = {"trick_word": "books", "trumps": "joker_joker_deuce"}


@pytest.fixture
def home(phone):
    return phone.get("/")


def started(page, **typed):
    return Played.on(page.press(START, **typed)).match


def test_one_press_starts_standard_spades_and_makes_the_device_its_owner(home):
    page = home.press(START, time_zone="europe/paris")
    match = Played.on(page)
    assert match.match.rules == GAMES["spades"].of(4)
    assert match.match.players == ("Player 1", "Player 2", "Player 3", "Player 4")
    assert (match.table.grants.get().is_owner, match.table.time_zone) == (True, "Europe/Paris")
    assert page.root.all("div", role="group", **{"aria-label": "Keypad"})


def test_a_default_name_is_never_one_that_was_typed(home):
    match = started(home, name_0="  Ann  Lee ", name_2="player 2", first_dealer=2)
    assert (match.players, match.first_dealer) == (("Ann Lee", "Player 3", "player 2", "Player 4"), 2)


def test_sending_the_form_twice_starts_one_match(home):
    assert home.press(START).path == home.press(START).path != home.press(START, name_0="Ann").path


@pytest.mark.parametrize("is_at_a_table", [False, True])
def test_going_back_to_the_form_after_deleting_its_match_starts_another(phone, is_at_a_table):
    form = phone.get("/")
    if is_at_a_table:
        form = phone.get(f"{Played.on(form.press(START)).table_path}new/")
    first = form.press(START)
    phone.send(f"{first.path}delete/")
    again = form.press(START)
    assert (again.status, again.path != first.path, form.press(START).path) == (200, True, again.path)


@pytest.mark.parametrize(("game", "preset"), PRESETS, ids=[preset.slug for _, preset in PRESETS])
def test_every_preset_starts_as_declared_and_is_offered_again(phone, game, preset):
    match = started(phone.get(f"/?game={game.game}"), preset=preset.slug)
    assert match.rules == game.of(preset.usual_players, preset.as_chosen(preset.usual_players))
    again = phone.get("/")
    assert again.values["preset"] == preset.slug
    assert started(again).rules == match.rules


def test_changing_the_game_leaves_the_other_games_rules_behind(home):
    assert started(home, game="nines", rule_nil="30").rules == GAMES["nines"].of(4)
    assert started(home, game="nines", rule_target="75").rules == GAMES["nines"].of(4, {"target": 75})


def test_changing_the_count_finds_a_variant_and_keeps_what_was_typed(home):
    three = home.press(REDRAW, players=3, name_0="Ann", name_3="Dan", rule_nil="50")
    assert [three.values[name] for name in ("preset", "rule_cards", "rule_nil")] == ["cutthroat", "17", "50"]
    assert "rule_partners" not in three.values
    match = started(three.press(REDRAW, players=4))
    assert (match.players[0], match.players[3]) == ("Ann", "Dan")
    assert match.rules == GAMES["spades"].of(4, {"nil": 50})


def test_choosing_a_preset_sets_its_count_and_keeps_the_house_rules(home):
    page = home.press(REDRAW, rule_nil="50").press(REDRAW, preset="six-hand")
    assert (page.status, page.values["players"], page.values["rule_nil"]) == (200, "6", "50")
    assert StoredMatch.objects.count() == 0


def test_a_changing_deal_drops_the_usual_target(phone):
    rules = started(phone.get("/?game=nines"), rule_sequence="down").rules
    assert (rules.sequence, rules.target) == ("down", None)


def test_too_small_a_deck_is_a_note_and_not_an_error(phone):
    page = phone.get("/?game=nines").press(REDRAW, players=6)
    assert "need 55 cards" in page.text
    assert started(page).rules.cards == 9


def test_the_last_rules_are_offered_again_at_home_and_at_the_table(phone, home):
    typed = {"rule_floor": "", "rule_boston": " Wins ", "rule_overtrick": "−10", "rule_bag_carry": "no"}
    first = Played.on(home.press(START, name_0="Ann", **typed))
    rules = GAMES["spades"].of(4, {"floor": None, "boston": "wins", "overtrick": -10, "bag_carry": False})
    assert first.match.rules == started(phone.get("/")).rules == rules
    page = phone.get(first.table_path).follow("New match")
    assert page.root.all("button", **{"data-player": "Ann"})
    second = Played.on(page.press(START, name_1="ann"))
    assert (second.match.rules, second.table, second.match.players[1]) == (rules, first.table, "Ann")


def test_a_match_can_carry_on_from_paper(home):
    typed = {"start_total_0": "212", "start_total_1": "-40", "start_bags_0": "2", "start_hands": "3"}
    page = home.press(START, title="Friday", side_name_1="Them", **typed)
    match = Played.on(page).match
    assert (match.start, match.title, match.side_names) == (
        Start((212, -40), (2, 0), 3),
        "Friday",
        ("", "Them"),
    )
    assert "Hand 4" in page.text


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("name_1", "ANN", "Two players are called ANN"),
        ("name_1", "x" * 41, "Keep it to 40 characters"),
        ("title", "x" * 81, "Keep it to 80 characters"),
        ("rule_target", "lots", "from 1 to 100000"),
        ("rule_target", "9" * 5000, "from 1 to 100000"),
        ("rule_floor", "200", "from −100000 to 0"),
        ("rule_cards", "", "from 1 to 26"),
        ("rule_bag_limit", "2.5", "whole number"),
        ("start_bags_0", "10", "from 0 to 9"),
    ],
    ids=lambda value: value[:20],
)
def test_nonsense_gets_a_message_beside_it_and_nothing_typed_is_lost(home, name, value, words):
    typed = {"name_0": "Ann", "rule_nil": "50", "first_dealer": "2", "start_total_1": "30", name: value}
    page = home.press(START, **typed)
    assert (page.status, StoredMatch.objects.count()) == (422, 0)
    assert words in page.error_beside(name)
    assert typed.items() <= page.values.items()


def test_the_home_page_leads_back_to_this_devices_matches_only(phone, home, match):
    own = home.press(START).path
    page = phone.get("/")
    assert (page.link("Carry on"), match.id in page.response.text) == (own, False)


def names(*typed):
    return {f"name_{seat}": name for seat, name in enumerate(typed)}


@pytest.mark.parametrize(
    ("typed", "is_same_table"),
    [
        (names("dan", "Cat", "Bob", "Eve"), True),
        (names("Ann", "Bob", "Eve", "Fay"), False),
        ({**names("Ann", "Bob", "Cat", "Dan"), "usual_table": []}, False),
    ],
    ids=["most are known", "half are known", "unticked"],
)
def test_the_same_people_keep_one_history(phone, typed, is_same_table):
    first = Played.on(phone.get("/").press(START, **names("Ann", "Bob", "Cat", "Dan")))
    assert (Played.on(phone.get("/").press(START, **typed)).table == first.table) == is_same_table


def test_of_two_tables_that_know_the_names_the_last_one_played_at_gets_the_match(phone):
    everyone = names("Ann", "Bob", "Cat", "Dan")
    busy = Played.on(phone.get("/").press(START, **everyone))
    busy.another()
    latest = Played.on(phone.get("/").press(START, **everyone, usual_table=[]))
    assert Played.on(phone.get("/").press(START, **everyone)).table == latest.table


def test_only_a_guest_is_told_whose_history_the_match_joins(match):
    guest, owner = (
        each.get("/").press(START, **names(*match.match.players)) for each in (match.scorer(), match.owner())
    )
    assert "This match joins the history of Ann's group." in guest.text
    assert "joins the history" not in owner.text


def test_blank_seats_are_nobody_in_particular(phone):
    assert Played.on(phone.get("/").press(START)).table != Played.on(phone.get("/").press(START)).table


def test_knowing_the_names_opens_no_table_of_someone_elses(phone, match):
    phone.get("/").press(START)
    assert Played.on(phone.get("/").press(START, **names(*match.match.players))).table != match.table


def test_the_home_page_leads_with_the_last_result():
    match = created("4 3 3 2 / 8 5 & &", ended="called")
    assert "Last match: Ann & Cat win by 21 Ann & Cat 71, Bob & Dan 50" in match.scorer().get("/").text


def test_spades_for_four_is_played_in_pairs_after_nines_for_five(phone):
    phone.get("/?game=nines").press(REDRAW, players=5).press(START)
    five = phone.get("/").press(REDRAW, game="spades")
    assert (five.values["preset"], started(five.press(REDRAW, players=4)).rules.partners) == ("solo", True)


def test_a_variant_that_was_picked_stays_when_the_count_changes(home):
    assert (
        home.press(REDRAW, preset="solo").press(REDRAW, players=5).press(REDRAW, players=4).values["preset"]
        == "solo"
    )


@pytest.mark.parametrize(
    ("choice", "target"),
    [({"preset": "board"}, "350"), ({"preset": "quick-spades"}, "250"), ({"game": "nines"}, "50")],
)
def test_a_typed_target_outlasts_a_variant_that_has_none_of_its_own(home, choice, target):
    assert home.press(REDRAW, rule_target="350", **choice).values["rule_target"] == target


@pytest.mark.parametrize("rules", [{"preset": "board"}, {"rule_hand_limit": "8"}])
def test_paper_totals_need_their_count_of_hands_where_that_matters(home, rules):
    page = home.press(START, start_total_0="120", **rules)
    assert page.error_beside("start_hands").startswith("Say how many")
    assert started(page, start_hands="2").start == Start((120, 0), (), 2)


def notes(page):
    return " ".join(each.text for each in page.root.all("p", role="alert"))


def test_a_variant_says_which_house_rules_it_has_overruled(home):
    page = home.press(REDRAW, rule_nil="50", rule_bag_limit="5", rule_trumps="joker_joker", preset="board")
    assert notes(page) == "“Nil is worth” is now “Not played”, as in Board."
    rules = started(page).rules
    assert (rules.nil, rules.bag_limit, rules.trumps, rules.trick_word) == (None, 5, "joker_joker", "books")


def test_with_no_redraw_the_match_says_what_was_overruled(home):
    assert "“Nil is worth” is now “Not played”" in home.press(START, rule_nil="50", preset="board").text


def test_cards_that_were_typed_for_another_count_give_way(home):
    assert home.press(REDRAW, rule_cards="10", preset="whiz").values["rule_cards"] == "10"
    page = home.press(REDRAW, rule_cards="10", preset="cutthroat")
    assert notes(page) == "“Cards each” is now “17”, as in Cutthroat."


def test_a_count_that_ends_a_variant_says_so(home):
    page = home.press(REDRAW, preset="board").press(REDRAW, players=3)
    assert notes(page) == "Board is not for 3 players, so this is now Cutthroat."
    assert (page.values["rule_trick_word"], page.values["rule_trumps"]) == ("tricks", "ace_high")
    nines = home.press(REDRAW, preset="board").press(REDRAW, game="nines").press(REDRAW, players=3)
    assert notes(nines.press(REDRAW, game="spades")) == notes(page)


def test_a_look_at_the_other_game_loses_nothing(home):
    typed = {
        "name_0": "Ann",
        "title": "Friday",
        "side_name_0": "Us",
        "rule_target": "350",
        "rule_minutes": "40",
    }
    board = home.press(REDRAW, preset="board").press(REDRAW, rule_bag_limit="5", **typed)
    nines = board.press(REDRAW, game="nines")
    assert notes(nines).endswith("do not apply to Nines. Choose Board again to get them back.")
    assert (nines.values["rule_target"], nines.values["rule_minutes"]) == ("50", "40")
    back = nines.press(REDRAW, rule_hook="yes").press(REDRAW, game="spades")
    assert replace(started(back), key=None, started_at=None) == replace(
        started(board), key=None, started_at=None
    )
    assert back.press(REDRAW, game="nines").values["rule_hook"] == "yes"


def test_a_change_of_game_is_quiet_unless_it_costs_something(home):
    assert notes(home.press(REDRAW, game="nines", name_0="Ann")) == ""
    assert "scores from paper" in notes(home.press(REDRAW, game="nines", start_total_0="120"))


def test_reset_goes_back_to_the_variant_and_keeps_the_names(home):
    typed = {"name_0": "Ann", "rule_target": "350", "rule_trumps": "ace_high", "rule_bag_limit": "lots"}
    page = home.press(REDRAW, preset="board").press("Reset to the usual Board rules", **typed)
    assert (page.status, StoredMatch.objects.count()) == (200, 0)
    match = started(page)
    assert (match.players[0], match.rules) == ("Ann", GAMES["spades"].of(4, BOOKS_AND_JOKERS | OLD_BOARD))


def test_board_says_books_and_plays_with_jokers_also_by_its_link(phone, home):
    page = home.press(REDRAW, preset="board")
    match = Played.on(page.press(START))
    assert match.match.rules == GAMES["spades"].of(4, BOOKS_AND_JOKERS | OLD_BOARD)
    assert match.row.headline == "Board to 500"
    card = phone.get(f"{match.path}rules/").follow("Print or send")
    assert started(phone.get(card.root.all(id="rules-link")[0].attrs["value"])).rules == match.match.rules


def test_board_as_it_was_stays_so_in_a_link_a_saved_set_and_the_last_rules_used(phone):
    old, match = GAMES["spades"].of(4, OLD_BOARD), created(rules=OLD_BOARD)
    scorer = match.scorer()
    assert match.row.headline == "Board to 500"
    assert started(scorer.get("/")).rules == old
    assert started(phone.get("/?game=spades&preset=board&players=4").press(REDRAW)).rules == old
    sets = scorer.get(f"{match.path}rules/keep/").press("Save the rules", name="Old")
    assert sets.link("New match").endswith("?game=spades&preset=board&players=4")
    page = scorer.get("/?game=nines").press(REDRAW, kept=match.table.rule_sets.get().pk)
    assert started(page).rules == old


def test_an_event_of_board_keeps_the_words_that_it_was_made_with(phone):
    stored = Hall(SWISS, preset="board")
    stored.organiser().get(stored.desk).follow("Format and rules").press("Save")
    assert stored.draw().match().match.rules == GAMES["spades"].of(4, OLD_BOARD)
    new, _ = made(phone.get("/events/new/").press("Show the rounds", preset="board"), entrants=FOUR)
    assert new.draw().match().match.rules == GAMES["spades"].of(4, BOOKS_AND_JOKERS | OLD_BOARD)


def test_an_events_house_rules_can_be_reset(phone):
    page = phone.get("/events/new/").press("Reset", rule_nil="50", entrants=FOUR)
    assert (page.path, page.values["rule_nil"], page.values["entrants"]) == ("/events/new/", "100", FOUR)


@pytest.mark.parametrize("shown", GAMES)
@pytest.mark.parametrize(("preset", "game"), OWN_GAMES, ids=[preset.slug for preset, _ in OWN_GAMES])
def test_a_game_with_its_own_name_starts_from_either_game(phone, shown, preset, game):
    page = phone.get(f"/?game={shown}")
    assert str(preset.name) in page.root.all(id="presets")[0].all("summary")[0].text
    for way in (page, page.press(REDRAW, preset=preset.slug)):
        assert started(way, preset=preset.slug).rules == game.of(4, preset.as_chosen(4))


@pytest.mark.parametrize(("preset", "hands"), [("wizard", [15, 12, 10]), ("pocha", [28, 27, 26])])
def test_the_deal_follows_the_number_of_players(home, preset, hands):
    page = home.press(REDRAW, players=2).press(REDRAW, preset=preset)
    assert page.values["players"] == "4"
    assert [started(page.press(REDRAW, players=each)).rules.last_hand for each in (4, 5, 6)] == hands
    assert started(home, preset=preset, players=5).rules.last_hand == hands[1]


def test_a_game_chosen_by_name_is_not_overruled_by_the_one_set_aside(home):
    nines = home.press(REDRAW, preset="oh-hell").press(REDRAW, rule_cards="7")
    spades = nines.press(REDRAW, game="spades")
    assert notes(spades).startswith("Your house rules for Oh Hell do not apply to Spades.")
    cards = [started(spades.press(REDRAW, preset=each)).rules.cards for each in ("wizard", "oh-hell")]
    assert cards == [15, 7]


def test_pocha_shows_its_list_of_deals_first(home):
    first = home.press(REDRAW, preset="pocha").root.all(id="common-rules")[0].text
    assert ("1, 1, 1, 1, 2, 3" in first, "The same number" in first) == (True, False)


def test_pocha_is_seated_to_the_right(home):
    seats = home.press(REDRAW, preset="pocha").root.all("fieldset")[1].all("div")
    assert [each.attrs["class"].split()[2] for each in seats] == ["foot", "right", "head", "left"]


def test_a_list_of_deals_and_a_deck_are_typed_and_summarised(phone):
    page = phone.get("/?game=nines").press(START, rule_deals="1, 2\n3 and 3", rule_deck="48")
    summary = phone.get(f"{Played.on(page).path}rules/").text
    assert ("1, 2, 3, 3 standard: None" in summary, "48 standard: 52" in summary) == (True, True)
