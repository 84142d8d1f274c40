"""Runs inside a test's server: counts what cannot be seen from outside, and fails on request."""

import gc
import json
import os
import threading
import time
from itertools import count
from unittest.mock import patch

from django.db.backends.signals import connection_created
from django.http import JsonResponse, StreamingHttpResponse
from django.views.decorators.csrf import csrf_exempt

from scorekeeper.server import jobs, limits
from scorekeeper.server.threads import Threads

LARGE_REPLY_BYTES = 10_000_000

_queries, _connections, _endless, _stuck, _writes_asked = [], [], [], [], []


def probed(constants=None):
    """A server's settings. `constants` replaces the product's own, by their dotted names."""
    return {"DJANGO_SETTINGS_MODULE": "tests.live.probe_settings", "PROBE": json.dumps(constants or {})}


def middleware(get_response):
    for name, value in json.loads(os.environ["PROBE"]).items():
        patch(f"scorekeeper.{name}", value).start()
    connection_created.connect(_watch)
    _count_writes()

    def answer(request):
        if request.path == "/probe/counts":
            return JsonResponse(_counts())
        if request.path == "/probe/large":
            chunks = [bytes(LARGE_REPLY_BYTES // 100)] * 100
            return StreamingHttpResponse(chunks, headers={"Content-Encoding": "identity"})  # Not gzipped.
        if request.path == "/probe/die-after-the-next-commit":
            signal = "scorekeeper.live.sources.table_changed.send"
            patch(signal, lambda *sender, **details: os._exit(1)).start()
        if request.path.endswith("/probe/stuck"):
            _stuck.append(None)
            threading.Event().wait()
        if request.path.endswith("/fault"):
            raise RuntimeError(f"{request.get_full_path()} {request.headers['Authorization']}")
        return get_response(request)

    return answer


@jobs.long_job("GET")
def endless_export(request, link):
    _work_for_ever()


@csrf_exempt
@jobs.long_job("POST", most_bytes=limits.MOST_UPLOAD_BYTES)
def endless_import(request, link):
    _work_for_ever()


def _work_for_ever():
    _endless.append(None)
    try:
        for _ in jobs.paced(count(), 1_000_000, "Counting"):
            time.sleep(0.01)
    finally:
        _endless.pop()


def _count_writes():
    """As they reach the gateway, before any has a thread."""
    run = Threads.run

    def counted(threads, scope, *rest):
        if scope["method"] == "PUT":
            _writes_asked.append(None)
        return run(threads, scope, *rest)

    Threads.run = counted


def _watch(connection, **signal):
    _connections.append(connection.alias)
    if _count_query not in connection.execute_wrappers:
        connection.execute_wrappers.append(_count_query)


def _count_query(execute, sql, *arguments):
    _queries.append(sql)
    return execute(sql, *arguments)


def _counts():
    gc.collect()
    return {
        "queries": len(_queries),
        "connections": len(_connections),
        "endless": len(_endless),
        "stuck": len(_stuck),
        "writes_asked": len(_writes_asked),
        "threads": threading.active_count(),
        "boards": sum(type(each).__name__ == "Board" for each in gc.get_objects()),
    }
