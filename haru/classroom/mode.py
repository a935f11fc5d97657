"""Whether this server is holding a class, and where students find it."""

import ipaddress
import os
import socket

EVERY_INTERFACE = "0.0.0.0"
# `haru serve` tells the pages through this. It is no setting: an edit to `.env` must not unlock a class.
LINKS = "HARU_CLASS_LINKS"


def class_links() -> list[str]:
    """The addresses that students can open. There are none outside class mode."""
    return os.environ.get(LINKS, "").split()


def links_for(address: str, port: int, scheme: str = "http") -> list[str]:
    hosts = _network_addresses() or ["localhost"] if address in (EVERY_INTERFACE, "::") else [address]
    return [f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}" for host in hosts]


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def _network_addresses() -> list[str]:
    """Read from the system's own list of interfaces, so nothing is sent anywhere."""
    import psutil

    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: address.startswith("172."))  # often Docker's or WSL's own
