import pytest

from tests.play.phones import call, created
from tests.tables.scorers import MADE, written

BLANK = written(". . . .")


def test_bids_then_tricks_score_the_hand_and_raise_the_version(match):
    bid = match.put(1, {"bids": [4, 3, 3, 3]}).json()
    assert (bid["hands"][0]["score"], bid["score"]["version"]) == (None, 2)
    response = match.put(1, {"tricks": [7, 6, "partner", "partner"]}, bid["hands"][0])
    assert (response.status_code, response.json()) == (200, match.read())
    assert (match.read()["score"]["totals"], match.read()["score"]["version"]) == ([70, 60], 3)


@pytest.mark.parametrize("was", [None, {}, {"tricks": [4, 3, 3, 3]}, written(MADE)])
def test_a_field_left_out_stays_as_it_is(was):
    match = created(written(MADE, dealer=2))
    stored = match.put(1, {"renege": 1}, was).json()["hands"][0]
    assert (match.lines, stored["dealer"], stored["renege"]) == ([MADE], 2, 1)


def test_null_clears_a_field():
    match = created(written(MADE, dealer=2))
    seen = match.read()["hands"][0]
    stored = match.put(1, {**seen, "dealer": None, "tricks": None}, seen).json()["hands"][0]
    assert (match.lines, "dealer" in stored) == (["4 3 3 3"], False)


def test_each_bid_is_a_cell(match):
    match.put(1, written("4 . . ."))
    match.put(1, written(". 3 . ."))
    match.put(1, written("5 . . ."), written("4 . . ."))
    assert match.lines == ["5 3 . ."]


def test_the_tricks_are_one_cell():
    match = created("4 3 3 3 / 4 . . .")
    assert match.put(1, written("4 3 3 3 / . 3 . ."), written("4 3 3 3")).status_code == 409


def test_a_cell_that_already_holds_the_value_is_no_conflict():
    match = created("nil 3 . .")
    assert match.put(1, written("0 3 . .")).json()["score"]["version"] == 1
    assert match.put(1, written("nil 3 2 ."), written("1 . . .")).status_code == 200
    assert match.lines == ["nil 3 2 ."]


def test_a_cell_changed_by_someone_else_is_a_409_with_the_stored_hand():
    match = created("4 . . .")
    response = match.put(1, written("5 3 . ."))
    assert (response.status_code, response.json()["hand"]) == (409, written("4 . . .", key="h1"))
    assert (response.json()["error"], match.lines) == (
        "Someone else has entered this differently.",
        ["4 . . ."],
    )


def test_a_merge_that_would_be_an_error_is_a_409():
    match = created("nil 3 3 3")
    response = match.put(1, written("4 3 3 3 / 7 6 & &"), written("4 3 3 3"))
    assert (response.status_code, response.json()["hand"]["bids"][0]) == (409, "nil")
    assert match.lines == ["nil 3 3 3"]


def test_a_hand_that_is_wrong_by_itself_is_a_422_whatever_others_did():
    match = created("5 3 3 3")
    for was in (written("5 3 3 3"), written("4 3 3 3")):
        response = match.put(1, {"tricks": [3, 3, 3, 3]}, was)
        assert (response.status_code, response.json()) == (
            422,
            {"error": "Hand 1: That makes 12 tricks; 13 were played."},
        )


def test_a_key_names_the_hand(match):
    match.put(1, written(MADE, key="first"))
    response = match.put(1, written(MADE, key="second"))
    assert (response.status_code, response.json()["hand"]["key"]) == (409, "first")
    assert match.put(2, written(MADE, key="first")).status_code == 409
    assert match.put(1, {"key": "first", "dealer": 1}).status_code == 200


@pytest.mark.parametrize(
    ("deleted", "number", "keyed"), [(1, 1, True), (1, 2, True), (2, 2, True), (2, 2, False)]
)
def test_a_late_write_does_not_land_on_another_hand(deleted, number, keyed):
    match = created(MADE, MADE)
    seen = match.read()["hands"][number - 1] if keyed else written(MADE)
    match.scorer().get(f"{match.path}hands/{deleted}/delete/").press("Delete the hand")
    assert (match.put(number, {**seen, "dealer": 3}, seen).status_code, match.lines) == (409, [MADE])


