"""Ports and addresses. Nothing here connects to anything."""

import socket
from contextlib import suppress

import segno
from tornado.netutil import bind_sockets

from gmkit.errors import GmkitError
from gmkit.serve.adapters import Kind, likely_adapters

PORTS_TRIED = 100


def listen(port: int, *, public: bool) -> tuple[list[socket.socket], int]:
    """Sockets on the first free port from this one, on loopback unless `public`, and that port."""
    for candidate in range(port, min(port + PORTS_TRIED, 65536)):
        with suppress(OSError):  # it is in use, or not ours to use
            sockets = bind_sockets(candidate, "0.0.0.0" if public else "127.0.0.1", socket.AF_INET)
            return sockets, sockets[0].getsockname()[1]
    raise GmkitError(f"No port is free from {port} on. Choose another with --port.")


def announce(what: str, loopback: str) -> list[str]:
    """Print each address at which other devices may find a page, with its QR code. Return them, likeliest first."""
    addresses = []
    for adapter in likely_adapters():
        addresses.append(address := loopback.replace("127.0.0.1", adapter.address, 1))
        doubt = "" if adapter.kind == Kind.REAL else " (probably virtual)"
        print(f"\n{what} on {adapter.name}{doubt}:  {address}")
        segno.make(address, error="l").terminal(compact=True, border=2)
    if not addresses:
        print(f"\n{what}: this machine is on no network, so no other device can reach it.")
    return addresses or [loopback]
