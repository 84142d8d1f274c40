import io
from wsgiref.validate import check_environ

from django.core.handlers.wsgi import WSGIRequest

from scorekeeper.server.asgi_types import environ_of


def test_django_reads_the_request_that_was_sent():
    scope = {
        "method": "POST",
        "scheme": "https",
        "http_version": "1.1",
        "path": "/zoë/",
        "query_string": b"a=%C3%AB",
        "client": ("192.0.2.7", 50_000),
        "server": ("127.0.0.1", 8000),
        "headers": [
            *((b"cookie", b"a=1"), (b"cookie", b"b=2"), (b"accept", b"a/b"), (b"accept", b"c/d")),
            *((b"content-type", b"text/plain"), (b"transfer-encoding", b"chunked")),
            (b"x_csrftoken", b"disguised"),
        ],
    }
    environ = environ_of(scope, io.BytesIO(b"hello"), 5)
    check_environ(environ)
    request = WSGIRequest(environ)
    assert (request.scheme, request.path, request.GET["a"], request.body) == ("https", "/zoë/", "ë", b"hello")
    assert (request.COOKIES, request.META["REMOTE_ADDR"]) == ({"a": "1", "b": "2"}, "192.0.2.7")
    assert dict(request.headers) == {
        "Accept": "a/b,c/d",
        "Content-Length": "5",
        "Content-Type": "text/plain",
        "Cookie": "a=1; b=2",
    }
