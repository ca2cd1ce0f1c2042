import pytest
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.cards.engine.rules import STEWART
from games.daily.services import restore, strike_off
from games.play.endings import end_games
from games.progress.updates import queue_games_of
from tests import dailies, make
from tests.positions import ending
from tests.progress.played import race
from tests.reading import words

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def test_a_profile_counts_finished_games_and_shows_best_times(client):
    player = make.player()
    dailies.win(dailies.start(player), gap_ms=20_000)
    dailies.result(player, ago=1, ms=1000, held=True)
    dailies.result(player, "steve", short=3)
    dailies.start(player, "klondike")
    practice = make.game(ending("stewart", "KC"), player)
    make.moves(practice, [parse_move("t1>f")], gap_ms=9000)
    end_games([make.game(ending("stewart", "KC"), player).id], timezone.now())  # With no move.
    profile = dailies.profile(client, player).context["profile"]
    tallies = [(t.rules.id, t.played, t.won, t.best_ms) for t in profile.tallies]
    assert tallies == [("steve", 1, 0, None), ("stewart", 2, 2, 9000)]
    assert (profile.played, profile.won, profile.streak) == (3, 2, 1)


def test_only_its_player_is_offered_the_replay_of_an_open_daily(client):
    player = make.player()
    today, closed = dailies.result(player), dailies.result(player, ago=1)
    text = dailies.profile(client, player).text
    assert (today.game_id in text, closed.game_id in text) == (False, True)
    client.force_login(player)
    assert today.game_id in dailies.profile(client, player).text


def test_a_profile_has_the_rating_chart_and_the_visitors_record(client):
    me, them, other = make.player(), make.player(), make.player()
    them.ratings.create(variant="stewart", mu=0, sigma=1, value=1490)
    race((me, 1, 9, 1500, 1530), (them, 2, 5, 1500, 1470))
    race((other, 3, 1), (me, 2, 5), (them, 1, 9))
    race((me, 1, 9, 1530, 1540), (them, 2, 5, 1470, 1460))
    race((other, 2, 5, 1500, 1480), (them, 1, 9, 1460, 1490))
    for ago, mine in enumerate([50_000, 60_000]):
        dailies.result(me, ago=ago, ms=mine)
    for ago in range(3):
        dailies.result(them, ago=ago, ms=60_000)
    client.force_login(me)
    page = dailies.profile(client, them).context
    assert page["records"] == {"Races": (2, 0, 1), "Dailies": (1, 1, 0)}
    [(rules, graph)] = page["graphs"]
    assert (rules, graph["label"]) == (STEWART, "From 1500 to 1490 in 3 rated races")
    assert graph["curves"] == [{"points": [(0, 1500), (1, 1470), (2, 1460), (3, 1490)]}]


@pytest.mark.parametrize("fields", [{"is_guest": True}, {"is_hidden": True}, {"is_active": False}])
def test_a_guest_or_a_hidden_or_closed_account_has_no_public_profile(client, fields):
    player = make.player(**fields)
    for rest in "", "/games", "/badges", "/progress/stewart":
        assert dailies.profile(client, player, rest).status_code == 404
    assert client.get(f"/api/v1/players/{player.id}").status_code == 404
    client.force_login(player)
    assert (dailies.profile(client, player).status_code == 200) == player.is_active


def test_held_and_struck_off_wins_count_for_nothing_and_only_their_player_sees_them(client):
    player = make.player()
    held, struck = dailies.result(player, ago=1, held=True), dailies.result(player)
    strike_off(struck)

    def seen():
        page = dailies.profile(client, player)
        profile = page.context["profile"]
        return profile.won, profile.streak, page.text.count("Won in")

    assert seen() == (0, 0, 0)
    client.force_login(player)
    assert seen() == (0, 2, 2)
    assert dailies.profile(client, player).text.count("only you see it") == 2
    client.logout()
    restore(held)
    assert seen() == (1, 1, 1)


def test_a_held_win_is_no_part_of_a_record(client):
    me, them = make.player(), make.player()
    race((me, 2, 6), (them, 1, 52))
    them.games.update(held=True)
    queue_games_of(them)
    client.force_login(me)
    assert dailies.profile(client, them).context["records"]["Races"].lost == 0


def test_a_race_shows_its_place_and_rival_and_first_place_is_a_win(client):
    ada, bob = make.player("Ada"), make.player("Bob")
    race((ada, 1, 6), (bob, 2, 5))
    winner, loser = (dailies.profile(client, player) for player in (ada, bob))
    assert "Race against Bob , 10 Mar 2027 1st 6 of 52 cards" in words(winner)
    assert "Race against Ada , 10 Mar 2027 2nd 5 of 52 cards" in words(loser)
    [tally] = winner.context["profile"].tallies
    assert (tally.won, tally.best_ms, loser.context["profile"].won) == (1, None, 0)


def test_a_dead_heat_is_no_win_and_a_hidden_rival_is_not_named(client):
    ada = make.player("Ada")
    race((ada, 1, 6), (make.player("Bob", is_hidden=True), 1, 6), (make.player(), 3, 2))
    page = dailies.profile(client, ada)
    assert "against A player and 1 other, 10 Mar 2027 Joint 1st" in words(page)
    assert page.context["profile"].won == 0


def test_a_game_whose_cards_could_be_known_is_listed_but_not_counted(client):
    player = make.player()
    client.force_login(player)
    client.post(f"/deals/{dailies.daily(ago=1).deal_id}")
    make.moves(player.games.get(), map(parse_move, dailies.SOLUTION.split()), gap_ms=9000)
    page = dailies.profile(client, player)
    assert "Practice (known deal)" in page.text
    assert (page.context["profile"].played, page.context["profile"].won) == (0, 0)


def test_the_calendar_shows_each_days_dailies_and_steps_through_the_months(client):
    player = make.player()
    dailies.result(player, "steve", ago=2, short=3)
    dailies.result(player, ago=2)
    dailies.result(player, ago=3, short=1)
    dailies.result(player, ago=4, held=True)
    dailies.result(player, ago=12)
    page = dailies.profile(client, player)
    assert "5 6 7 March, won 0/1 7 0/1 8 March, won 1/2 8 1/2 9" in words(page)
    assert 'href="/daily/stewart/2027-03-08"' in page.text
    assert "?month=2027-02-28" in page.text
    before = dailies.profile(client, player, "?month=2027-02-28").context["month"]
    assert (before.wins, before.earlier, str(before.later)) == (1, None, "2027-03-01")
    assert dailies.profile(client, player, "?month=soon").status_code == 400
    client.force_login(player)
    assert "6 March, won 1/1" in words(dailies.profile(client, player))


def test_a_stored_streak_lapses_untouched_once_its_forgiven_day_is_spent(client, time_machine):
    player = make.player()
    for ago in range(7):
        dailies.result(player, ago=ago, update=False)
    seen = []
    for _ in range(4):
        profile = dailies.profile(client, player).context["profile"]
        seen.append((profile.streak, profile.longest_streak))
        time_machine.shift(24 * 3600)
    assert seen == [(7, 7), (7, 7), (7, 7), (0, 7)]
