"""Every screen and export reads a match's result from its places."""

import csv
import io
import re
from dataclasses import replace
from datetime import UTC, datetime

import openpyxl
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.formats.writer import match_json
from scorekeeper.rules.match import Result, Start
from scorekeeper.rules.replay import replay
from tests.events.halls import Hall, lone
from tests.play.phones import Phone, content_of, created
from tests.statistics.figures import add, result
from tests.strategies import matches, seeded
from tests.tables.scorers import written

FEW_TOTALS = st.sampled_from([0, 10, 30])  # So that sides are often level.
EVENING = datetime(2024, 3, 1, 20, tzinfo=UTC)


@st.composite
def finished(draw):
    match = replace(draw(matches(most_hands=2)), ended="called", conceded_by=None, started_at=EVENING)
    sides = len(match.rules.sides)
    side, totals = st.integers(0, sides - 1), st.tuples(*[FEW_TOTALS] * sides)
    if draw(st.booleans()):
        match = replace(match, hands=(), start=Start(draw(totals)))
    endings = [
        st.just({}),
        st.fixed_dictionaries({"ended": st.just("conceded"), "conceded_by": side}),
        *(
            st.fixed_dictionaries({"result": each})
            for each in (
                st.builds(Result, totals, st.none() | side),
                st.builds(Result, st.just(()), side),
                st.builds(Result, st.just(()) | totals, is_draw=st.just(True)),
            )
        ),
    ]
    return replace(match, **draw(st.one_of(endings)))


@seeded(80)
@given(finished())
def test_the_page_the_api_the_standings_the_recap_and_the_exports_agree(said):
    match, phone, rules = created(**match_json(said)), Phone(), said.rules
    score = match.read()["score"]
    places = score["places"]
    assert tuple(places) == replay(said).outcome.places
    firsts = [side for side, place in enumerate(places) if place == 1]
    assert (score["status"], score["winner"]) == (("won", *firsts) if len(firsts) == 1 else ("drawn", None))
    facts_of = {name: places[rules.side_of(seat)] for seat, name in enumerate(said.players)}
    fates = {name: score["status"] if place == 1 else "lost" for name, place in facts_of.items() if place}

    page = phone.get(match.path).root
    cards = page.all("ul", **{"aria-label": "Totals"})[0].all("li")
    assert ["winner" in card.attrs["class"] for card in cards] == [
        side == score["winner"] for side in range(len(cards))
    ]
    if len(cards) > 2:
        shown = ["".join(each.text for each in card.all(**{"class": "placing"})) for card in cards]
        assert [int(re.sub(r"\D", "", each)) if each else None for each in shown] == places

    standings = phone.get(f"{match.table_path}standings.json").response.json()["players"]
    assert {
        row["name"]: "won" if row["won"] else "drawn" if row["drawn"] else "lost" for row in standings
    } == fates
    if len({row["rating"] for row in standings}) > 1:
        rating = {row["name"]: row["rating"] for row in standings}
        assert all((rating[a] > rating[b]) == (facts_of[a] < facts_of[b]) for a in rating for b in rating)

    recap = "".join(phone.get(f"{match.table_path}recap/").root.all("textarea")[0].children).splitlines()[4]
    ahead = re.split(" beat |, ahead of ", recap)[0]
    assert recap.startswith("A draw") == (score["status"] == "drawn")
    assert set(re.findall(r"[A-Z][a-z]{2}", ahead)) == {name for name in fates if fates[name] != "lost"}

    expected = {(name, fates.get(name, "absent"), place) for name, place in facts_of.items()}
    text = content_of(phone.client.get(f"{match.path}export.csv")).decode("utf-8-sig")
    rows = csv.DictReader(io.StringIO(text))
    assert {(row["player"], row["result"], int(row["place"] or 0) or None) for row in rows} == expected
    workbook = openpyxl.load_workbook(io.BytesIO(content_of(phone.client.get(f"{match.path}export.xlsx"))))
    header, *rows = workbook["Players"].values
    rows = [dict(zip(header, row, strict=True)) for row in rows]
    assert {(row["player"], row["result"], row["place"]) for row in rows} == expected


def test_a_match_called_on_paper_totals_has_its_rows(phone):
    match = created(start={"totals": [380, 120]}, ended="called")
    text = content_of(phone.client.get(f"{match.path}export.csv")).decode("utf-8-sig")
    assert [(row["player"], row["total"], row["result"]) for row in csv.DictReader(io.StringIO(text))] == [
        ("Ann", "380", "won"),
        ("Bob", "120", "lost"),
        ("Cat", "380", "won"),
        ("Dan", "120", "lost"),
    ]


def test_an_events_standings_and_workbook_read_the_same_places(phone):
    mixer = {"format": "mixer", "rounds": 1}
    hall = Hall(mixer, game="nines", entrants=lone(4)).draw()
    hall.match().put(1, written("4 3 2 1 / 4 3 2 0"), token=hall.token)
    hall.organiser().send(f"{hall.match().path}end/", {"conceded_by": "0"})
    seated = [name for (name,) in hall.drawn()[0]["sides"]]
    assert [each["name"] for each in hall.read()["standings"]] == [*seated[1:], seated[0]]

    hall = Hall(mixer, game="nines", entrants=lone(5)).draw()
    hall.settle(1, 51, 51, 30, 12, -8)
    workbook = openpyxl.load_workbook(io.BytesIO(content_of(phone.client.get(f"{hall.path}export.xlsx"))))
    assert [row[-1] for row in workbook["Rounds"].values][1:] == ["drawn", "drawn", "lost", "lost", "lost"]


def test_a_draws_names_follow_a_rename():
    match = created(game="nines", result={"totals": [51, 51, 30, 12]})
    page = match.scorer().get(f"{match.table_path}settings/").follow("Bob").press("Rename", name="Rob")
    assert "A draw between Ann and Rob" in page.phone.get(match.table_path).text
    assert match.row.verdict == "A draw between Ann and Rob"


def test_last_years_wins_do_not_lead_this_year(match, scorer):
    today = timezone.now()
    last_year, this_year = f"{today.year - 1}-06-01T20:00Z", f"{today.year}-01-01T00:00Z"
    add(
        match.table,
        *[result("Ann", "Bob", at=last_year)] * 60,
        *[result("Bob", "Ann", at=this_year)] * 3,
        result("Ann", "Bob", at=this_year),
    )
    scorer.get(f"{match.table_path}seasons/new/").press("Save", name="Now", first_day=this_year[:10])

    def leader(query):
        return scorer.get(f"{match.table_path}standings.json?{query}").response.json()["players"][0]["name"]

    periods = ("season=year", f"from={this_year[:10]}", f"season={match.table.seasons.get().pk}")
    assert (leader(""), [leader(each) for each in periods]) == ("Ann", ["Bob"] * 3)
