"""Real threads, each on its own connection, let go together."""

from functools import partial

import pytest
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.cards.engine.rules import STEWART
from games.live.heartbeat import heartbeat
from games.live.presence import renew
from games.play.endings import follow_up
from games.play.journal import Commit, write
from games.play.models import Game
from games.play.playthrough import Playthrough
from games.races.models import Race, Rating, Seat
from games.races.services import challenges, queueing, rematches, seating
from games.races.services.lifecycle import advance, advance_due_races
from games.web.refusals import Conflict
from tests import make
from tests.races import racing
from tests.threads import together

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def no_logged_failure(caplog):
    """Settling after a commit or in a tick logs a deadlock instead of raising it."""
    yield
    assert not caplog.get_records("call")


def test_twenty_players_grabbing_the_last_seat_seat_one():
    (host,) = racing.room(make.player(), size=2)

    def grab(player):
        try:
            return seating.join(host.race_id, player, timezone.now())
        except Conflict as refusal:
            return refusal

    answers = together(*(partial(grab, make.player()) for _ in range(20)))
    assert [str(a) for a in answers if not isinstance(a, Seat)] == ["This race is full."] * 19
    assert Seat.objects.count() == Game.objects.count() == 2


def test_one_player_joining_many_times_at_once_has_one_seat():
    (host,) = racing.room(make.player(), size=8)
    join = partial(seating.join, host.race_id, make.player(), timezone.now())
    assert len(set(together(*[join] * 6))) == 1


def winning_move(seat, at_ms):
    """A win that has reached the server, and a function that stores it as its socket would."""
    racing.play(seat, 3)
    playthrough = Playthrough.load(seat.game_id)
    playthrough.play(parse_move(racing.SOLUTION[3]), at_ms)
    heartbeat.unanswered[seat] = playthrough.game.ended_at.timestamp()

    def commit():
        try:
            return write([Commit(playthrough.game, [(seat.game_id, 4, racing.SOLUTION[3], at_ms)])])
        finally:
            del heartbeat.unanswered[seat]
            follow_up([seat.game_id])

    return commit


@pytest.mark.parametrize("apart_ms", [0, 1] * 3)
def test_of_two_wins_in_the_same_instant_the_faster_wins_whichever_commits_first(apart_ms):
    ann, bob = racing.quick()
    racing.backdate(ann, 10)
    stored = together(winning_move(ann, 9000), winning_move(bob, 9000 + apart_ms))
    racing.tick()
    assert stored[0] == [True]
    assert stored[1] == [True] or apart_ms  # Only a slower one may come after the finish.
    assert racing.ranks(ann, bob) == ([1, 2] if apart_ms else [1, 1])
    assert [rating.races for rating in Rating.objects.all()] == [1, 1]


def test_two_accepts_of_a_challenge_at_once_open_one_race():
    game = make.moves(make.game(racing.LAST_CARDS), map(parse_move, racing.SOLUTION))
    challenge = challenges.issue(game.player, game.id, timezone.now())
    accept = partial(challenges.accept, challenge, make.player(), timezone.now())
    assert len(set(together(*[accept] * 6))) == Race.objects.count() == 1


def test_a_race_is_rated_once_however_many_notice_its_end():
    ann, bob = racing.quick()
    racing.play(ann, 2)
    racing.play(bob, 1)
    racing.backdate(ann, 300)
    now = timezone.now()
    presence = partial(renew, [bob, ann], now)
    together(*[partial(advance_due_races, now)] * 8, presence, partial(racing.resign, bob))
    assert [rating.races for rating in Rating.objects.all()] == [1, 1]
    assert [seat.rating_before for seat in Seat.objects.all()] == [1500, 1500]


def test_two_races_of_the_same_players_finishing_at_once_both_count():
    ann, bob = make.player(), make.player()
    races = [racing.quick(ann, bob), racing.quick(bob, ann)]
    for _, loser in races:
        racing.play(loser, 1)
        racing.backdate(loser, 10)
    together(*(winning_move(winner, 9000) for winner, _ in races))
    together(*(partial(advance, winner.race_id, timezone.now()) for winner, _ in races))
    assert [rating.races for rating in Rating.objects.all()] == [2, 2]


def test_a_crowd_queueing_at_once_is_paired_with_nobody_seated_twice():
    players = [make.player() for _ in range(12)]
    together(*(partial(queueing.enqueue, player, STEWART, timezone.now()) for player in players))
    together(*[partial(queueing.pair_everyone, timezone.now())] * 3)
    assert sorted(Seat.objects.values_list("player", flat=True)) == sorted(p.id for p in players)
    assert Race.objects.count() == 6


def test_both_asking_for_a_rematch_at_once_makes_one():
    seats = racing.started()
    racing.play(seats[0], 4)
    asks = [partial(rematches.rematch, s.race_id, s.player, timezone.now()) for s in seats]
    first, second = together(*asks)
    assert first.race_id == second.race_id
