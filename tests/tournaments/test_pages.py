"""The pages of tournaments, without their scripts."""

import csv
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from games.cards.engine.rules import STEWART
from games.leaderboards.leagues import services as leagues
from games.players.models import Player
from games.tournaments.models import Entry, Tournament
from games.tournaments.services import hosting
from games.tournaments.views import results
from tests import make
from tests.races import racing
from tests.tournaments import playing

pytestmark = pytest.mark.usefixtures("db", "clock")

TERMS = {"variant": "stewart", "rounds": 3}


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


def finished(clock, players, **terms):
    """One round, which the first of the players wins and the last loses."""
    tournament = playing.started(*players, rounds=1, **terms)
    playing.play_round(clock, tournament, **{p.name: 3 - n for n, p in enumerate(players)})
    playing.tick(clock, 1)
    return playing.latest(tournament)


def test_a_visitor_opens_one_with_the_form_as_it_comes(client):
    form = client.get("/tournaments").context["form"]
    sent = {"variant": "steve", "rounds": form["rounds"].value(), "minutes": "", "name": ""}
    page = client.post("/tournaments/new", sent, follow=True)
    tournament = Tournament.objects.get()
    assert (tournament.rounds, tournament.minutes, tournament.listed) == (3, 15, False)
    assert tournament.host.is_guest
    assert not tournament.entries.exists()
    assert tournament.code in page.text
    assert 'data-command="start"' in page.text


def test_a_set_time_is_read_in_the_hosts_zone(client, clock):
    clock.move_to(datetime(2027, 7, 1, tzinfo=UTC))
    client.cookies["timezone"] = "America/New_York"
    client.post("/tournaments/new", TERMS | {"starts_at": "2027-12-03T19:30"})
    assert Tournament.objects.get().starts_at == datetime(2027, 12, 4, 0, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"format": "knockout", "rounds": 1}, "A knockout needs two rounds"),
        ({"rounds": 21}, "1 to 20 rounds"),
        ({"starts_at": "2001-01-01T10:00"}, "has passed"),
        ({"starts_at": "Friday"}, "Enter a valid date"),
        ({"starts_at": "9999-12-31T23:59"}, "a year ahead at most"),
        ({"variant": "snap"}, "Select a valid choice"),
    ],
)
def test_refused_terms_are_explained_and_what_was_typed_is_kept(client, terms, cause):
    client.cookies["timezone"] = "America/New_York"
    page = client.post("/tournaments/new", TERMS | {"name": "Club night"} | terms)
    assert page.status_code == 400
    assert cause in page.text
    assert 'value="Club night"' in page.text
    assert not Tournament.objects.exists()


def test_looking_stores_nothing_and_joining_takes_the_name(client):
    path = playing.opened().get_absolute_url()
    for page in "/tournaments", path, f"{path}/screen":
        assert client.get(page).status_code == 200
    assert not Player.objects.filter(is_guest=True).exists()
    make.player("Taken")
    assert "An account has that name" in client.post(path, {"guest_name": "taken"}).text
    assert not Entry.objects.exists()
    for _ in range(2):
        assert client.post(path, {"guest_name": " Ann  Lee "}).url == path
    assert Entry.objects.get().player.bare_name == "Ann Lee"
    client.post(f"{path}/leave")
    assert not Entry.objects.exists()


def test_the_rooms_box_takes_a_tournaments_code_as_people_type_it(client):
    tournament = playing.opened()
    typed = f" {tournament.code[:2]}-{tournament.code[2:]} ".lower()
    assert client.post("/races/code", {"code": typed}).url == tournament.get_absolute_url()
    assert client.post("/races/code", {"code": "AAAAA"}).status_code == 404


def test_the_link_leads_a_racer_to_their_table_until_their_game_is_over(clock):
    ann, bob, cy = playing.people()
    tournament = playing.started(ann, bob, cy)
    path, seat = tournament.get_absolute_url(), playing.seats(tournament)["Ann"]
    table = signed_in(ann).get(path).url
    assert table == f"/tournaments/games/{seat.game_id}"
    assert signed_in(bob).get(table).status_code == 404
    clock.shift(20)
    racing.play(seat, 4)
    assert f'data-played="{seat.game_id}"' in signed_in(ann).get(path).text
    assert "Watch the others" in signed_in(ann).get(f"{table}/outcome").text


