from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
)
INDEXABLE = ("home", "guide")


def declared_bytes(request: HttpRequest) -> int:
    declared = str(request.META.get("CONTENT_LENGTH", ""))
    return int(declared) if declared.isdecimal() else 0


def health_by_any_name(get_response: View) -> View:
    """A balancer asks each machine by its own address, not by the public name."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return middleware


def lean_static_files(get_response: View) -> View:
    """A file that is named by its content is never asked about again."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "immutable" in response.get("Cache-Control", ""):
            for name in ("ETag", "Last-Modified", "Referrer-Policy"):
                del response[name]
        return response

    return middleware


def page_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.setdefault("Cache-Control", "private, no-cache")
        if not (request.resolver_match and request.resolver_match.url_name in INDEXABLE):
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return middleware
