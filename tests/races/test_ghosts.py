"""Recordings and challenges."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.cards.engine.rules import STEWART
from games.play.endings import end_games
from games.progress.updates import update_progress
from games.races.roster import Roster
from games.races.services import challenges, computers, ghosts
from games.web.refusals import Conflict, NotFound
from tests import make
from tests.races import racing
from tests.races.racing import LAST_CARDS, SOLUTION, play, start

pytestmark = pytest.mark.usefixtures("clock")


def players(seat):
    return Roster.load(seat.race_id, timezone.now()).summary()["players"]


def practice_win(gap_ms=2000, deal=LAST_CARDS):
    return make.moves(make.game(deal, make.player("Ann")), map(parse_move, SOLUTION), gap_ms)


def against_computer():
    racing.stock_runs()
    return start(computers.race_computer(make.player(), STEWART, 3, timezone.now()))[0]


def test_nobody_waits_for_a_ghost_to_finish():
    seat = against_computer()
    racing.resign(seat)
    assert [(p["score"], p["rank"]) for p in players(seat)] == [(48, 2), (52, 1)]


def test_a_friend_races_a_challenge_and_both_see_the_outcome(client):
    game = practice_win()
    challenge = challenges.issue(game.player, game.id, timezone.now())
    assert challenges.issue(game.player, game.id, timezone.now()) == challenge
    friend = make.player("Bob")
    seat = challenges.accept(challenge, friend, timezone.now())
    assert challenges.accept(challenge, friend, timezone.now()) == seat
    start(seat)
    assert play(seat, 4, gap_ms=1500).deal == game.deal
    assert [(p["name"], p["rank"]) for p in players(seat)] == [("Bob", 1), ("Ann (recording)", 2)]
    for player in game.player, friend:
        client.force_login(player)
        assert "Beat it" in client.get(challenge.get_absolute_url()).text
    attempts = client.get(f"/api/v1/challenges/{challenge.id}").json()["attempts"]
    assert [(attempt["name"], attempt["seconds"]) for attempt in attempts] == [("Bob", 6.0)]


def test_a_win_against_a_recording_is_no_best_time_since_its_deal_was_open(client):
    (seat,) = start(ghosts.race_run(make.player(), practice_win(), timezone.now()))
    play(seat, 4)
    update_progress()
    [tally] = client.get(f"/players/{seat.player_id}").context["profile"].tallies
    assert (tally.won, tally.best_ms) == (1, None)


def test_a_slow_run_is_raced_with_time_enough_to_match_it():
    seat = ghosts.race_run(make.player(), practice_win(gap_ms=180_000), timezone.now())
    assert racing.race_of(seat).minutes == 13


def test_a_challenge_of_over_an_hour_shows_the_part_that_is_raced(client):
    game = practice_win(gap_ms=25 * 60_000)
    challenge = challenges.issue(game.player, game.id, timezone.now())
    (seat,) = start(challenges.accept(challenge, make.player(), timezone.now()))
    play(seat, 2, gap_ms=25 * 60_000)
    racing.resign(seat)
    run = client.get(f"/api/v1/challenges/{challenge.id}").json()["run"]
    assert (run["score"], run["seconds"]) == (players(seat)[1]["score"], 3000) == (50, 3000)
    page = client.get(challenge.get_absolute_url()).text
    assert all(words in page for words in ("<dd>50</dd>", "first hour", "Tied"))


def test_a_challenge_cannot_open_the_deal_of_an_unfinished_race():
    ann, bob, cy = racing.started(3)
    play(ann, 4)
    with pytest.raises(Conflict, match="still being played"):
        challenges.issue(ann.player, ann.game_id, timezone.now())
    racing.resign(bob)
    racing.resign(cy)
    assert challenges.issue(ann.player, ann.game_id, timezone.now()).game_id == ann.game_id


def test_a_challenge_cannot_open_a_deal_before_its_day_has_closed():
    game = practice_win(deal=make.deal_of(LAST_CARDS, opens_at=timezone.now() + timedelta(hours=1)))
    with pytest.raises(Conflict, match="still being played"):
        challenges.issue(game.player, game.id, timezone.now())


def test_only_ones_own_finished_game_with_moves_becomes_a_challenge():
    game = make.game(LAST_CARDS)
    with pytest.raises(NotFound):
        challenges.issue(make.player(), game.id, timezone.now())
    with pytest.raises(Conflict, match="not over"):
        challenges.issue(game.player, game.id, timezone.now())
    end_games([game.id], timezone.now())
    with pytest.raises(Conflict, match="no moves"):
        challenges.issue(game.player, game.id, timezone.now())


def public_win(rating, gap_ms=2000):
    winner, loser = racing.quick()
    play(loser, 1)
    game = play(winner, 4, gap_ms)
    winner.player.ratings.update(value=rating)
    return game


def test_the_recording_on_offer_is_the_nearest_fair_public_run_on_a_new_deal():
    player = make.player()
    public_win(1900)
    public_win(1500, gap_ms=10)
    play(racing.started()[0], 4)
    with pytest.raises(NotFound, match="computer"):
        ghosts.race_recording(player, STEWART, timezone.now())

    further, nearest = public_win(1700), public_win(1450)
    for run in nearest, further:
        seat = ghosts.race_recording(player, STEWART, timezone.now())
        assert seat.game.deal == run.deal
        assert players(seat)[1]["name"] == f"{run.player.name} (recording)"
