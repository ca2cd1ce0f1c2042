"""Wherever games are listed, they are by family, with the visitor's favourites first."""

import re

import pytest

from games.cards.engine.rules import FREECELL, MARTHA, SPIDER_2, STEVE, STEWART, VARIANTS
from games.friends.services import following
from games.leaderboards.leagues import services as leagues
from games.play.favourites import favourites_of, pin
from games.web.families import FAMILIES, grouped
from tests import dailies, make
from tests.reading import words

pytestmark = pytest.mark.django_db


def player_of(*games, guest=False):
    player = make.player(is_guest=guest)
    for rules in games:
        pin(player, rules)
    return player


def test_each_game_is_in_one_family():
    assert sorted(rules.id for _, games in FAMILIES for rules in games) == sorted(VARIANTS)


def test_the_favourites_move_to_the_top_and_an_emptied_family_goes():
    groups = dict(grouped([FREECELL, SPIDER_2, MARTHA, STEVE]))
    assert [*groups] == [
        "Your favourites",
        "Steve’s family",
        "Stewart’s family",
        "Klondike",
        "Spider",
        "Short games",
    ]
    assert groups["Your favourites"] == [FREECELL, SPIDER_2, MARTHA, STEVE]
    assert sorted(rules.id for games in groups.values() for rules in games) == sorted(VARIANTS)


def test_a_newcomers_selects_begin_with_steve_and_have_no_favourites(client):
    for path in "/races", "/tournaments":
        page = client.get(path).text
        assert re.search(r'<optgroup label="(.*?)">\s*<option value="(.*?)"', page).groups() == (
            "Steve’s family",
            "steve",
        )
        assert "favourites" not in page


def test_every_list_of_games_has_the_favourites_first(client):
    me, friend = player_of(SPIDER_2, FREECELL), make.player()
    league = leagues.found(me, "Ours", STEWART).get_absolute_url()
    following.follow(me, friend)
    following.follow(friend, me)
    client.force_login(me)
    selects = "/races", "/tournaments", "/friends", f"/friends/{friend.id}"
    for path in *selects, f"/players/{me.id}/games":
        page = client.get(path).text
        assert re.findall('<optgroup label="(.*?)"', page)[:2] == [
            "Your favourites",
            "Steve’s family",
        ]
        assert re.findall(r'<optgroup.*?value="(.*?)"', page, re.DOTALL)[0] == "spider-2"
    lists = "/daily/martha", "/daily/martha/archive", "/leaderboards", "/offline", league
    boards = "/leaderboards/martha/today", f"/friends/boards/daily-martha-{dailies.day()}"
    for path in *lists, *boards:
        page = words(client.get(path))
        assert "Your favourites Spider, two suits FreeCell Steve’s family" in page, path
        assert "Klondike Klondike Klondike, draw three Spider Spider, one suit" in page, path


def test_the_lobby_has_one_button_for_each_game_and_keeps_the_headline_in_view(client):
    client.force_login(player_of(FREECELL))
    page = client.get("/races").text
    assert sorted(re.findall('data-start="quick:(.*?)"', page)) == sorted(VARIANTS)
    in_view = page.partition("<details")[0]
    assert re.findall('data-start="quick:(.*?)"', in_view) == ["freecell", "steve", "stewart"]


def test_a_guests_favourites_go_with_them_into_an_account(client):
    account = player_of()
    dailies.sign_in(client, player_of(FREECELL, STEVE, guest=True), account)
    account.refresh_from_db()
    assert favourites_of(account) == [FREECELL, STEVE]
