"""Races on two Daphnes, with rivals on different ones, while each part of the site fails."""

import psutil
import pytest
from django.db import connection

from games.deals.models import Deal
from tests.faults.racers import start_race
from tests.servers import eventually

pytestmark = [
    pytest.mark.postgres,
    pytest.mark.django_db(transaction=True),
    pytest.mark.slow,
    pytest.mark.xdist_group("outages"),
]


@pytest.fixture
def servers(serve, transactional_db):
    with serve() as first, serve() as second:
        yield first, second


def reach(racers, moves):
    for racer in racers:
        racer.allowed = moves
    eventually(lambda: all(racer.acked >= moves or racer.refusal for racer in racers), 60)
    assert [racer.refusal for racer in racers] == [None] * len(racers)


def in_full_swing(first, second):
    """Three races, with moves on their way when this returns."""
    races = [start_race(first, second) for _ in range(3)]
    racers = [racer for race in races for racer in race]
    reach(racers, 5)
    for racer in racers:
        racer.allowed = 80
    eventually(lambda: racers[0].acked > 8)
    return races, racers


def finish(races):
    """Each race's first racer wins, and its second stops at move 90."""
    reach([racer for race in races for racer in race], 90)
    for winner, _ in races:
        winner.allowed = len(winner.moves)
    for winner, loser in races:
        winner.join(60)
        loser.join(60)
        assert winner.result == {winner.game.player.name: 1, loser.game.player.name: 2}
        assert loser.result == winner.result
        assert winner.stored() == winner.moves
        assert loser.stored() == loser.moves[:90]
        assert loser.rival_moves == len(winner.moves)


def test_killing_a_daphne_loses_no_move(servers):
    races, racers = in_full_swing(*servers)
    servers[0].kill()
    reach(racers, 80)
    servers[0].start()
    finish(races)


def test_stopping_a_daphne_loses_no_move(servers):
    races, _ = in_full_swing(*servers)
    servers[0].stop()
    assert servers[0].process.returncode == 0
    servers[0].start()
    finish(races)


def test_moves_are_acknowledged_and_rivals_heard_while_redis_is_down(servers, redis):
    races, racers = in_full_swing(*servers)
    redis.kill()
    try:
        reach(racers, 80)
        eventually(lambda: all(racer.rival_moves == 80 for racer in racers))
        races.append(start_race(*servers))
        reach(races[-1], 10)
    finally:
        redis.start()
    finish(races)
    eventually(lambda: redis.subscribers("") == 2)


def test_restarting_postgresql_loses_no_move(servers, postgres):
    races, _ = in_full_swing(*servers)
    postgres.crash()
    postgres.start()
    connection.close()
    connection.close_pool()
    finish(races)


def test_killing_the_worker_stops_no_race_and_the_pool_fills_again(servers, serve):
    with serve(worker=True) as third:
        races, _ = in_full_swing(third, servers[1])
        [worker] = [
            child
            for child in psutil.Process(third.process.pid).children()
            if child.status() != psutil.STATUS_ZOMBIE and "--until-ready" not in child.cmdline()
        ]
        worker.kill()
        Deal.objects.filter(in_pool=True).delete()
        finish(races)
        eventually(Deal.objects.filter(in_pool=True).exists, 100)
