"""This computer's addresses on the home network, found by listing its interfaces."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

VIRTUAL = ("docker", "br-", "veth", "vir", "vmnet", "vbox", "hyper-v", "tun", "tailscale", "wg")
"""Parts of the names of adapters that phones in the room are unlikely to reach."""

HOME = IPv4Network("192.168.0.0/16")


def lan_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The adapters' IPv4 addresses, with the one that phones most likely reach first."""
    ranked = []
    for adapter in adapters:
        virtual = any(part in adapter.nice_name.lower() for part in VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                ranked.append((virtual, address not in HOME, not address.is_private, address))
    return [str(address) for *_, address in sorted(ranked)]
