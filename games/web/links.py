"""Links to hand to other people, whose devices cannot open this machine's loopback address."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.http import HttpRequest

ALL_ADDRESSES = ("0.0.0.0", "::")
# Interfaces that lead to containers, virtual machines and tunnels.
_VIRTUAL = ("br-", "bridge", "docker", "lxc", "lxd", "podman", "vbox", "virbr", "vmnet")
_TUNNELS = ("tailscale", "tun", "utun", "wg")


def link_to(request: HttpRequest, path: str) -> str:
    """The whole URL of a path, for an invitation, a QR code or anything else that is shared."""
    return (settings.SITE_URL or _for_others(f"{request.scheme}://{request.get_host()}")) + path


def served_at(port: int) -> str:
    """Where `serve` tells people to play."""
    host = settings.LISTEN_HOST
    host = "127.0.0.1" if host in ALL_ADDRESSES else f"[{host}]" if ":" in host else host
    return settings.SITE_URL or _for_others(f"http://{host}:{port}")


def is_local(link: str) -> bool:
    """Whether it opens only on the machine that it was made on."""
    host = urlsplit(link).hostname or ""
    try:
        return host in ALL_ADDRESSES or ip_address(host).is_loopback
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def _for_others(origin: str) -> str:
    if is_local(origin) and settings.LISTEN_HOST in ALL_ADDRESSES and (host := network_address()):
        parts = urlsplit(origin)
        return f"{parts.scheme}://{host}" + (f":{parts.port}" if parts.port else "")
    return origin


def network_address() -> str | None:
    """This machine's IPv4 address on its network. Read each time, since a laptop moves."""
    up = {name for name, interface in psutil.net_if_stats().items() if interface.isup}
    addresses = (
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        if name in up and not name.startswith(_VIRTUAL + _TUNNELS)
        for each in addresses
        if each.family == socket.AF_INET and not each.address.startswith(("127.", "169.254."))
    )
    return next(addresses, None)
