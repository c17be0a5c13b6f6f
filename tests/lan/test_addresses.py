"""Which of a computer's addresses is the room's. The adapters are named as each system reports them."""

import pytest
from ifaddr import IP, Adapter

from tournament.lan.addresses import Address, in_the_room, ranked
from tournament.lan.whereabouts import Whereabouts


def unix(name, ip, prefix=24):
    return Adapter(name, name, [IP(("fe80::1", 0, 1), 64, name), IP(ip, prefix, name)])


def windows(device, connection, ip):
    return Adapter("{846EE342-7039-11DE-9D20-806E6F6E6963}", device, [IP(ip, 24, connection)])


WI_FI = windows("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "10.0.0.7")
NOT_THE_ROOM = [
    windows("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL (Hyper-V firewall))", "192.168.9.1"),
    windows("Hyper-V Virtual Ethernet Adapter", "vEthernet (Default Switch)", "192.168.9.1"),
    windows("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.9.1"),
    windows("TAP-Windows Adapter V9", "Local Area Connection", "192.168.9.1"),
    windows("WireGuard Tunnel", "office", "192.168.9.1"),
    *(unix(name, "192.168.9.1") for name in ("utun4", "bridge100", "docker0", "br-0a1b2c3d4e5f", "virbr0", "tun0")),
    unix("office", "192.168.9.1", prefix=32),
]


@pytest.mark.parametrize("other", NOT_THE_ROOM, ids=lambda adapter: adapter.ips[-1].nice_name)
@pytest.mark.parametrize("default", [None, "192.168.9.1", "10.0.0.7"])
def test_a_vpn_or_a_bridge_is_passed_over_even_with_the_default_route(other, default):
    found = ranked([unix("lo", "127.0.0.1", 8), other, WI_FI], default)
    assert [one.ip for one in found] == ["10.0.0.7", "192.168.9.1"]
    assert in_the_room(found) == ["10.0.0.7"]


def test_of_real_networks_the_default_route_comes_first_and_without_one_a_small_routers():
    external = windows("Hyper-V Virtual Ethernet Adapter #2", "vEthernet (External)", "192.168.1.20")
    adapters = [unix("br0", "8.0.0.1"), unix("en5", "169.254.3.4", 16), WI_FI, external]
    assert in_the_room(ranked(adapters, "10.0.0.7")) == ["10.0.0.7", "192.168.1.20", "8.0.0.1"]
    assert in_the_room(ranked(adapters, None)) == ["192.168.1.20", "10.0.0.7", "8.0.0.1"]


def test_a_bridge_alone_is_no_network_but_a_lone_link_with_the_default_route_is():
    assert in_the_room(ranked([unix("docker0", "172.17.0.1")], None)) == []
    assert in_the_room(ranked([unix("eth0", "10.1.1.1", 32)], "10.1.1.1")) == ["10.1.1.1"]


@pytest.mark.parametrize(
    ("chosen", "asked_by", "named"),
    [
        ("", "localhost", "10.0.0.7"),
        ("", "::1", "10.0.0.7"),
        ("", "10.8.0.2", "10.0.0.7"),
        ("", "192.168.1.20", "192.168.1.20"),
        ("", "poker.lan", "poker.lan"),
        ("10.8.0.2", "192.168.1.20", "10.8.0.2"),
        ("deadbutton-b2b2.local", "10.0.0.7", "deadbutton-b2b2.local"),
        ("10.0.0.99", "127.0.0.1", "10.0.0.7"),
    ],
)
def test_links_name_the_choice_or_else_a_host_that_the_room_reaches(chosen, asked_by, named):
    addresses = [
        Address("10.0.0.7", "wlan0", virtual=False, default=True),
        Address("192.168.1.20", "eth0", virtual=False, default=False),
        Address("10.8.0.2", "tun0", virtual=True, default=False),
    ]
    assert Whereabouts(True, addresses, "deadbutton-b2b2.local").host_for_links(chosen, asked_by) == named
