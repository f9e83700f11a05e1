"""This module finds the address at which other devices can reach this computer."""

import socket
from contextlib import suppress
from ipaddress import ip_address

import psutil

from satgram.model.errors import SatgramError

# This address is reserved for documentation. Connecting a UDP socket to it sends nothing, but shows
# from which of its own addresses this computer reaches the rest of its network.
_ELSEWHERE = "192.0.2.1", 9


def private_addresses() -> list[str]:
    """Return this computer's IPv4 addresses in private networks, with the likeliest one first."""
    is_up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in is_up and entry.family == socket.AF_INET
    ]
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ELSEWHERE)
        found.insert(0, probe.getsockname()[0])
    return [address for address in dict.fromkeys(found) if _is_private(address)]


def _is_private(text: str) -> bool:
    address = ip_address(text)
    is_for_a_network = not (address.is_loopback or address.is_link_local or address.is_unspecified)
    return address.is_private and is_for_a_network


def address_of(host: str) -> str:
    """Return the IP address for a user's name or address, preferably of version 4."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise SatgramError(f"{host!r} is no address or name that this computer knows") from None
    *_, (address, *_) = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    if ip_address(address).is_unspecified:
        raise SatgramError(f"no device can open {host}; name one of this computer's addresses")
    return str(address)
