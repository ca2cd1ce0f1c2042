"""A result's own link, the lane that chases it, and two runs compared."""

import html
import json
import re
from io import BytesIO

import pytest
from django.test import Client
from django.utils import timezone
from PIL import Image

from games.accounts.deletion import delete_account
from games.cards.engine.moves import parse_move
from games.daily.models import Attempt
from games.daily.preview import drawable
from games.daily.runs import Span, time_lost
from games.friends.services import following
from games.play.endings import end_games
from games.players.models import Player
from games.players.names import HIDDEN_PLAYER, MAX_NAME
from tests import dailies, make
from tests.deals.runs import run
from tests.reading import words

pytestmark = [pytest.mark.django_db, dailies.afternoon]

SHARE = "/api/v1/daily/stewart/today/share"


def won(name="Ada", gap_ms=10_000, ago=0, **fields):
    attempt = dailies.start(make.player(name, **fields), ago=ago)
    dailies.win(attempt, gap_ms)
    return attempt


def link(attempt):
    return f"/beat/{attempt.link}"


def lane(page):
    if found := re.search(r'data-curve="(.*?)".*?class="name">(.*?)<', page.text, re.DOTALL):
        return html.unescape(found[2]), json.loads(found[1])


def test_each_finished_attempt_has_a_link_of_its_own_that_stays_the_same(client):
    dailies.daily()
    assert client.get(SHARE).status_code == 401
    client.force_login(me := make.guest())
    assert client.get(SHARE).status_code == 404
    attempt = dailies.start(me)
    assert (client.get(SHARE).status_code, client.get(link(attempt)).status_code) == (409, 404)
    dailies.win(attempt)
    share = client.get(SHARE).json()
    assert share == client.get(SHARE).json()
    assert share["url"] == f"http://testserver{link(attempt)}"
    assert share["text"].endswith(f"Beat it: {share['url']}")
    client.force_login(won().player)
    assert client.get(SHARE).json()["url"] != share["url"]


def test_a_link_names_its_sender_to_a_chat_app_and_stores_nothing(client):
    sent = won("<b>Ada</b>", 64_700)
    page = client.get(link(sent)).text
    assert 'og:title" content="&lt;b&gt;Ada&lt;/b&gt; won in 3:14. Beat it."' in page
    assert "<b>Ada" not in page
    picture = client.get(re.search('og:image" content="(.*?)"', page)[1])
    assert Image.open(BytesIO(picture.content)).size == (1200, 630)
    assert Player.objects.get() == sent.player
    assert [
        id for id in (sent.game_id, sent.daily.deal_id, sent.daily.deal.seed) if id in page
    ] == []


def test_a_preview_leaves_out_a_name_that_its_font_cannot_draw(client):
    assert [*map(drawable, ["Zoë", "José 2", "明子", "Мария"])] == ["Zoe", "Jose 2", "", ""]
    names = "明子", "Мария", "Zoë", "W" * MAX_NAME
    one, other, *rest = (client.get(f"{link(won(name))}/preview.png").content for name in names)
    assert one == other
    assert len({one, *rest}) == 3


def test_a_link_follows_its_senders_standing(client):
    assert "not on the boards" in client.get(link(dailies.result(make.player(), held=True))).text
    lost = dailies.result(make.player("Bo"), short=3, moves=0)
    assert "Bo reached 49 of 52 cards. Beat it." in client.get(link(lost)).text
    assert client.get(f"{link(lost)}/preview.png").status_code == 200
    hidden = client.get(link(won("Rude", is_hidden=True))).text
    assert ("Rude" in hidden, HIDDEN_PLAYER in hidden) == (False, True)


def test_a_link_starts_its_own_day_chases_its_run_and_ends_on_both_results(client, time_machine):
    sent = won()
    time_machine.move_to("2027-03-11T03:00:00Z")
    dailies.daily()
    assert lane(client.post(link(sent), follow=True)) == (
        "Ada",
        [[0, 49], [10_000, 50], [20_000, 51], [30_000, 52]],
    )
    own = Attempt.objects.exclude(pk=sent.pk).get()
    assert (own.daily, own.ranked) == (sent.daily, True)
    dailies.win(own, 9000)
    for path in link(sent), f"/daily/games/{own.game_id}/outcome":
        page = words(client.get(path))
        assert "You 0:27.0 3 moves Ada 0:30.0 3 moves You beat it! Follow Ada" in page


