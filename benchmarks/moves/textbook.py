"""The game as the Channels tutorial would have it, with our engine, tables and database settings.

The stock JSON consumer, one INSERT a move, and a `group_send` to the race. It checks no token and
keeps no score.
"""

import os

import django
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings

os.environ["DJANGO_SETTINGS_MODULE"] = "solitaire_site.settings"
django.setup()
if url := os.environ.get("REDIS_URL"):
    # With redis-py's default timeout and pool, this layer fails outright at this load.
    host = {"address": url, "socket_timeout": None, "max_connections": 5000}
    layer = {"BACKEND": "channels_redis.core.RedisChannelLayer", "CONFIG": {"hosts": [host]}}
else:
    layer = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
settings.CHANNEL_LAYERS = {"default": layer}

from channels.db import database_sync_to_async  # noqa: E402

from games.cards.engine.history import History  # noqa: E402
from games.cards.engine.moves import parse_move  # noqa: E402
from games.cards.engine.visibility import view  # noqa: E402
from games.play.models import Game, LoggedMove  # noqa: E402


class Textbook(AsyncJsonWebsocketConsumer):
    async def connect(self):
        games = Game.objects.select_related("deal")
        self.game = await database_sync_to_async(games.get)(id=self.scope["path"].split("/")[-1])
        self.history = History(self.game.deal.position)
        self.race = self.game.deal_id if self.game.kind == "races" else None
        if self.race:
            await self.channel_layer.group_add(self.race, self.channel_name)
        await self.accept()
        state = {"type": "state", "status": "playing", "view": view(self.history.position)}
        await self.send_json(state)

    async def receive_json(self, message):
        if message["type"] != "move":
            return
        history, seq = self.history, message["seq"]
        history.play(parse_move(message["move"]))
        insert = database_sync_to_async(LoggedMove.objects.create)
        await insert(game=self.game, seq=seq, move=message["move"], at_ms=0)
        ack = {"type": "ack", "seq": seq, "status": "playing"}
        await self.send_json(
            ack | {"view": view(history.position)} if history.turned_up_at(seq) else ack
        )
        if self.race:
            news = {"type": "rival", "name": self.game.id, "moves": seq}
            await self.channel_layer.group_send(
                self.race, news | {"score": history.position.cards_up}
            )

    async def rival(self, news):
        if news["name"] != self.game.id:
            await self.send_json(news)


application = Textbook.as_asgi()