def test_no_page_has_a_card_of_the_round_in_play_and_the_break_has_the_winners_game(client, clock):
    ann, bob = playing.people("Ann Bob")
    tournament = playing.started(ann, bob)
    path = tournament.get_absolute_url()
    clock.shift(20)
    racing.play(playing.seats(tournament)["Ann"], 2)
    race = tournament.dealt_rounds.get().race_id
    for page in path, f"{path}/screen", f"{path}/results.csv", f"/races/{race}/screen":
        assert not re.search(r'"[KQ][CD]"', client.get(page, follow=True).text)
    playing.play_round(clock, tournament, Ann=0, Bob=1)
    playing.tick(clock, 1)
    screen = client.get(f"{path}/screen").text
    assert '"QC"' in screen
    assert "1st · 50 cards" in screen


def test_only_the_host_has_controls_and_can_remove_a_player():
    ann, bob = playing.people("Ann Bob")
    tournament = playing.opened(ann, bob)
    path, host = tournament.get_absolute_url(), signed_in(tournament.host)
    remove = f"{path}/players/{bob.entries.get().id}/remove"
    for page in path, f"{path}/screen":
        assert "data-command" not in signed_in(ann).get(page).text
    for ask, page in ("get", f"{path}/players"), ("post", remove):
        assert getattr(signed_in(ann), ask)(page).status_code == 403
    assert remove in host.get(f"{path}/players").text
    assert host.get(remove).status_code == 405
    assert not bob.entries.get().is_removed
    assert "Bob" not in host.post(remove, follow=True).text
    assert "You have been removed" in signed_in(bob).post(path).text


def test_names_stay_text_on_the_result_page_and_in_its_csv(client, clock):
    names = '=HYPERLINK("x",1)', "<b>Zoë</b>", "-1+2"
    tournament = finished(clock, [*map(make.player, names)], name='"Friday"; <i>')
    page = client.get(tournament.get_absolute_url()).text
    assert "&lt;b&gt;Zoë" in page
    assert "<b>Zoë" not in page
    assert "<i>" not in page
    sheet = client.get(f"{tournament.get_absolute_url()}/results.csv")
    assert sheet["Content-Disposition"] == 'attachment; filename="friday-i.csv"'
    assert list(csv.reader(sheet.content.decode("utf-8-sig").splitlines()))[1:] == [
        ["1", f"'{names[0]}", "player", "3", "1", "1", "3"],
        ["2", names[1], "player", "2", "0", "2", "2"],
        ["3", f"'{names[2]}", "player", "1", "0", "3", "1"],
    ]


def test_a_podium_is_on_the_profile_and_a_private_tournaments_link_is_not(client, clock):
    ann, bob = playing.people("Ann Bob")
    public = finished(clock, [ann, bob], name="Open cup", listed=True)
    private = finished(clock, [bob, ann], name="Family cup")
    profile = client.get(f"/players/{ann.id}").text
    assert re.findall(r'rank-\d">(\w+)', profile) == ["2nd", "1st"]
    for page in profile, client.get("/tournaments").text:
        assert public.id in page
        assert private.id not in page
        assert "Family cup" not in page
    for page in f"/players/{ann.id}", "/tournaments":
        assert private.id in signed_in(ann).get(page).text


def test_a_member_hosts_one_for_a_league_and_nobody_else_joins(client):
    ann, bob, cy = playing.people()
    league = leagues.found(ann, "The Mill", STEWART)
    leagues.join(bob, league)
    new = f"/tournaments/new?league={league.id}"
    assert new in signed_in(bob).get(league.get_absolute_url()).text
    assert signed_in(cy).post(new, TERMS).status_code == 404
    path = signed_in(bob).post(new, TERMS).url
    assert path in signed_in(ann).get(league.get_absolute_url()).text
    assert "for the members of a league" in client.post(path, {"guest_name": "Dee"}).text
    assert not Player.objects.filter(is_guest=True).exists()
    signed_in(ann).post(path)
    assert Entry.objects.get().player == ann


