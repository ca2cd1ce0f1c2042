"""Which deal a race gets. The computer can race only on one that its runs are stored for."""

from games.deals.models import Deal
from games.deals.rivals import take_for_one, take_unseen
from games.deals.services import take
from games.play.models import Game
from games.play.services import change_game, change_games
from games.races.models import Race, Seat
from games.races.roster import Roster


def deal_to(roster: Roster) -> None:
    """Leaves the race without one if none is ready."""
    race = roster.race
    if not roster.computers:
        race.deal = take(race.rules)
    elif race.kind != Race.Kind.COMPUTER:
        race.deal = take_unseen(race.rules)
    else:
        [game] = roster.games
        had = Deal.objects.filter(game__player=game.player_id)
        race.deal = take_for_one(race.rules, had, roster.now)
        if race.deal:
            _mark_if_reused(game, race.deal)


def _mark_if_reused(game: Game, deal: Deal) -> None:
    """Its first race to finish opens a deal, so its cards could be known in every other."""
    others = Seat.objects.filter(race__deal=deal, race__finished_at=None, game__isnull=False)
    sharing = list(others.values_list("game", flat=True))
    if deal.opens_at or sharing:
        change_game(game, cards_known=True)
        change_games(sharing, cards_known=True)
