import csv
import io
from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.play.forms.result_kinds import KINDS
from scorekeeper.play.forms.results import ResultForm
from scorekeeper.tables.models import Table
from tests.play.phones import Played, call, content_of, created, upload
from tests.tables.scorers import MADE

PAIRS = {"name_0_0": "Ann", "name_0_1": "Cat", "name_1_0": "Bob", "name_1_1": "Eve"}


def record(scorer, match, game="spades", words="Record it", **typed):
    path = f"{match.table_path}result/?game={game}"
    return scorer.post(path, scorer.get(path).filled(words, **typed)[1])


def by_api(match, body, method="PUT", token=None):
    return call(method, f"/api/matches/{match.id}/result", body, token or match.table.scorer_token)


def test_a_result_is_recorded_corrected_and_taken_back(match, scorer):
    played = Played.on(record(scorer, match, **PAIRS, day="2026-03-06", total_0="512", total_1="−40"))
    assert played.match.players == ("Ann", "Bob", "Cat", "Eve")
    assert (
        "Ann & Cat win by 552 Ann & Cat 512, Bob & Eve −40 Fri 6 Mar 2026 ·"
        in scorer.get(match.table_path).text
    )
    scorer.get(played.path).follow("The totals, title or date").follow("The result").press(
        "Save", total_1="600"
    )
    assert played.read()["score"]["winner"] == 1
    scorer.get(f"{played.path}result/").press("Take it back")
    assert played.read()["score"]["status"] == "playing"


def test_of_two_results_saved_at_one_instant_the_first_stands(match, scorer, monkeypatch):
    checked = ResultForm.clean

    def overtaken(form):
        checked(form)
        by_api(match, {"totals": [340, 512]})

    monkeypatch.setattr(ResultForm, "clean", overtaken)
    refused = scorer.get(f"{match.path}result/").press("Save", total_0="512", total_1="340")
    assert "The match has been ended another way since." in refused.text
    assert match.match.result.totals == (340, 512)


def test_a_stale_form_does_not_take_back_a_newer_result_unasked(match, scorer):
    by_api(match, {"totals": [512, 340]})
    stale = scorer.get(f"{match.path}result/")
    by_api(match, {"totals": [340, 512]})
    asked = stale.press("Take it back", total_0="junk")
    assert "Since you opened this: Bob & Dan win by 172" in asked.error_beside("winner")
    assert match.match.result.totals == (340, 512)
    asked.press("Take it back")
    assert match.match.result is None


def test_a_result_that_another_phone_has_recorded_is_asked_about(match, scorer):
    typed = PAIRS | {"day": "2026-03-06", "total_0": "512", "total_1": "340"}
    path = f"{match.table_path}result/?game=spades"
    _, data = scorer.get(path).filled("Record it", **typed)
    assert scorer.post(path, data).path == scorer.post(path, data).path  # A double tap is not asked.
    turned = {"name_0_0": "Eve", "name_0_1": "bob", "name_1_0": "Cat", "name_1_1": "Ann"}
    asked = record(match.scorer(), match, **(typed | turned | {"total_0": "340", "total_1": "512"}))
    assert "The history has this result on that day already." in asked.error_beside("winner")
    recorded = match.table.matches.filter(summary__is_result=True)
    assert recorded.count() == 1
    assert "Yes, there were two" in asked.text
    (tick,) = asked.root.all("input", name="meant")
    asked.phone.post(path, asked.filled("Record it", meant=tick.attrs["value"])[1])
    record(scorer, match, **(typed | {"day": "2026-03-07"}))
    record(scorer, match, **(typed | {"total_1": "341"}))
    assert recorded.count() == 4


