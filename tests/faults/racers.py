"""Racers that behave as the page does: they reconnect, and resend what was not acknowledged."""

import time
from itertools import cycle
from threading import Thread

from websockets.exceptions import WebSocketException

from games.play.models import Game
from games.play.services import log_of
from games.players.credentials import issue_token
from tests import make
from tests.bots import Bot


class Racer(Thread):
    """Plays the deal's solution as far as move `allowed`, on the first server that will have it."""

    def __init__(self, game, token, servers):
        super().__init__(daemon=True)
        self.game, self.token, self.moves = game, token, game.deal.solution.split()
        self.bots = cycle([Bot(server.url, token) for server in servers])
        self.allowed = self.acked = self.rival_moves = 0
        self.result = self.refusal = None
        self.pause = 0.01
        self.give_up_at = time.monotonic() + 120

    @property
    def is_racing(self):
        return not (self.result or self.refusal) and time.monotonic() < self.give_up_at

    def run(self):
        while self.is_racing:
            try:
                with next(self.bots).socket(f"/ws/v1/games/{self.game.id}") as line:
                    self._play(line)
            except (OSError, WebSocketException):
                time.sleep(0.1)

    def _play(self, line):
        line.send("ready", ready=True)
        playing, sent = False, self.acked
        while self.is_racing:
            if playing and sent < min(self.allowed, self.acked + 3):
                line.send("move", seq=sent + 1, move=self.moves[sent])
                sent += 1
            try:
                frame = line.next(seconds=0.02)
            except TimeoutError:
                continue
            match frame["type"]:
                case "state":
                    playing = frame["status"] == "playing"
                    if frame["seq"] < self.acked:
                        self.refusal = f"acknowledged {self.acked}, then {frame}"
                case "ack":
                    self.acked = frame["seq"]
                    time.sleep(self.pause)
                case "rival":
                    self.rival_moves = frame["moves"]
                case "result":
                    self.result = {each["name"]: each["rank"] for each in frame["players"]}
                case "reject":
                    self.refusal = frame

    def stored(self):
        return [str(move) for move, _ in log_of(Game.objects.get(id=self.game.id))]


def start_race(first, second):
    """Two racers of Steve, who each prefer a different server."""
    make.proved_deal("steve", in_pool=True)
    host, guest = (issue_token(make.player()) for _ in range(2))
    race = Bot(first.url, host).post("/races", variant="steve").raise_for_status().json()
    seat = Bot(second.url, guest).post(f"/races/{race['id']}/join").raise_for_status().json()
    racers = [
        Racer(Game.objects.get(id=race["game"]), host, [first, second]),
        Racer(Game.objects.get(id=seat["game"]), guest, [second, first]),
    ]
    for racer in racers:
        racer.start()
    return racers
