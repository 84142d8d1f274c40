"""Which language a request or a stream is answered in."""

from contextlib import AbstractContextManager, nullcontext

from django.conf import settings
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils import translation
from django.utils.cache import patch_vary_headers

from scorekeeper.server.asgi_types import Scope, header
from scorekeeper.server.catalogues import BOOKS
from scorekeeper.server.middleware import View

ENGLISH = "en"


def current() -> str:
    return (translation.get_language() or ENGLISH).removesuffix(BOOKS)


def names() -> dict[str, str]:
    """Each language's name for itself, by its code."""
    found = {}
    for code, _ in settings.LANGUAGES:
        with translation.override(code):
            found[code] = translation.pgettext("this language's name for itself", "English")
    return found


def in_english() -> AbstractContextManager[None]:
    """For what programs read."""
    return translation.override(ENGLISH)


def saying(trick_word: str) -> AbstractContextManager[None]:
    """Chooses between the sentences with "tricks" and those with "books", in a language that has both."""
    dialect = _dialect(trick_word)
    return nullcontext() if dialect == translation.get_language() else translation.override(dialect)


def say_from_now(trick_word: str) -> None:
    """As `saying`, until the request has been answered."""
    if (dialect := _dialect(trick_word)) != translation.get_language():
        translation.activate(dialect)


def _dialect(trick_word: str) -> str:
    language = current()
    return language + BOOKS if trick_word == "books" and language + BOOKS in settings.CATALOGUES else language


def is_for_programs(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.path.endswith(".json")


def own_language(get_response: View) -> View:
    """Django's LocaleMiddleware would translate the API, and name a dialect as a language."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with translation.override(_asked_in(request)):
            response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return middleware


def language_of(scope: Scope) -> str:
    """For a request that Django does not see."""
    request = HttpRequest()
    request.path = scope["path"]
    request.COOKIES = parse_cookie(header(scope, b"cookie"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language")
    return _asked_in(request)


def _asked_in(request: HttpRequest) -> str:
    return ENGLISH if is_for_programs(request) else translation.get_language_from_request(request)
