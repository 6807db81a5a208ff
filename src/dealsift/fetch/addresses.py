"""Which IP addresses a fetch may reach."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, ip_network

from dealsift.settings import Network

Address = IPv4Address | IPv6Address

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Python calls these global, in some or all of its versions.
_NOT_PUBLIC = (
    ip_network("168.63.129.16/32"),  # Azure's host agent
    ip_network("192.0.0.0/24"),  # Protocol assignments, with a cloud metadata service among them
    ip_network("192.88.99.0/24"),  # 6to4 relays
    ip_network("2001::/23"),  # Protocol assignments, with Teredo tunnels among them
    ip_network("3fff::/20"),  # Documentation
)


def is_admitted(address: Address, allowed: Sequence[Network]) -> bool:
    """Whether the address is public, or lies in a network that the operator allows."""
    destination = _destination(address)
    return _is_public(destination) or any(destination in network for network in allowed)


def _destination(address: Address) -> Address:
    """Where packets end up: some IPv6 addresses are only a wrapping for an IPv4 one."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address) and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in network for network in _NOT_PUBLIC)
