import pytest
from django.apps import apps
from django.utils import timezone

from games.cards.engine.rules import STEWART
from games.friends.models import Block, DirectChallenge, Follow, Privacy, Report
from games.friends.services import challenges, following, presence
from games.friends.services.standings import with_news
from games.leaderboards.boards import OF_A_GAME, OF_ALL_GAMES, Board
from games.leaderboards.leagues import services as leagues
from games.live.models import KEPT, Presence
from games.players.models import Player
from games.races.models import Rating, Seat
from games.races.services import queueing
from games.races.services.lifecycle import advance
from games.races.services.queueing import forget_absentees
from tests import dailies, make
from tests.friends.pairs import befriend, client_of, come_online
from tests.races import racing

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("noon")]


def test_a_profile_a_result_and_a_league_each_offer_to_follow():
    ann, bo = make.player("Ann"), make.player("Bo")
    league = leagues.found(ann, "Family", STEWART)
    leagues.join(bo, league)
    seat, rival = racing.quick(ann, bo)
    racing.play(rival, 1)
    racing.play(seat, 4)
    advance(seat.race_id, timezone.now())
    client, action = client_of(ann), f'action="/friends/{bo.id}/follow"'
    paths = f"/players/{bo.id}", f"/races/{seat.race_id}", league.get_absolute_url()
    for path in paths:
        page = client.get(path).text
        assert action in page, path
        assert f"/friends/{ann.id}/follow" not in page
    for _ in range(2):
        client.post(f"/friends/{bo.id}/follow")
    assert following.friends_of(ann) == [bo]
    assert not any(action in client.get(path).text for path in paths)
    assert "They follow you" in client_of(bo).get("/friends").text
    client.post(f"/friends/{bo.id}/unfollow")
    assert following.friends_of(ann) == []


def test_a_visitor_who_is_nobody_gets_no_script_and_stores_nothing(client):
    bo = make.player("Bo")
    before = {model: model.objects.count() for model in apps.get_models()}
    for path in "/", "/friends", f"/friends/{bo.id}", f"/players/{bo.id}", "/friends/notice":
        response = client.get(path)
        assert response.status_code == 200
        assert "friends.js" not in response.text
    assert client.post("/friends/nobody/follow").status_code == 404
    assert {model: model.objects.count() for model in apps.get_models()} == before
    assert "friends.js" in client.post(f"/friends/{bo.id}/follow", follow=True).text
    assert Follow.objects.get().player.is_guest


def test_an_account_is_found_by_its_name_as_people_type_it(client):
    bo = make.player("Bo Peep")
    make.player("Gone", is_hidden=True)
    assert client.get("/friends/find", {"name": " bo  PEEP "}).url == f"/friends/{bo.id}"
    for name in "Gone", make.guest().name, "\0":
        assert "No account has that name" in client.get("/friends/find", {"name": name}).text


def test_nobody_follows_themselves_or_too_many(monkeypatch):
    ann, bo = befriend("Ann", "Bo")
    monkeypatch.setattr(following, "MOST_FRIENDS", 1)
    assert ann.client.post(f"/friends/{ann.id}/follow").status_code == 409
    assert ann.client.post(f"/friends/{make.player().id}/follow").status_code == 409
    assert ann.client.post(f"/friends/{bo.id}/follow").status_code == 302


def test_friends_show_with_todays_results_and_those_online_first():
    ann, bo = befriend("Ann", "Bo")
    cy, dee, now = make.player("Cy"), make.player("Dee"), timezone.now()
    for other in cy, dee:
        following.follow(ann, other)
    dailies.result(cy, ms=61_000)
    dailies.result(bo, ago=1)
    dailies.result(bo, held=True)
    come_online(dee)
    news = with_news(following.friends_of(ann), dailies.day(), now)
    assert [(each.player, each.is_online, len(each.results)) for each in news] == [
        (dee, True, 0),
        (cy, False, 1),
        (bo, False, 0),
    ]
    assert "Stewart won in 1:01" in ann.client.get("/friends").text


def test_a_player_is_online_until_the_lease_ends_unless_they_appear_offline():
    (ann, bo), now = befriend("Ann", "Bo"), timezone.now()
    come_online(ann, bo, now=now)
    bo.client.post("/friends/privacy", {"appears_offline": "on"})
    assert presence.online_among([ann.id, bo.id], now) == {ann.id}
    later = now + presence.ONLINE_FOR
    assert presence.online_among([ann.id], later) == set()
    come_online(bo, now=later)
    forget_absentees(later + KEPT)
    assert Presence.objects.get().holder == bo.id


