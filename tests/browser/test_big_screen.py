"""The big screen, for a room and for a crowd."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from games.live.models import Presence
from games.races.models import Seat
from games.races.services import rematches, seating
from games.races.services.rounds import end_round
from games.tournaments.models import Round, Tournament
from tests import make
from tests.browser.audit import audit
from tests.browser.television import SMALL, overflow
from tests.browser.tour import longest_name
from tests.races import racing
from tests.tournaments import playing


def test_a_rooms_big_screen_follows_its_rematches(visit):
    racing.stock(2)
    host = racing.room(make.player(longest_name()), size=2)[0]
    screen = visit(f"/races/{host.race_id}/watch", viewport=SMALL)
    expect(screen.locator("#arrivals")).to_have_text("1 of 2 seats taken")
    assert screen.inner_text("#join-code") == host.race.code
    assert not overflow(screen)

    bob = seating.join(host.race_id, make.player("Bob"), timezone.now())
    racing.start(host, bob)
    racing.play(bob, 1)
    expect(screen.locator("#track .name")).to_have_text(["Bob", longest_name()])
    racing.play(host, 4)
    expect(screen.locator(".scoreline bdi")).to_have_text([longest_name(), "Bob"])
    expect(screen.locator(".winner").first).to_contain_text("1st · 0:08")
    assert not overflow(screen)

    again = [rematches.rematch(host.race_id, bob.player, timezone.now())]
    expect(screen.locator("#awaited")).to_have_text("Ready for a rematch: Bob.")
    again.append(rematches.rematch(host.race_id, host.player, timezone.now()))
    racing.start(*again)
    expect(screen.locator("#track")).to_be_visible()
    assert screen.locator("[data-card]").count() == 0
    racing.play(again[0], 4)
    expect(screen.locator(".scoreline bdi")).to_have_text(["Bob", longest_name()])
    expect(screen.locator(".series b")).to_have_text(["1", "1"])
    assert not overflow(screen)
    audit(screen)


def test_a_knockout_of_fifty_long_names_fits_every_scene_and_whoever_is_out_watches(visit):
    players = [make.player(f"{n:02}{longest_name()[2:]}") for n in range(50)]
    knockout = playing.opened(*players, format="knockout", name="W" * 40, break_seconds=600)
    host, path = knockout.host, knockout.get_absolute_url()
    screen = visit(f"{path}/screen", host, viewport=SMALL)
    expect(screen.locator("#earlier")).to_have_text("and 2 more")
    assert not overflow(screen)

    def race(racers):
        """These tie for first place, and all the others have made no move."""
        Seat.objects.update(heard_at=timezone.now() + timedelta(hours=1))  # Nobody goes offline.
        for seat in map(playing.seats(knockout).get, (racer.name for racer in racers)):
            racing.play(seat, 1, gap_ms=1000)

    Presence.objects.bulk_create(
        Presence(place=knockout.id, holder=each.id, heard_at=timezone.now() + timedelta(hours=1))
        for each in players
    )
    screen.get_by_role("button", name="Start").click()
    expect(screen.locator("#behind")).to_have_text("and 20 more racers")
    expect(screen.locator("#late")).to_be_hidden()
    race(players[:10])
    expect(screen.locator('#track [data-place="1"]')).to_have_count(10)
    assert not overflow(screen)

    end_round(Round.objects.get().race_id, timezone.now())
    expect(screen.locator("#standings .gained")).to_have_text(["through"] * 10 + ["out"] * 20)
    expect(screen.locator(".winner")).to_be_visible()
    assert not overflow(screen)
    phone = visit(path, players[-1], phone=True)
    expect(phone.locator("#headline")).to_have_text("You’re out: 11th of 50")

    now = timezone.now()
    Tournament.objects.update(next_round_at=now, due_at=now, version=F("version") + 1)
    expect(phone.locator("#track > li:visible")).to_have_count(10)
    race(players[:4])
    screen.get_by_role("button", name="End", exact=True).click()
    screen.get_by_role("button", name="End it").click()
    expect(screen.locator(".podium")).to_contain_text("and 1 more")
    assert not overflow(screen)
    expect(phone.locator("#own-result")).to_have_text("You came 11th of 50.")
