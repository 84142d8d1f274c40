"""The keypad's and the board's words."""

import re

from tests.languages.sentences import ROOT, marked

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
