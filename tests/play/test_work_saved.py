"""An entry does little, and nothing that is remembered to that end is ever stale or unbounded."""

import gc
import gzip
import json
import tracemalloc
from dataclasses import replace

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from scorekeeper.events.writes import links
from scorekeeper.events.writes.transactions import organise
from scorekeeper.play.boards import board, fragments
from scorekeeper.rules import replay
from scorekeeper.tables import queries, recent_sheets
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.writes import entries, hand_writes, match_writes, rights
from scorekeeper.tables.writes.transactions import changing
from tests.events.halls import Hall
from tests.play.phones import created
from tests.tables.scorers import MADE, Scorer, written


def bid(number=1):
    key = f"h{number}"
    return {"id": "a", "was": written(". . . .", key=key), "hand": written("4 . . .", key=key)}


def calls(monkeypatch, module, name):
    made, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given, **named: made.append(given) or real(*given, **named))
    return made


def queries_of(phone, match):
    with CaptureQueriesContext(connection) as queries:
        phone.tap(match, **bid(len(match.stored.record["hands"]) + 1))
    return " ".join(each["sql"] for each in queries)


def meanwhile(monkeypatch, act):
    """After the view has read the match and the right, and before the table is held."""
    save = entries.save
    monkeypatch.setattr(entries, "save", lambda *given: (act(), save(*given))[1])


def test_a_bid_scores_one_hand_and_renders_no_row(monkeypatch):
    match = created(*[MADE] * 5)
    scorer = match.scorer()
    scorer.get(match.path)
    scored, rendered = calls(monkeypatch, replay, "_row"), calls(monkeypatch, fragments, "one_line")
    assert "Ann 4 (4 of 13 bid)" in scorer.tap(match, **bid(6)).json()["board"]
    assert {deal.number for _, deal in scored} == {6}
    assert {template for template, _ in rendered} == {"play/board/card.html"}


def test_the_match_and_the_grant_are_read_once():
    match = created(MADE)
    sql = queries_of(match.scorer(), match)
    assert (sql.count("FROM tables_match"), sql.count("tables_grant"), len(match.lines)) == (1, 1, 2)


def test_so_is_a_cards_place_in_its_event():
    hall = Hall().draw()
    sql = queries_of(hall.scan(), hall.match())
    assert (sql.count("events_scan"), sql.count("tables_grant"), hall.match().lines) == (1, 1, ["4 . . ."])


def test_a_device_with_no_right_never_holds_the_table(match, phone):
    assert [word for word in ("SELECT", "UPDATE") if word in queries_of(phone, match)] == ["SELECT"]


def test_a_right_withdrawn_at_the_last_moment_is_gone(match, monkeypatch):
    scorer, _ = match.scorer(), match.owner()
    owner, other = (match.table.grants.filter(is_owner=each).last() for each in (True, False))
    meanwhile(monkeypatch, lambda: rights.withdraw(match.table, Writer(owner.device), other.pk))
    assert (scorer.tap(match, **bid()).status_code, match.lines) == (403, [])


def test_so_is_a_card_replaced_at_the_last_moment(monkeypatch):
    hall = Hall().draw()
    phone = hall.scan()
    meanwhile(monkeypatch, lambda: organise(hall.event, Writer(token=hall.token), links.replace_card(1)))
    assert (phone.tap(hall.match(), **bid()).status_code, hall.match().lines) == (403, [])


def test_an_entry_at_the_last_moment_is_not_lost(match, scorer, monkeypatch):
    meanwhile(monkeypatch, lambda: match.put(1, written(". 3 . .")))
    assert (scorer.tap(match, **bid()).status_code, match.lines) == (200, ["4 3 . ."])


