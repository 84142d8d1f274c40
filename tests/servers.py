"""The real `scorekeeper serve`, on loopback, with a data folder of its own."""

import os
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path

import httpx

from scorekeeper.server.data_folder import DATABASE_FILE, exclusively

ROOT = Path(__file__).parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]
PLAYERS = ["Ann", "Bob", "Cat", "Dan"]
# Loading the usual authorities takes longer than many tests do.
NO_AUTHORITIES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as connection:
        return connection.connect_ex(("127.0.0.1", port)) == 0


def eventually(condition, seconds=20):
    """Wait for something that is bound to happen. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.03)
    return result


def environment(data_dir, **settings):
    # The last would have each of some hundred processes compile the product again.
    ours = ("SCOREKEEPER_", "DJANGO_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**inherited, "SCOREKEEPER_DATA_DIR": str(data_dir), **settings}


def run(env, *arguments):
    return subprocess.run(
        [*MANAGE, *map(str, arguments)], env=env, capture_output=True, text=True, timeout=120
    )


def complaint(result):
    """The one line with which a command refused."""
    assert result.returncode == 1, result.stdout
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr


class Server:
    prepared = None  # Where to keep a data folder that has been through a first start, which takes seconds.

    def __init__(self, folder, *arguments, is_first_start=False, **settings):
        self.is_first_start = is_first_start
        self.data_dir, self.log_file = Path(folder, "data"), Path(folder, "server.log")
        Path(folder).mkdir(parents=True, exist_ok=True)
        self.arguments, self.env = arguments, environment(self.data_dir, **settings)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # Sooner than the server closes an idle connection, or the two would race.
        limits = httpx.Limits(keepalive_expiry=2)
        self.http = httpx.Client(
            base_url=self.url, timeout=30, trust_env=False, limits=limits, verify=NO_AUTHORITIES
        )
        self.process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *error):
        self.kill()
        self.http.close()

    def command(self):
        return [*MANAGE, "serve", "--host", "127.0.0.1", "--port", str(self.port), *self.arguments]

    def launch(self):
        if self.prepared and not self.is_first_start:
            self._take_prepared_data()
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                self.command(), env=self.env, stdout=log, stderr=log, start_new_session=True
            )
        return self

    def _take_prepared_data(self):
        source = self.prepared / "data"
        with exclusively(self.prepared.with_suffix(".lock")):
            if not source.exists():
                with Server(self.prepared, is_first_start=True) as first:
                    first.interrupt()
        self.data_dir.mkdir(mode=0o700, exist_ok=True)
        if not (self.data_dir / "static").exists():
            shutil.copytree(source / "static", self.data_dir / "static", copy_function=os.link)
        if "DATABASE_URL" not in self.env and not (self.data_dir / DATABASE_FILE).exists():
            shutil.copy(source / DATABASE_FILE, self.data_dir)

    def start(self):
        return self.launch().wait_until_up()

    def wait_until_up(self):
        def is_up():
            assert self.process.poll() is None, self.log
            try:
                return self.http.get("/healthz").status_code == 200
            except httpx.TransportError:
                return False

        eventually(is_up, 60)
        return self

    def interrupt(self):
        """Ctrl-C. Returns the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(20)

    def kill(self):
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def run(self, *arguments):
        """Another command, on the same data."""
        return run(self.env, *arguments)

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def logged(self):
        """The lines that followed the latest start's announcement."""
        return self.log.rpartition("Ctrl-C stops the server.\n")[2].splitlines()

    def new_match(self, token=None, **match):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = self.http.post(
            "/api/matches", json={"game": "spades", "players": PLAYERS, **match}, headers=headers
        )
        assert response.status_code == 201, response.text
        return ApiMatch(self, response.json())


class ApiMatch:
    def __init__(self, server, created):
        self.server, self.id, self.token = server, created["id"], created["token"]
        self.path = f"/m/{self.id}/"
        self.table_path, self.scorer_path = (
            httpx.URL(created[name]).path for name in ("table_url", "scorer_url")
        )
        self.owner_path = httpx.URL(created.get("owner_url", "")).path

    def read(self, via=None):
        return (via or self.server).http.get(f"/api/matches/{self.id}").json()

    def put(self, number, hand, was=None, key=None, via=None):
        headers = {"Authorization": f"Bearer {self.token}", **({"Idempotency-Key": key} if key else {})}
        body = {"hand": hand, **({"was": was} if was else {})}
        return (via or self.server).http.put(
            f"/api/matches/{self.id}/hands/{number}", json=body, headers=headers
        )


class ApiEvent:
    """Of pairs, which are called Team 1 and so on unless `names` are given."""

    def __init__(self, server, pairs, *stages, names=(), token=None, **plan):
        names = [*names, *(f"Team {number}" for number in range(len(names) + 1, pairs + 1))]
        entrants = [{"name": name, "players": [f"N{at}", f"S{at}"]} for at, name in enumerate(names)]
        response = server.http.post(
            "/api/events",
            json={"game": "spades", "entrants": entrants, "stages": stages, **plan},
            headers={"Authorization": f"Bearer {token}"} if token else {},
        )
        assert response.status_code == 201, response.text
        self.server, self.id, self.token = server, response.json()["id"], response.json()["token"]
        self.path, self.organiser_path = f"/e/{self.id}/", httpx.URL(response.json()["organiser_url"]).path
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def draw(self):
        """Returns the new round's matches, by card table."""
        response = self.server.http.post(f"/api/events/{self.id}/rounds", headers=self.headers)
        assert response.status_code == 201, response.text
        made = {"token": self.token, "table_url": "", "scorer_url": ""}
        return [ApiMatch(self.server, each | made) for each in response.json()["rounds"][-1]["matches"]]

    def settle(self, matches):
        """The first side wins each."""
        for match in matches:
            path, result = f"/api/matches/{match.id}/result", {"totals": [512, -130]}
            self.server.http.put(path, json=result, headers=self.headers).raise_for_status()
