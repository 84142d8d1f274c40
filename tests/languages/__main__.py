"""`python -m tests.languages [CODE]` brings the catalogues up to date with the source, or begins one."""

import sys

import polib
from babel import Locale, UnknownLocaleError
from babel.messages.plurals import get_plural

from tests.languages.sentences import LOCALE, by_code, is_for_books, marked


def updated(catalogue, is_wanted):
    """What is no longer said goes. What is new is added, empty."""
    known, forms = by_code(catalogue), int(catalogue.metadata["Plural-Forms"].split(";")[0].split("=")[1])
    catalogue[:] = filter(is_wanted, marked().values())
    for entry in catalogue:
        old = known.get((entry.msgctxt, entry.msgid), polib.POEntry())
        entry.tcomment = old.tcomment
        entry.flags += ["fuzzy"] if old.fuzzy else []
        if entry.msgid_plural:
            entry.msgstr_plural = {form: old.msgstr_plural.get(form, "") for form in range(forms)}
        else:
            entry.msgstr = old.msgstr
    return catalogue


def begun(code):
    """It starts with its own name, or the list of languages would offer a second "English"."""
    try:
        name = Locale.parse(code).display_name
    except (ValueError, UnknownLocaleError):
        sys.exit(f"{code} is not a language's code. Write it as fr or pt_BR.")
    catalogue = polib.POFile()
    catalogue.append(
        polib.POEntry(
            msgctxt="this language's name for itself", msgid="English", msgstr=name[0].upper() + name[1:]
        )
    )
    catalogue.metadata = {
        "Language": code,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": get_plural(code).plural_forms,
    }
    return catalogue


if __name__ == "__main__":
    for path in {*LOCALE.glob("*.po"), *(LOCALE / f"{code}.po" for code in sys.argv[1:])}:
        catalogue = polib.pofile(str(path)) if path.exists() else begun(path.stem)
        catalogue.wrapwidth = 0
        updated(catalogue, is_for_books if path.stem.endswith("_Books") else bool).save(str(path))
        print(f"{path.name}: {len(catalogue.untranslated_entries())} of {len(catalogue)} to translate")
