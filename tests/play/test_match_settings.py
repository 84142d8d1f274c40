from tests.play.phones import Played, created
from tests.tables.scorers import MADE, written


def test_calling_abandoning_and_reopening(match, scorer):
    match.put(1, written(MADE))
    for button, words in (("Stop now", "Ann & Cat win by 10"), ("Abandon it", "nobody wins")):
        page = scorer.get(match.path).follow("Stop now").press(button)
        assert words in page.text
        page.press("Reopen")
        assert match.row.status == "playing"


def test_a_title_and_pairs_names(match, scorer):
    page = scorer.get(f"{match.path}settings/").press("Save the names", title="Friday", side_0="Aces")
    assert "Aces 0, Bob & Dan 0 · Friday" in page.text
    page.follow("The totals, title or date").press("Save the names", side_0="")
    assert (match.match.title, match.match.side_names) == ("Friday", ())


def test_a_latecomer_takes_the_seat_chosen():
    match = created("3 3 3 / 3 3 3", game="nines", players=["Ann", "Bob", "Cat"])
    form = match.scorer().get(match.path).follow("Add a latecomer")
    assert form.press("Deal them in", name="bob").error_beside("name") == "bob is already playing."
    page = form.press("Deal them in", name="Dan", seat=1, points="10")
    assert (match.match.players, page.values["points_0"]) == (("Ann", "Dan", "Bob", "Cat"), "10")


def test_partners_can_be_swapped_with_the_rematch_or_after_it():
    match = created(MADE, ended="called")
    page = match.scorer().get(match.path).press("Swap partners")
    second = Played.on(page)
    assert second.row.summary["sides"] == ["Ann & Dan", "Bob & Cat"]
    page.press("Swap partners")
    assert second.row.summary["sides"] == ["Ann & Bob", "Dan & Cat"]


def test_a_deleted_match_opens_nothing_until_it_is_brought_back(match, scorer, phone):
    match.put(1, written(MADE))
    table = scorer.get(f"{match.path}end/").press("Delete this match")
    assert match.id not in table.response.text
    assert (phone.get(match.path).status, match.put(2, written(MADE)).status_code) == (404, 404)
    assert table.follow("Settings and players").press("Bring back").path == match.path
    assert (phone.get(match.path).status, match.lines) == (200, [MADE])


def test_the_latecomers_form_says_when_one_deck_will_not_do():
    five = created(game="nines", players=list("ABCDE"))
    assert "6 hands of 9 and a card for trump need 55" in five.scorer().get(f"{five.path}latecomer/").text


def test_a_latecomers_points_are_announced_and_then_marked_on_the_sheet():
    match = created(game="nines", players=["Ann", "Bob"])
    scorer = match.scorer()
    page = scorer.get(f"{match.path}latecomer/").press("Deal them in", name="Cat", points="12")
    assert "+12 for Cat counts with this hand" in page.text
    match.put(1, written("4 4 1 / 4 5 1"))
    assert "bid 1, took 1 with +12 +23 23" in scorer.get(match.path).text
