"""This computer's addresses on its networks."""

import re
import socket
from ipaddress import ip_address

import ifaddr

ELSEWHERE = "192.0.2.1"  # It is reserved for documentation, so only the default route leads to it.
VPN = re.compile(r"^(u?tun|tap|wg|ppp)|vpn|wintun|wireguard|tailscale|zerotier", re.IGNORECASE)
VIRTUAL = re.compile(r"^(docker|br-|virbr|veth)|vbox|virtualbox|vmware|vmnet|hyper-v", re.IGNORECASE)


def addresses() -> dict[str, str]:
    """Return each address with its adapter's name, starting with the one that phones most likely reach.

    That is the default route's, unless a VPN has taken the route over.
    """
    names = {
        ip.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    }
    default = default_route_address()

    def unlikeliness(address: str) -> tuple[bool, ...]:
        return bool(VPN.search(names[address])), address != default, bool(VIRTUAL.search(names[address]))

    return {address: names[address] for address in sorted(names, key=unlikeliness)}


def default_route_address() -> str:
    """Return the address of the default route, or "". Connecting a UDP socket looks the route up and sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((ELSEWHERE, 9))
        except OSError:
            return ""
        return str(probe.getsockname()[0])