def test_a_write_that_is_rolled_back_leaves_nothing_behind(match, scorer):
    with transaction.atomic():
        match.put(1, written(MADE))
        scorer.tap(match, **bid(2))
        transaction.set_rollback(True)
    match.put(1, written("1 1 1 1 / 4 3 3 3"))
    shown = scorer.tap(match, **bid(2)).json()["board"]
    assert ("bid 2, took 7" in shown, "bid 7, took 7" in shown) == (True, False)
    assert match.lines == ["1 1 1 1 / 4 3 3 3", "4 . . ."]


def test_a_sweep_is_told_only_of_tables_with_another_revision(monkeypatch):
    monkeypatch.setattr(queries, "IDS_IN_A_QUERY", 2)
    same, changed, deleted = (created(MADE).row.table for _ in range(3))
    known = [(each.pk, each.revision) for each in (same, changed, deleted)]
    with changing(changed.pk):
        pass
    deleted.is_deleted = True
    deleted.save()
    assert queries.revised([*known, (0, 1)]) == {
        changed.pk: changed.revision + 1,
        deleted.pk: None,
        0: None,
    }


def test_a_record_that_changes_with_no_new_version_is_read_again():
    match = created(MADE, MADE)
    recent_sheets.sheet_of(match.row)
    for change in ({"hands": [written("1 1 1 1 / 4 3 3 3"), written(MADE)]}, {"first_dealer": 2}):
        StoredMatch.objects.filter(pk=match.row.pk).update(record={**match.row.record, **change})
        assert recent_sheets.sheet_of(match.row) == match.row.sheet()


@pytest.mark.parametrize("first", ["Ann", "دانة"])
def test_a_board_made_from_the_last_is_the_same_as_one_made_afresh(first):
    ann = Scorer().start(MADE, MADE, MADE, players=[first, "Bob", "Cat", "Dan"])
    steps = [
        lambda: ann.enter("4 . . ."),
        lambda: ann.enter(MADE),
        ann.undo,
        lambda: ann.enter("4 3 3 2 / 4 3 3 3", ann.sees(2)),
        lambda: ann.enter(MADE, ann.sees(2)),
        lambda: ann.delete(1),
        lambda: ann.do(match_writes.change_rules({"target": 250})),
        lambda: ann.do(match_writes.end("called")),
        lambda: ann.do(match_writes.end(None)),
        lambda: ann.do(hand_writes.insert("h2", replace(ann.sees(1), dealer=3))),
    ]
    for step in steps:
        before = board.board_of(ann.row).html
        step()
        afresh = board._render(ann.row, ann.row.sheet(), None).board.html
        assert board.board_of(ann.row).html == afresh != before


def test_a_reply_is_gzipped_once_and_only_if_asked(match, scorer):
    plain = scorer.tap(match, **bid())
    body = {"content_type": "application/json", "HTTP_ACCEPT_ENCODING": "gzip"}
    packed = scorer.send(f"{match.path}entries", bid(), **body)
    assert (plain.get("Content-Encoding"), packed["Content-Encoding"]) == (None, "gzip")
    assert json.loads(gzip.decompress(packed.content)) == plain.json()


FINES = [{"side": 0, "points": 1, "note": f"{number} {'🂡' * 190}"} for number in range(20)]
CROWD = {"bids": [1] * 8, "tricks": [2, 0, *[1] * 4, 0, 0], "cards": 6}


@pytest.mark.parametrize(
    ("hands", "fields"),
    [
        ([], {}),
        ([MADE] * 40, {}),
        ([written(MADE, adjustments=FINES)] * 5, {}),
        ([CROWD] * 20, {"game": "nines", "players": list("abcdefgh")}),
    ],
)
def test_what_is_kept_of_a_match_is_no_larger_than_it_is_taken_to_be(hands, fields):
    warm, match = (created(*hands, rules={"target": 100_000}, **fields) for _ in range(2))
    board.board_of(warm.row)
    gc.collect()
    tracemalloc.start()
    try:
        assert board.board_of(match.row).deflated_message
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held <= board._bytes_in(board._latest.get((match.id, "en"))) <= 3 * held
