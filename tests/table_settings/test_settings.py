import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.deletion import delete_account
from games.accounts.export import export_of
from games.players.models import Player
from games.players.table_settings.models import Setting
from games.players.table_settings.services import settings_of
from tests import make
from tests.positions import partway

pytestmark = pytest.mark.django_db

URL = "/api/v1/me/settings"


@pytest.fixture
def player(client):
    client.force_login(made := make.player())
    return made


def patch(client, **choices):
    return client.patch(URL, choices, content_type="application/json")


def test_a_change_leaves_the_other_settings_alone(client, player):
    patch(client, felt="blue", sound=True)
    expected = {"felt": "plum", "sound": True, "haptics": False}
    assert patch(client, felt="plum", haptics=False).json() == expected
    assert client.get(URL).json() == expected
    client.force_login(make.player())
    assert client.get(URL).json() == {}


@pytest.mark.parametrize("bad", [{"felt": "tartan"}, {"motion": "no"}, {"volume": 3}])
def test_a_bad_setting_is_named_and_nothing_is_stored(client, player, bad):
    response = patch(client, sound=True, **bad)
    assert response.status_code == 422
    assert response.json()["detail"].startswith(*bad)
    assert not Setting.objects.exists()


def test_nothing_is_stored_for_a_guest(client):
    client.force_login(make.guest())
    assert patch(client, felt="blue").status_code == 403
    assert not Setting.objects.exists()


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ('{"felt": "blue", "tip": false}', {"felt": "blue"}),
        ('{"felt": "tartan"}', {}),
        ("{", {}),
        ("", {}),
    ],
)
def test_signing_up_keeps_the_devices_settings_and_survives_damaged_ones(client, sent, kept):
    form = {"name": "Newcomer", "password": "the curse of Scotland", "settings": sent}
    assert client.post("/signup", form).status_code == 302
    assert settings_of(Player.objects.get(name="Newcomer")) == kept


def test_settings_are_exported_and_erased_with_the_account(client, player):
    patch(client, back="night")
    exported = json.loads(export_of(player, timezone.now()))
    assert exported["settings"] == [{"name": "back", "value": "night"}]
    delete_account(player, timezone.now())
    assert not Setting.objects.exists()


@pytest.mark.parametrize(("owner", "queries"), [(make.player, 1), (make.guest, 0)])
def test_a_table_costs_an_account_one_query_and_a_guest_none(client, owner, queries):
    game = make.game(partway("steve", "9C"), owner())
    client.force_login(game.player)
    patch(client, felt="blue")
    with CaptureQueriesContext(connection) as made:
        page = client.get(game.get_absolute_url()).text
    assert sum(Setting._meta.db_table in query["sql"] for query in made) == queries
    given = re.findall(r'id="account-settings"[^>]*>(.*?)</script>', page)
    assert [json.loads(each)["choices"] for each in given] == [{"felt": "blue"}] * queries
