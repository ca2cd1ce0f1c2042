"""Small games for the coach, and calls to its API with this process as the worker."""

from django.test import Client
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.coach.advising import advise_once
from games.coach.searching import search_once
from games.play.endings import end_games
from games.players.credentials import issue_token
from tests import make
from tests.positions import ending

# The queen of clubs must get off the ten. `t2>t1` pins her there with the jack, and loses.
TRAP = ending("stewart", "-TC QC", "JC", "KC", "-KD QD", "-KH QH")
SOLUTION = "t1>t3 t1>f t2>f t3>f t3>f t4>f t4>f t5>f t5>f"
HOPELESS = ending("stewart", "-QC KC", "-KD QD")
# The jacks look alike, and each can go on its queen. But `t1>t2` shuts the ten of clubs in.
TOSS_UP = ending("stewart", "-TD JC", "-TC QC", "-KC JD", "-KD QD")


def play(game, moves):
    return make.moves(game, map(parse_move, moves.split()))


def running(moves="", position=TRAP, solution="", opens_at=None, **terms):
    opens_at = opens_at or timezone.now()
    deal = make.deal_of(position, solution, opens_at=opens_at, difficulty="hard" * bool(solution))
    return play(make.game(deal, **terms), moves)


def finished(*arguments, **options):
    game = running(*arguments, **options)
    end_games([game.id], timezone.now())
    return game


def ask(kind, game, player=None):
    client = Client(headers={"Authorization": f"Bearer {issue_token(player or game.player)}"})
    return client.post(f"/api/v1/games/{game.id}/{kind}")


def work():
    while advise_once() or search_once():
        pass


def answer(kind, game, player=None):
    reply = ask(kind, game, player).json()
    if reply["searching"]:
        work()
        reply = ask(kind, game, player).json()
    assert not reply["searching"]
    return reply


def assert_has(reply, **fields):
    assert {name: reply[name] for name in fields} == fields
