import pytest

from games.leaderboards.boards import OF_A_GAME, OF_ALL_GAMES, Board
from games.leaderboards.updates import update_boards
from games.players.services import become_bot
from tests import dailies, make
from tests.reading import words

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def test_an_account_that_becomes_a_bot_moves_from_every_board_to_its_twin(client):
    ada, deep = make.player("Ada"), make.player("Deep")
    for player, ms in (ada, 60_000), (deep, 30_000):
        player.ratings.create(variant="stewart", mu=0, sigma=1, value=1500, provisional=False)
        attempt = dailies.result(player, ms=ms)
    become_bot(deep)
    update_boards()
    for kind in OF_A_GAME + OF_ALL_GAMES:
        board = Board.around(kind, attempt.daily.rules, dailies.day())
        assert Board.named(board.twin.name) == board.twin
        for visitor in ada, deep:
            client.force_login(visitor)
            for each, player in (board, ada), (board.twin, deep):
                page = client.get(each.get_absolute_url()).context["page"]
                assert [row.cells.name for row in page.rows] == [player.name]
                assert (page.mine is not None) == (visitor == player)
    assert "Deep (bot)" in words(client.get("/leaderboards/bots/stewart/today"))
    result = client.get(f"/daily/games/{attempt.game_id}/outcome")
    assert "1st of 1 Leaderboard" in words(result)
    assert "/leaderboards/bots/stewart/" in result.text
    path = "daily/stewart/today/leaderboard"
    rows = [dailies.board(client, path + query)["entries"] for query in ("", "?bots=true")]
    assert [(row["name"], row.get("bot")) for [row] in rows] == [("Ada", None), ("Deep", True)]
