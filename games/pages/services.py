"""What the general pages need to know of a visitor. One who has never played is None."""

from datetime import datetime

from django.utils.translation import gettext_noop

from games.pages.models import Feedback
from games.play.models import Game
from games.players.models import Player
from games.web.limits.services import Limit

MESSAGES = Limit(gettext_noop("Too many messages from your network."), 30, 3600)
MOST_TO_RESUME = 4


def games_to_resume(player: Player | None, now: datetime) -> list[Game]:
    """The latest few that are not over. An unranked daily is offered on its day's page instead."""
    if not player:
        return []
    running = player.games.filter(ended_at=None).exclude(closes_at__lte=now)
    return list(running.exclude(attempt__ranked=False).order_by("-created_at")[:MOST_TO_RESUME])


def game_to_attach(player: Player | None, id: str) -> Game | None:
    """Only the sender's own. A message is still worth having without one, so this never refuses."""
    return player.games.filter(id=id).first() if player and id.isalnum() else None


def send_feedback(note: Feedback, player: Player | None, game: Game | None, address: str) -> None:
    MESSAGES.spend(address)
    note.player, note.game, note.seq = player, game, game.seq if game else None
    note.save()


def move_feedback_to_account(guest: Player, account: Player) -> None:
    Feedback.objects.filter(player=guest).update(player=account)
