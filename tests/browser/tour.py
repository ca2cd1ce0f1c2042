"""Every page of the site, filled with the longest names and figures that it can be given."""

import re
from datetime import timedelta

from django.contrib.auth.tokens import default_token_generator
from django.core import mail
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from games.accounts import emails
from games.accounts.models import DeviceLink
from games.cards.engine.rules import STEVE, STEWART
from games.cards.engine.shuffle import deal
from games.daily.services import chase
from games.friends.services import challenges as direct
from games.friends.services import following
from games.leaderboards.leagues import services as leagues
from games.offline.services import Played, store_game
from games.players.credentials import issue_token
from games.players.names import MAX_NAME
from games.progress.updates import update_progress
from games.races.services import challenges
from games.web.ids import new_id
from tests import dailies, make
from tests.browser import tour_of_tournaments
from tests.coach.cases import SOLUTION, finished, running
from tests.puzzles.cases import CRAMPED, stored
from tests.races import racing

# Routes that answer a GET with something other than a page. An outcome is seen in its table.
NOT_PAGES = {
    "accounts:export",
    "daily:calendar",
    "daily:outcome",
    "daily:preview",
    "friends:notice",
    "leagues:index",
    "offline:outcome",
    "offline:player",
    "offline:worker",
    "pages:manifest",
    "practice:outcome",
    "races:outcome",
    "tournaments:calendar",
    "tournaments:csv",
    "tournaments:outcome",
}
NAMES = ["Calm Crane", "Sparrowhawk", "Maximiliana Papadimitriou", "Bo", "Ann", "Cy", "Dee"]
ELEVEN_MINUTES = 715_700


def longest_name(letter="W"):
    return letter * MAX_NAME


def finished_race(*players):
    """The last of the players comes last."""
    racing.stock()
    seats = racing.start(*racing.room(*players))
    for seat in seats[:-1]:
        racing.play(seat, 4, gap_ms=20_000 + seat.number)
    racing.resign(seats[-1])
    return seats


def visitors_pages(owner):
    """The paths that somebody who is not signed in can see. `owner` has made some of them."""
    league = leagues.found(owner, "M" * 40, STEWART)
    racing.stock()
    invitation = racing.room(owner, size=2)[0].race_id
    reset = urlsafe_base64_encode(owner.id.encode()), default_token_generator.make_token(owner)
    yield from ("/", "/rules", "/rules/steve", "/fair-play", "/feedback", "/signup", "/signin")
    yield "/practice/freecell/number"
    yield from ("/name", "/account/reset", reverse("accounts:choose", args=reset))
    yield from (f"/races/{invitation}", f"/leagues/join/{league.invitation}")
    dailies.daily()
    yield from ("/me", f"/beat/{dailies.result(owner).link}")
    yield from ("/daily/stewart", "/learn/stewart-buried?next=/")
    yield from ("/puzzles?game=stewart-buried", stored(CRAMPED).get_absolute_url())


def players_pages(me):
    """Each is made just before it is visited, since races do not wait."""
    others = [make.player(name) for name in NAMES]
    yield from _account(me)
    yield from _practice(me)
    yield from _dailies_and_boards(me, others)
    yield from tour_of_tournaments.pages(me, others)
    yield from _races(me, others)
    yield from _friends(me, others)


def _account(me):
    issue_token(me)
    yield from ("/account", "/account/password", "/account/delete", "/account/bot")
    other, soon = make.player(longest_name("N")), timezone.now() + timedelta(hours=1)
    link = DeviceLink(player=other, auth_hash=other.get_session_auth_hash(), expires_at=soon)
    link.save()
    yield from ("/account/link", f"/link/{link.code}")
    emails.send_link(me, f"{'w' * 60}@{'w' * 40}.example")
    yield re.search(r"/account/email/\S+", mail.outbox[-1].body)[0]


def _dailies_and_boards(me, others):
    league = leagues.found(me, "W" * 40, STEWART)
    for place, player in enumerate([*others[:3], me]):  # Ties would be listed in any order.
        leagues.join(player, league)
        for ago in 2, 0:
            attempt = dailies.result(player, ago=ago, ms=ELEVEN_MINUTES + place, moves=1234)
    today, closed = dailies.day(), dailies.day(2)
    sent = others[2].attempts.get(daily=attempt.daily)
    chase(attempt, sent)
    yield from (attempt.game.get_absolute_url(), f"/beat/{sent.link}")
    runs = [dailies.win(dailies.start(player, ago=3)).id for player in (me, others[2])]
    yield reverse("daily:compare", args=runs)
    dailies.win(dailies.start(others[2], "steve"))
    chasing = dailies.start(me, "steve")
    chase(chasing, others[2].attempts.get(daily=chasing.daily))
    yield chasing.game.get_absolute_url()
    yield from (f"/daily/stewart{rest}" for rest in ("", "/archive", "/reminder", f"/{closed}"))
    yield from ("/leaderboards", "/leaderboards/streaks", "/leaderboards/streaks/longest")
    for board in closed, f"{today}/fewest-moves", f"week/{today}", f"month/{today}", "all-time":
        yield f"/leaderboards/stewart/{board}"
    yield f"/leaderboards/bots/stewart/{today}"
    yield league.get_absolute_url()
    yield reverse("leagues:remove", args=[league.id, others[2].id])


def _practice(me):
    yield make.game(deal(STEVE, "tour"), me).get_absolute_url()
    game = running(SOLUTION, solution=SOLUTION, owner=me)
    yield from (game.get_absolute_url(), f"/deals/{game.deal_id}")
    yield f"/deals/{game.deal_id}/solution"
    offline = store_game(me, new_id(), Played(game.deal_id, 0, [], 0, None), timezone.now())
    yield from ("/offline", "/offline/play/stewart-buried", offline.get_absolute_url())
    yield f"/replays/{finished('t2>t1', owner=me).id}"
    yield challenges.issue(me, game.id, timezone.now()).get_absolute_url()


def _races(me, others):
    winner, loser = racing.quick(others[2], me)
    racing.play(winner, 4, gap_ms=20_000)
    racing.resign(loser)
    yield "/leaderboards/stewart/ratings"
    update_progress()
    yield from (
        f"/players/{me.id}{rest}" for rest in ("", "/games", "/badges", "/progress/stewart")
    )

    own = finished_race(*others, me)[-1]
    yield from (own.game.get_absolute_url(), f"/races/{own.race_id}")
    yield from (f"/races/{own.race_id}/replays", "/races", "/races/quick/stewart")
    yield "/races/quick/eternal-triangle"  # New to it, so this is the offer of its lesson.

    racing.stock(2)
    yield racing.room(me, others[2], size=8)[0].game.get_absolute_url()
    own = racing.start(*racing.room(me, *others))[0]
    yield from (own.game.get_absolute_url(), f"/races/{own.race_id}/watch")


def _friends(me, others):
    friend, now = make.player(longest_name("H")), timezone.now()
    for player, other in (me, friend), (friend, me), (me, others[2]), (others[0], me):
        following.follow(player, other)
    # Put off, or its notice would come up at some moment of an inspection.
    direct.put_off(me, direct.offer(friend, me, STEWART, now).id, now)
    yield from ("/friends", "/friends/find?name=nobody", f"/friends/{friend.id}")
    yield from (f"/friends/boards/daily-stewart-{dailies.day()}", "/")
    yield direct.offer(me, friend, STEWART, now).get_absolute_url()
