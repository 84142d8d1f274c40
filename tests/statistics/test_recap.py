import json

from scorekeeper.statistics.models import Season
from scorekeeper.tables.models import Table
from tests.statistics.figures import add, result
from tests.tables.scorers import MADE

US, THEM = "Ann,Cat", "Bob,Dan"


def lines(page):
    return "".join(page.root.all("textarea")[0].children).splitlines()


def test_before_any_result_it_says_what_will_be_there(match, phone):
    assert "Once a match is finished" in phone.get(match.table_path).follow("Recap").text


def test_it_has_the_evenings_results_and_the_seasons_table(match, phone):
    Table.objects.update(name="Fridays", time_zone="America/New_York")
    Season.objects.create(table=match.table, name="Spring", first_day="2024-03-01", ranked_by="won")
    add(
        match.table,
        *[result(THEM, US, at="2024-02-23T23:00Z")] * 2,
        result(THEM, US, at="2024-03-02T01:00Z", totals=[-40, 512]),
        result(US, THEM, at="2024-03-02T04:00Z"),
        result(US, THEM, at="2024-03-02T06:00Z", totals=[300, 300]),  # After midnight there.
    )
    before, after = (
        {each["name"]: each["rating"] for each in phone.get(path).response.json()["players"]}
        for path in (f"{match.table_path}standings.json?to={day}" for day in ("2024-02-29", "2024-03-02"))
    )

    def row(place, name, won):
        change = f"{after[name] - before[name]:+}".replace("-", "−")
        return f"{place}. {name}: won {won} of 3, rating {after[name]} ({change})"

    assert lines(phone.get(match.table_path).follow("Recap")) == [
        *("Fridays", "Friday 1 March 2024", "", "Spades"),
        "Ann & Cat (512) beat Bob & Dan (−40)",
        "Ann & Cat beat Bob & Dan",
        "A draw: Ann & Cat (300) and Bob & Dan (300)",
        *("", "Spades · Spring"),
        *(row(1, "Ann", 2), row(1, "Cat", 2), row(3, "Bob", 0), row(3, "Dan", 0)),
        "Ranked by matches won.",
    ]


def test_an_earlier_evening_has_the_table_as_it_then_stood_and_only_the_last_has_the_champion(match, phone):
    Season.objects.create(table=match.table, name="Spring", first_day="2024-03-01", last_day="2024-03-31")
    add(match.table, result("Ann", "Bob"))
    first = lines(phone.get(f"{match.table_path}recap/"))
    add(match.table, *[result("Bob", "Ann", at="2024-03-08T20:00Z")] * 2)
    last = phone.get(f"{match.table_path}recap/")
    assert lines(last)[-1] == "Champion: Bob. Ranked by share of wins."
    assert lines(last.follow("Earlier evening")) == [*first[:-1], "Ranked by share of wins."]
    assert lines(last.follow("Earlier evening").follow("Later evening")) == lines(last)


def test_a_finished_match_leads_its_scorer_to_its_own_evening(match, scorer):
    played = match.another(MADE, ended="called", started_at="2024-01-05T20:00Z")
    add(match.table, result("Eve", "Fay"))
    assert "Ann & Cat (70) beat Bob & Dan (60)" in lines(
        scorer.get(played.path).follow("Share").follow("Recap")
    )


def test_each_game_of_the_evening_has_its_part(match, phone):
    add(match.table, result(US, THEM), result("Ann", "Bob", "Cat", game="nines", totals=[10, 30, 20]))
    text = lines(phone.get(f"{match.table_path}recap/"))
    assert {"Spades · All time", "Nines · All time", "Bob (30) beat Cat (20) and Ann (10)"} <= set(text)


def test_names_stay_text_and_one_written_leftwards_cannot_turn_the_line_round(match, phone):
    add(match.table, result("محمد,美咲", "</textarea><b>,</script>", totals=[500, 20]))
    page = phone.get(f"{match.table_path}recap/")
    assert "\u2068محمد\u2069 & 美咲 (500) beat </textarea><b> & </script> (20)" in lines(page)
    drawn = json.loads("".join(page.root.all("script", id="recap")[0].children))
    assert drawn["parts"][0]["results"][0][1]["players"] == ["</textarea><b>", "</script>"]


def test_a_long_evening_says_what_it_leaves_out(match, phone):
    add(match.table, *(result(f"Host {number}", f"Guest {number}") for number in range(15)))
    text = lines(phone.get(f"{match.table_path}recap/"))
    assert ("After 3 earlier matches" in text, text[-1]) == (
        True,
        "Ranked by rating. 14 more players not shown.",
    )


def test_a_result_with_no_date_stands_alone(match, phone):
    add(match.table, result("Eve", "Fay", at=None), result(US, THEM, at=None))
    text = lines(phone.get(f"{match.table_path}recap/"))
    assert (text[1], [line for line in text if " beat " in line]) == ("No date", ["Ann & Cat beat Bob & Dan"])


def test_an_evening_that_passes_midnight_keeps_its_recorded_result(match, phone):
    evening = add(
        match.table,
        result(US, THEM, at="2024-03-01T12:00Z", totals=[1, 0]),
        result(US, THEM, at="2024-03-01T22:00Z", totals=[2, 0]),
        result(US, THEM, at="2024-03-02T00:40Z", totals=[3, 0]),
    )
    add(match.table, result(US, THEM, at="2024-03-02T12:00Z", totals=[4, 0]))
    for around in evening:
        shown = lines(phone.get(f"{match.table_path}recap/?match={around.link}"))
        assert [line[11] for line in shown if " beat " in line] == ["1", "2", "3"]
    assert sum(" beat " in line for line in lines(phone.get(f"{match.table_path}recap/"))) == 1
