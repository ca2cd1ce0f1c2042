"""Opening a tournament, who may join it, and its host's controls."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.cards.engine.rules import STEWART
from games.leaderboards.leagues import services as leagues
from games.play.models import Game
from games.tournaments import listings
from games.tournaments.models import MOST_PLAYERS, Entry, Tournament
from games.tournaments.services import codes, entering, hosting
from games.tournaments.templatetags.tournaments import coming_tournaments
from games.web.refusals import Conflict, Forbidden, NotFound, TryLater
from tests import make
from tests.races import racing
from tests.threads import together
from tests.tournaments.playing import (
    by_name,
    join,
    latest,
    opened,
    people,
    play_round,
    seats,
    started,
    table,
    tick,
)


def as_host(control, tournament, *arguments):
    control(tournament.id, tournament.host, *arguments, timezone.now())


def soon(**time):
    return timezone.now() + timedelta(**time)


@pytest.mark.parametrize("control", [hosting.start, hosting.pause, hosting.resume, hosting.end])
def test_only_the_host_has_the_controls(clock, control):
    tournament = started(*(all := people()))
    for other in all[0], None:
        with pytest.raises(Forbidden, match="Only the host"):
            control(tournament.id, other, timezone.now())


def test_a_start_needs_a_field_and_twice_is_once(clock):
    ann, bob = people("Ann Bob")
    with pytest.raises(Conflict, match="Nobody has joined"):
        as_host(hosting.start, opened())
    with pytest.raises(Conflict, match="needs two players"):
        as_host(hosting.start, opened(ann, format="knockout"))
    as_host(hosting.start, tournament := started(ann, bob))
    assert (latest(tournament).round, Game.objects.count()) == (1, 2)


def test_one_with_a_set_time_starts_without_its_host(clock):
    tournament = opened(*(all := people()), starts_at=soon(hours=1))
    tick(clock, 3599, tournament, *all)
    assert latest(tournament).status == "waiting"
    tick(clock, 1, tournament, *all)
    assert len(seats(tournament)) == 3


def test_one_that_nobody_has_joined_by_its_time_waits_a_week_for_its_host(clock):
    tournament = opened(starts_at=soon(hours=1))
    tick(clock, 3600)
    assert (latest(tournament).status, latest(tournament).starts_at) == ("waiting", None)
    tick(clock, timedelta(days=7))
    assert not Tournament.objects.exists()


def test_a_pause_lets_the_round_run_on_and_holds_the_next_while_the_host_is_there(clock):
    tournament = started(*(all := people()))
    as_host(hosting.pause, tournament)
    play_round(clock, tournament, Ann=3, Bob=2, Cy=1)
    for _ in range(4):
        tick(clock, 500, tournament, tournament.host, *all)
    assert latest(tournament).phase == "break"
    as_host(hosting.resume, tournament)
    tick(clock, 5, tournament, *all)
    assert latest(tournament).round == 2


def test_it_carries_on_when_a_host_who_paused_it_has_left(clock):
    tournament = started(*(all := people()))
    play_round(clock, tournament, Ann=3, Bob=2, Cy=1)
    as_host(hosting.pause, tournament)
    tick(clock, 599, tournament, *all)
    assert latest(tournament).paused_until
    tick(clock, 1, tournament, *all)
    tick(clock, 5, tournament, *all)
    assert latest(tournament).round == 2


def test_a_removed_player_is_out_of_the_round_and_the_standings_for_good(clock):
    ann, _, cy = all = people()
    tournament = started(*all)
    entry = entering.entry_of(tournament, cy)
    with pytest.raises(Forbidden):
        hosting.remove(tournament.id, ann, entry.id, timezone.now())
    with pytest.raises(NotFound):
        as_host(hosting.remove, opened(), entry.id)
    as_host(hosting.remove, tournament, entry.id)
    assert cy.games.get().ended_at
    entering.leave(tournament.id, cy, timezone.now())
    with pytest.raises(Forbidden, match="been removed"):
        join(tournament, cy)
    play_round(clock, tournament, Ann=2, Bob=1)
    tick(clock, 20, tournament, *all)
    assert seats(tournament).keys() == by_name(tournament).keys() == {"Ann", "Bob"}


def test_ending_it_counts_the_round_as_it_stands_and_twice_is_once(clock):
    tournament = started(*people(), rounds=5)
    clock.shift(20)
    racing.play(seats(tournament)["Bob"], 2)
    racing.play(seats(tournament)["Cy"], 1)
    for _ in range(2):
        with racing.committing():
            as_host(hosting.end, tournament)
        assert table(tournament) == [(1, "Bob", 3), (2, "Cy", 2), (3, "Ann", 0)]
        assert latest(tournament).status == "finished"
    assert not Game.objects.filter(ended_at=None).exists()
    with pytest.raises(Conflict, match="has finished"):
        join(tournament, make.player())


def test_a_code_is_found_however_it_is_typed_until_the_finish(clock):
    tournament = opened()
    typed = f" {tournament.code[:2].lower()}-{tournament.code[2:]}\r\n"
    assert codes.page_of_code(typed) == tournament.get_absolute_url()
    assert codes.find_by_code(typed, "", timezone.now()) == tournament
    as_host(hosting.end, tournament)
    for wrong in typed, "", "\0BCDF":
        with pytest.raises(NotFound, match="No open tournament"):
            codes.find_by_code(wrong, "", timezone.now())


def test_of_those_who_ask_together_for_the_last_place_one_gets_it(transactional_db):
    tournament, filler = opened(), make.player()
    Entry.objects.bulk_create(
        Entry(tournament=tournament, player=filler) for _ in range(MOST_PLAYERS - 1)
    )

    def asking(player):
        def ask():
            try:
                return bool(entering.join(tournament.id, player, timezone.now()))
            except Conflict:
                return False

        return ask

    assert sorted(together(*map(asking, people()))) == [False, False, True]


def test_a_leagues_tournament_is_for_its_members(clock):
    ann, bob, outsider = people()
    leagues.join(bob, league := leagues.found(ann, "Club", STEWART))
    with pytest.raises(NotFound):
        opened(host=outsider, league=league)
    tournament = opened(ann, bob, host=bob, league=league)
    with pytest.raises(Forbidden, match="members of a league"):
        join(tournament, outsider)
    assert [each.count for each in listings.league_tournaments(league)] == [2]
    assert not listings.listed_tournaments(timezone.now())


def test_someone_removed_from_a_league_is_out_of_its_tournament(clock):
    ann, bob = people("Ann Bob")
    leagues.join(bob, league := leagues.found(ann, "Club", STEWART))
    tournament = started(ann, bob, host=ann, league=league)
    with racing.committing():
        leagues.remove(ann, league.id, bob.id)
    assert by_name(tournament).keys() == seats(tournament).keys() == {"Ann"}


def test_deleting_a_league_opens_its_tournament_to_nobody(clock):
    ann, outsider = people("Ann Bob")
    tournament = opened(ann, host=ann, league=(league := leagues.found(ann, "Club", STEWART)))
    with racing.committing():
        league.delete()
    with pytest.raises(Forbidden, match="members of a league"):
        join(tournament, outsider)
    assert list(by_name(tournament)) == ["Ann"]


def test_a_removed_player_leaves_the_track_and_is_not_told_that_their_score_stands(clock, client):
    *_, cy = all = people()
    tournament = started(*all)
    clock.shift(20)
    game = racing.play(seats(tournament)["Cy"], 3)
    as_host(hosting.remove, tournament, entering.entry_of(tournament, cy).id)
    race = client.get(f"/api/v1/races/{tournament.dealt_rounds.get().race_id}").json()
    assert sorted(player["name"] for player in race["players"]) == ["Ann", "Bob"]
    client.force_login(cy)
    assert "You have been removed" in client.get(f"{game.get_absolute_url()}/outcome").text
    assert client.get(game.get_absolute_url()).status_code == 410


def test_a_rounds_winner_who_is_removed_is_not_replayed(clock, client):
    ann, *_ = all = people()
    tournament = started(*all)
    play_round(clock, tournament, Ann=3, Bob=2, Cy=1)
    screen = f"{tournament.get_absolute_url()}/screen"
    assert client.get(screen).context["winner"]["name"] == "Ann"
    as_host(hosting.remove, tournament, entering.entry_of(tournament, ann).id)
    assert "Ann" not in client.get(screen).text


def test_removing_a_rounds_only_racer_ends_the_round(clock, client):
    tournament = started(ann := make.player(), rounds=1)
    with racing.committing():
        as_host(hosting.remove, tournament, entering.entry_of(tournament, ann).id)
    assert latest(tournament).status == "finished"
    assert client.get(tournament.dealt_rounds.get().race.get_absolute_url()).status_code == 200


def test_a_bot_joins_only_where_it_is_invited(clock):
    bot = make.player("Deep", is_bot=True)
    for invited in opened(bot), opened(bot, listed=True, allows_bots=True):
        assert by_name(invited, "bot") == {"Deep": True}
    for terms in {"listed": True}, {"allows_bots": False}:
        with pytest.raises(Forbidden, match="Bots are not invited"):
            opened(bot, **terms)


def test_only_listed_tournaments_that_may_yet_start_are_listed(clock):
    ann = make.player()
    by_link = opened(ann)
    later, by_hand = opened(listed=True, starts_at=soon(days=1)), opened(listed=True)
    assert list(listings.listed_tournaments(timezone.now())) == [by_hand, later]
    clock.shift(3601)
    assert list(listings.listed_tournaments(timezone.now())) == [later]
    assert list(listings.tournaments_of(ann)) == [by_link]
    assert coming_tournaments(ann) == [by_link, later]
    assert coming_tournaments(None) == [later]


def test_a_host_has_limits(clock, settings):
    settings.LIMITS, host = True, make.player()
    for _ in range(hosting.MOST_LISTED):
        opened(host=host, rounds=1, listed=True)
    with pytest.raises(Conflict, match="3 listed"):
        opened(host=host, listed=True)
    for _ in range(hosting.NEW_TOURNAMENTS.most - hosting.MOST_LISTED):
        opened(host=host, rounds=1)
    with pytest.raises(TryLater, match="new tournaments"):
        opened(host=host)
