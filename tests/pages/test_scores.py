"""A score is worded truly for its game, from the first move to the boards and the profile."""

import pytest
from django.utils import timezone

from games.cards.engine.rules import FREECELL, SPIDER_1, SPIDER_4
from games.play.endings import end_games
from games.play.models import Game
from games.races.services import challenges, rooms, seating
from games.web.templatetags.scores import as_score, out_of
from tests import dailies, make
from tests.races import racing
from tests.reading import words

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def test_spiders_score_is_of_cards_in_sequence():
    assert [as_score(1, FREECELL), out_of(1, FREECELL)] == ["1 card", "1 of 52 cards"]
    assert [as_score(1, SPIDER_4), out_of(1, SPIDER_4)] == ["1 in sequence", "1 of 104 in sequence"]


def check(client, *paths):
    for path in paths:
        page = words(client.get(path))
        assert "in sequence" in page, path
        assert [false for false in ("cards up", "Cards up", "101 cards") if false in page] == []
        assert "104 cards" not in page.replace("104 cards in sequence", "")


def test_no_page_of_a_spider_daily_speaks_of_cards_up(client):
    attempt = dailies.start(me := make.player(), "spider-2")
    game = make.moves(attempt.game, attempt.daily.deal.moves[:1])
    assert game.score == 101  # Seven runs have left, and ten cards lie in sequence.
    client.force_login(me)
    check(client, "/daily/spider-2")
    end_games([game.id], timezone.now())
    check(client, "/", "/daily/spider-2", f"/daily/games/{game.id}/outcome")
    check(client, f"/replays/{game.id}")
    assert " 101/104\n" in client.get("/daily/spider-2").context["share_text"]


@pytest.mark.parametrize(("rules", "minutes"), [(FREECELL, 10), (SPIDER_1, 15)])
def test_a_race_has_its_decks_limit_and_its_win_reaches_the_profile(client, rules, minutes):
    deal, now = dailies.short_deal(rules.id, in_pool=True), timezone.now()
    host = rooms.open_room(make.player(), rules, now, 2)
    winner, loser = racing.start(host, seating.join(host.race_id, make.player(), now))
    with racing.committing():
        make.moves(Game.objects.get(id=loser.game_id), deal.moves[:1])
        make.moves(Game.objects.get(id=winner.game_id), deal.moves, gap_ms=3000)
    assert racing.ranks(winner, loser) == [1, 2]
    assert racing.race_of(host).minutes == minutes
    profile = words(dailies.profile(client, winner.player))
    assert f"{rules.name} 1 of 1 0:09.0" in profile
    assert "Clean win" in profile
    if rules is SPIDER_1:
        link = challenges.issue(loser.player, loser.game_id, timezone.now()).get_absolute_url()
        check(client, f"/races/{host.race_id}", link, f"/players/{loser.player_id}/games")
