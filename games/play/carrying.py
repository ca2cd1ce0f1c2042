"""Starting a game from part of another's moves."""

from django.utils.translation import gettext as _

from games.cards.engine.moves import Move
from games.play.models import Game, LoggedMove
from games.play.playthrough import Playthrough
from games.play.services import heights_of
from games.web.refusals import Conflict, Refusal

Log = list[tuple[Move, int]]  # Moves with their times.


def up_to(log: Log, seq: int) -> Log:
    if not 0 <= seq <= len(log):
        raise Refusal(_("Choose a move from 0 to %(last)s.") % {"last": len(log)})
    return log[:seq]


def chosen_move(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise Refusal(_("Give the number of the move to play from.")) from None


def carry_over(log: Log, game: Game) -> None:
    """Stores these moves as a new game's first. Call it in the transaction that made the game."""
    playthrough = Playthrough(game)
    for move, at_ms in log:
        playthrough.play(move, at_ms)
    if game.ended_at:
        raise Conflict(_("There is nothing left to play from there. Choose an earlier move."))
    game.heights = heights_of(playthrough.history.position)
    game.save()
    LoggedMove.objects.bulk_create(
        LoggedMove(game=game, seq=number, move=str(move), at_ms=at_ms)
        for number, (move, at_ms) in enumerate(log, 1)
    )
