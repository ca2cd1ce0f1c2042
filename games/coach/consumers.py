"""Hints on the game socket: each answer is sent as it comes, until the last."""

import asyncio
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from django.utils import timezone

from games.coach.services import ask_for_hint
from games.live.threads import in_thread
from games.play.consumers import GameSocket
from games.players.models import Player
from games.web.refusals import Refusal

# The worker may share nothing with this process but the database, so that is watched.
FIRST_WAIT, LONGEST_WAIT, PATIENCE = 0.1, 1.0, 120

Message = dict[str, Any]
_latest: WeakKeyDictionary[GameSocket, object] = WeakKeyDictionary()  # Only that one is watched.


async def answer_hint(socket: GameSocket, fields: Message) -> None:
    """It is for the `seq` that is given, so a question that comes late marks no game as hinted."""
    seq = fields["seq"] if isinstance(fields.get("seq"), int) else socket.game.seq
    _latest[socket] = fields

    async def look(last: Message | None, waited: float) -> None:
        if last and (_latest[socket] is not fields or seq != socket.game.seq):
            return
        answer = await in_thread(_ask, socket.player_id, socket.game.id, seq)
        answer["searching"] &= waited < PATIENCE
        if answer != last:
            await socket.say({"type": "hint", **answer})
        if answer["searching"]:
            wait = min(FIRST_WAIT + waited / 4, LONGEST_WAIT)
            again = partial(look, answer, waited + wait)
            asyncio.get_running_loop().call_later(wait, socket.later, again)

    await look(None, 0)


def _ask(player_id: str, game_id: str, seq: int) -> Message:
    try:
        return ask_for_hint(Player(id=player_id), game_id, timezone.now(), seq).model_dump()
    except Refusal as refusal:
        return {"seq": seq, "searching": False, "detail": str(refusal)}
