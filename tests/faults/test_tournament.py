"""One tournament on two Daphnes, while each part of the site is killed in and between rounds."""

from contextlib import ExitStack

import pytest
from django.utils import timezone

from games.live.heartbeat import GOOD_FOR
from games.live.models import Server
from games.players.credentials import issue_token
from games.tournaments.models import Placing, Tournament
from tests.bots import Bot
from tests.races.racing import SOLUTION
from tests.servers import eventually
from tests.tournaments.playing import latest, opened, people, wait_for_cards

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True), pytest.mark.slow]

NAMES = "Ann Bob Cy Di"


class Night:
    """Breaks are long, and the test ends them, so that no fault depends on timing."""

    def __init__(self, stack):
        self.stack = stack
        self.tokens = {player.name: issue_token(player) for player in people(NAMES)}
        self.tournament = opened(rounds=3, minutes=10, break_seconds=600)
        self.host = issue_token(self.tournament.host)
        self.path = f"/tournaments/{self.tournament.id}"
        self.points = dict.fromkeys(self.tokens, 0)

    def spread_over(self, *servers):
        """Everyone connects again, each to the next of these."""
        self.bots = {
            name: Bot(servers[index % len(servers)].url, token)
            for index, (name, token) in enumerate(self.tokens.items())
        }
        self.lines = {
            name: self.stack.enter_context(bot.socket(f"/ws/v1{self.path}"))
            for name, bot in self.bots.items()
        }

    def sit_down(self, round):
        self.tables = {}
        for name, bot in self.bots.items():
            game = self.lines[name].next("round", round=round, seconds=40)["game"]
            self.tables[name] = self.stack.enter_context(bot.join(game))
        wait_for_cards(*self.tables.values())

    def make_first_moves(self):
        for table in self.tables.values():
            table.play(SOLUTION[:1])

    def finish_in_order(self, order):
        """Each stops a move behind the one before. The winner's last move decides the round."""
        for moves, name in enumerate(reversed(order.split()), 1):
            table = self.tables[name]
            table.play(SOLUTION[1:moves], first=2)
            self.points[name] += moves
        for name in order.split()[1:]:
            self.tables[name].send("resign")

    def check_points(self, round, phase="break"):
        for name, line in self.lines.items():
            told = line.next("tournament", round=round, phase=phase, seconds=40)
            assert told["you"]["points"] == self.points[name]
        shown = self.bots["Ann"].get(self.path).json()["players"]
        assert {row["name"]: row["points"] for row in shown} == self.points

    def end_break(self):
        now = timezone.now()
        Tournament.objects.update(next_round_at=now, due_at=now)


def test_no_point_is_lost_or_given_twice(serve, redis):
    with ExitStack() as stack:
        first = stack.enter_context(serve())
        eventually(Server.objects.exists)  # So it has the scheduler.
        second, night = stack.enter_context(serve()), Night(stack)
        night.spread_over(first, second)
        for bot in night.bots.values():
            bot.post(f"{night.path}/join").raise_for_status()
        Bot(second.url, night.host).post(f"{night.path}/start").raise_for_status()

        # In a round, the server that has the scheduler.
        night.sit_down(1)
        night.make_first_moves()
        first.kill()
        night.spread_over(second)
        night.sit_down(1)
        night.finish_in_order("Ann Bob Cy Di")
        night.check_points(1)

        # Between rounds, the last server and Redis. The break stands still.
        ends_at = latest(night.tournament).next_round_at
        second.kill()
        redis.kill()
        try:
            killed_at = timezone.now()
            eventually(lambda: timezone.now() - killed_at > GOOD_FOR)
            first.start()
            eventually(lambda: latest(night.tournament).next_round_at > ends_at)
            second.start()
            night.spread_over(first, second)
            night.check_points(1)
            night.end_break()
            night.sit_down(2)
        finally:
            redis.start()

        # In a round, Redis.
        night.make_first_moves()
        eventually(lambda: redis.subscribers("") == 2)
        redis.kill()
        try:
            night.finish_in_order("Di Ann Bob Cy")
            night.check_points(2)
        finally:
            redis.start()

        # Between rounds, the server that has the scheduler. The other deals the next.
        first.kill()
        night.spread_over(second)
        night.check_points(2)
        night.end_break()
        night.sit_down(3)
        night.make_first_moves()
        night.finish_in_order("Cy Di Ann Bob")
        night.check_points(3, "finished")
        assert "Traceback" not in first.output + second.output

    assert night.points == {"Ann": 9, "Bob": 6, "Cy": 7, "Di": 8}
    assert sorted(Placing.objects.values_list("points", flat=True)) == sorted([1, 2, 3, 4] * 3)
