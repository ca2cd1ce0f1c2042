from contextlib import suppress
from functools import partial
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import transaction

from games.cards.engine.rules import STEWART
from games.leaderboards.leagues import services
from games.leaderboards.leagues.models import League
from tests import dailies, make
from tests.reading import words
from tests.threads import together

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("noon")]


@pytest.fixture
def owner():
    return make.player("Owner")


@pytest.fixture
def league(owner):
    return services.found(owner, " <b>Class  4</b> ", STEWART)


def joined(league, player):
    services.join(player, league)
    return player


def members(league):
    return [membership.player for membership in league.memberships.all()]


def test_the_link_joins_a_visitor_once_and_only_by_post(client, league):
    link = f"/leagues/join/{league.invitation}"
    assert "&lt;b&gt;Class 4&lt;/b&gt;" in client.get(link).text
    assert len(members(league)) == 1
    assert client.post(link).url == client.post(link).url == league.get_absolute_url()
    assert len(members(league)) == 2
    page = client.get(link, follow=True).text
    assert "2 members" in page
    assert league.invitation not in page


def test_standings_are_the_members_own_with_guests_and_without_held_results(client, league, owner):
    guest = joined(league, make.player("Guest", is_guest=True))
    for ago, ms in [(0, 70_000), (1, 20_000), (3, 10_000)]:  # The last is in the week before.
        dailies.result(owner, ago=ago, ms=ms)
    dailies.result(guest, ms=50_000)
    dailies.result(guest, "steve", ago=1)
    dailies.result(joined(league, make.player("Twin")), ms=50_000, moves=51)
    dailies.result(joined(league, make.player()), ms=1000, held=True)
    dailies.result(make.player("Outsider"), ms=30_000)
    client.force_login(guest)
    found = client.get(f"/api/v1/leagues/{league.id}/stewart/today").json()
    assert [row["name"] for row in found["daily"]] == ["Guest", "Twin", "Owner"]
    week = [(row["rank"], row["wins"], row["seconds"]) for row in found["week"]]
    assert week == [(1, 2, 90), (2, 1, 50), (2, 1, 50)]
    assert [each["id"] for each in client.get("/api/v1/leagues").json()] == [league.id]


def test_an_outsider_sees_and_changes_nothing(client, league, owner):
    client.force_login(make.player())
    url = league.get_absolute_url()
    for answer in [
        client.get(url),
        client.get(f"/api/v1/leagues/{league.id}/stewart/today"),
        client.post(f"{url}/link"),
        client.post(f"{url}/remove/{owner.id}"),
    ]:
        assert (answer.status_code, "Class" in answer.text) == (404, False)


def test_only_the_owner_removes_a_member_or_replaces_the_link(client, league, owner):
    member, url = joined(league, make.player()), league.get_absolute_url()
    client.force_login(member)
    assert client.post(f"{url}/link").status_code == 403
    assert client.post(f"{url}/remove/{owner.id}").status_code == 403
    client.force_login(owner)
    client.post(f"{url}/remove/{member.id}")
    client.post(f"{url}/link")
    client.force_login(member)
    assert client.get(url).status_code == 404
    assert client.post(f"/leagues/join/{league.invitation}").status_code == 404
    assert members(league) == [owner]


def test_a_league_passes_to_the_next_member_and_goes_with_the_last(client, league, owner):
    heir = joined(league, make.player())
    services.leave_all_leagues(owner)
    assert services.roster_for(heir, league.id).owner == heir
    client.force_login(heir)
    client.post(f"{league.get_absolute_url()}/remove/{heir.id}")
    assert not League.objects.exists()


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_league_goes_when_its_last_two_members_leave_at_once(league, owner):
    both_have_left = Barrier(2)

    def leave(member):
        with transaction.atomic(), suppress(BrokenBarrierError):
            services.remove(member, league.id, member.id)
            both_have_left.wait(0.2)  # If they take turns, the first waits in vain.

    together(partial(leave, owner), partial(leave, joined(league, make.player())))
    assert not League.objects.exists()


def test_signing_in_keeps_a_guests_leagues(client, league, owner):
    other = services.found(make.player(), "Other", STEWART)
    guest = joined(other, joined(league, make.guest()))
    dailies.sign_in(client, guest, owner)
    assert members(league) == [owner]
    assert members(other)[1:] == [owner]


