"""What a socket is told, if it asks, of the way to its game's position."""

from games.cards.engine.moves import parse_move
from tests import make
from tests.positions import ending

POSITION = ending("klondike", "-KC QD", "KD", stock="QC JC")


def test_steps_go_only_to_a_socket_that_asks_and_name_no_card_before_it_is_seen(bot):
    game = make.moves(make.game(POSITION), map(parse_move, ["deal", "undo", "t1>f", "deal"]))
    player = bot(game.player)
    with player.join(game.id) as line:
        assert "steps" not in line.state
    with player.join(f"{game.id}?steps=true") as line:
        assert line.state["steps"] == [["t1>f", 1, 1], ["deal", 1, 0]]
        assert "JC" not in str(line.state)
        line.play(["deal", "deal"], first=5)
        line.send("sync")
        assert line.next("state")["seen_stock"] == ["QC", "JC"]
