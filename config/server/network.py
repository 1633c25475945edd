"""This machine's addresses and names, read from its interfaces without sending anything."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"

# Home routers favour the first range; containers favour the last.
PRIVATE_RANGES = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))

# Containers, virtual machines and VPNs have private addresses that no phone in the room can reach.
VIRTUAL_PREFIXES = (
    *("docker", "br-", "veth", "cni", "podman", "flannel", "lxc", "lxd", "incus"),
    *("virbr", "vmnet", "vmware", "vboxnet", "virtualbox", "hyper-v", "bridge1"),
    *("tun", "tap", "utun", "wg", "wireguard", "ppp", "zt", "tailscale"),
)

# Nobody can register a name under these, so no outside site can pose as one.
LOCAL_DOMAINS = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal")
# A container or a router may forward an address that we cannot know. Browsers take any host that
# ends in a number for an address, so it is nobody's name either.
ANY_IPV4_ADDRESS = tuple(f".{number}" for number in range(256))


class Interface(NamedTuple):
    name: str
    address: str


def interfaces() -> list[Interface]:
    """List the machine's IPv4 addresses."""
    return [
        Interface(adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def private_address(found: Iterable[Interface]) -> str | None:
    """Pick the address that a phone on the same home network is likeliest to reach."""
    physical = [address for name, address in found if not name.lower().startswith(VIRTUAL_PREFIXES)]
    ranked = (
        address
        for network in PRIVATE_RANGES
        for address in physical
        if IPv4Address(address) in network
    )
    return next(ranked, None)


def default_hosts(found: Iterable[Interface]) -> list[str]:
    """Loopback and the private-network address, never a public one."""
    address = private_address(found)
    return [LOOPBACK, address] if address else [LOOPBACK]


def address_for_phones(listening: Iterable[str], found: Iterable[Interface]) -> str | None:
    """Of the addresses that the server listens on, pick the one to put in a QR code."""
    for address in listening:
        if ip_address(address).is_unspecified:
            return None if ":" in address else private_address(found)
        if not ip_address(address).is_loopback:
            return address
    return None


def address_for_this_machine(listening: str) -> str:
    """A server on every interface has no address of its own to print, but loopback reaches it."""
    if not ip_address(listening).is_unspecified:
        return listening
    return "::1" if ":" in listening else LOOPBACK


def origin(address: str, port: int) -> str:
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}" if port == 80 else f"http://{host}:{port}"


def own_names() -> list[str]:
    """Host names and addresses under which browsers nearby can find this machine."""
    name = socket.gethostname().lower()
    return [LOOPBACK, "[::1]", name, name.split(".")[0], *LOCAL_DOMAINS, *ANY_IPV4_ADDRESS]