def test_a_senders_account_can_go_and_takes_only_its_link(client):
    client.post(link(sent := won()))
    delete_account(sent.player, timezone.now())
    assert client.get(link(sent)).status_code == 404
    assert lane(client.get(Attempt.objects.get().game.get_absolute_url())) is None


@pytest.mark.parametrize(
    ("time", "zone", "says"),
    [
        ("11T14:00", "UTC", "That day has closed"),
        ("10T03:00", "America/Los_Angeles", "Wednesday has not begun where you are"),
    ],
)
def test_a_link_to_a_day_that_cannot_be_started_says_so(client, time_machine, time, zone, says):
    time_machine.move_to("2027-03-10T01:00:00Z")
    sent = won()
    time_machine.move_to(f"2027-03-{time}:00Z")
    client.cookies["timezone"] = zone
    for page in client.get(link(sent)), client.post(link(sent), follow=True):
        assert says in page.text
        assert 'href="/daily/stewart"' in page.text
        assert (sent.daily.deal_id in page.text) == ("closed" in says)
    assert Attempt.objects.get() == sent


def test_the_lane_follows_the_sender_else_a_friend_else_the_median_else_par(client):
    attempt = dailies.start(me := make.player())
    client.force_login(me)

    def chased():
        name, curve = lane(client.get(attempt.game.get_absolute_url()))
        return name, curve[-1][0]

    run(attempt.daily.deal, 2, gap_ms=50_000)
    assert chased() == ("Par", 150_000)
    first, _, last = (won(name, gap) for name, gap in [("A", 7000), ("B", 8000), ("C", 9000)])
    assert chased() == ("Median", 24_000)
    following.follow(me, dailies.start(make.player()).player)  # Who has not finished.
    following.follow(me, last.player)
    assert chased() == ("C", 27_000)
    client.post(link(first))
    assert chased() == ("A", 21_000)


def test_time_is_lost_in_long_waits_and_in_moves_that_are_taken_back():
    moves = [("t1>t2", 1), ("t1>t3", 9), ("t2>t3", 10), ("t3>t4", 30), ("undo", 31), ("undo", 32)]
    log = [(parse_move(move), 1000 * at) for move, at in [*moves, ("t1>f", 34)]]
    assert time_lost(log) == [Span("pause", 1000, 8000), Span("dead-end", 9000, 23_000)]


def test_after_the_close_one_press_compares_a_run_with_the_winners_or_a_friends(
    client, time_machine
):
    winner, friend, own = won("Ada", 4000), won("Bo", 20_000), won("Cy", 10_000)
    following.follow(own.player, friend.player)
    client.force_login(own.player)
    paths = [f"/daily/games/{own.game_id}/against/{each.game_id}" for each in (winner, friend)]
    assert "/against/" not in client.get("/daily/stewart").text
    assert client.get(paths[0]).status_code == 403
    assert client.get(f"/daily/games/{own.game_id}/against/{own.game_id}").status_code == 409
    time_machine.move_to("2027-03-11T14:00:00Z")
    for path, offered in (own.daily.get_absolute_url(), 2), ("/leaderboards/stewart/2027-03-10", 1):
        assert re.findall(r'"([^"]*/against/[^"]*)"', client.get(path).text) == paths[:offered]
    page = words(client.get(paths[0]))
    assert "You Pauses 0:30 Dead ends 0:00 Ada Pauses 0:00 Dead ends 0:00" in page
    another_day = won("Dee", ago=3).game_id
    assert client.get(f"/daily/games/{own.game_id}/against/{another_day}").status_code == 404


def test_a_past_day_that_is_won_unranked_names_its_day_leads_back_and_is_marked():
    (client := Client()).force_login(me := make.player())
    daily, other = dailies.daily(ago=3), dailies.daily(ago=4)
    for each in other, daily:
        table = client.post(f"/deals/{each.deal_id}", follow=True)
    assert "Daily, 7 Mar (unranked)" in table.text
    assert f'href="{daily.get_absolute_url()}"' in table.text
    game = make.moves(me.games.get(deal=daily.deal), daily.deal.moves)
    end_games([me.games.get(deal=other.deal).id], timezone.now())
    outcome = client.get(f"/games/{game.id}/outcome").text
    assert 'primary" href="/daily/stewart/archive/2027-03-07"' in outcome
    archive = words(client.get("/daily/stewart/archive"))
    assert re.findall(r"(\d+) March, won unranked", archive) == ["7"]