def test_a_double_tap_records_it_once(match, scorer):
    path = f"{match.table_path}result/?game=nines"
    _, data = scorer.get(path).filled("Record it", name_0_0="Ann", name_1_0="Bob", name_3_0="Cat", winner="3")
    first, second = scorer.post(path, data), scorer.post(path, data)
    assert first.path == second.path
    assert Played.on(first).row.verdict == "Cat wins"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({}, "Give the totals, or say who won."),
        ({"total_0": "500"}, "Give every total, or none."),
        ({"winner": "0", "name_1_1": ""}, "Say who played."),
        ({"winner": "0", "name_1_1": "ANN"}, "Two players are called ANN."),
        ({"winner": "0", "day": "2999-01-01"}, "up to today"),
        ({"winner": "2"}, "The winner has no name."),
    ],
)
def test_a_slip_is_named_and_nothing_typed_is_lost(match, scorer, typed, words):
    page = record(scorer, match, **(PAIRS | typed))
    assert (page.status, words in page.text) == (422, True)
    assert (PAIRS | typed).items() <= page.values.items()


def test_the_api_sets_a_result_and_takes_it_back():
    match = created(MADE, ended="called")
    scored = by_api(match, {"totals": [310, 355]}).json()
    assert (scored["result"], scored["score"]["winner"]) == ({"totals": [310, 355]}, 1)
    assert by_api(match, {"winner": None}).json()["score"]["status"] == "drawn"
    scored = by_api(match, b"", "DELETE").json()
    assert ("result" in scored, scored["score"]["winner"]) == (False, 0)


@pytest.mark.parametrize(
    ("body", "status"), [({"totals": [1]}, 422), ({}, 422), ({"winer": 0}, 400), ([], 400)]
)
def test_the_api_refuses_what_is_no_result(match, body, status):
    assert by_api(match, body).status_code == status


def test_another_tables_token_sets_no_result(match):
    assert by_api(match, {"winner": 0}, token=created().table.scorer_token).status_code == 403


def test_every_export_has_it_and_leaves_out_what_is_not_known(phone):
    match = created(result={"winner": 1})
    export = {
        each: content_of(phone.client.get(f"{match.path}export.{each}")) for each in ("csv", "txt", "json")
    }
    rows = list(csv.DictReader(io.StringIO(export["csv"].decode("utf-8-sig"))))
    assert [(row["player"], row["hand"], row["total"], row["arithmetic"]) for row in rows[:2]] == [
        ("Ann", "", "", "Recorded result: lost"),
        ("Bob", "", "", "Recorded result: won"),
    ]
    assert export["txt"].decode().splitlines()[1:3] == [
        "Bob & Dan win. The result was recorded.",
        "Ann & Cat v Bob & Dan",
    ]
    assert b'"result": {"winner": 1}' in export["json"]
    assert [each.text for each in phone.get(match.path).root.all("b", **{"class": "total"})] == ["–", "–"]


@pytest.mark.parametrize(
    ("winner", "question"),
    [
        ("1", "Won is ticked beside 122, but 533 is higher."),
        ("draw", "A draw is ticked, but 533 is the highest"),
    ],
)
def test_a_tick_that_the_totals_contradict_is_asked_about(match, scorer, winner, question):
    page = record(scorer, match, **PAIRS, total_0="533", total_1="122", winner=winner)
    assert (question in page.error_beside("winner"), match.table.matches.count()) == (True, 1)
    (tick,) = page.root.all("input", name="meant")
    path, data = page.filled("Record it", meant=tick.attrs["value"])
    assert scorer.post(f"{path}?game=spades", data | {"total_0": "534"}).status == 422
    played = Played.on(scorer.post(f"{path}?game=spades", data))
    assert played.read()["score"]["winner"] == (1 if winner == "1" else None)
    assert scorer.get(f"{played.path}result/").press("Save").path == played.path


@pytest.mark.parametrize("total", ["600", "533"])
def test_totals_corrected_under_an_old_tick_are_asked_about(total):
    played = created(result={"totals": [533, 122], "winner": 0})
    page = played.scorer().get(f"{played.path}result/").press("Save", total_1=total)
    assert ("Is that right?" in page.error_beside("winner"), page.values["total_1"]) == (True, total)
    assert played.read()["score"]["totals"] == [533, 122]


