"""Fills a database with results, far faster than they could be played."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from random import Random

from django.db import connection, transaction
from django.db.models import Model

from games.cards.engine import shuffle
from games.cards.engine.notation import write_position
from games.cards.engine.rules import STEWART
from games.daily.days import DAY, close_of, start_of
from games.daily.models import Attempt, Daily
from games.deals.models import Deal
from games.leaderboards import index
from games.leaderboards.keys import key_of
from games.leaderboards.models import Standing
from games.leaderboards.results import Result, from_rating, from_results
from games.play.models import Game
from games.players.models import Player
from games.races.models import Rating

DAYS = 10
CHUNK = 5000  # Players.


def insert(like: Model, varying: str, rows: Sequence[tuple]) -> None:
    """Stores copies of an unsaved row, which differ in the columns named."""
    fixed = {
        field.column: field.get_db_prep_save(getattr(like, field.attname), connection)
        for field in like._meta.concrete_fields
        if field.column not in varying.split() and field != like._meta.auto_field
    }
    columns = [*varying.split(), *fixed]
    table = f"{like._meta.db_table} ({', '.join(map(connection.ops.quote_name, columns))})"
    rest = tuple(fixed.values())
    if connection.vendor == "sqlite":
        statement = f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})"
        connection.connection.executemany(statement, (row + rest for row in rows))
        return
    with connection.connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row + rest)


def _results(number: int, days: Sequence[date], chance: Random) -> Iterator[Result]:
    for ago, day in enumerate(days):
        score = STEWART.cards if chance.random() < 0.75 else chance.randrange(4, STEWART.cards)
        ms, moves = int(chance.lognormvariate(12.3, 0.5)), chance.randrange(60, 140)
        yield Result(f"{number:012}{ago:04}", STEWART.id, day, score, ms, moves, listed=True)


def _add(numbers: range, dailies: dict[date, Daily], chance: Random) -> Counter[str]:
    """Stores these players with all that is theirs, and counts their standings by board."""
    rows = defaultdict(list)
    for number in numbers:
        id, rating = f"{number:016}", round(chance.gauss(1500, 200))
        results = list(_results(number, list(dailies), chance))
        rows[Player].append((id, f"Player {number}", f"player {number}"))
        rows[Rating].append((id, rating))
        for game, _, day, *figures, _, _, _ in results:
            rows[Game].append((game, id, dailies[day].deal_id, *figures))
            rows[Attempt].append((game, id, dailies[day].id, game))
        for name, each in (from_results(results) | from_rating(STEWART.id, rating)).items():
            rows[Standing].append((name, key_of(each.measure, id), id, each.game_id))
    then = start_of(max(dailies))
    game = Game(kind="daily", variant=STEWART.id, opens_at=then, ended_at=then, effort="")
    rating = Rating(variant=STEWART.id, mu=0, sigma=0, provisional=False)
    insert(Player(), "id name name_key", rows[Player])
    insert(rating, "player_id value", rows[Rating])
    insert(game, "id player_id deal_id score score_ms score_moves", rows[Game])
    insert(Attempt(listed=True), "game_id player_id daily_id link", rows[Attempt])
    insert(Standing(), "ladder key player_id game_id", sorted(rows[Standing]))
    return Counter(row[0] for row in rows[Standing])


@transaction.atomic
def fill(players: int, today: date) -> None:
    """Gives each of so many players a rating, and a result on each of the last ten days."""
    dailies, sizes, chance = {}, Counter(), Random(1)
    cards = write_position(shuffle.deal(STEWART, "boards"))
    for day in (today - DAY * ago for ago in range(DAYS)):
        deal = Deal.objects.create(variant=STEWART.id, cards=cards, opens_at=close_of(day))
        dailies[day] = Daily.objects.create(variant=STEWART.id, date=day, deal=deal)
    for first in range(0, players, CHUNK):
        sizes += _add(range(players)[first : first + CHUNK], dailies, chance)
    for name, size in sizes.items():
        store_index(name, size)


def store_index(board: str, size: int) -> None:
    """For a board whose standings were stored without one."""
    made = index.index_of(board)
    made.counts = [size]
    index.rebalance(made)
    made.save()
