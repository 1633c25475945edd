import pytest

from config.server import network
from config.server.network import Interface

LOOPBACK = Interface("lo", "127.0.0.1")
WIFI = Interface("wlan0", "192.168.1.5")
PUBLIC = Interface("eth0", "203.0.113.7")
DOCKER = Interface("docker0", "172.17.0.1")


@pytest.mark.parametrize(
    ("found", "hosts"),
    [
        ([LOOPBACK, WIFI], ["127.0.0.1", "192.168.1.5"]),
        ([PUBLIC, DOCKER, WIFI], ["127.0.0.1", "192.168.1.5"]),
        ([Interface("eth1", "10.0.0.4"), WIFI], ["127.0.0.1", "192.168.1.5"]),
        (
            [Interface("virbr0", "192.168.122.1"), Interface("en0", "10.0.0.4")],
            ["127.0.0.1", "10.0.0.4"],
        ),
        ([Interface("br0", "172.20.10.2")], ["127.0.0.1", "172.20.10.2"]),
    ],
)
def test_listens_on_loopback_and_the_home_network(found, hosts):
    assert network.default_hosts(found) == hosts


@pytest.mark.parametrize(
    "other",
    [
        PUBLIC,
        DOCKER,
        Interface("eth0", "172.32.0.1"),
        Interface("eth0", "169.254.3.4"),
        Interface("eth0", "100.64.0.9"),
        Interface("utun3", "10.8.0.2"),
        Interface("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    ],
)
def test_never_listens_on_a_public_or_virtual_address_by_default(other):
    assert network.default_hosts([LOOPBACK, other]) == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("listening", "address"),
    [
        (["127.0.0.1", "192.168.1.5"], "192.168.1.5"),
        (["0.0.0.0"], "192.168.1.5"),
        (["10.0.0.4"], "10.0.0.4"),
        (["127.0.0.1"], None),
        (["::1"], None),
        (["::"], None),
    ],
)
def test_phones_are_only_sent_where_the_server_listens(listening, address):
    assert network.address_for_phones(listening, [LOOPBACK, PUBLIC, WIFI]) == address


@pytest.mark.parametrize(
    ("listening", "port", "printed"),
    [
        ("0.0.0.0", 8000, "http://127.0.0.1:8000"),
        ("::", 8000, "http://[::1]:8000"),
        ("192.168.1.5", 80, "http://192.168.1.5"),
    ],
)
def test_the_printed_address_can_be_opened_on_this_machine(listening, port, printed):
    assert network.origin(network.address_for_this_machine(listening), port) == printed
