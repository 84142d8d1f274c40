"""A throw-away PostgreSQL on loopback, and a pooler to put in front of it.

`python -m tests.postgres COMMAND...` runs a command with TEST_POSTGRES_URL naming one.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from configparser import ConfigParser
from itertools import count
from pathlib import Path

from tests.hosting import manual
from tests.servers import eventually, free_port, is_listening


def program(name):
    """Debian keeps the server's programs off the PATH."""
    found = max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None) or shutil.which(name)
    assert found, f"PostgreSQL's {name} is not installed."
    return str(found)


class Cluster:
    def __init__(self, *, fsync="off"):
        self.fsync = fsync
        self.folder = Path(tempfile.mkdtemp(prefix="scorekeeper-postgres-"))
        self.port, self.process, self._numbers = free_port(), None, count()
        self.as_owner = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "postgres", "postgres")
            self.as_owner |= {"user": "postgres", "group": "postgres", "extra_groups": []}

    def __enter__(self):
        initdb = [program("initdb"), "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8"]
        try:
            subprocess.run(
                [*initdb, "--no-locale", "--no-sync"], check=True, stdout=subprocess.DEVNULL, **self.as_owner
            )
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        log_file, address = self.folder / "log", ["-h", "127.0.0.1", "-p", str(self.port)]
        with log_file.open("a") as log:
            command = [program("postgres"), "-D", "data", *address, "-k", "", "-c", f"fsync={self.fsync}"]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self.as_owner)

        def is_up():
            assert self.process.poll() is None, log_file.read_text()
            return subprocess.run([program("pg_isready"), "-q", "-U", "postgres", *address]).returncode == 0

        eventually(is_up, 60)
        return self

    def stop(self):
        if self.process:
            self.process.send_signal(signal.SIGINT)  # Ends the sessions without waiting for them.
            self.process.wait(60)

    def url(self, name="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """As a server's settings."""
        name = f"scores_{next(self._numbers)}"
        query(self.url(), f"CREATE DATABASE {name}")
        return {"DATABASE_URL": self.url(name)}


class Pooler:
    """PgBouncer in front of a cluster, set up as the hosting page says, but on loopback's free ports."""

    def __init__(self, cluster, **settings):
        self.cluster, self.port, self.process = cluster, free_port(), None
        self.file, users = (cluster.folder / f"pooler-{self.port}.{suffix}" for suffix in ("ini", "users"))
        users.write_text('"postgres" ""\n')
        config = ConfigParser()
        config.read_string(manual.example("dosini"))
        config["databases"] = {"*": f"host=127.0.0.1 port={cluster.port}"}
        local = {"listen_addr": "127.0.0.1", "listen_port": str(self.port), "unix_socket_dir": ""}
        config["pgbouncer"].update({**local, "auth_type": "trust", "auth_file": str(users), **settings})
        with self.file.open("w") as file:
            config.write(file)

    def __enter__(self):
        found = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
        assert found, "PgBouncer is not installed."
        log_file = self.file.with_suffix(".log")
        with log_file.open("a") as log:
            self.process = subprocess.Popen(
                [found, self.file], stdout=log, stderr=log, **self.cluster.as_owner
            )

        def is_up():
            assert self.process.poll() is None, log_file.read_text()
            return is_listening(self.port)

        eventually(is_up)
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    def new_database(self):
        """As a server's settings."""
        direct = self.cluster.new_database()["DATABASE_URL"]
        pooled = direct.replace(f":{self.cluster.port}/", f":{self.port}/")
        return {"DATABASE_URL": pooled, "SCOREKEEPER_LISTEN_URL": direct}


def query(url, sql):
    import psycopg  # Only installed with the "postgres" extra.

    with psycopg.connect(url, autocommit=True) as database:
        cursor = database.execute(sql)
        return cursor.fetchall() if cursor.description else None


if __name__ == "__main__":
    with Cluster() as cluster:
        url = cluster.new_database()["DATABASE_URL"]
        # These tests never commit. A vacuum would tell the planner that every table is empty, however full.
        query(url, "ALTER SYSTEM SET autovacuum = off")
        query(url, "SELECT pg_reload_conf()")
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "TEST_POSTGRES_URL": url}))
