"""A proxy on loopback that drops, delays and repeats requests and replies."""

import contextlib
import http.client
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

FATES = {"pass": 50, "drop request": 8, "drop reply": 8, "delay": 14, "repeat": 10, "repeat later": 10}


class BadNetwork(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, server, seed):
        super().__init__(("127.0.0.1", 0), Relay)
        self.upstream, self.port = server.port, self.server_address[1]
        # Entries draw apart, so that their fates do not depend on how many polls came between.
        self.entries, self.others, self.fates = Random(seed), Random(seed + 1), Counter()
        self.late_repeats = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()

    def fate_of(self, path):
        """Pages and their files pass, since plain http promises no reload without a network."""
        if not path.partition("?")[0].endswith(("/entries", "/board", "/live")):
            return "pass"
        is_entry = path.endswith("/entries")
        (fate,) = (self.entries if is_entry else self.others).choices(list(FATES), list(FATES.values()))
        self.fates[fate] += is_entry
        return fate


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = (self.command, self.path, body, dict(self.headers))
        fate = self.server.fate_of(self.path)
        if fate == "drop request":
            return
        with contextlib.suppress(OSError, http.client.HTTPException):
            if fate == "repeat" and body:
                self.ask(request).read()
            if fate == "repeat later" and body:
                self.server.late_repeats.append(threading.Timer(1.5, self.ask_quietly, [request]))
                self.server.late_repeats[-1].start()
            reply = self.ask(request)
            if fate != "drop reply":
                self.pass_on(reply, pause=0.3 if fate == "delay" else 0)

    do_GET = do_POST = relay

    def ask(self, request):
        connection = http.client.HTTPConnection("127.0.0.1", self.server.upstream, timeout=30)
        method, path, body, headers = request
        connection.request(method, path, body, {**headers, "Connection": "close"})
        return connection.getresponse()

    def ask_quietly(self, request):
        with contextlib.suppress(OSError, http.client.HTTPException):
            self.ask(request).read()

    def pass_on(self, reply, pause):
        with reply:
            self.send_response_only(reply.status)
            for name, value in reply.getheaders():
                if name.lower() != "transfer-encoding":
                    self.send_header(name, value)
            time.sleep(pause)
            self.end_headers()
            while chunk := reply.read1():
                self.wfile.write(chunk)
                time.sleep(pause)
