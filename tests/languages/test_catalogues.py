"""What a translator, or whoever adds a sentence, can get wrong. CONTRIBUTING.md has the steps."""

import re

import polib
import pytest

from scorekeeper.server.catalogues import SCRIPTS
from tests.languages.sentences import LOCALE, PLACEHOLDER, ROOT, by_code, forms_of, is_for_books, marked

TAG = re.compile(r"<[^>]+>")
CATALOGUES = sorted(path.name for path in LOCALE.glob("*.po"))


@pytest.fixture(scope="module")
def sentences():
    return marked()


def translated(name):
    return by_code(polib.pofile(str(LOCALE / name)).translated_entries())


def test_spanish_has_every_sentence_and_no_other(sentences):
    spanish = translated("es.po")
    assert spanish.keys() == sentences.keys()
    assert [code for code, each in sentences.items() if each.msgid_plural != spanish[code].msgid_plural] == []


def test_every_sentence_about_tricks_has_one_about_books(sentences):
    books = translated("en_Books.po")
    assert books.keys() == {code for code, each in sentences.items() if is_for_books(each)}
    said = (PLACEHOLDER.sub("", form) for each in books.values() for form in forms_of(each)[1])
    assert [each for each in said if re.search(r"\btricks?\b", each, re.IGNORECASE)] == []


def test_phones_are_sent_every_sentence_that_scripts_use(sentences):
    def of_scripts(entries):
        return {code for code, each in entries.items() if any(SCRIPTS in at for at, _ in each.occurrences)}

    assert of_scripts(translated("es.po")) == of_scripts(sentences) != set()


def test_no_sentence_of_a_script_is_hidden_among_the_values_of_another(sentences):
    scripts = "".join(path.read_text("utf-8") for path in (ROOT / SCRIPTS).rglob("*.js"))
    said = set(re.findall(r'\b(?:phrase|counted|phrase_in\(\s*"[^"]*",)\(?\s*"([^"\\]*)"', scripts))
    assert len(said) > 100
    assert said - {english for _, english in sentences} == set()


@pytest.mark.parametrize("name", CATALOGUES)
def test_a_translation_keeps_its_values_and_its_markup(name):
    plurals = polib.pofile(str(LOCALE / name)).metadata["Plural-Forms"]
    for entry in translated(name).values():
        english, forms = forms_of(entry)
        assert not entry.msgid_plural or f"nplurals={len(forms)};" in plurals, entry.msgid
        given = [set(PLACEHOLDER.findall(each)) for each in english]
        needed = set.intersection(*given) - {"%(count)s"}
        for form in forms:
            assert needed <= set(PLACEHOLDER.findall(form)) <= set.union(*given), form
            assert "%" not in PLACEHOLDER.sub("", form).replace("%%", ""), form
            assert sorted(TAG.findall(form)) == sorted(TAG.findall(english[-1])), form
            # Templates do not escape their own text, and some of it stands in attributes.
            assert '"' in TAG.sub("", english[0]) or '"' not in TAG.sub("", form), form


def test_spanish_never_says_fallar_which_also_means_to_trump():
    said = (form for each in translated("es.po").values() for form in forms_of(each)[1])
    assert [each for each in said if re.search(r"\bfall[aáeéoó]", each, re.IGNORECASE)] == []
