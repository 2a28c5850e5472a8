"""The rule for an address that a game names, and the user did not type: it must be public, and https."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_NAT64 = ip_network("64:ff9b::/96")
_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home.arpa")


class NotPublic(Exception):
    """Its text completes "the address …"."""


def public_addresses(scheme: str, host: str, port: int) -> list[str]:
    """The IP addresses of a host, if all of them are public. Raises NotPublic, or OSError for an unknown host.

    The caller connects to these very addresses, as a second look-up could give others.
    """
    if scheme != "https":
        raise NotPublic("is not https")
    try:
        found = [str(ip_address(host))]
    except ValueError:
        if "." not in (name := host.rstrip(".")) or name.endswith(_LOCAL_ENDINGS):
            raise NotPublic("is on this machine or a private network") from None
        found = [str(entry[4][0]) for entry in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    if not all(map(is_public, found)):
        raise NotPublic("is on this machine or a private network")
    return list(dict.fromkeys(found))


def is_public(text: str) -> bool:
    """An IPv6 address that wraps an IPv4 one is judged by that."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address.is_site_local:
            return False
        translated = IPv4Address(int(address) & 0xFFFFFFFF) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not address.is_multicast and not address.is_reserved
