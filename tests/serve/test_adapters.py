import socket
from types import SimpleNamespace

import psutil
import pytest

from gmkit.serve import network
from gmkit.serve.adapters import likely_adapters

PAGE = "http://127.0.0.1:9/x"


@pytest.fixture
def plug(monkeypatch):
    """Gives an imagined machine one more adapter."""
    stats, addresses = {}, {}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)

    def plug(name, address, hardware="3c:22:fb:00:00:01", up=True):
        stats[name] = SimpleNamespace(isup=up)
        addresses[name] = [
            SimpleNamespace(family=psutil.AF_LINK, address=hardware),
            SimpleNamespace(family=socket.AF_INET, address=address),
            SimpleNamespace(family=socket.AF_INET6, address="fe80::1"),
        ]

    plug("lo", "127.0.0.1")
    plug("unplugged", "192.168.2.2", up=False)
    plug("unconfigured", "169.254.3.3")
    return plug


def names():
    return [each.name for each in likely_adapters()]


@pytest.mark.parametrize(
    ("name", "hardware"),
    [
        ("VirtualBox Host-Only Network", ""),
        ("Ethernet 2", "0A-00-27-00-00-0C"),
        ("VMware Network Adapter VMnet8", ""),
        ("vEthernet (WSL (Hyper-V firewall))", ""),
        ("vEthernet (Default Switch)", ""),
        ("docker0", ""),
        ("br-0123456789ab", ""),
        ("virbr0", ""),
    ],
)
def test_a_network_inside_the_machine_is_offered_only_if_there_is_no_other(plug, name, hardware):
    plug(name, "192.168.77.1", hardware)
    assert names() == [name]
    plug("Wi-Fi", "172.20.10.2")
    assert names() == ["Wi-Fi"]


@pytest.mark.parametrize("name", ["tun0", "utun3", "wg0", "Tailscale", "ProtonVPN", "vEthernet (External)"])
def test_a_vpn_or_a_virtual_switch_comes_after_a_real_adapter(plug, name):
    plug(name, "192.168.77.1")
    plug("en0", "172.20.10.2")
    assert names() == ["en0", name]


def test_each_address_is_printed_with_its_adapter_and_its_own_qr_code(plug, capsys):
    plug("Ethernet 3", "192.168.56.1")
    plug("Ethernet", "10.0.0.4")
    plug("Wi-Fi", "192.168.1.9")
    addresses = network.announce("Players", PAGE)
    assert addresses == ["http://192.168.1.9:9/x", "http://10.0.0.4:9/x", "http://192.168.56.1:9/x"]
    parts = [part.split("\n", 1) for part in capsys.readouterr().out.split("Players on ")[1:]]
    assert [line for line, _ in parts] == [
        f"Wi-Fi:  {addresses[0]}",
        f"Ethernet:  {addresses[1]}",
        f"Ethernet 3 (probably virtual):  {addresses[2]}",
    ]
    assert len({code.strip() for _, code in parts if "█" in code}) == 3


def test_a_machine_on_no_network_says_so(plug, capsys):
    assert network.announce("Players", PAGE) == [PAGE]
    assert "on no network" in capsys.readouterr().out
