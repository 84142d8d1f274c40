"""The keypad's and the board's words."""

import json
import re

import pytest
from django.test import Client
from django.utils import translation

from scorekeeper.play.boards.price_lists import price_list
from scorekeeper.rules.spades.game import Spades
from tests.languages.sentences import ROOT, marked
from tests.play.phones import created

CALL = re.compile(r'\b(?:phrase\(|counted\(|gettext\(|phrase_in\(\s*"[^"]+",)\s*"([^"]+)"')


def test_every_sentence_in_a_script_is_found_for_translation():
    """Babel misses a call among the values of another, and can be misled by a regular expression."""
    found = {(place, each.msgid) for each in marked().values() for place, _ in each.occurrences}
    written = {
        (path.relative_to(ROOT).as_posix(), code)
        for path in (ROOT / "static/js").rglob("*.js")
        for code in CALL.findall(path.read_text("utf-8"))
    }
    assert written - found == set()


def test_a_price_list_is_the_same_for_every_reader():
    made = []
    for language in ("es", "en", "en-books"):
        with translation.override(language):
            made.append(price_list.__wrapped__(Spades.of(4)))
    listed = json.loads(made[0].text)
    assert (len(set(made)), listed["title"], listed["titles"]["es"]) == (1, "Spades to 500", "Picas a 500")


@pytest.mark.django_db
def test_each_reader_has_the_board_in_their_own_words():
    match = created("4 3 3 2 / 4 3 3 3", "4 3 3 .", rules={"trick_word": "books"})
    english, spanish = (
        Client(headers={"Accept-Language": each}).get(f"{match.path}board").text for each in ("en", "es")
    )
    for one, other in [("the books taken", "las bazas hechas"), ("1 bag<", "1 bolsa<"), ("Hand 2", "Mano 2")]:
        assert (one in english, one in spanish, other in spanish) == (True, False, True)
