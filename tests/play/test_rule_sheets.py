"""Setting an organiser's rules up, passing them on, and playing to a clock."""

from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given

from scorekeeper.play.forms.set_up_draft import Draft
from scorekeeper.rules.games import summary
from scorekeeper.rules.spades.game import Spades
from tests.play.phones import Phone, Played, created
from tests.strategies import rules, seeded
from tests.tables.scorers import MADE, written

START, REDRAW = "Start the match", "Show the seats"


def price(row, *cells):
    return {f"rule_prices__{row}__{column}": cell for column, cell in enumerate(cells)}


def test_a_sheet_is_typed_in_as_it_is_written(phone):
    typed = {
        "rule_sets_in_all": "2",
        "rule_barred_bids": "8, 9",
        "rule_boston__word": ["wins"],
        "rule_notes": " No\ntalk ",
    }
    typed |= (
        price(0, "", "10", "12", "150", "150")
        | price(1, "blind", "7", "", "", "−70")
        | price(2, "wins", "13", "", "", "")
    )
    assert Played.on(phone.get("/").press(START, **typed)).match.rules == Spades.of(
        4,
        {
            **{"sets_in_all": 2, "barred_bids": [8, 9], "boston": "wins", "notes": "No talk"},
            "prices": [
                {"from": 10, "to": 12, "made": 150, "set": -150},
                {"from": 7, "blind": True, "set": -70},
                {"from": 13, "made": "wins"},
            ],
        },
    )
    again = phone.get("/")
    assert (again.values["rule_boston__word"], "rule_prices__3__1" in again.values) == (["wins"], True)
    assert Played.on(again.press(START, rule_boston__word=[])).match.rules.boston == 0


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        (price(0, "", "", "", "150", ""), "rule_prices", "Say which bid"),
        (price(0, "", "10", "9", "150", ""), "rule_prices", "bids from 0 to 26, the lower first"),
        (price(0, "", "ten", "", "150", ""), "rule_prices", "one whole number"),
        (price(0, "wins", "13", "", "500", ""), "rule_prices", "leave its worth blank"),
        ({"rule_barred_bids": "9, many"}, "rule_barred_bids", "each a whole number from 0 to 26"),
        ({"rule_minutes": "0"}, "rule_minutes", "from 1 to 1440"),
    ],
)
def test_a_bad_value_gets_a_message_beside_it_in_an_open_fold(phone, match, typed, field, words):
    for page in (
        phone.get("/").press(START, **typed),
        match.scorer().get(f"{match.path}rules/change/").press("Preview", **typed),
    ):
        assert (words in page.error_beside(field), typed.items() <= page.values.items()) == (True, True)
        assert all(
            "open" in each.attrs for each in page.root.all("details") if each.all(id=f"id_{field}_error")
        )


def test_set_up_asks_few_questions_first_and_names_the_variant(phone):
    page = phone.get("/").press(REDRAW, preset="board")
    (folder,) = page.root.all(id="house-rules")
    first = [each.text for each in folder.all(id="common-rules")[0].all("label")]
    assert first == ["We say", "Jokers", "Bag limit", "Blind nil is worth", "Minimum blind bid"]
    assert (
        page.root.all(id="rules-state")[0].text,
        [each.attrs["value"] for each in page.root.all(name="preset")][1],
    ) == ("Board", "board")
    hidden = [each.text for each in folder.all("div", hidden="")]
    assert any(words.startswith("Blind nil is worth") for words in hidden)


def test_prices_change_mid_match():
    match = created("10 3 & & / 10 3 & &")
    preview = (
        match.scorer().get(f"{match.path}rules/change/").press("Preview", **price(0, "", "10", "", "150", ""))
    )
    assert "Special scores for big bids: None → 10: 150 made" in preview.text
    preview.press("Apply")
    assert match.read()["rules"]["prices"] == [{"from": 10, "to": 10, "made": 150}]
    assert match.row.summary["totals"] == [150, 30]


@seeded(25)
@given(rules())
def test_the_link_on_the_card_sets_up_the_same_rules(chosen):
    card = Phone().get(f"/rules/?{Draft.of(chosen).query}")
    link = card.root.all("input", id="rules-link")[0].attrs["value"]
    assert summary(Played.on(card.phone.get(link).press(START)).match.rules) == summary(chosen)


def test_the_card_gives_away_no_match_and_a_damaged_link_says_so(phone):
    match = created(rules={"notes": "<b>No</b> talk", "sets_in_all": 2})
    card = phone.get(f"{match.path}rules/").follow("Our rules")
    assert ("<b>No</b> talk" in card.text, "Get set 2 times in all" in card.text) == (True, True)
    assert match.id not in card.response.text
    assert phone.get("/rules/?game=spades&rule_target=3x").status == 400


