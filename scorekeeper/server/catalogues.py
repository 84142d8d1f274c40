"""One .po file for each language, compiled into the data folder so that installing needs no gettext."""

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import polib
from django.conf import settings
from django.utils.translation import to_locale

from scorekeeper.server.data_folder import exclusively

BOOKS = "-books"  # Ends the name of a catalogue that is no language: the sentences of those who say "books".
SCRIPTS = "static/js/"


def found_in(folder: Path) -> dict[str, Path]:
    return {path.stem.lower().replace("_", "-"): path for path in sorted(folder.glob("*.po"))}


def languages_of(catalogues: Mapping[str, Path]) -> list[tuple[str, str]]:
    """As Django's setting has them. Their names are in their catalogues."""
    return [(code, code) for code in ("en", *catalogues) if not code.endswith(BOOKS)]


@cache
def digest() -> str:
    whole = b"".join(code.encode() + path.read_bytes() for code, path in settings.CATALOGUES.items())
    return hashlib.sha256(whole).hexdigest()[:6]


def compile_if_changed() -> None:
    folder = Path(settings.LOCALE_PATHS[0])
    record = folder / ".sources"
    with exclusively(settings.DATA_DIR / "locale.lock"):
        if not (record.exists() and record.read_text() == digest()):
            folder.mkdir(exist_ok=True)
            record.unlink(missing_ok=True)
            for code, path in settings.CATALOGUES.items():
                _compile(path, folder / to_locale(code) / "LC_MESSAGES")
            record.write_text(digest())


def _compile(source: Path, folder: Path) -> None:
    """Phones are sent only the sentences that scripts use."""
    folder.mkdir(parents=True, exist_ok=True)
    catalogue = polib.pofile(str(source))
    catalogue.save_as_mofile(str(folder / "django.mo"))
    catalogue[:] = [each for each in catalogue if any(at.startswith(SCRIPTS) for at, _ in each.occurrences)]
    catalogue.save_as_mofile(str(folder / "djangojs.mo"))
