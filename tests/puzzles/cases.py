"""Small puzzles, and playing them as the page's script does."""

from functools import cache

from django.test import Client

from games.engine.moves import parse_move
from tests.positions import ending

# The jack of clubs looks free to go on the queen, but then neither can leave the ten. She must
# move first. The queen of diamonds must move too, before or after.
PINNED = ending("stewart", "TC QC", "JC", "KC", "JD QD", "KD"), "t2>t1"
PINNED_ANSWER = "t1>t3 t4>t5"
# The ten of diamonds looks free to go on the jack, but the nine of clubs needs it where it is.
CRAMPED = (
    ending(
        "steve",
        *("JC QC 9D KD", "QS QC QS KC", "8S JS TS KD", "8D JC KS 9S JD"),
        *("8S JS TC QD 9C", "9C TD QD KS", "8C JD 9S 9D KC", "8D 8C TC TS TD"),
    ),
    "t8>t4",
)
CRAMPED_ANSWER = "t5>t8 t5>t1 t5>t4 t5>t1"


@cache
def proved(case):
    from games.puzzles.proving import prove  # Numba is slow to import.

    position, trap = case
    return prove(position, parse_move(trap), most=60)


def stored(case=PINNED, **fields):
    from games.puzzles.supply import unsaved_puzzle

    puzzle = unsaved_puzzle(proved(case))
    for name, value in fields.items():
        setattr(puzzle, name, value)
    puzzle.save()
    return puzzle


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def send(client, puzzle, moves):
    return client.post(f"{puzzle.get_absolute_url()}/moves", {"moves": moves})


def give_up(client, puzzle):
    return client.post(f"{puzzle.get_absolute_url()}/answer")
