"""What the keypad's outbox sends, and what it is told."""

from tests.play.phones import created
from tests.tables.scorers import written


def entry(name, line, was=". . . ."):
    return {"id": name, "was": written(was, key="h1"), "hand": written(line, key="h1")}


def test_an_entry_counts_once_and_is_answered_with_the_board_and_its_undo(match, scorer):
    first, again = (scorer.tap(match, **entry("a", "4 . . .")).json() for _ in range(2))
    assert (first, match.row.version) == (again, 2)
    assert "Ann 4 (4 of 13 bid)" in first["board"]
    assert [(each["id"], each["label"]) for each in first["undoable"]] == [("a", "Ann's 4")]
    assert (scorer.tap(match, id="b", undo="a").json()["undoable"], match.lines) == ([], [])


def test_a_refusal_comes_with_the_board_as_it_stands(match, scorer):
    match.put(1, written("5 . . ."))
    for line, status in (("4 . . .", 409), (". 14 . .", 422)):
        response = scorer.tap(match, **entry("a", line))
        assert (response.status_code, set(response.json())) == (status, {"error", "board"})
        assert "Ann 5" in response.json()["board"]


def test_an_entry_made_before_a_latecomer_sat_down_is_refused_in_the_tables_words():
    match = created(game="nines")
    scorer = match.scorer()
    scorer.get(f"{match.path}latecomer/").press("Deal them in", name="Eve")
    assert scorer.tap(match, **entry("a", "4 . . .")).json()["error"].startswith("A player has joined")


def test_an_entry_made_before_partners_swapped_does_not_land_on_other_players(match, scorer):
    seated = list(match.match.players)
    scorer.client.post(
        f"{match.path}swap/", {"csrfmiddlewaretoken": scorer.client.cookies["scorekeeper_csrf"].value}
    )
    response = scorer.tap(match, **entry("a", ". 4 . ."), players=seated)
    assert (response.status_code, match.lines) == (409, [])
    assert scorer.tap(match, **entry("b", ". 4 . ."), players=list(match.match.players)).status_code == 200


def test_a_rename_does_not_stop_a_waiting_entry(match, scorer):
    assert (
        scorer.tap(match, **entry("a", "4 . . ."), players=["Anne", "Bob", "Cat", "Dan"]).status_code == 200
    )


def test_a_viewer_is_told_how_to_become_a_scorer(match, phone):
    response = phone.tap(match, **entry("a", "4 . . ."))
    assert (response.status_code, match.lines) == (403, [])
    assert "scorer link" in response.json()["error"]


def test_polling_sends_the_board_only_when_it_has_changed(match, phone):
    (board,) = (each for each in phone.get(match.path).root.all("div") if "data-stamp" in each.attrs)
    seen = {"seen": board.attrs["data-stamp"]}
    for path in (match.path, match.table_path):
        assert phone.client.get(f"{path}board", seen).status_code == 204
    match.put(1, written("4 . . ."))
    for path in (match.path, match.table_path):
        assert "Ann 4" in phone.client.get(f"{path}board", seen).text
        assert "\nid: 2\ndata: <div" in phone.client.get(f"{path}live").text
