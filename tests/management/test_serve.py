import io
import os
import signal
import socket
import stat

import pytest
import segno

from tests.hosting.pages import check_pages_and_their_files
from tests.servers import MANAGE, Server, complaint, environment, is_listening, run

A_BID = {"bids": [4, None, None, None]}


def test_serve_needs_no_configuration(new_server, tmp_path):
    server = new_server(HOME=str(tmp_path), XDG_DATA_HOME="", is_first_start=True)
    del server.env["SCOREKEEPER_DATA_DIR"]
    check_pages_and_their_files(server.start())
    (database,) = tmp_path.rglob("scorekeeper.sqlite3")
    assert f"The data folder is {database.parent}." in server.log
    assert "DEBUG" not in server.http.get("/nowhere").text


def test_serve_prints_its_address_and_the_qr_code_of_it(new_server):
    server = new_server(SCOREKEEPER_PUBLIC_URL="http://kitchen:8000", PYTHONIOENCODING="utf-8").start()
    code = io.StringIO()
    segno.make_qr("http://kitchen:8000/").terminal(code, compact=True, border=2)
    assert server.log.startswith("Scorekeeper is at http://kitchen:8000/\n")
    assert code.getvalue() in server.log


def test_a_server_on_loopback_says_so_and_gives_links_that_open(server):
    assert server.log.startswith(f"Scorekeeper is at {server.url}/\nOnly this computer")
    made = server.http.post("/api/matches", json={"game": "nines", "players": list("ABC")}).json()
    assert made["url"] == f"{server.url}/m/{made['id']}/"


def test_the_secret_key_and_the_database_are_private_even_in_an_open_folder(tmp_path):
    tmp_path.chmod(0o755)
    assert run(environment(tmp_path), "links").returncode == 0
    for name in ("secret-key", "scorekeeper.sqlite3"):
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600


def test_a_restart_keeps_the_secret_key_and_rewrites_no_static_file(new_server):
    server = new_server(is_first_start=True).start()

    def written():
        files = [server.data_dir / "secret-key", *(server.data_dir / "static").rglob("*.*")]
        return {file: file.stat().st_ctime_ns for file in files}

    before = written()
    server.kill()
    server.start()
    assert written() == before
    assert len((server.data_dir / "secret-key").read_text()) >= 50


@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_ends_the_streams_and_exits_cleanly(new_server, new_database, watch, workers):
    server = new_server("--workers", workers, **new_database()).start()
    match = server.new_match()
    viewers = [watch(server, match.path) for _ in range(20)]
    match.put(1, A_BID)
    assert all(viewer.board_numbered(2) for viewer in viewers)
    os.killpg(server.process.pid, signal.SIGINT)  # As a terminal does: to every process.
    assert server.process.wait(20) == 0
    # A stream that was cut, not ended, would raise here.
    assert all(viewer.response.read().strip() in (b"", b"event: heartbeat\ndata:") for viewer in viewers)
    assert server.logged == []
    assert not is_listening(server.port)


def test_a_stalled_upload_does_not_keep_the_server_from_stopping(new_server):
    server = new_server().start()
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n")
        assert b" 100 " in connection.recv(100)
        assert server.interrupt() == 0
    assert "Traceback" not in server.log


def test_a_taken_port_gets_one_line(server, tmp_path):
    refused = run(environment(tmp_path), "serve", "--host", "127.0.0.1", "--port", server.port)
    assert f"Cannot listen on 127.0.0.1 port {server.port}" in complaint(refused)


def serve_with(data_dir, *arguments, **settings):
    return run(environment(data_dir, **settings), "serve", "--host", "127.0.0.1", "--port", 0, *arguments)


def test_an_unwritable_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()  # Permissions would not stop root.
    assert "Cannot write to the data folder" in complaint(serve_with(tmp_path / "file" / "data"))


@pytest.mark.parametrize(("name", "words"), [("static", "static"), ("scorekeeper.sqlite3", "the database")])
def test_a_stray_file_in_the_data_folder_gets_one_line(tmp_path, name, words):
    (tmp_path / name).write_text("something else " * 100)
    assert words in complaint(serve_with(tmp_path))


def test_a_bad_setting_or_option_gets_one_line(tmp_path):
    assert "SCOREKEEPER_RATE_LIMITS must" in complaint(serve_with(tmp_path, SCOREKEEPER_RATE_LIMITS="no"))
    assert "--workers must" in complaint(serve_with(tmp_path, "--workers", 0))


class WithoutPort(Server):
    def command(self):
        return [*MANAGE, "serve", "--host", "127.0.0.1"]


def test_the_default_port_comes_from_the_environment(tmp_path):
    server = WithoutPort(tmp_path)
    server.env["PORT"] = str(server.port)
    with server:
        assert server.log.startswith(f"Scorekeeper is at {server.url}/")
    assert "the PORT environment variable" in " ".join(server.run("serve", "--help").stdout.split())


def test_a_mistyped_port_matters_only_where_it_is_used(new_server):
    server = new_server(PORT="http").start()
    assert "PORT must be" in complaint(server.run("serve", "--host", "127.0.0.1"))


class Runserver(Server):
    def command(self):
        return [*MANAGE, "runserver", f"127.0.0.1:{self.port}"]


def test_migrate_and_runserver_give_a_working_app(tmp_path):
    server = Runserver(tmp_path)
    assert server.run("migrate").returncode == 0
    with server:
        match = check_pages_and_their_files(server)
        assert match.put(1, A_BID).status_code == 200
        assert "\nid: 2\ndata: " in server.http.get(f"{match.path}live").text
    assert "GET /m/…/" in server.log
    assert match.id not in server.log
