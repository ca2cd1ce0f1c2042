"""A player who has done a bit of everything, for tests that must cover every kind of row."""

from django.utils import timezone

from games.leaderboards.leagues.models import League
from games.pages.models import Feedback
from games.players.credentials import issue_token
from games.races.services import challenges
from games.races.services.lifecycle import advance
from tests import dailies, make
from tests.races import racing

PASSWORD = "nine of diamonds"


def regular():
    """Their `rival` lost a rated race to them, took up their challenge and is in their league."""
    player, rival = make.player("Ünal", email="unal@example.org"), make.player()
    player.set_password(PASSWORD)
    player.save()
    issue_token(player, "My bot")
    dailies.win(dailies.start(player))
    Feedback.objects.create(player=player, message="The 9♦ is lovely.")
    for members in ([player, rival], [player]):
        league = League.objects.create(name="Family", variant="stewart")
        for member in members:
            league.memberships.create(player=member)

    seat, player.rival_seat = racing.quick(player, rival)
    racing.play(player.rival_seat, 1)
    racing.play(seat, 4)
    advance(seat.race_id, timezone.now())

    practice = make.moves(make.game(racing.LAST_CARDS, player), racing.stock()[0].moves, 3000)
    now = timezone.now()
    player.challenge_seat = challenges.accept(
        challenges.issue(player, practice.id, now), rival, now
    )
    player.rival = rival
    return player
