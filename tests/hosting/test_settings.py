import re
from functools import partial

import pytest
from django.core.exceptions import ImproperlyConfigured

from scorekeeper.server import environment
from tests import servers
from tests.hosting import manual

READERS = {
    "SWITCH": partial(environment.switch, "SWITCH", default=True),
    "COUNT": partial(environment.count, "COUNT", default=5),
    "CHOICE": partial(environment.choice, "CHOICE", "host", "preload"),
    "PORT": partial(environment.port, "PORT", default=8000),
    "ORIGIN": partial(environment.origin, "ORIGIN"),
    "NETWORKS": partial(environment.networks, "NETWORKS"),
}


@pytest.mark.parametrize(
    ("name", "given", "read"),
    [
        ("SWITCH", "", True),
        ("SWITCH", " OFF ", False),
        ("CHOICE", "", "host"),
        ("CHOICE", "Preload", "preload"),
        ("PORT", "", 8000),
        ("PORT", "0", 0),
        ("COUNT", "", 5),
        ("COUNT", "20", 20),
        ("ORIGIN", "HTTPS://Cards.example.com/", "https://cards.example.com"),
        ("ORIGIN", "https://cards.example.com:443", "https://cards.example.com"),
        ("ORIGIN", "http://[fd00::2]:8080", "http://[fd00::2]:8080"),
        ("NETWORKS", "", []),
        ("NETWORKS", "127.0.0.1, 10.0.0.0/8", ["127.0.0.1/32", "10.0.0.0/8"]),
    ],
)
def test_a_setting_is_read(monkeypatch, name, given, read):
    monkeypatch.setenv(name, given)
    assert READERS[name]() == read


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("SWITCH", "false"),
        ("CHOICE", "on"),
        ("PORT", "65536"),
        ("PORT", "-1"),
        ("COUNT", "0"),
        ("COUNT", "many"),
        ("ORIGIN", "cards.example.com"),
        ("ORIGIN", "https://example.com/cards"),
        ("ORIGIN", "https://example.com:port"),
        ("ORIGIN", "https://ann@example.com"),
        ("ORIGIN", "https://[fd00"),
        ("NETWORKS", "localhost"),
        ("NETWORKS", "*"),
    ],
)
def test_a_mistyped_setting_is_refused_by_name(monkeypatch, name, given):
    monkeypatch.setenv(name, given)
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must"):
        READERS[name]()


@pytest.mark.parametrize(
    "url",
    ["mysql://ann:hush@127.0.0.1/a", "postgres://ann:hush@127.0.0.1:x/a", "postgres://ann:hush@127.0.0.1"],
)
def test_a_mistyped_database_url_is_refused_without_showing_its_password(monkeypatch, tmp_path, url):
    monkeypatch.setenv("DATABASE_URL", url)
    monkeypatch.setattr(environment, "find_spec", lambda name: True)
    with pytest.raises(ImproperlyConfigured, match=r"^DATABASE_URL must") as refusal:
        environment.database(tmp_path)
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(("url", "direct"), [("", "postgres://127.0.0.1/a"), ("postgres://127.0.0.1/a", "a")])
def test_a_direct_address_must_be_postgresqls_and_go_with_another(monkeypatch, tmp_path, url, direct):
    monkeypatch.setenv("DATABASE_URL", url)
    monkeypatch.setenv("SCOREKEEPER_LISTEN_URL", direct)
    monkeypatch.setattr(environment, "find_spec", lambda name: True)
    with pytest.raises(ImproperlyConfigured, match=r"^SCOREKEEPER_LISTEN_URL must"):
        environment.databases(tmp_path)


def test_postgresql_without_its_extra_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://127.0.0.1/scores")
    monkeypatch.setattr(environment, "find_spec", lambda name: None)
    with pytest.raises(ImproperlyConfigured, match=r"\[postgres\]"):
        environment.database(tmp_path)


def test_check_deploy_is_clean_with_an_https_address(tmp_path):
    env = servers.environment(tmp_path, **manual.settings_of_the_unit())
    checked = servers.run(env, "check", "--deploy")
    assert (checked.stdout, checked.stderr) == ("System check identified no issues (2 silenced).\n", "")


@pytest.mark.parametrize(
    ("asked", "claims"),
    [("", ""), ("subdomains", "; includeSubDomains"), ("preload", "; includeSubDomains; preload")],
)
def test_hsts_claims_only_what_was_asked_for(new_server, asked, claims):
    server = new_server(**manual.settings_of_the_unit(), SCOREKEEPER_HSTS=asked).start()
    assert server.http.get("/").headers["Strict-Transport-Security"] == f"max-age=31536000{claims}"


def test_the_manual_lists_every_setting():
    source = "".join(
        (servers.ROOT / f"scorekeeper/{name}.py").read_text()
        for name in ("settings", "server/environment", "management/commands/serve")
    )
    read = re.findall(r'"(SCOREKEEPER_\w+|DATABASE_URL|PORT)"', source)
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", manual.PAGE, re.MULTILINE)) == set(read)