def test_an_emptied_hand_merges_like_any_other():
    match = created("4 . . .")
    assert [match.put(1, BLANK, written("4 . . .")).status_code for _ in range(2)] == [200, 200]
    assert match.lines == []
    match.put(1, written("4 3 . ."), written("4 . . ."))
    assert match.lines == [". 3 . ."]


def test_a_conflict_at_an_empty_place_shows_no_hand(match):
    response = match.put(1, written("5 . . ."), written("4 . . ."))
    assert (response.status_code, response.json()["hand"]) == (409, None)


def test_a_hand_after_the_end_is_kept_uncounted_until_a_correction_reopens_the_match():
    match = created(MADE, rules={"target": 70})
    after = match.put(2, written("1 1 1 1 / 4 3 3 3")).json()
    assert (after["hands"][1]["score"], after["score"]["totals"], after["score"]["winner"]) == (
        None,
        [70, 60],
        0,
    )
    reopened = match.put(1, {"bids": [5, 3, 3, 3]}, written(MADE)).json()
    assert reopened["hands"][1]["score"]["totals"] == [-55, 84]


@pytest.mark.parametrize("key", ["1", '"8e03978e-40d5"', "a key: with spaces " * 20])
def test_a_repeated_key_succeeds_and_changes_nothing_even_after_an_undo(match, key):
    assert match.put(1, written(MADE), key=key).json() == match.put(1, written(MADE), key=key).json()
    undone = match.put(1, BLANK, written(MADE)).json()
    response = match.put(1, written(MADE), key=key)
    assert (response.status_code, response.json(), match.lines) == (200, undone, [])


def test_a_refused_write_does_not_use_up_its_key(match):
    assert match.put(1, written("14 . . ."), key="1").status_code == 422
    match.put(1, written("4 . . ."), key="1")
    assert match.lines == ["4 . . ."]


def test_only_this_tables_tokens_may_write(match):
    path, body = f"/api/matches/{match.id}/hands/1", {"hand": written(MADE)}
    for token in (None, "wrong", "é", match.id, match.table.link, created().table.scorer_token):
        response = call("PUT", path, body, token)
        assert (response.status_code, list(response.json()), match.lines) == (403, ["error"], [])
    assert call("PUT", path, body, match.table.owner_token).status_code == 200


@pytest.mark.parametrize(
    ("number", "body", "status"),
    [
        (1, b"{", 400),
        (1, {}, 400),
        (1, written(MADE), 400),
        (1, {"hand": []}, 400),
        (1, {"hand": {"reneg": 0}}, 400),
        (0, {"hand": {}}, 404),
        (3, {"hand": written(MADE)}, 404),
        (2, {"hand": written(MADE)}, 422),
        (1, {"hand": {"bids": [1, 2, 3]}}, 422),
        (1, {"hand": {"trump": "hearts"}}, 422),
    ],
)
def test_a_bad_write_is_refused_in_json(number, body, status):
    match = created("4 . . .")
    response = call("PUT", f"/api/matches/{match.id}/hands/{number}", body, match.table.scorer_token)
    assert (response.status_code, list(response.json()), match.row.version) == (status, ["error"], 1)


def test_the_example_in_release_2s_manual_still_runs():
    match = created(rules={"target": 300})
    match.put(1, {"bids": [None, 3, "nil", None]})
    match.put(1, {"bids": [5, None, None, 4]})
    score = match.put(1, {"tricks": [6, 7, 0, "partner"]}, key="friday-1-tricks").json()["score"]
    assert (score["totals"], score["bags"], score["version"]) == ([151, 70], [1, 0], 4)
    clash = match.put(1, {"bids": [None, None, None, 3]})
    held = {"key": "h1", "bids": [5, 3, "nil", 4], "tricks": [6, 7, 0, "partner"]}
    assert (clash.status_code, clash.json()["hand"]) == (409, held)
    score = match.put(1, {"bids": [5, 3, "nil", 3]}, {"key": "h1", "bids": held["bids"]}).json()["score"]
    assert (score["totals"], score["bags"], score["version"]) == ([151, 61], [1, 1], 5)
