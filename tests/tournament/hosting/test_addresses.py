import pytest
from ifaddr import IP, Adapter

from tournament.hosting import public_url, reaches_phones
from tournament.hosting.address import Address
from tournament.hosting.network import lan_addresses


def adapter(name, *addresses):
    return Adapter(name, name, [IP(address, 24, name) for address in addresses])


def test_the_wifi_comes_before_virtual_interfaces_and_unreachable_addresses_are_left_out():
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        adapter("eth0", "169.254.3.4"),
        adapter("wlan0", ("fe80::1", 0, 3), "172.20.10.2"),
    ]
    assert lan_addresses(adapters) == ["172.20.10.2", "192.168.56.1", "172.17.0.1"]


@pytest.mark.parametrize("virtual", ["bridge100", "lxdbr0", "vmenet0", "podman0", "WireGuard Tunnel"])
def test_a_virtual_adapter_does_not_take_the_halls_place_unless_it_is_chosen(virtual):
    found = lan_addresses([adapter(virtual, "192.168.64.1"), adapter("en0", "10.0.0.7")])
    address = Address("0.0.0.0", 8000, tuple(found))
    assert address.lan_urls[0] == address.preferring("10.9.9.9").lan_urls[0] == "http://10.0.0.7:8000"
    assert address.preferring("192.168.64.1").lan_urls == ["http://192.168.64.1:8000", "http://10.0.0.7:8000"]


@pytest.mark.parametrize(
    ("host", "local", "lan"),
    [
        ("127.0.0.1", "http://127.0.0.1:8000", []),
        ("::1", "http://[::1]:8000", []),
        ("0.0.0.0", "http://127.0.0.1:8000", ["http://192.0.2.1:8000", "http://192.0.2.2:8000"]),
        ("192.0.2.2", "http://192.0.2.2:8000", ["http://192.0.2.2:8000"]),
    ],
)
def test_only_addresses_that_are_listened_on_are_offered(host, local, lan):
    address = Address(host, 8000, interfaces=("192.0.2.1", "192.0.2.2"))
    assert (address.local_url, address.lan_urls) == (local, lan)


@pytest.mark.parametrize(
    ("public", "lan", "host", "origin", "reaches"),
    [
        ("https://cup.example.org", "http://192.0.2.1:8000", "localhost", "https://cup.example.org", True),
        ("", "http://192.0.2.1:8000", "127.0.0.1:8000", "http://192.0.2.1:8000", True),
        ("", "", "testserver", "http://testserver", True),
        ("", "", "127.0.0.1:8000", "http://127.0.0.1:8000", False),
        ("", "", "localhost:8000", "http://localhost:8000", False),
        ("", "", "[::1]:8000", "http://[::1]:8000", False),
    ],
)
def test_links_use_the_public_address_then_the_lan_then_the_request(rf, settings, public, lan, host, origin, reaches):
    settings.PUBLIC_URL, settings.LAN_URL = public, lan
    request = rf.get("/", headers={"Host": host})
    assert public_url(request, "/t/cup/") == f"{origin}/t/cup/"
    assert reaches_phones(request) is reaches
