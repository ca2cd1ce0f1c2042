"""Evidence and rated races for tests, made without a search."""

from datetime import timedelta

from django.utils import timezone

from games.fairplay.models import Examination
from games.fairplay.odds import Comparison
from games.fairplay.services import record
from games.play.models import Game
from games.races.models import Race, Seat
from tests import make
from tests.positions import ending

TELLING = Comparison(20, 20, [15] * 16)
MISSED = Comparison(20, 14, [13, 16])


def examined(player, *comparisons, variant="stewart"):
    for found in comparisons:
        game = make.game(ending(variant, "KC"), player, ended_at=timezone.now())
        record(Examination.objects.create(game=game, waiting=False), found, timezone.now())


def raced(winner, loser, times=1, loser_moves=2, ago=timedelta(0), rated=True, ranks=(1, 2)):
    """Each race finishes after all those made before it, unless it is some time `ago`."""
    for _ in range(times):
        at = timezone.now() - ago + timedelta(milliseconds=Race.objects.count())
        race = Race.objects.create(
            kind="quick", variant="stewart", minutes=5, rated=rated, finished_at=at
        )
        for number, (player, moves) in enumerate([(winner, 60), (loser, loser_moves)]):
            game = Game.objects.create(player=player, kind="races", variant="stewart", seq=moves)
            Seat.objects.create(
                race=race, number=number, player=player, game=game, rank=ranks[number]
            )
