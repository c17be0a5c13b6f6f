"""The computer's addresses, with the one that the room's devices most likely reach first."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

# No call says on every system whether an adapter leads to a real network, so they are told by what they are called.
_VIRTUAL_ON_UNIX = re.compile(
    r"(docker|podman|cni|flannel|cali|veth|virbr|lx[cd]br|incusbr|mpqemubr|vmnet|vboxnet|vnic|br-[0-9a-f]{12}"
    r"|bridge1\d\d|u?tun|tap|wg|ppp|ipsec|zt|feth|cscotun|gpd|nordlynx|proton)"
)
# Hyper-V's other switches are left out, since an external one takes the real adapter's address.
_VIRTUAL_ANYWHERE = re.compile(
    r"vpn|wsl|default switch|docker|\(nat\)|virtualbox|vmware (network|virtual)|tap-|wintun|wireguard|tunnel|tailscale"
    r"|zerotier|hamachi|anyconnect|pangp|fortinet|juniper|loopback",
    re.IGNORECASE,
)
_BEYOND_THE_ROOM = ("203.0.113.1", 9)  # set aside for documentation, so that only a default route leads there


class Address(NamedTuple):
    ip: str
    adapter: str
    virtual: bool  # of a VPN, a container's bridge or a virtual machine
    default: bool  # the default route leaves from it


def of_this_computer() -> list[Address]:
    return ranked(ifaddr.get_adapters(), _of_the_default_route())


def _of_the_default_route() -> str | None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_BEYOND_THE_ROOM)  # this only looks the route up, and sends nothing
        except OSError:
            return None
        return str(probe.getsockname()[0])


def ranked(adapters: Iterable[ifaddr.Adapter], default: str | None) -> list[Address]:
    found = {
        ip.ip: Address(ip.ip, ip.nice_name, _is_virtual(adapter, ip), ip.ip == default)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254.", "0."))
    }
    return sorted(found.values(), key=_unlikeliness)


def _is_virtual(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> bool:
    alone = ip.network_prefix == 32  # a network of one address is the end of a tunnel
    called = f"{adapter.nice_name} {ip.nice_name}"  # on Windows, the device's name and the connection's
    return alone or bool(_VIRTUAL_ON_UNIX.match(adapter.name) or _VIRTUAL_ANYWHERE.search(called))


def _unlikeliness(address: Address) -> tuple[bool, bool, bool, bool, IPv4Address]:
    """A VPN often takes the default route. With no route to go by, small routers hand out 192.168."""
    ip = IPv4Address(address.ip)
    return address.virtual, not address.default, not address.ip.startswith("192.168."), not ip.is_private, ip


def in_the_room(addresses: list[Address]) -> list[str]:
    """Returns those on real networks. Failing that, whatever carries the default route is all that there is."""
    return [one.ip for one in addresses if not one.virtual] or [one.ip for one in addresses if one.default]


def in_a_url(host: str) -> str:
    """An IPv6 address goes in brackets."""
    return f"[{host}]" if ":" in host else host
