import re
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from django.utils import timezone

from games.accounts import emails
from games.accounts.models import FailedMail
from games.cards.engine.moves import parse_move
from games.fairplay.models import Suspect, TradingPair
from games.friends.models import Report
from games.operations.overview import use_by_day
from games.pages.models import Feedback
from games.play.models import Game
from games.players.credentials import issue_token
from tests import dailies, make
from tests.positions import ending
from tests.races import racing
from tests.regular import PASSWORD

pytestmark = pytest.mark.django_db


def signed_in(*permissions, **fields):
    staff, client = make.player(is_staff=True, **fields), Client()
    staff.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client.force_login(staff)
    return client


@pytest.fixture
def operator():
    return signed_in(is_superuser=True)


def played(player=None):
    return make.moves(make.game(ending("stewart", "KC", "KD"), player), [parse_move("t1>f")])


def test_the_admin_opens_on_each_queue_and_its_link_lists_the_same_rows(operator, noon):
    ann, bob = make.player("Ann"), make.player("Bob")
    empty = operator.get("/admin/").text
    racing.stock()
    seat, _ = racing.start(*racing.room(ann, bob))
    held = [seat.game_id, dailies.result(ann).game_id]
    dailies.result(bob)
    Game.objects.filter(id__in=held).update(held=True)
    for handled, other in (False, bob), (True, make.player()):
        Report.objects.create(player=ann, other=other, name="<b>Rude", handled=handled)
        Feedback.objects.create(message="<b>Odd", handled=handled)
        entry, now = {"dismissed": handled}, timezone.now()
        Suspect.objects.create(player=other, variant="stewart", odds=1e6, listed_at=now, **entry)
        times = {"first_race_at": now, "last_race_at": now}
        TradingPair.objects.create(one=ann, other=other, **times, **entry)
    FailedMail.objects.create(subject="Reset", cause="Refused", failed_at=timezone.now())

    page = operator.get("/admin/").text
    waiting = re.findall(r'class="waiting">\s*<a href="(.*?)">(.*?): 1<', page)
    assert len(waiting) == 7
    for url, title in waiting:
        assert operator.get(url).context["cl"].result_count == 1
        assert f"{title}: none" in empty
    assert "&lt;b&gt;Odd" in page
    assert "&lt;b&gt;Rude" in page
    assert "Odd" not in signed_in("view_report").get("/admin/").text


def test_feedback_leads_to_its_game_and_then_to_the_replay_but_shows_no_card(operator):
    game = played()
    Feedback.objects.create(message="Odd", game=game)
    link = f"/admin/play/game/{game.id}/change/"
    assert all(link in operator.get(path).text for path in ("/admin/", "/admin/pages/feedback/"))
    page = operator.get(link).text
    assert "1. t1&gt;f" in page
    assert not re.search(r"\bKD\b|/replays/", page)
    Game.objects.update(ended_at=timezone.now())
    assert f"/replays/{game.id}" in operator.get(link).text
    assert operator.post(link, {"score": 52}).status_code == 403
    assert game.id in operator.get("/admin/play/game/", {"q": game.id}).text


def test_use_is_counted_by_day_and_leaves_out_games_with_no_move(noon):
    ann, now = make.player(), timezone.now()
    for ago in 0, 0, 29, 30:
        Game.objects.filter(id=played(ann).id).update(created_at=now - timedelta(days=ago))
    make.game(ending("stewart", "KC"))
    players, games, races, new = map(
        list, zip(*reversed(dict(use_by_day(now)).values()), strict=True)
    )
    assert (players, games) == ([1, *[0] * 28, 1], [1, *[0] * 28, 2])
    assert (sum(races), new[-1]) == (0, 2)


def test_a_failed_reset_is_kept_for_the_operator_without_its_address(client, settings, monkeypatch):
    def refuse(subject, body, sender, to):
        raise SMTPRecipientsRefused({to[0]: (550, b"No such user")})

    settings.SENDS_MAIL = True
    monkeypatch.setattr(emails, "send_mail", refuse)
    FailedMail.objects.create(failed_at=timezone.now() - timedelta(days=31))
    ann = make.player(email="ann@example.org", email_confirmed=True)
    ann.set_password(PASSWORD)
    ann.save()
    assert client.post("/account/reset", {"email": ann.email}).status_code == 302
    assert FailedMail.objects.get().cause == "SMTPRecipientsRefused"


def ask_for_link(client, *players):
    chosen = {"action": "give_reset_link", "_selected_action": [each.id for each in players]}
    page = client.post("/admin/players/player/", chosen, follow=True).text
    return next(iter(re.findall(r"/account/reset/[\w/-]+", page)), None)


def test_the_operator_gives_a_reset_link_that_works_once(operator, client):
    ann = make.player("Ann")
    issue_token(ann)
    link = ask_for_link(operator, ann)
    client.post(client.get(link).url, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    ann.refresh_from_db()
    assert (ann.check_password(PASSWORD), ann.tokens.count()) == (True, 0)
    assert "has been used" in Client().get(link, follow=True).text


def test_a_reset_link_is_for_one_active_account_and_from_a_superuser(operator):
    ann = make.player()
    for chosen in [make.guest()], [make.player(is_active=False)], [ann, make.player()]:
        assert ask_for_link(operator, *chosen) is None
    assert ask_for_link(signed_in("view_player", "change_player"), ann) is None
