from django.test import Client
from django.utils import timezone

from games.friends.services import following
from games.friends.services.presence import lease_of
from games.live.presence import renew
from tests import make


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def befriend(*names):
    """Two players who follow each other. Each has a `client`."""
    one, other = (make.player(name) for name in names)
    following.follow(one, other)
    following.follow(other, one)
    one.client, other.client = client_of(one), client_of(other)
    return one, other


def come_online(*players, now=None):
    renew([lease_of(player.id) for player in players], now or timezone.now())