@pytest.mark.parametrize("kind", OF_A_GAME + OF_ALL_GAMES, ids=lambda kind: kind.id)
def test_any_board_can_be_filtered_to_friends(kind):
    ann, bo = befriend("Ann", "Bo")
    hidden, stranger = make.player("Hid"), make.player("Stranger")
    following.follow(ann, hidden)
    Player.objects.filter(id=hidden.id).update(is_hidden=True)
    for place, player in enumerate([stranger, hidden, bo, ann]):
        dailies.result(player, ms=60_000 + place)
        figures = {"mu": 0, "sigma": 1, "value": 1600 - place, "provisional": False}
        Rating.objects.create(player=player, variant="stewart", **figures)
    dailies.result(bo, ago=1)
    public = ann.client.get(Board.around(kind, STEWART, dailies.day()).get_absolute_url())
    board = public.context["board"]
    shown = ann.client.get(f"/friends/boards/{board.name}").context["rows"]
    assert [row.cells.player_id for row in shown] == [bo.id, ann.id]
    assert f'href="/friends/boards/{board.name}"' in public.text
    page = ann.client.get(f"/friends/boards/{board.name}").text
    assert ">Bo</bdi>" in page
    assert "Stranger" not in page


def test_a_block_parts_two_players_until_it_is_lifted():
    ann, bo = befriend("Ann", "Bo")
    sent = challenges.offer(bo, ann, STEWART, timezone.now())
    ann.client.post(f"/friends/{bo.id}/block")
    assert not Follow.objects.exists()
    assert challenges.find(ann, sent.id).state == "declined"
    assert bo.client.post(f"/friends/{ann.id}/follow").status_code == 403
    assert bo.client.post(f"/friends/{ann.id}/challenge", {"variant": "steve"}).status_code == 403
    assert "Unblock" in ann.client.get("/friends").text
    ann.client.post(f"/friends/{bo.id}/unblock")
    assert bo.client.post(f"/friends/{ann.id}/follow").status_code == 302


def test_a_report_reaches_the_admin_once_and_the_player_can_be_hidden_from_there():
    rude = make.player(is_guest=True, chosen_name="<b>Rude</b>")
    client = client_of(make.player())
    for _ in range(2):
        client.post(f"/friends/{rude.id}/report")
    report = Report.objects.get()
    admin = client_of(make.player(is_staff=True, is_superuser=True))
    for path in "/admin/friends/report/", f"/admin/friends/report/{report.id}/change/":
        assert "&lt;b&gt;Rude&lt;/b&gt; (guest)" in admin.get(path).text
    admin.post("/admin/friends/report/", {"action": "hide", "_selected_action": report.id})
    assert Report.objects.get().handled
    assert client.get(f"/friends/{rude.id}").status_code == 404


def entangle(player):
    """Gives them a row of every kind, in both directions. Returns their friend."""
    friend, foe, now = make.player(), make.player(), timezone.now()
    for one, other in (player, friend), (friend, player):
        following.follow(one, other)
        challenges.offer(one, other, STEWART, now)
    for one, other in (player, foe), (foe, player):
        following.block(one, other, now)
        following.report(one, other, "")
    following.set_privacy(player, False, True, now)
    return friend


TABLES = Follow, Block, Report, Privacy, DirectChallenge


def test_the_export_has_all_of_it_and_deletion_leaves_none():
    guest = make.guest()
    friend, client = entangle(guest), client_of(guest)
    come_online(guest)
    exported = client.get("/account/export").json()["friends"]
    assert all(exported.values())
    assert exported["follows"] == [friend.id]
    assert len(exported["blocks"]) == len(exported["reports"]) == 1
    client.post("/account/delete")
    assert [table for table in (*TABLES, Presence) if table.objects.exists()] == []


def test_a_guests_friends_move_to_their_account(client):
    guest, account = make.guest(), make.player()
    friend = entangle(guest)
    foe = guest.blocks.get().other
    for one, other in (account, friend), (account, guest), (guest, account), (foe, account):
        following.follow(one, other)
    dailies.sign_in(client, guest, account)
    assert {(each.player, each.other) for each in Follow.objects.all()} == {
        (account, friend),
        (friend, account),
    }
    assert [table.objects.count() for table in TABLES] == [2, 2, 2, 1, 2]
    assert account.privacy.appears_offline


def test_the_queue_does_not_pair_two_with_a_block_between_them():
    ann, bo, cy = (make.player() for _ in range(3))
    following.block(bo, ann, timezone.now())
    for player in ann, bo:
        queueing.enqueue(player, STEWART, timezone.now())
    assert not Seat.objects.exists()
    queueing.enqueue(cy, STEWART, timezone.now())
    assert {seat.player for seat in Seat.objects.all()} in ({ann, cy}, {bo, cy})


@pytest.mark.parametrize("variant", ["steve", "stewart"])
def test_the_friends_board_that_is_offered_is_of_the_game_played_today(variant):
    ann, _ = befriend("Ann", "Bo")
    dailies.result(ann, variant)
    assert f"/friends/boards/daily-{variant}-" in ann.client.get("/friends").text
