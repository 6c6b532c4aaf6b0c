"""This computer's own addresses and ports."""

import errno
import os
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address

import ifaddr

# Containers, virtual machines and VPNs add interfaces that no phone in the hall can reach.
VIRTUAL = (
    *("br-", "bridge", "cni", "docker", "incusbr", "lxcbr", "lxdbr", "mpqemubr", "podman", "veth", "virbr"),
    *("vbox", "vmenet", "vmnet", "vnic", "ipsec", "ppp", "tailscale", "tap", "tun", "utun", "wg", "zt"),
)
VIRTUAL_ON_WINDOWS = ("hyper-v", "tap-", "virtualbox", "vmware", "vpn", "wintun", "wireguard", "zerotier")
WILDCARDS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def is_local_only(host: str) -> bool:
    """Whether `host` names whichever computer it is typed on."""
    try:
        return host in WILDCARDS or ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def lan_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The IPv4 addresses that other devices might reach, the likeliest first."""
    return list(named_addresses(adapters))


def named_addresses(adapters: Iterable[ifaddr.Adapter]) -> dict[str, str]:
    """The same, each with the name of its adapter."""
    found = [
        (_is_virtual(adapter.nice_name), not ip.ip.startswith("192.168."), IPv4Address(ip.ip), adapter.nice_name)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return {str(ip): name for *_, ip, name in sorted(found) if not (ip.is_loopback or ip.is_link_local)}


def _is_virtual(interface: str) -> bool:
    name = interface.lower()
    return name.startswith(VIRTUAL) or any(word in name for word in VIRTUAL_ON_WINDOWS)


def check_port(host: str, port: int) -> None:
    """Raise OSError unless the port is ours to take: granian would silently share it with another granian."""
    # On Windows and macOS a bind can succeed beside a listener on a wider or narrower address, so knock as well.
    socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    if is_listening(host, port):
        raise OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))


def is_listening(host: str, port: int) -> bool:
    try:
        socket.create_connection((WILDCARDS.get(host, host), port), timeout=0.2).close()
    except OSError:
        return False
    return True
