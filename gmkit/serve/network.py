"""Ports and addresses. Nothing here connects to anything."""

import ipaddress
import socket
from contextlib import suppress

import psutil
import segno
from tornado.netutil import bind_sockets

from gmkit.errors import GmkitError

PORTS_TRIED = 100


def listen(port: int, *, public: bool) -> tuple[list[socket.socket], int]:
    """Sockets on the first free port from this one, on loopback unless `public`, and that port."""
    for candidate in range(port, min(port + PORTS_TRIED, 65536)):
        with suppress(OSError):  # it is in use, or not ours to use
            sockets = bind_sockets(candidate, "0.0.0.0" if public else "127.0.0.1", socket.AF_INET)
            return sockets, sockets[0].getsockname()[1]
    raise GmkitError(f"No port is free from {port} on. Choose another with --port.")


def local_addresses() -> list[str]:
    """This machine's addresses on its networks, read from the interfaces, with a home network's first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        ipaddress.ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    usable = [str(each) for each in found if not each.is_loopback and not each.is_link_local]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def announce(what: str, loopback: str) -> str:
    """Print the addresses at which other devices find a page, and a QR code of the likeliest, which is returned."""
    addresses = [loopback.replace("127.0.0.1", host, 1) for host in local_addresses()]
    if not addresses:
        print(f"\n{what}: this machine is on no network, so no other device can reach it.")
        return loopback
    print(f"\n{what} on this network:  {'  or  '.join(addresses)}")
    segno.make(addresses[0], error="l").terminal(compact=True, border=2)
    return addresses[0]
