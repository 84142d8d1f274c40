"""`python -m tests.hosting.image IMAGE` runs the Dockerfile's image with buildah, on loopback."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.hosting.load import hand, whole_hands
from tests.hosting.pages import check_pages_and_their_files
from tests.servers import Server

IMAGE = sys.argv[1]
HTTPS = {"SCOREKEEPER_PUBLIC_URL": "https://cards.example.com"}


def buildah(*arguments):
    return subprocess.run(["buildah", *arguments], check=True, capture_output=True, text=True).stdout.strip()


CONFIG = json.loads(buildah("inspect", "--type", "image", IMAGE))["Docker"]["config"]


class Container(Server):
    """A new one, which is removed afterwards. With no volume, it gets an unnamed one, as Docker's would."""

    def __init__(self, folder, volume=None, **settings):
        super().__init__(folder)
        self.name = buildah("from", "--pull-never", IMAGE)
        self.options = [f"--env={name}={value}" for name, value in {"PORT": self.port, **settings}.items()]
        if volume:
            (place,) = CONFIG["Volumes"]
            buildah("config", f"--volume={place}-", self.name)  # Or buildah would mount its own instead.
            self.options.append(f"--volume={volume}:{place}")

    def __exit__(self, *error):
        super().__exit__(*error)
        buildah("rm", self.name)

    def inside(self, *command):
        return ["buildah", "run", *self.options, self.name, "--", *command]

    def command(self):
        return self.inside(*CONFIG["Cmd"], "--host", "127.0.0.1")

    def run(self, *command):
        return subprocess.run(self.inside(*command), capture_output=True, text=True, timeout=120)

    def is_healthy(self):
        return self.run(*CONFIG["Healthcheck"]["Test"][1:]).returncode == 0

    def first_process(self):
        """The last of buildah's chain of children."""
        pid = self.process.pid
        while children := " ".join(
            each.read_text() for each in Path(f"/proc/{pid}/task").glob("*/children")
        ).split():
            (pid,) = map(int, children)
        return pid

    def stop(self):
        os.kill(self.first_process(), signal.SIGTERM)
        return self.process.wait(10)  # As long as Docker waits.

    def kill(self):
        if self.process and self.process.poll() is None:
            os.kill(self.first_process(), signal.SIGKILL)
        super().kill()


def new_volume(folder):
    """Docker gives a new volume to the user who owns its place in the image."""
    (volume := Path(folder, "volume")).mkdir()
    os.chown(volume, *map(int, CONFIG["User"].split(":")))
    return volume


with TemporaryDirectory() as folder:
    volume = new_volume(folder)
    with Container(folder, volume) as first:
        assert Path(f"/proc/{first.first_process()}").stat().st_uid != 0
        assert first.run("/opt/scorekeeper/bin/python", "-c", "import psycopg").returncode == 0
        assert first.is_healthy()
        check_pages_and_their_files(first)
        match = first.new_match()
        match.put(1, hand(1)).raise_for_status()
        assert first.stop() == 0
        assert first.logged == []
        assert not first.is_healthy()

    with Container(folder, volume, **HTTPS) as second:
        assert whole_hands(match, via=second) == 1
        assert "Ann's group" in second.run("scorekeeper", "tables", match.id).stdout
        match.put(2, hand(2), via=second).raise_for_status()
        assert second.run("sh", "-c", "cp $(ls backups/daily-* | head -1) restore.backup").returncode == 0
        assert second.stop() == 0
        assert whole_hands(match, via=second.start()) == 1
        assert list(volume.glob("*.backup")) == []
        assert second.stop() == 0

    with Container(folder) as trial:
        trial.new_match()
        assert trial.stop() == 0
        for place in ("/data", "/tmp/scores"):
            settings = (f"{name}={value}" for name, value in {**HTTPS, "SCOREKEEPER_DATA_DIR": place}.items())
            refused = trial.run("env", *settings, "timeout", "20", *CONFIG["Cmd"], "--host", "127.0.0.1")
            assert "this container's own disk" in refused.stderr, refused
print("The image keeps a hand through a new container, restores, stops, and needs a volume for https.")
