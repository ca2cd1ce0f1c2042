"""Small puzzles, and playing them as the page's script does."""

from functools import cache

from django.test import Client

from games.cards.engine.moves import parse_move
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
# The jack of diamonds looks free to go on the queen, but she must move first, to bare the nine.
CELLS_FULL = (
    ending(
        "freecell",
        *("7C QD JC KH", "5S TC 8D 9S", "4C 7D 9D QC", "6D TS 7S JH", "5D 5H TD QS KC"),
        *("4S 6S QH 8C KD", "3S 6H 8S 4H JD", "8H 6C 7H 9H KS"),
        cells="9C TH JS 5C",
    ),
    "t7>t3",
)
CELLS_FULL_ANSWER = "t3>t1 t7>t1 t7>f t7>t3 c4>t7"


@cache
def proved(case):
    from games.puzzles.proving import goals_for, prove  # Numba is slow to import.

    position, trap = case
    return prove(position, parse_move(trap), goals_for(position)[0], most=60)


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
