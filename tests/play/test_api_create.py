import pytest

from scorekeeper.tables.models import StoredMatch, Table
from tests.play.phones import SECRET_KEY, Played, call, created, path_of
from tests.tables.scorers import MADE, match_of, written


def post(body=None, token=None, key=None, **extra):
    return call("POST", "/api/matches", match_of() if body is None else body, token, key, **extra)


def test_a_game_and_players_make_a_table_whose_links_work(phone):
    response = post({"game": "nines", "players": ["Ann", "Bob", "Cat"]})
    links = response.json()
    assert (response.status_code, links["url"]) == (201, f"http://testserver/m/{links['id']}/")
    for name in ("url", "table_url", "scorer_url", "owner_url"):
        assert "Nines to 50" in phone.get(path_of(links[name])).text
    assert Played(links["id"]).put(1, {"bids": [1, 2, 3]}, token=links["token"]).status_code == 200


def test_a_match_is_read_back_with_its_scores_and_every_rule():
    misdeal = [{"side": 1, "points": -10, "note": "misdeal"}]
    hands = [
        "4 3 3 2 / 8 5 & &",
        written("0 4 5 3 / 0 7 6 &", adjustments=misdeal),
        {"bids": [None, None, 3, None]},
    ]
    read = created(*hands, rules={"target": 250}, first_dealer=3).read()
    first, second, third = read["hands"]
    assert read["score"] == {
        **{"totals": [222, 110], "bags": [2, 0], "sandbags": [0, 0]},
        **{"winner": None, "status": "playing", "places": None, "version": 1},
    }
    assert first["score"] == {
        **{"points": [71, 50], "totals": [71, 50], "bags": [1, 0], "sandbags": [0, 0]},
        **{"dealer": 3, "cards": 13, "warnings": []},
    }
    assert (second["bids"][0], third["score"], third["tricks"]) == ("nil", None, [None] * 4)
    assert (read["rules"]["target"], read["rules"]["floor"]) == (250, -200)


def test_what_is_read_can_be_posted_again():
    read = created(MADE, title="Friday").read()
    assert Played(post(read).json()["id"]).read() == read


def test_a_token_joins_its_table_and_is_given_no_owner_link(match):
    links = post(token=match.table.scorer_token).json()
    assert (path_of(links["table_url"]), links["token"]) == (match.table_path, match.table.scorer_token)
    assert (links["id"] != match.id, "owner_url" in links) == (True, False)


def test_a_wrong_token_makes_no_table():
    assert (post(token="wrong").status_code, Table.objects.count()) == (403, 0)


def test_a_key_that_the_table_has_adds_no_second_copy(match):
    first = match.another(key="friday")
    assert (match.another(MADE, key="friday").id, first.lines) == (first.id, [])


def test_a_late_repeat_does_not_undo_a_deletion_but_the_matchs_own_key_does(match):
    token, body = match.table.scorer_token, match_of(key="friday")
    link = post(body, token, key="1").json()["id"]
    match.scorer().send(f"/m/{link}/delete/")
    for key, status in (("1", 404), ("2", 200)):
        assert post(body, token, key=key).json()["id"] == link
        assert call("GET", f"/api/matches/{link}").status_code == status


@pytest.mark.parametrize("joins", [False, True])
def test_a_repeated_post_makes_one_match(match, joins):
    token = match.table.scorer_token if joins else None
    key = "1" if joins else SECRET_KEY
    assert post(token=token, key=key).json() == post(token=token, key=key).json()
    assert StoredMatch.objects.count() == 2


@pytest.mark.parametrize("key", ["1", SECRET_KEY[:-1]])
def test_strangers_at_one_address_with_one_short_key_get_a_table_each(key):
    assert post(key=key).json()["owner_url"] != post(key=key).json()["owner_url"]


def test_the_key_alone_does_not_fetch_someone_elses_token():
    key = SECRET_KEY
    answers = [post(key=key), post(key=key, REMOTE_ADDR="192.0.2.7"), post(match_of(MADE), key=key)]
    assert len({each.json()["token"] for each in answers}) == 3


def test_a_repeated_post_does_not_fetch_links_that_have_replaced_its_own():
    first = Played(post(key=SECRET_KEY).json()["id"])
    first.owner().send(f"{first.table_path}links/scorer/replace/")
    assert post(key=SECRET_KEY).json()["token"] != first.table.scorer_token


def test_a_post_and_a_put_do_not_share_their_keys(match):
    token = match.table.scorer_token
    second = Played(post(token=token, key="1").json()["id"])
    second.put(1, written(MADE), key="1")
    match.put(1, {}, key="2")
    assert second.lines == [MADE]
    assert post(token=token, key="2").json()["id"] != match.id


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"", 400, "nothing"),
        (b'{"game": ', 400, "not valid JSON"),
        ([], 400, "must be an object"),
        ({"game": "spades"}, 400, '"players" is missing'),
        (match_of(rules={"targt": 1}), 400, 'the nearest is "target"'),
        (match_of(players=["Ann"]), 422, "2 to 6 players"),
        (match_of(players=["Ann", "ann"]), 422, "Two players are called"),
        (match_of(rules={"target": 0}), 422, '"target" cannot be 0'),
        (match_of("4 3 3 3 / 3 3 3 3"), 422, "Hand 1: That makes 12 tricks; 13 were played"),
    ],
)
def test_a_bad_match_is_refused_in_a_sentence_and_makes_no_table(body, status, words):
    response = post(body)
    assert (response.status_code, Table.objects.count()) == (status, 0)
    assert words in response.json()["error"]


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/api/matches/unknown", 404),
        ("GET", "/api/matches/Not-An-Id", 404),
        ("PUT", "/api/matches/unknown/hands/1", 404),
        ("PUT", "/api/matches/unknown/hands/-1", 404),
        ("GET", "/api/matches", 405),
        ("DELETE", "/api/matches/unknown", 405),
    ],
)
def test_a_wrong_address_or_method_is_json_too(method, path, status):
    response = call(method, path)
    assert (response.status_code, list(response.json())) == (status, ["error"])
