"""A made-up language with long words and no Latin letter, so that any Latin word on a page was not marked.

It goes by Greek's code, for Django's own months and messages, and for its decimal comma.
"""

import re
from string import ascii_letters

from tests.languages.__main__ import begun
from tests.languages.sentences import forms_of, marked

CODE = "el"
LETTERS = str.maketrans(ascii_letters, "αβςδεφγηιξκλμνοπθρστυψωχύζ" + "ΑΒΣΔΕΦΓΗΙΞΚΛΜΝΟΠΘΡΣΤΥΨΩΧΎΖ")
WORD_OR_MARKUP = re.compile(r"%\(\w+\)s|<[^>]*>|&\w+;|([A-Za-z]+)")


def lengthened(sentence):
    """By a third, as German is."""

    def word(found):
        letters = found[1]
        return (letters + letters[-1] * (len(letters) // 3)).translate(LETTERS) if letters else found[0]

    return WORD_OR_MARKUP.sub(word, sentence)


def write_catalogue(path):
    catalogue = begun(CODE)
    for entry in marked().values():
        english, _ = forms_of(entry)
        forms = english if entry.msgctxt == "date format" else [lengthened(each) for each in english]
        if entry.msgid_plural:
            entry.msgstr_plural = dict(enumerate(forms))
        else:
            entry.msgstr = forms[0]
        catalogue.append(entry)
    catalogue.save(str(path))
