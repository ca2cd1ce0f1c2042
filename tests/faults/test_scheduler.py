"""The scheduler's holder is killed or frozen, and another server takes its work over."""

import psutil
import pytest

from games.live.models import Server
from games.races.models import Race, Rating
from tests.bots import Bot
from tests.races import racing
from tests.servers import eventually

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True), pytest.mark.slow]


def due_races(count):
    """Rated races that only the scheduler can finish: their limit passes with nobody there."""
    races = [racing.quick() for _ in range(count)]
    for ann, bob in races:
        racing.play(ann, 2)
        racing.play(bob, 1)
    return races


@pytest.mark.parametrize("fault", ["kill", "suspend"])
def test_another_server_takes_over_and_each_race_is_finished_and_rated_once(serve, fault):
    with serve() as first:
        holder = eventually(Server.objects.first)
        with serve() as second:
            eventually(lambda: Server.objects.count() == 2)
            races, process = due_races(6), psutil.Process(first.process.pid)
            for ann, _ in races[:3]:
                racing.backdate(ann, 300)
            eventually(Race.objects.exclude(finished_at=None).exists)
            getattr(process, fault)()
            try:
                for ann, _ in races[3:]:
                    racing.backdate(ann, 300)
                eventually(lambda: not Race.objects.filter(finished_at=None).exists(), 40)
            finally:
                if fault == "suspend":
                    process.resume()
            if fault == "suspend":  # It joins again as the younger, and repeats nothing.
                eventually(
                    Server.objects.filter(id=holder.id, joined_at__gt=holder.joined_at).exists
                )
            assert "Traceback" not in first.output + second.output
    assert [racing.ranks(*race) for race in races] == [[1, 2]] * 6
    assert [rating.races for rating in Rating.objects.all()] == [1] * 12


def test_a_server_hears_only_the_topics_that_its_sockets_follow(serve, redis):
    ann, _ = racing.started()
    topic = f"races.{ann.race_id}"
    with serve() as first, serve():
        eventually(lambda: redis.subscribers("") == 2)
        assert redis.subscribers(topic) == 0
        with Bot(first.url).socket(f"/ws/v1/races/{ann.race_id}"):
            eventually(lambda: redis.subscribers(topic) == 1)
        eventually(lambda: redis.subscribers(topic) == 0)
