"""Django alone. Under a plain WSGI server there are no streams, and pages poll instead."""

import os
import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from scorekeeper.server import assets, disk, occupancy

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.settings")
django.setup(set_prefix=False)

from scorekeeper.management import loose_ends, upkeep  # noqa: E402 - their models need Django set up.

disk.refuse_a_throwaway_one()
occupancy.occupy()
assets.collect()  # Before the handler is made, which is when WhiteNoise lists the files.
_django = WSGIHandler()

# Uvicorn loads this in its event loop, where Django allows no query.
_clearing = threading.Thread(target=loose_ends.before_serving)
_clearing.start()
_clearing.join()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    upkeep.begin()  # Not sooner, since a server may fork once it has loaded this.
    if settings.HTTPS_ONLY:
        # The proxy has ended TLS and redirects plain http itself. Django would redirect for ever.
        environ["wsgi.url_scheme"] = "https"
    # Django fails on a charset that it does not know, before any middleware can refuse it. All here is UTF-8.
    kind, *parameters = environ.get("CONTENT_TYPE", "").split(";")
    boundary = [each for each in parameters if each.strip().lower().startswith("boundary=")]
    environ["CONTENT_TYPE"] = ";".join([kind, *boundary])
    return _django(environ, start_response)
