"""Static files: collected into the data folder at start, under names that change with their content.

Only the keypad is built, by bundle.js. Other scripts lose just their comments and indents, since rjsmin
corrupts nested template strings.
"""

import hashlib
import re
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from django.urls import reverse
from django.utils.translation import to_locale
from whitenoise.storage import CompressedManifestStaticFilesStorage

from scorekeeper.server import catalogues, languages
from scorekeeper.server.data_folder import exclusively

# django-htmx ships several builds and their extensions; pages load only htmx-2.min.js.
UNUSED = ["ext", "htmax-*", "htmx-4*", "htmx-2.js", "sources.json"]
# Only comments that begin a line, which no string in these files can be taken for.
COMMENTS_AND_INDENTS = re.compile(rb"^[ \n]*(?://[^\n]*\n|/\*(?:(?!\*/).)*\*/\n)?", re.MULTILINE | re.DOTALL)
# No string in a stylesheet here holds a brace or a semicolon.
SPACES_IN_STYLES = re.compile(rb"(?<=[;{}])\s+| (?={)|;\s*(?=})")


class AssetStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    max_post_process_passes = 12  # One for each link in the longest chain of imports.

    def _save(self, name: str, content: "File[bytes]") -> str:
        """Comments and type annotations are for the next engineer, and would be a fifth of a phone's load."""
        if name.startswith(("js/", "css/")):
            text = COMMENTS_AND_INDENTS.sub(b"", b"".join(content.chunks()))
            content = ContentFile(SPACES_IN_STYLES.sub(b"", text) if name.startswith("css/") else text)
        return str(super()._save(name, content))


def collect() -> None:
    """Only if a source has changed: collecting rewrites files that another worker may be serving."""
    if settings.DEBUG:
        return
    record, sources = Path(settings.STATIC_ROOT, ".sources"), _digest_of_sources()
    with exclusively(settings.DATA_DIR / "static.lock"):
        if not (record.exists() and record.read_text() == sources):
            record.unlink(missing_ok=True)
            call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED)
            record.write_text(sources)


def _digest_of_sources() -> str:
    digest = hashlib.sha256()
    found = {name: storage.path(name) for finder in get_finders() for name, storage in finder.list(UNUSED)}
    for name, path in sorted(found.items()):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()


def bundled(script: str) -> str:
    """Its address. While debugging it is the modules', so that an edit shows at once."""
    return staticfiles_storage.url(f"{'js' if settings.DEBUG else 'bundles'}/{script}")


def build() -> str:
    """Differs whenever a page's scripts do: with any static file, and with the language that they speak."""
    files, language = str(getattr(staticfiles_storage, "manifest_hash", "")), languages.current()
    return files if language == languages.ENGLISH else f"{files}.{to_locale(language)}.{catalogues.digest()}"


def script_words() -> str:
    """The address of the scripts' sentences in this language. They have the English ones already."""
    if (language := languages.current()) == languages.ENGLISH:
        return ""
    return reverse("script-words", args=[language, catalogues.digest()])


def urls() -> list[str]:
    names = getattr(staticfiles_storage, "hashed_files", {})
    files = [staticfiles_storage.url(name) for name in names if name.endswith((".css", ".js", ".svg"))]
    return [*files, *filter(None, [script_words()])]