def test_a_full_league_takes_nobody_new(client, league, owner, monkeypatch):
    monkeypatch.setattr(services, "MOST_MEMBERS", 1)
    assert client.post(f"/leagues/join/{league.invitation}").status_code == 409
    assert members(league) == [joined(league, owner)]


def test_founding_needs_an_account_and_a_name(client, owner):
    assert client.post("/leagues", {"name": "Ours", "variant": "steve"}).status_code == 403
    client.force_login(owner)
    for name in "", "  ", "x" * 41, "a\0b", "!!!":
        assert client.post("/leagues", {"name": name, "variant": "steve"}).status_code == 400
    assert client.post("/leagues", {"name": "Ours", "variant": "snap"}).status_code == 404
    assert not League.objects.exists()


def test_a_bad_name_is_shown_on_the_form_with_what_was_chosen(client, owner):
    client.force_login(owner)
    page = client.post("/leagues", {"name": "<!>", "variant": "stewart"}).text
    for kept in "with a letter or digit", 'value="&lt;!&gt;"', 'value="stewart" selected':
        assert kept in page


def test_leaving_and_removing_ask_first_and_say_what_follows(client, league, owner):
    url = f"{league.get_absolute_url()}/remove/"
    client.force_login(owner)
    assert "the league ends" in client.get(url + owner.id).text
    heir = joined(league, make.player("Heir"))
    assert "Heir</bdi> becomes its owner" in client.get(url + owner.id).text
    assert 'Remove <bdi translate="no">Heir' in client.get(url + heir.id).text
    assert client.get(url + "gone").url == league.get_absolute_url()
    client.force_login(heir)
    assert client.get(url + owner.id).status_code == 403
    assert members(league) == [owner, heir]


def test_a_hidden_member_is_named_only_to_themselves(client, league, owner):
    hidden, url = joined(league, make.player("Rude", is_hidden=True)), league.get_absolute_url()
    dailies.result(hidden)
    for path in url, f"{url}/remove/{hidden.id}", f"/api/v1/leagues/{league.id}/stewart/today":
        client.force_login(owner)
        page = client.get(path).text
        assert ("A player" in page, "Rude" in page) == (True, False)
    client.force_login(hidden)
    assert client.get(path).json()["daily"][0]["name"] == "Rude"


def test_a_deactivated_owner_gives_way_until_restored(client, league, owner, monkeypatch):
    monkeypatch.setattr(services, "MOST_MEMBERS", 2)
    heir = joined(league, make.player())
    owner.is_active = False
    owner.save()
    newcomer = joined(league, make.player())
    assert services.roster_for(heir, league.id).members == [heir, newcomer]
    client.force_login(heir)
    assert client.post(f"{league.get_absolute_url()}/link").status_code == 302
    owner.is_active = True
    owner.save()
    assert services.roster_for(heir, league.id).owner == owner


def test_the_operator_can_find_rename_and_delete_a_league(client, league):
    client.force_login(make.player(is_staff=True, is_superuser=True))
    admin = "/admin/leagues/league/"
    assert league.id in client.get(admin, {"q": "owner"}).text
    client.post(f"{admin}{league.id}/change/", {"name": " Class   5 "})
    assert League.objects.get().name == "Class 5"
    client.post(f"{admin}{league.id}/delete/", {"post": "yes"})
    assert not League.objects.exists()


def test_no_two_guests_of_a_league_are_shown_alike(client):
    league = services.found(owner := make.player(), "Class", STEWART)
    for name, ms in ("Sam", 70_000), ("sam", 50_000):
        services.join(guest := make.player(is_guest=True, chosen_name=name), league)
        dailies.result(guest, ms=ms)
    client.force_login(owner)
    page = words(client.get(league.get_absolute_url()))
    assert (
        page.index("sam 2 (guest)") < page.index("Sam (guest)") < page.index("Remove Sam (guest)")
    )
    assert "Remove sam 2 (guest)" in page
    assert "sam 2 (guest)" in client.get(f"/leagues/{league.id}/remove/{guest.id}").text


def test_an_invitation_leads_a_visitor_to_a_name_and_back_with_no_sign_up(client):
    path = f"/leagues/join/{services.found(make.player(), 'Class', STEWART).invitation}"
    assert f'href="/name?next={path}">choose a name' in client.get(path).text
    named = client.post(f"/name?next={path}", {"guest_name": "Sam"}, follow=True)
    assert "Join as Sam (guest)" in words(named)
