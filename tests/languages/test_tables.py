"""What a table stores is in no language."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.utils import translation

from scorekeeper.rules.hand import Adjustment
from scorekeeper.rules.match import Result, Start, Substitute
from scorekeeper.server import languages
from scorekeeper.tables import log_lines, summaries
from scorekeeper.tables.models import Change, Grant
from scorekeeper.tables.refusals import Conflict
from scorekeeper.tables.writes import match_writes, phone_moves, players, rights
from tests.tables.scorers import MADE, Scorer

pytestmark = pytest.mark.django_db


def in_both(read):
    with translation.override("es"):
        spanish = read()
    return read(), spanish


def play_an_evening():
    ann = Scorer().start()
    ann.enter("4 . . .")
    ann.undo()
    ann.enter(MADE, adjustments=(Adjustment(0, -10, "late"),))
    ann.do(match_writes.change_rules({"target": 300, "trick_word": "books"}))
    ann.do(match_writes.set_result(Result((310, 200))))
    ann.do(match_writes.set_result(None))
    ann.do(match_writes.end("conceded", 1))
    return ann


def test_the_same_is_stored_whatever_the_language_of_the_writer():
    def stored():
        row = play_an_evening().row
        return row.summary, list(row.changes.order_by("pk").values_list("words", "undo_label"))

    in_english, in_spanish = in_both(stored)
    assert in_english == in_spanish


@pytest.mark.parametrize(
    ("line", "details", "english", "spanish"),
    [
        ("nil . . .", {}, "Ann bid nil", "Ann pidió nil"),
        ("4 3 3 3 / 7 . & .", {}, "Ann & Cat took 7", "Ann & Cat hicieron 7"),
        (MADE, {"docked": (1, 0)}, "Ann & Cat docked 1 trick", "1 baza menos para Ann & Cat"),
        (
            MADE,
            {"adjustments": (Adjustment(1, -10, "100% late"),)},
            "added −10 for Bob & Dan (100% late)",
            "se anotó −10 a Bob & Dan (100% late)",
        ),
    ],
)
def test_a_change_to_a_hand_is_read_in_each_language(line, details, english, spanish):
    ann = Scorer().start()
    ann.enter(line, **details)
    told = in_both(lambda: ann.log[-1])
    assert [each.endswith(end) for each, end in zip(told, (english, spanish), strict=True)] == [True, True]


@pytest.mark.parametrize(
    ("operation", "english", "spanish"),
    [
        (
            match_writes.set_result(Result((310, 200))),
            "Result recorded: Ann & Cat win by 110. Ann & Cat 310, Bob & Dan 200",
            "Resultado registrado: Ann & Cat ganan por 110. Ann & Cat 310, Bob & Dan 200",
        ),
        (
            match_writes.change_rules({"target": 300}),
            "Rules changed. Play to: 500 → 300",
            "Reglas cambiadas. Meta: 500 → 300",
        ),
        (
            match_writes.redate(datetime(2026, 8, 3, 19, 5, tzinfo=UTC)),
            "Date set to 3 Aug 2026, 19:05",
            "Fecha cambiada al 3 ago 2026, 19:05",
        ),
        (
            match_writes.carry_over(Start((120, 90), (1, 2), 1)),
            "From paper: Ann & Cat 120, Bob & Dan 90; bags 1, 2; 1 hand",
            "Del papel: Ann & Cat 120, Bob & Dan 90; bolsas 1, 2; 1 mano",
        ),
        (
            match_writes.substitute(Substitute(1, "Eve", 2)),
            "Eve takes Bob's seat from hand 2",
            "Eve ocupa el asiento de Bob desde la mano 2",
        ),
        (
            match_writes.clear,
            "Match cleared. It had 1 hand: Ann & Cat 70, Bob & Dan 60",
            "Partida vaciada. Tenía 1 mano: Ann & Cat 70, Bob & Dan 60",
        ),
    ],
)
def test_a_change_to_a_match_is_read_in_each_language(operation, english, spanish):
    ann = Scorer().start(MADE)
    ann.do(operation)
    assert in_both(lambda: ann.log[-1]) == (english, spanish)


def test_the_log_says_books_where_its_reader_does():
    ann = Scorer().start()
    ann.enter(MADE, docked=(2, 0))
    with languages.saying("books"):
        assert ann.log[-1].endswith("docked 2 books")


def test_undo_names_what_it_would_undo_in_each_language():
    ann = Scorer().start()
    ann.enter("3 . . .")
    assert in_both(lambda: ann.undoable[-1]["label"]) == ("Ann's 3", "el 3 de Ann")


@pytest.mark.parametrize("english", ["Hand 1: Ann bid 3", '["joined","Eve"] joined', "100% joined", ""])
def test_what_an_older_release_logged_stays_as_it_was(english):
    assert in_both(lambda: Change(words=english).told) == (english, english)


def test_two_packages_cannot_log_under_one_code():
    with pytest.raises(ValueError, match="joined"):
        log_lines.sign_up({"joined": str})


def test_a_summary_is_read_in_each_language_and_follows_a_rename():
    ann = Scorer().start(MADE, ended="called", side_names=["", "Them"])
    with translation.override("es"):
        players.rename(ann.table.players.get(name="Ann"), ann.writer(), "Ana")
    assert in_both(lambda: (ann.row.headline, ann.row.verdict)) == (
        ("Spades to 500", "Ana & Cat win by 10"),
        ("Picas a 500", "Ana & Cat ganan por 10"),
    )
    assert summaries.rewrite(ann.table.matches.all()) == 0


def test_a_refusal_is_in_its_readers_language():
    ann = Scorer().start()
    blank = ann.sees()
    ann.enter("3 . . .")
    with pytest.raises(Conflict) as refused:
        ann.enter("4 . . .", was=blank)
    assert in_both(lambda: str(refused.value)) == (
        "Someone else has entered this differently.",
        "Alguien más lo ha anotado de otra forma.",
    )


def test_a_new_group_is_named_once_for_whoever_starts_it():
    with translation.override("es"):
        ann = Scorer().start()
    assert ann.table.name == "Grupo de Ann"


@pytest.mark.parametrize(("given", "due"), [("", "Chrome en Android"), ("Ann's", "Ann's")])
def test_a_moved_device_keeps_only_a_name_that_it_was_given_though_the_language_has_changed(given, due):
    table, old, new = Scorer().start().table, Scorer().writer(), Scorer().writer()
    rights.join(table, replace(old, device_label="Safari on iPhone"), table.scorer_token, given)
    move = phone_moves.offer(old.device)
    phone_moves.ask_for(move, replace(new, device_label="Chrome en Android"))
    phone_moves.approve(move, replace(old, device_label="Safari en iPhone"), [])
    assert Grant.objects.get(device=new.device).label == due
