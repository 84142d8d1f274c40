"""What the product is measured against, served by the same uvicorn and gateway.

/page is a plain Django view. /live and /push are a bare ASGI broadcast.
"""

import asyncio

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse
from django.template import engines
from django.urls import path

from scorekeeper import settings as product

settings.configure(
    SECRET_KEY=product.SECRET_KEY,
    ALLOWED_HOSTS=["*"],
    DATABASES=product.DATABASES,
    DEFAULT_AUTO_FIELD=product.DEFAULT_AUTO_FIELD,
    INSTALLED_APPS=["scorekeeper.tables"],
    ROOT_URLCONF=__name__,
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates"}],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
    ],
)
django.setup()

from scorekeeper.server.gateway import Gateway  # noqa: E402
from scorekeeper.server.threads import Threads  # noqa: E402
from scorekeeper.tables.models import Player, Table  # noqa: E402

TEMPLATE = engines["django"].from_string(
    "<!DOCTYPE html><title>{{ table.name }}</title><h1>{{ table.name }}</h1><table>{% for row in rows %}"
    "<tr><td>{{ forloop.counter }}</td><td>{{ row.name }}</td><td>{{ row.folded_name }}</td>"
    "<td>{{ row.pk }}</td></tr>{% endfor %}</table>"
)
ROWS = 15


def page(request, link):
    table = Table.objects.get(link=link)
    rows = list(Player.objects.filter(table=table)[:ROWS])
    assert len(rows) == ROWS
    return HttpResponse(TEMPLATE.render({"table": table, "rows": rows}))


urlpatterns = [path("page/<link>", page), path("healthz", lambda request: HttpResponse("ok"))]
pages = Gateway(WSGIHandler(), Threads(lambda link: None))
viewers = []
version = 0


def event():
    return b"id: %d\ndata: %s\n\n" % (version, b"x" * 4096)


async def application(scope, receive, send):
    global version
    if scope.get("path") == "/live":
        viewers.append(queue := asyncio.Queue())
        queue.put_nowait(event())
        await send({"type": "http.response.start", "status": 200})
        while True:
            await send({"type": "http.response.body", "body": await queue.get(), "more_body": True})
    elif scope.get("path") == "/push":
        version += 1
        pushed = event()
        for queue in viewers:
            queue.put_nowait(pushed)
        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"0")]})
        await send({"type": "http.response.body"})
    else:
        await pages(scope, receive, send)
