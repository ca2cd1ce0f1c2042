"""A tournament can be of any game, and goes by that game's score."""

import pytest
from django.utils import timezone

from games.cards.engine.rules import FREECELL, SPIDER_2
from games.play.models import Game
from games.tournaments.services import hosting
from tests import dailies, make
from tests.races import racing
from tests.tournaments import playing


@pytest.mark.parametrize("rules", [FREECELL, SPIDER_2], ids=lambda rules: rules.id)
def test_a_round_is_ranked_by_score_before_any_game_is_won(db, time_machine, rules):
    time_machine.move_to(timezone.now())
    deal, players = dailies.short_deal(rules.id, in_pool=True), playing.people()
    tournament = hosting.open_tournament(players[0], rules, timezone.now(), 1, 5)
    playing.join(tournament, *players)
    playing.present(tournament, *players)
    hosting.start(tournament.id, players[0], timezone.now())
    time_machine.shift(20)
    seats = playing.seats(tournament)
    for name, count in ("Bob", 1), ("Cy", 2):
        make.moves(Game.objects.get(id=seats[name].game_id), deal.moves[:count])
    time_machine.shift(60)
    for seat in seats.values():
        racing.resign(seat)
    assert [name for _, name, _ in playing.table(tournament)] == ["Cy", "Bob", "Ann"]