def test_a_table_keeps_named_sets_and_set_up_offers_them(match, scorer):
    for name, target in (("Friday", 300), ("Church", 350), ("friday", 250)):
        page = scorer.get(f"{match.another(rules={'target': target}).path}rules/").follow("Save these rules")
        page = page.press("Save the rules", name=name)
    assert [each.text for each in page.root.all("h2")] == [
        "friday Quick Spades to 250",
        "Church Spades to 350",
    ]
    church = match.table.rule_sets.get(name="Church").pk
    for path in ("/", f"{match.table_path}new/"):
        form = scorer.get(path).press(REDRAW, name_0="Eve", kept=church)
        assert (form.values["rule_target"], form.values["name_0"]) == ("350", "Eve")
        assert Played.on(form.press(START, rule_target="400")).match.rules.target == 400
    assert page.follow("New match").values["rule_target"] == "250"
    assert "friday" not in page.press("Remove").text


def test_how_to_play_follows_the_match(phone):
    match = created(rules={"trick_word": "books", "trumps": "joker_joker_deuce"})
    match.put(1, written(MADE))
    board = phone.get(match.path)
    guide = phone.get(f"{match.path}rules/").follow("How to play").root.all("article")[0].text
    assert ("little joker, then the 2 of spades" in guide, " trick" in guide) == (True, False)
    assert "the bid, the books taken" in board.text
    assert "tricks" in match.scorer().get(f"{match.path}export.csv").response.getvalue().decode()


def test_a_side_concedes_and_takes_it_back(match, scorer):
    match.put(1, written(MADE))
    page = scorer.get(f"{match.path}end/").press("Conceded by Ann & Cat")
    assert "Bob & Dan win Ann & Cat conceded after 1 hand." in page.text
    assert "Bob 1 of 1" in scorer.get(f"{match.table_path}statistics/").text
    page.press("Reopen")
    assert (match.row.status, match.match.conceded_by) == ("playing", None)


def test_docking_and_time_are_in_the_plain_form_too(match, scorer):
    match.put(1, written(MADE))
    scorer.get(f"{match.path}hands/1/").press("Save the hand", docked_1="2", last=["on"])
    assert (match.row.summary["totals"], match.row.status) == ([70, -60], "won")


def test_a_fine_that_the_table_has_used_is_offered_in_its_next_match(match, scorer):
    match.put(1, {"adjustments": [{"side": 0, "points": -50, "note": "misdeal"}]})
    assert [
        each.text for each in scorer.get(match.another().path).root.all(**{"data-ruling": "offerPoints"})
    ] == ["−50 misdeal"]


def test_the_clock_runs_from_the_first_entry_and_stands_still_while_paused(monkeypatch):
    match, start = created(rules={"minutes": 40}), timezone.now().replace(microsecond=0)
    scorer = match.scorer()

    def at(minute, act=lambda page: page):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=minute))
        clock = act(scorer.get(match.path)).root.all(role="timer")[0].attrs
        ends = clock["data-ends"] and (int(clock["data-ends"]) / 1000 - start.timestamp()) / 60
        return f"ends at {ends:.0f}" if ends else f"{int(clock['data-left']) / 60_000:.0f} left"

    assert at(3) == "40 left"
    assert at(5, lambda page: page.press("Save the hand", bids_0=4)) == "ends at 45"
    assert (
        at(15, lambda page: page.press("Pause the clock"))
        == at(20, lambda page: page.press("Pause"))
        == "30 left"
    )
    assert at(25, lambda page: page.press("Start the clock")) == "ends at 55"


def tournament(phone):
    return phone.get("/?game=spades&preset=tournament&players=4")


def test_a_bad_price_takes_the_focus(phone):
    page = tournament(phone).press("Start", **price(0, "", "10", "8", "200", ""))
    assert [each.attrs["id"] for each in page.root.all(**{"aria-invalid": "true"})] == ["id_rule_prices"]


def test_a_price_that_can_never_apply_is_pointed_out(phone):
    page = phone.get("/?game=spades&preset=tournament&players=4&rule_prices=/10/13/200/,/13//500/,/9/10/95/")
    assert page.text.count("never applies") == 1
    assert "“13: 500 made” never applies" in page.text


def test_set_up_says_nothing_that_its_rules_contradict(phone):
    page = tournament(phone)
    assert "A bid of ten is worth" not in page.text
    assert "A bid of ten is worth" in phone.get("/").text
    assert "hidden" not in page.root.all(id="fold-nils")[0].attrs  # Nil can be brought back.
    assert "Spades two pairs, to 350" in phone.get("/?game=spades&preset=spades&rule_target=350").text


def test_a_link_to_rules_can_be_pasted(phone):
    for path in ("/", "/rules/"):
        link = f"Ours: https://old.example{path}?game=spades&preset=board&players=4&rule_notes=No+Talk"
        page = phone.get("/").follow("Paste a link").press("Open", link=link)
        assert (page.values["preset"], page.root.all("textarea")[0].text.strip()) == ("board", "No Talk")
