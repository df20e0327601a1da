"""Tell a phone on the local network where the page is."""

from __future__ import annotations

import socket
from io import StringIO
from ipaddress import IPv4Address
from typing import TextIO

import ifaddr
import segno
from rich.console import Console

# Home routers hand out the first kind; the others are more often a VPN's or a container bridge's.
_LIKELIEST_FIRST = ("192.168.", "10.", "172.", "")
_BEYOND_ANY_NETWORK = ("198.51.100.1", 9)  # reserved for documentation (RFC 5737), so it takes the default route
_QUIET_ZONE = 2  # modules around the code: phones need no more, and it then fits 24 lines


def invite_phone(port_and_path: str, out: TextIO) -> None:
    addresses = [f"http://{host}{port_and_path}" for host in local_hosts()]
    if not addresses:
        print("This computer is on no local network, so a phone cannot reach it yet.", file=out)
        return
    print("\nOn a phone in the same network, scan this code:\n", file=out)
    _print_code(addresses[0], out)
    print("\nor open " + "\n     or ".join(addresses), file=out)
    print("Anyone with the address can use the page, and the traffic is not encrypted.\n", file=out)


def local_hosts() -> list[str]:
    """This computer's IPv4 addresses, with that of the default route first. Nothing is sent to find them."""
    found = (IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    hosts = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    routed = _default_route_host()
    return sorted(hosts, key=lambda host: (host != routed, [*map(host.startswith, _LIKELIEST_FIRST)].index(True)))


def _default_route_host() -> str | None:
    """Connecting a UDP socket sends no packet: it only makes the system choose the address that it would send from."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
            unused.connect(_BEYOND_ANY_NETWORK)
            return str(unused.getsockname()[0])
    except OSError:  # the network has no way out
        return None


def _print_code(address: str, out: TextIO) -> None:
    console = Console(file=out)
    code = segno.make_qr(address, error="L")
    if console.options.ascii_only:
        code.terminal(out, border=_QUIET_ZONE)
        return
    blocks = StringIO()
    code.terminal(blocks, border=_QUIET_ZONE, compact=True)
    # The blocks are the light modules, so on a light terminal the code would come out inverted.
    console.print(blocks.getvalue().rstrip("\n"), style="bright_white on black", soft_wrap=True)
