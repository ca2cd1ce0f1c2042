import pytest

from games.web.limits.services import network_of


@pytest.mark.parametrize(
    ("address", "network"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("2001:DB8::1:2", "2001:db8::/64"),
        ("::ffff:192.0.2.7", "::ffff:192.0.2.7"),
        ("unix:", "unix:"),  # As a proxy may name a client.
    ],
)
def test_an_address_is_counted_with_its_network(address, network):
    assert network_of(address) == network
