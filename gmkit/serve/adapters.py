"""Which of this machine's addresses another device is likely to reach. Nothing here connects to anything."""

import re
import socket
from enum import IntEnum
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import psutil

# Networks that exist only inside this machine, for its containers and virtual machines.
INNER_NAMES = re.compile(
    r"virtualbox|vmware|docker|wsl|default switch|^(vboxnet|vmnet|vnic|virbr|br-[0-9a-f]{12}|lx[cd]br|podman|cni)",
    re.IGNORECASE,
)
# Windows may call such an adapter "Ethernet 2". These are the host's side of VirtualBox and of VMware.
INNER_HARDWARE = ("0a:00:27", "00:50:56:c0")
VIRTUALBOX = IPv4Network("192.168.56.0/24")
# VPNs, and virtual switches that may or may not lead to a real network.
DOUBTFUL_NAMES = re.compile(
    r"vpn|wireguard|tailscale|zerotier|hamachi|nordlynx|warp|hyper-v|^(veth|bridge|u?tun|tap|wg|zt|ppp|ipsec)",
    re.IGNORECASE,
)


class Kind(IntEnum):
    REAL = 0
    DOUBTFUL = 1
    INNER = 2


class Adapter(NamedTuple):
    name: str
    address: str
    kind: Kind


def likely_adapters() -> list[Adapter]:
    """Likeliest first. Those inside this machine are left out, unless there is no other."""
    found = sorted(_adapters(), key=_rank)
    return [each for each in found if each.kind != Kind.INNER] or found


def _adapters() -> list[Adapter]:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        hardware = next((each.address for each in entries if each.family == psutil.AF_LINK), "")
        for address in (IPv4Address(each.address) for each in entries if each.family == socket.AF_INET):
            if name in up and not address.is_loopback and not address.is_link_local:
                found.append(Adapter(name, str(address), _kind(name, hardware, address)))
    return found


def _kind(name: str, hardware: str, address: IPv4Address) -> Kind:
    if INNER_NAMES.search(name) or hardware.lower().replace("-", ":").startswith(INNER_HARDWARE):
        return Kind.INNER
    if DOUBTFUL_NAMES.search(name) or address in VIRTUALBOX:
        return Kind.DOUBTFUL
    return Kind.REAL


def _rank(adapter: Adapter) -> tuple[Kind, bool, bool]:
    """Within a kind, a home network's range comes first."""
    return adapter.kind, not adapter.address.startswith("192.168."), not adapter.address.startswith("10.")
