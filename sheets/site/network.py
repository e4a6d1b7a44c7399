"""This computer's addresses on the home network, found by listing its interfaces."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

VIRTUAL = re.compile(
    r"docker|podman|^br-|bridge|veth|virbr|^lx[cd]|virtual|^vme?net|^vnic|vbox|hyper-v|parallels"
    r"|tun|\btap|vpn|^wg|wireguard|^ppp|^ipsec|tailscale|zerotier|^zt|^feth|hamachi|nordlynx",
    re.IGNORECASE,
)
"""The names of adapters for containers, virtual machines and VPNs, which phones cannot reach."""

HOME = IPv4Network("192.168.0.0/16")


def lan_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The adapters' IPv4 addresses, with the one that phones most likely reach first."""
    ranked = []
    for adapter in adapters:
        for ip in adapter.ips:
            if not ip.is_IPv4 or (address := IPv4Address(ip.ip)).is_loopback:
                continue
            # On Windows the adapter bears its driver's name, and the address its connection's.
            virtual = any(map(VIRTUAL.search, (adapter.nice_name, ip.nice_name)))
            # On a home network the first address is the router's. A computer has it on its own.
            is_first = address.packed[-1] == 1
            if not address.is_link_local:
                ranked.append(
                    (virtual, is_first, address not in HOME, not address.is_private, address)
                )
    return [str(address) for *_, address in sorted(ranked)]
