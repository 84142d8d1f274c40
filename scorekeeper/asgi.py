"""What `serve` runs: the live streams, beside Django as WSGI.

Django's own ASGI handler would cost three times the CPU for a page, and a thread for each viewer.
"""

import gc
import sys

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from scorekeeper import wsgi  # Sets Django up, which the imports below need.

# isort: split
from scorekeeper.events.models import Event
from scorekeeper.live.hub import Hub
from scorekeeper.live.stream import Streams
from scorekeeper.management import upkeep
from scorekeeper.server import addresses, stopping
from scorekeeper.server.asgi_types import App
from scorekeeper.server.gateway import Gateway
from scorekeeper.server.threads import Threads
from scorekeeper.tables import queries
from scorekeeper.tables.models import StoredMatch, Table


def _table_id_with(link: str) -> int | None:
    for model, column in ((StoredMatch, "table_id"), (Table, "pk"), (Event, "table_id")):
        for table_id in model.objects.filter(link=link).values_list(column, flat=True):
            return int(table_id)
    return None


_gateway = Gateway(wsgi.application, Threads(_table_id_with))
upkeep.begin()


async def _wind_up() -> None:
    stopping.out_of_time.set()
    await _gateway.threads.finish()
    stopping.checkpoint()


application: App = Streams(_gateway, Hub(queries.revised), at_shutdown=_wind_up)
if proxies := addresses.trusted_proxies():
    application = ProxyHeadersMiddleware(application, proxies)  # type: ignore[arg-type, assignment]

# A collection stops every request. Keep the young ones small, and the full one, which walks every
# viewer and cached hand, rare.
gc.freeze()
gc.set_threshold(700, 3, 2000)
# A request gives up the interpreter at each query, and would wait 5 ms for a long job to give it back.
sys.setswitchinterval(0.0003)
