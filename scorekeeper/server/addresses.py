"""The address to put in links and QR codes: one that another phone can open."""

import ipaddress
import json
import os
import re
import socket
from contextlib import suppress

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

LISTENING_FILE = "listening.json"
# How `serve` tells its workers the one address that it listens on. Not a setting.
ONLY_HOST = "SCOREKEEPER_INTERNAL_ONLY_HOST"
# Containers, virtual machines and tunnels, which a phone on the Wi-Fi cannot reach.
VIRTUAL_ADAPTER = re.compile(
    r"^(docker|podman|cni|br-|bridge|lx[cd]br|virbr|veth|vmnet|vbox|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|vpn|tunnel|tailscale|zerotier",
    re.IGNORECASE,
)


def origin_of(request: HttpRequest) -> str:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    host, port = split_domain_port(request.get_host())
    if is_loopback(host):
        # If the server does not listen on the network's address, a link to that would open nowhere.
        host = os.environ.get(ONLY_HOST) or lan_host()
    return _origin(request.scheme or "http", host, port)


def trusted_proxies() -> list[str]:
    """Only a proxy can bring visitors from a public address to a server that listens on loopback."""
    is_behind_one = settings.PUBLIC_URL and is_loopback(os.environ.get(ONLY_HOST, ""))
    return list(settings.TRUSTED_PROXIES or (["127.0.0.0/8", "::1"] if is_behind_one else []))


def is_in_container() -> bool:
    """Where this machine's own address is no use to a phone. The Dockerfile sets this."""
    return "SCOREKEEPER_INTERNAL_IN_IMAGE" in os.environ


def is_loopback(host: str) -> bool:
    """Whether the name means "this device", which is no use to another."""
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def lan_host() -> str:
    """This machine's likeliest address on the Wi-Fi, found without connecting anywhere."""
    if is_in_container():
        return "localhost"
    found: list[tuple[str, str]] = []
    with suppress(OSError):  # A sandbox may forbid asking.
        found = [
            (adapter.nice_name, ip.ip)
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str) and not ip.ip.startswith(("0.", "127.", "169.254."))
        ]
    return min(found, key=_doubts)[1] if found else f"{socket.gethostname().partition('.')[0]}.local"


def _doubts(candidate: tuple[str, str]) -> tuple[bool, ...]:
    """The gravest first. A machine that is number 1 on a network has usually made that network itself."""
    adapter, ip = candidate
    is_private = ipaddress.ip_address(ip).is_private
    is_virtual = bool(VIRTUAL_ADAPTER.search(adapter))
    return is_virtual, not is_private, ip.endswith(".1"), not ip.startswith("192.168.")


def remember_listening(host: str, port: int) -> None:
    """So that the workers, and later commands, give links that work."""
    only_host = "" if ipaddress.ip_address(host).is_unspecified else f"[{host}]" if ":" in host else host
    os.environ[ONLY_HOST] = only_host
    (settings.DATA_DIR / LISTENING_FILE).write_text(json.dumps([only_host, port]))


def last_served_origin() -> str:
    host, port = "", 8000
    with suppress(OSError, ValueError):
        host, port = json.loads((settings.DATA_DIR / LISTENING_FILE).read_text())
    return settings.PUBLIC_URL or _origin("http", host or lan_host(), str(port))


def _origin(scheme: str, host: str, port: str) -> str:
    return f"{scheme}://{host}:{port}" if port else f"{scheme}://{host}"
