"""What the projector shows at each point of an event, and how it is cut into pages."""

import pytest

from tests.events.halls import KNOCKOUT, SWISS, TEAMS, Hall, lone, pairs
from tests.play.phones import Phone

HAND = {"bids": [4, 3, 3, 2], "tricks": [8, 5, "partner", "partner"]}
MIXER = {"format": "mixer", "rounds": 2}


class Shown:
    def __init__(self, hall):
        self.root = Phone().get(f"{hall.path}projector/").root
        self.top = self.root.all(**{"class": "top"})[0].text

    def pages(self, part="main"):
        return [page for each in self.root.all(**{"data-part": part}) for page in each.all("section")]

    def titles(self, part="main"):
        return [page.all("h3")[0].text for page in self.pages(part)]

    def lines(self, title, part="main"):
        """The tables, rows or ties of the pages with that title."""
        pages = (page for page in self.pages(part) if page.all("h3")[0].text.startswith(title))
        return [each.text for page in pages for each in page.all("li", "tr") if not each.all("th")]


def begin(hall, table=1):
    assert hall.match(table).put(1, HAND, token=hall.token).status_code == 200
    return hall


def test_before_the_draw_it_lists_the_entrants_beside_the_code():
    hall = Hall()
    shown = Shown(hall)
    assert shown.lines("Entrants") == TEAMS[:4]
    assert shown.titles("aside") == ["Follow on your phone"]
    assert shown.root.all("img")[0].attrs["src"] == f"{hall.path}qr.svg"


def test_an_empty_event_asks_for_entrants():
    shown = Shown(Hall(entrants=[], sign_up=True))
    assert "Nobody yet" in shown.root.text
    assert shown.titles("aside") == ["Scan to sign up"]


def test_a_draw_says_who_sits_where_and_who_has_the_bye():
    hall = Hall(entrants=5, rules={"minutes": 40}).draw()
    shown = Shown(hall)
    seated = [f"Table {at} {each.replace(' v ', ' ')} not begun" for at, each in enumerate(hall.sides(), 1)]
    assert (shown.titles(), shown.lines("The draw")) == (["The draw"], seated)
    assert shown.top == "Round 1 of 3 40 minutes not started Bye: Crows"


def test_a_large_draw_is_also_listed_by_name():
    hall = Hall(MIXER, entrants=lone(18)).draw()
    tables = {name: each["table"] for each in hall.drawn() for side in each["sides"] for name in side}
    expected = [f"{name} {tables.get(name, 'bye')}" for name in sorted(f"P{at}" for at in range(1, 19))]
    assert Shown(hall).lines("Find your table") == expected


def test_in_play_the_standings_stand_beside_the_scores():
    hall = begin(Hall().draw())
    shown = Shown(hall)
    assert shown.lines("Scores")[0] == "Table 1 Sharks 71 Owls 50 after 1 hand"
    assert shown.titles("aside") == ["Follow on your phone"]
    hall.settle(2, 100, 500)
    shown = Shown(hall)
    assert shown.top.endswith("1 of 2 finished")
    assert (shown.titles(), shown.lines("Standings", "aside")[0]) == (["Scores"], "1 Bears 1")


def test_32_tables_never_leave_the_screen_however_long_their_names():
    named = [{**each, "name": f"{each['name']} of the Tuesday evening club"} for each in pairs(64)]
    hall = begin(Hall(entrants=named).draw())
    hall.settle(2, 500, 100)
    shown = Shown(hall)
    assert (shown.titles(), len(shown.lines("Scores"))) == (["Scores"], 32)
    assert len(set(shown.lines("Standings", "strip"))) == 64


def test_the_largest_event_shows_each_table_once_in_readable_type():
    shown = Shown(begin(Hall(entrants=256).draw()))
    assert [int(each.split()[1]) for each in shown.lines("Scores")] == list(range(1, 129))
    assert shown.titles()[-1].endswith("–128")
    for page in shown.pages():
        assert float(page.attrs["data-size"]) >= 1.6
        assert int(page.attrs["data-across"]) * int(page.attrs["data-down"]) >= len(page.all("li"))


def test_a_nines_table_shows_every_player():
    hall = Hall(MIXER, game="nines", entrants=lone(9)).draw()
    cards = Shown(hall).pages()[0].all("li")
    assert [[line.text for line in card.all("p")] for card in cards] == [
        each.split(" v ") for each in hall.sides()
    ]


def test_a_round_that_has_ended_shows_its_results_and_who_would_go_on():
    shown = Shown(Hall(SWISS, {**KNOCKOUT, "entrants": 2}).draw().finish_round())
    assert shown.top == "Round 1 of 3 has ended Next: Round 2 of 3"
    assert shown.lines("Results")[0].startswith("Table 1 Sharks ★ 500 Owls 100")
    assert shown.lines("Standings")[0] == "1 Sharks 1 1–0 +400"
    assert [each.text for each in shown.root.all(**{"class": "last-in"})] == ["2 Jets 1 1–0 +399"]


def test_a_bracket_in_play_has_the_live_scores():
    shown = Shown(begin(Hall(KNOCKOUT).draw()))
    assert shown.titles() == ["Scores", "Bracket"]
    assert shown.lines("Bracket")[0] == "1 Table 1 Sharks 71 Bears 50"


def test_a_large_bracket_is_cut_into_pieces_that_leave_nobody_out():
    hall = Hall(KNOCKOUT, entrants=34).draw().finish_round()
    shown = Shown(hall)
    assert shown.titles() == ["Results", "Bracket, part 1 of 2", "Bracket, part 2 of 2"]
    firsts = [page.all("ol")[0] for page in shown.pages()[1:]]
    names = {line.text for column in firsts for line in column.all("p")}
    assert names == {name for each in hall.draw().drawn() for (name,) in each["sides"]}
    assert len(names) == 32


@pytest.mark.parametrize("entrants", [2, 3, 6])
def test_a_double_knockout_shows_every_match_in_play_in_its_bracket(entrants):
    hall = Hall({"format": "double_knockout"}, entrants=entrants)
    while hall.read()["status"] != "finished":
        tables = len(hall.draw().drawn())
        shown = Shown(hall)
        assert len(shown.root.all(**{"class": "tie is-playing"})) == tables, shown.top
        hall.finish_round()
    assert Shown(hall).titles()[:2] == ["Champion", "Final places"]


def test_at_the_end_come_the_champion_the_places_and_the_bracket():
    shown = Shown(Hall(KNOCKOUT).play_out())
    assert shown.titles() == ["Champion", "Final places", "Bracket"]
    assert (
        shown.pages()[0].text == "Champion ★ Sharks Sharks north & Sharks south 2nd Jets 3rd Owls 3rd Bears"
    )
    assert shown.lines("Final places") == ["1 Sharks 2–0", "2 Jets 1–1", "3 Owls 0–1", "3 Bears 0–1"]


def test_names_stay_text_at_every_point():
    name = "<u>&amp;"
    hall = Hall(KNOCKOUT, entrants=[{"name": name, "players": ["<u>", "B"]}, *pairs(3)], title="<u>")
    for step in (hall.read, hall.draw, hall.finish_round, hall.play_out):
        step()
        root = Shown(hall).root
        assert name in root.text
        assert not root.all("u")
