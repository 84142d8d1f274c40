"""Every sentence that the source marks for translation."""

import ast
import re
from io import BytesIO
from pathlib import Path

import polib
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

from scorekeeper.server.catalogues import SCRIPTS

ROOT = Path(__file__).parents[2]
LOCALE = ROOT / "scorekeeper/locale"
SOURCES = {"scorekeeper": "*.py", "templates": "*.html", "static/js": "*.js"}
MARKERS = DEFAULT_KEYWORDS | {
    "phrase": None,
    "gettext_lazy": None,
    "gettext_noop": None,
    "counted": (1, 2),
    "ngettext_lazy": (1, 2),
    "phrase_in": ((1, "c"), 2),
    "pgettext_lazy": ((1, "c"), 2),
}
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]")


def marked():
    """As untranslated entries, by their context and English."""
    found = {}
    for folder, pattern in SOURCES.items():
        for path in sorted((ROOT / folder).rglob(pattern)):
            place = (path.relative_to(ROOT).as_posix(), "")
            for _, message, notes, context in _marked_in(path):
                one, many = (message, "") if isinstance(message, str) else message
                entry = found.setdefault((context, one), polib.POEntry(msgid=one, msgctxt=context))
                entry.msgid_plural = many or entry.msgid_plural
                entry.comment = " ".join(notes) or entry.comment
                entry.flags = ["python-format"] if PLACEHOLDER.search(one + entry.msgid_plural) else []
                entry.occurrences += [] if place in entry.occurrences else [place]
    return found


def _marked_in(path):
    text = path.read_text("utf-8")
    if path.suffix == ".py":
        # Babel reads tokens, and loses its place after `sheet.counted[0]`. It is given the calls alone.
        calls = (each for each in ast.walk(ast.parse(text)) if isinstance(each, ast.Call))
        marking = (each for each in calls if ast.unparse(each.func).rpartition(".")[2] in MARKERS)
        text = "\n".join(map(_literals_of, sorted(marking, key=lambda call: (call.lineno, call.col_offset))))
    elif path.suffix == ".html":
        text = "\n".join(line.strip() for line in templatize(text).splitlines())
    method = "javascript" if path.suffix == ".js" else "python"
    options = {"jsx": False, "parse_template_string": True}
    return extract(method, BytesIO(text.encode()), MARKERS, ["Translators:"], options, True)


def _literals_of(call):
    given = (ast.unparse(each) if isinstance(each, ast.Constant) else "0" for each in call.args)
    return f"{ast.unparse(call.func)}({', '.join(given)})"


def by_code(catalogue):
    return {(each.msgctxt, each.msgid): each for each in catalogue}


def forms_of(entry):
    """Its English, and its translation."""
    if entry.msgid_plural:
        return [entry.msgid, entry.msgid_plural], list(entry.msgstr_plural.values())
    return [entry.msgid], [entry.msgstr]


def is_for_books(entry):
    """Whether a table that says "books" needs another sentence. Scripts have both in their source."""
    english = PLACEHOLDER.sub("", entry.msgid + " " + entry.msgid_plural)
    is_servers = any(not place.startswith(SCRIPTS) for place, _ in entry.occurrences)
    return is_servers and entry.msgctxt != "whatever the table says" and re.search(r"\b[Tt]ricks?\b", english)
