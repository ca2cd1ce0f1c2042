"""The worker's job. This searches, so only the worker imports it."""

from zlib import crc32

from django.utils import timezone

from games.deals.services import position_of
from games.fairplay.comparing import compare
from games.fairplay.services import claim_examination, record
from games.play.services import log_of


def examine_a_game() -> bool:
    """Says whether one was waiting."""
    if not (examination := claim_examination()):
        return False
    game = examination.game
    assert game.deal_id is not None
    moves = [move for move, _ in log_of(game)]
    if found := compare(position_of(game.deal_id), moves, crc32(game.id.encode())):
        record(examination, found, timezone.now())
    return True