def test_a_result_leaves_the_groups_rules_and_the_board_alone():
    match = created(MADE, rules={"target": 300})
    scorer = match.scorer()
    played = Played.on(record(scorer, match, **PAIRS, winner="0"))
    assert (played.match.rules.target, match.table.current_match().pk) == (300, match.stored.pk)
    scorer.send(f"{match.path}end/", {"ended": "called"})
    latest = Played.on(record(scorer, match, "nines", name_0_0="Ann", name_1_0="Bob", winner="0"))
    assert match.table.current_match().pk == latest.stored.pk
    assert [scorer.get(path).values["rule_target"] for path in ("/", f"{match.table_path}new/")] == [
        "300"
    ] * 2


def test_tomorrow_is_refused_with_the_tables_today(match, scorer):
    tomorrow = timezone.now().date() + timedelta(days=1)
    assert "in UTC, the table’s" in record(scorer, match, **PAIRS, winner="0", day=tomorrow).error_beside(
        "day"
    )
    page = scorer.get(f"{match.path}settings/").press("Save the names", date=f"{tomorrow}T00:00")
    assert "up to today" in page.error_beside("date")


def test_a_day_that_was_typed_stays_when_the_time_zone_changes(match, scorer):
    played = Played.on(record(scorer, match, **PAIRS, day="2026-03-06", winner="0"))
    redated, live = (match.another(MADE, started_at="2026-03-06T20:00Z", ended="called") for _ in range(2))
    scorer.get(f"{redated.path}settings/").press("Save the names", date="2026-03-06T21:00")
    exported = content_of(scorer.client.get(f"{played.path}export.json"))
    for zone, live_day in (("Pacific/Auckland", 7), ("Pacific/Honolulu", 6)):
        scorer.get(f"{match.table_path}settings/").press("Save", time_zone=zone)
        days = [each.match.started_at.astimezone(match.table.zone).day for each in (played, redated, live)]
        assert days == [6, 6, live_day]
        assert played.row.played_at == played.match.started_at

    abroad = created()
    Table.objects.filter(pk=abroad.table.pk).update(time_zone="Pacific/Auckland")
    abroad.scorer().send(f"{abroad.table_path}import/", {"file": upload(exported), "confirm": "1"})
    assert abroad.table.matches.get(key=played.row.key).played_at.astimezone(abroad.table.zone).day == 6


@pytest.mark.parametrize("game", [key for key, kind in KINDS.items() if kind.preset])
def test_a_result_carries_the_name_of_its_game_into_the_history(scorer, match, game):
    kind = KINDS[game]
    places = [(side, place) for side in range(kind.sides[0]) for place in range(1 + kind.in_pairs)]
    names = {f"name_{side}_{place}": f"Guest {side}{place}" for side, place in places}
    played = Played.on(record(scorer, match, game, winner="0", **names))
    assert played.row.headline.startswith(str(kind.name))
    assert played.row.headline in scorer.get(match.table_path).text


def test_the_game_in_play_is_offered_first():
    board = created(rules=KINDS["board"].preset.as_chosen(4))
    assert board.scorer().client.get(f"{board.table_path}result/").url.endswith("?game=board")


def test_wizard_needs_three_and_nines_after_it_is_still_nines(scorer, match):
    typed = {"name_0_0": "Ann", "name_1_0": "Bob", "winner": "0"}
    assert record(scorer, match, "wizard", **typed).error_beside("name_2_0") == "Say who played."
    assert Played.on(record(scorer, match, "wizard", name_2_0="Cat", **typed)).row.headline == "Wizard"
    assert Played.on(record(scorer, match, "nines", name_2_0="Cat", **typed)).row.headline == "Nines to 50"