def test_the_sites_next_tournament_leads_the_list_and_has_a_calendar_entry(client):
    hourly = playing.scheduled(name="Hourly; the big, long one")
    link = f"{hourly.get_absolute_url()}/calendar.ics"
    for page in "/tournaments", hourly.get_absolute_url():
        assert link in client.get(page).text
    [event] = Calendar.from_ical(client.get(link).content).events
    assert event["summary"] == hourly.name
    assert event["url"].endswith(hourly.get_absolute_url())
    assert (event.start, event.end - event.start) == (hourly.starts_at, timedelta(seconds=380))
    assert client.get(f"{playing.opened().get_absolute_url()}/calendar.ics").status_code == 404


def test_one_that_was_called_off_says_so(client):
    tournament = playing.opened(*playing.people())
    hosting.end(tournament.id, tournament.host, timezone.now())
    assert "before any round was played" in client.get(tournament.get_absolute_url()).text
    assert client.get(f"{tournament.get_absolute_url()}/screen").status_code == 200


def test_the_link_of_one_that_nobody_joined_leads_on_to_the_list(client, clock):
    path = playing.scheduled().get_absolute_url()
    playing.tick(clock, 3601)
    page = client.get(path)
    assert page.status_code == 404
    assert "The next tournament" in page.text


def test_a_racer_has_no_replay_or_review_of_their_own_game_until_the_round_is_over(clock):
    ann, _, _ = players = playing.people()
    seats = playing.seats(playing.started(*players))
    clock.shift(20)
    racing.play(seats["Ann"], 4)
    own, game = signed_in(ann), seats["Ann"].game_id

    def statuses():
        asked = own.get(f"/replays/{game}"), own.get(f"/api/v1/games/{game}/replay")
        return {each.status_code for each in (*asked, own.post(f"/api/v1/games/{game}/review"))}

    assert statuses() == {403}
    racing.resign(seats["Bob"])
    racing.resign(seats["Cy"])
    assert statuses() == {200}


def test_a_large_result_comes_in_pages_and_its_csv_comes_whole(client, clock, monkeypatch):
    monkeypatch.setattr(results, "PAGE", 2)
    *_, cy = players = playing.people()
    path = finished(clock, players).get_absolute_url()
    first, second = (signed_in(cy).get(path, {"page": page}) for page in ("x", 2))
    shown = [[(row["name"], row["is_own"]) for row in p.context["rows"]] for p in (first, second)]
    assert shown == [[("Ann", False), ("Bob", False)], [("Cy", True)]]
    assert [len(page.context["podium"]) for page in (first, second)] == [3, 3]
    assert len(client.get(f"{path}/results.csv").content.splitlines()) == 4
    assert "You came 3rd of 3" in first.text
    assert 'href="?page=2#final-table"' in first.text


@pytest.mark.parametrize("name", ["x;=1+1;", "x,+1,", "x @A1", 'x";-1;"', "x|=1"])
@pytest.mark.parametrize("separator", ",; |\t")
def test_no_separator_makes_a_formula_of_a_name(client, name, separator):
    tournament = playing.opened(make.player(name), make.player("Mary-Jane"))
    text = client.get(f"{tournament.get_absolute_url()}/results.csv").text
    cells = [cell.strip('" ') for line in text.splitlines() for cell in line.split(separator)]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert '"Mary-Jane"' in text


def test_a_podium_is_dated_in_the_viewers_zone(clock, client):
    clock.move_to(datetime(2027, 12, 31, 22, tzinfo=UTC), tick=False)
    ann, _ = players = playing.people("Ann Bob")
    finished(clock, players)
    client.cookies["timezone"] = "Australia/Sydney"
    assert "1 Jan 2028" in client.get(reverse("progress:profile", args=[ann.id])).text
