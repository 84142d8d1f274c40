import os
from unittest.mock import patch

import ifaddr
import pytest

from scorekeeper.server import addresses

LOOPBACK = {"lo": "127.0.0.1"}


@pytest.fixture(autouse=True)
def _never_served(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    with patch.dict(os.environ):
        yield


@pytest.fixture
def machine_has(monkeypatch):
    def install(ips):
        adapters = [
            # On Windows only the second name says what an adapter is.
            ifaddr.Adapter("{GUID}", name, [ifaddr.IP(("fe80::1", 0, 2), 64, name), ifaddr.IP(ip, 24, name)])
            for name, ip in {**LOOPBACK, **ips}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return install


@pytest.mark.parametrize(
    ("others", "name", "ip"),
    [
        ({}, "wlan0", "192.168.1.20"),
        ({"docker0": "172.17.0.1", "virbr0": "192.168.122.1"}, "wlp2s0", "10.0.0.8"),
        ({"utun3": "10.8.0.6", "bridge100": "192.168.64.1"}, "en0", "172.20.10.2"),
        ({"VirtualBox Host-Only Ethernet Adapter": "192.168.56.2"}, "Intel(R) Wi-Fi 6", "192.168.86.4"),
        ({"Hyper-V Virtual Ethernet Adapter": "192.168.0.7"}, "Realtek PCIe GbE", "10.0.0.8"),
        ({"eth1": "192.168.0.1", "eth2": "100.64.0.9"}, "eth0", "10.0.0.8"),
        ({"eth1": "10.0.0.8", "eth2": "169.254.3.3"}, "wlan0", "192.168.1.20"),
        ({}, "tailscale0", "100.64.0.9"),
    ],
)
def test_the_address_is_the_one_that_a_phone_can_reach(machine_has, others, name, ip):
    machine_has({**others, name: ip})
    assert addresses.lan_host() == ip


def test_without_an_address_the_machines_name_is_used(machine_has):
    with patch("socket.gethostname", return_value="kitchen.home"):
        machine_has({})
        assert addresses.lan_host() == "kitchen.local"
        with patch("ifaddr.get_adapters", side_effect=PermissionError):
            assert addresses.lan_host() == "kitchen.local"


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("localhost:8000", "http://192.168.1.20:8000"),
        ("127.0.0.1:8001", "http://192.168.1.20:8001"),
        ("0.0.0.0:8000", "http://192.168.1.20:8000"),
        ("[::1]:8000", "http://192.168.1.20:8000"),
        ("cards.localhost", "http://192.168.1.20"),
        ("kitchen.local:8000", "http://kitchen.local:8000"),
        ("[fd00::2]:8000", "http://[fd00::2]:8000"),
    ],
)
def test_links_keep_the_name_in_use_unless_it_means_this_device(machine_has, rf, settings, host, origin):
    machine_has({"wlan0": "192.168.1.20"})
    addresses.remember_listening("0.0.0.0", 8000)
    assert addresses.origin_of(rf.get("/", HTTP_HOST=host)) == origin
    settings.PUBLIC_URL = "https://cards.example.com"
    assert addresses.origin_of(rf.get("/", HTTP_HOST=host)) == "https://cards.example.com"


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("0.0.0.0", "http://192.168.1.20:9000"),
        ("::", "http://192.168.1.20:9000"),
        ("10.0.0.8", "http://10.0.0.8:9000"),
        ("fd00::2", "http://[fd00::2]:9000"),
    ],
)
def test_commands_print_links_to_where_the_server_last_listened(machine_has, host, origin):
    machine_has({"wlan0": "192.168.1.20"})
    assert addresses.last_served_origin() == "http://192.168.1.20:8000"
    addresses.remember_listening(host, 9000)
    assert addresses.last_served_origin() == origin


@pytest.mark.parametrize(
    ("host", "public_url", "configured", "trusted"),
    [
        ("127.0.0.1", "https://cards.example.com", [], ["127.0.0.0/8", "::1"]),
        ("::1", "https://cards.example.com", [], ["127.0.0.0/8", "::1"]),
        ("127.0.0.1", "https://cards.example.com", ["10.0.0.0/8"], ["10.0.0.0/8"]),
        ("127.0.0.1", "", [], []),
        ("0.0.0.0", "https://cards.example.com", [], []),
        ("192.168.1.20", "https://cards.example.com", [], []),
    ],
)
def test_a_proxy_is_trusted_unasked_only_on_loopback_with_a_public_address(
    settings, host, public_url, configured, trusted
):
    settings.PUBLIC_URL, settings.TRUSTED_PROXIES = public_url, configured
    addresses.remember_listening(host, 8000)
    assert addresses.trusted_proxies() == trusted


def test_the_image_never_gives_out_its_own_internal_address(machine_has, rf):
    machine_has({"eth0": "172.18.0.2"})
    os.environ["SCOREKEEPER_INTERNAL_IN_IMAGE"] = "1"
    for host in ("localhost:8080", "192.168.1.20:8080"):
        assert addresses.origin_of(rf.get("/", HTTP_HOST=host)) == f"http://{host}"
