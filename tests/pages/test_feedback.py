from datetime import UTC, datetime

import pytest

from games.cards.engine.moves import parse_move
from games.cards.engine.rules import STEVE
from games.cards.engine.shuffle import deal
from games.pages.models import Feedback
from games.pages.services import MESSAGES
from games.players.models import Player
from games.players.services import on_merge
from tests import make

pytestmark = pytest.mark.django_db


def test_a_visitor_can_write_without_becoming_a_guest(client):
    sent = {"message": " More games, please ", "email": " ann@example.org "}
    assert "Your message has been sent" in client.post("/feedback", sent, follow=True).text
    note = Feedback.objects.get()
    assert (note.message, note.email) == ("More games, please", "ann@example.org")
    assert not Player.objects.exists()


def test_your_own_game_is_attached_at_the_move_it_had_reached(client):
    game = make.moves(make.game(deal(STEVE, "1")), [parse_move("deal")])
    client.force_login(game.player)
    assert "Your game of Steve is attached" in client.get(f"/feedback?game={game.id}").text
    client.post(f"/feedback?game={game.id}", {"message": "Odd"})
    note = Feedback.objects.get()
    assert (note.player, note.game, note.seq) == (game.player, game, 1)


@pytest.mark.parametrize("id", ["{theirs}", "nonesuch", "%00", "%ED%A0%80", "x" * 5000], ids=len)
def test_any_other_game_is_left_off_and_the_message_is_kept(client, id):
    path = "/feedback?game=" + id.format(theirs=make.game(deal(STEVE, "1")).id)
    client.force_login(make.player())
    assert "is attached" not in client.get(path).text
    client.post(path, {"message": "Odd"})
    assert Feedback.objects.get().game is None


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"message": "  "}, "This field is required"),
        ({"message": "a\0b"}, "Null characters are not allowed"),
        ({"message": "x" * 4001}, "at most 4000 characters"),
        ({"message": "Odd", "email": "ann"}, "Enter a valid email address"),
    ],
)
def test_a_bad_message_is_refused_with_the_cause(client, sent, cause):
    response = client.post("/feedback", sent)
    assert response.status_code == 400
    assert cause in response.text
    assert not Feedback.objects.exists()


def test_line_breaks_count_once_as_they_do_in_the_browser(client):
    client.post("/feedback", {"message": "abc\r\n" * 999 + "abcd"})
    assert Feedback.objects.get().message == "abc\n" * 999 + "abcd"


def test_past_the_limit_a_message_is_refused_and_stays_in_the_form(client, time_machine):
    time_machine.move_to(datetime(2027, 1, 1, 12, 30, tzinfo=UTC), tick=False)
    for _ in range(MESSAGES.most):
        client.post("/feedback", {"message": "Again"})
    response = client.post("/feedback", {"message": "One too many"})
    assert (response.status_code, response["Retry-After"]) == (429, "1800")
    assert "Too many messages" in response.text
    assert "One too many</textarea>" in response.text
    assert Feedback.objects.count() == MESSAGES.most


def test_a_guests_message_follows_them_into_their_account():
    guest, account = make.guest(), make.player()
    Feedback.objects.create(message="Odd", player=guest)
    on_merge(guest, account)
    assert Feedback.objects.get().player == account


def test_the_operator_reads_it_in_the_admin_as_text(client):
    game = make.game(deal(STEVE, "1"))
    note = Feedback.objects.create(message="<i>Odd</i>", player=game.player, game=game)
    client.force_login(make.player(is_staff=True, is_superuser=True))
    for path in ("/admin/pages/feedback/", f"/admin/pages/feedback/{note.id}/change/"):
        page = client.get(path).text
        assert "&lt;i&gt;Odd" in page
        assert game.id in page
