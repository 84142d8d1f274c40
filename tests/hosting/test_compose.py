"""compose.yaml is held to what the other tests run. `.ci/run lint` checks it against Compose's schema."""

import re

from tests.hosting import manual
from tests.servers import ROOT

COMPOSE = (ROOT / "compose.yaml").read_text()


def test_its_caddyfile_is_the_manuals():
    written = COMPOSE.partition("content: |")[2].partition("\nvolumes:")[0]
    written = re.sub(r"\$\{SCOREKEEPER_DOMAIN.*?\}", "cards.example.com", written)
    assert (
        written.replace("scorekeeper:8000", "127.0.0.1:8000").split() == manual.example("caddyfile").split()
    )


def test_it_passes_on_every_setting_that_a_host_would_change():
    settings = set(re.findall(r"^\| `([A-Z_]+)` \|", manual.PAGE, re.MULTILINE))
    passed = set(re.findall(r"^ +([A-Z_]+):", COMPOSE, re.MULTILINE))
    assert settings ^ passed == {"PORT", "SCOREKEEPER_DATA_DIR", "SCOREKEEPER_DOMAIN"}
