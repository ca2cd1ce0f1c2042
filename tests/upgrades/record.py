"""Fills a site with a bit of everything, and records it as a release stores and shows it.

Run it in a checkout of that release, since it uses the release's code and its test helpers:

    PYTHONPATH=. .venv/bin/python PATH/TO/record.py FOLDER

Its imports are those of 0.2.0, the last release recorded.
"""

# ruff: noqa: E402
import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import mkdtemp

import django
import time_machine

DATA = Path(mkdtemp(prefix="solitaire-test-"))
SECRET = "the secret that a recorded site made for itself, and of no use to any other"
(DATA / "secret").write_text(SECRET)
os.environ |= {
    "DJANGO_SETTINGS_MODULE": "solitaire_site.settings",
    "SOLITAIRE_DATA_DIR": str(DATA),
    "SOLITAIRE_LIMITS": "on",
}
django.setup()

from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from games.daily import services as daily
from games.daily.days import close_of
from games.daily.models import Daily
from games.deals.models import Deal
from games.engine.moves import parse_move
from games.engine.rules import STEWART
from games.friends.services import challenges as direct
from games.friends.services import following
from games.leaderboards.updates import update_boards
from games.leagues import services as leagues
from games.lessons.services import mark_known
from games.live.heartbeat import heartbeat
from games.offline.services import Played, store_game
from games.play.endings import end_games, end_overdue_games, follow_up_missed
from games.play.models import Game
from games.play.playthrough import Playthrough
from games.players.credentials import issue_token
from games.players.models import Player
from games.progress.updates import update_progress
from games.races.services import challenges, computers, rematches, seating
from games.races.services.lifecycle import advance_due_races
from games.races.services.pausing import pause_races
from games.tournaments.services.lifecycle import advance_due_tournaments
from games.web.ids import new_id
from tests import dailies, make
from tests.coach import cases as coach
from tests.puzzles import cases as puzzles
from tests.races import racing
from tests.servers import MANAGE, Postgres, program
from tests.tournaments import playing

PASSWORD = "nine of diamonds"
clock = time_machine.travel(datetime(2026, 12, 16, 12, 0, 0, 123456, UTC), tick=False).start()
now = timezone.now


def wait(**time):
    """As a running server would, so that the boards and races are settled."""
    clock.shift(timedelta(**time))
    for tick in end_overdue_games, follow_up_missed, advance_due_races, advance_due_tournaments:
        tick(now())
    update_boards()
    update_progress()


def visitor(path, **form):
    """Whoever sends this form, with their `browser` and an API `token`."""
    browser = Client()
    assert browser.post(path, form).status_code == 302
    player = Player.objects.get(id=browser.session["_auth_user_id"])
    player.browser, player.token = browser, issue_token(player, "My bot")
    return player


def account(name, email=""):
    return visitor("/signup", name=name, password=PASSWORD, email=email)


def play(game, moves):
    """Lets the time pass that the moves take."""
    make.moves(game, moves, gap_ms=1500)
    wait(seconds=1.5 * len(moves))
    return game


def left_open(player, game, moves):
    """What its socket says now, and the moves that will win it."""
    state = Playthrough.load(game.id).state(now())
    kept = {name: state[name] for name in ("seq", "view", "score", "undoable", "clean", "hinted")}
    return {"player": player.name, "id": game.id, "state": kept, "moves": [*map(str, moves)]}


def race(winner, loser):
    racing.play(loser, 1)
    racing.play(winner, 4)
    wait(seconds=10)
    assert racing.ranks(winner, loser) == [1, 2]
    return winner.race_id


def play_dailies(unal, ann, bob, guest):
    """Four closed days, which end in a streak, and one that is open."""
    for day in range(4):
        dailies.win(dailies.start(unal), 10_000 + day)
        dailies.win(dailies.start(guest), 12_000)
        dailies.result(ann, "steve", short=day % 2, held=day == 2)
        if day == 0:
            daily.strike_off(dailies.result(bob))
            dailies.start(ann)  # Left to close.
        wait(days=1)
    deal = make.proved_deal(seed="daily", opens_at=close_of(dailies.day()))
    Daily.objects.create(variant="stewart", date=dailies.day(), deal=deal)
    play(dailies.start(ann).game, deal.moves)
    return left_open(unal, play(dailies.start(unal).game, deal.moves[:9]), deal.moves[9:])


def play_races(unal, ann, guest):
    """A quick race and its rematches, a room, a pacer, the computer and an abort."""
    seats = racing.quick(unal, ann)
    ids = [race(*seats)]
    for _ in range(11):
        racing.stock()
        seats = racing.start(*(rematches.rematch(ids[-1], each, now()) for each in (unal, ann)))
        ids.append(race(*(seats if len(ids) % 3 else reversed(seats))))
    racing.stock(3)
    room = race(*racing.start(*racing.room(guest, ann, minutes=7, allows_undo=False)))
    racing.stock_runs(4)
    [paced] = racing.start(computers.race_pacer(unal, STEWART, "steady", now()))
    racing.play(paced, 4)
    wait(seconds=30)
    [alone] = racing.start(computers.race_computer(unal, STEWART, 1, now()))
    racing.play(alone, 4)
    wait(seconds=30)
    aborted, _ = racing.paired(unal, ann)
    seating.leave(aborted, now())
    wait(seconds=10)
    return [ids[0], ids[1], ids[-1], room, paced.race_id, alone.race_id, aborted.race_id]


def play_tournaments(unal, ann, bob, league):
    """One of each format that has finished, and a league's that has yet to start."""
    players, finished = (unal, ann, bob), []
    for format in "points", "knockout":
        finished.append(tournament := playing.started(*players, format=format, host=unal))
        for _ in range(2):
            moves = {unal.name: 4, ann.name: 2, bob.name: 1}
            playing.play_round(
                clock, tournament, **{n: moves[n] for n in playing.seats(tournament)}
            )
            playing.tick(clock, 1, tournament, *players)
            playing.tick(clock, 60, tournament, *players)
        assert playing.latest(tournament).status == "finished"
    wait(seconds=10)
    return finished, playing.opened(ann, host=unal, league=league)


def make_friends(unal, ann, bob):
    """A challenge that was recorded, and waits to be accepted."""
    following.follow(unal, ann)
    following.follow(ann, unal)
    following.block(ann, bob, now())
    Deal.objects.filter(in_pool=True).delete()
    racing.stock(40)
    offer = direct.offer(ann, unal, STEWART, now())
    game = direct.record(ann, offer.id, now())
    play(game, game.deal.moves)
    Deal.objects.filter(in_pool=True).delete()
    return offer.id


def play_alone(unal):
    """An offline game, a lesson, settings, and two puzzles, of which one is left halfway."""
    deal = make.deal_of(racing.LAST_CARDS, opens_at=now(), for_offline=True)
    log = [(move, 2000 * n) for n, move in enumerate(racing.SOLUTION, 1)]
    offline = store_game(unal, new_id(), Played(deal.id, 0, log, 60_000, None), now())
    mark_known(unal, "steve")
    unal.browser.patch("/api/v1/me/settings", {"felt": "plum"}, "application/json")
    solved, begun = puzzles.stored(), puzzles.stored(puzzles.CRAMPED)
    assert puzzles.send(unal.browser, solved, puzzles.PINNED_ANSWER).json()["status"] == "solved"
    puzzles.send(unal.browser, begun, puzzles.CRAMPED_ANSWER.split()[0])
    wait(seconds=10)
    return offline, {"path": begun.get_absolute_url(), "moves": puzzles.CRAMPED_ANSWER}


def fill():
    call_command("migrate", verbosity=0)
    unal, ann, bob = account("Ünal", "unal@example.org"), account("Ann O'Neil"), account("Bob")
    guest = visitor("/practice", variant="klondike-3", shuffle="plain")
    hidden = account("Hidden")
    hidden.is_hidden = True
    hidden.save(update_fields=["is_hidden"])
    Player.objects.create_superuser("Operator", PASSWORD)
    dailies.win(dailies.start(hidden))
    games = {"daily": play_dailies(unal, ann, bob, guest)}
    races = play_races(unal, ann, guest)

    league = leagues.found(unal, 'The "Ünal" family ♠', STEWART)
    for member in ann, guest:
        leagues.join(member, league)

    tournaments, waiting = play_tournaments(unal, ann, bob, league)
    friendly = make_friends(unal, ann, bob)
    offline, puzzle = play_alone(unal)

    steve = make.proved_deal("steve", opens_at=now())
    practice = make.game(steve, guest)
    play(practice, [*steve.moves[:21], parse_move("undo")])
    coach.ask("hint", practice)
    games["practice"] = left_open(guest, practice, steve.moves[20:])
    lost = play(make.game(coach.TRAP, unal), [parse_move("t2>t1")])
    end_games([lost.id], now())
    coach.ask("review", lost)
    coach.work()
    note = {"message": "The 9♦ is lovely;\n100% 'true' \\ 🂡", "email": "unal@example.org"}
    assert unal.browser.post(f"/feedback?game={lost.id}", note).status_code == 302

    won = play(make.game(racing.LAST_CARDS, unal), [*map(parse_move, racing.SOLUTION)])
    challenge = challenges.issue(unal, won.id, now())
    [taken] = racing.start(challenges.accept(challenge, ann, now()))
    racing.play(taken, 4)
    wait(seconds=10)

    racing.stock()
    [host] = racing.room(guest, size=2)
    Deal.objects.filter(in_pool=True).delete()
    deal = make.proved_deal(seed="race", in_pool=True)
    racers = account("Cy"), account("Di")
    seats = racing.start(*racing.paired(*racers))
    for name, player, seat, count in zip(("racer", "rival"), racers, seats, (4, 2), strict=True):
        make.moves(seat.game, deal.moves[:count])
        games[name] = left_open(player, seat.game, deal.moves[count:])
    heartbeat.start(pause_races)
    heartbeat.beat(now())
    racing.run_clock(clock, 6, heard=seats)
    racing.stock(2)
    wait(seconds=0)

    today, closed = dailies.day(), dailies.day(2)
    routes = [
        *(f"/daily/stewart/{day}/leaderboard" for day in (today, closed, dailies.day(4))),
        f"/daily/steve/{closed}/leaderboard",
        f"/daily/stewart/{closed}/fewest-moves",
        *(f"/leaderboards/stewart/{span}/{closed}" for span in ("week", "month")),
        *(f"/leaderboards/{board}" for board in ("stewart/all-time", "stewart/ratings", "streaks")),
        *(f"/races/{id}" for id in races),
        f"/challenges/{challenge.id}",
        f"/leagues/{league.id}/stewart/{closed}",
        *(f"/games/{game.id}/replay" for game in (won, offline)),
        *(f"/tournaments/{each.id}" for each in tournaments),
        f"/players/{unal.id}",
    ]
    answers = {route: unal.browser.get(f"/api/v1{route}") for route in routes}
    own = Game.objects.filter(player=unal).order_by("created_at")
    kinds = {(game.kind, game.won, game.ended_at is None): game for game in own}.values()
    pages = [
        *("/", "/account", "/account/export", "/leaderboards", "/races", "/leagues"),
        *("/daily/stewart", "/daily/stewart/archive", f"/daily/stewart/{closed}"),
        *(f"/leaderboards/stewart/{closed}", "/leaderboards/stewart/ratings"),
        *(f"/players/{player.id}" for player in (unal, ann, bob)),
        *(f"/races/{id}" for id in [*races[:-1], host.race_id]),
        *(f"/races/{races[0]}/replays", f"/races/{seats[0].race_id}/watch"),
        *(game.get_absolute_url() for game in kinds),
        *(f"{game.get_absolute_url()}/outcome" for game in kinds if game.ended_at),
        *(f"/replays/{won.id}", f"/replays/{lost.id}", f"/deals/{steve.id}"),
        *(challenge.get_absolute_url(), league.get_absolute_url()),
        *(each.get_absolute_url() for each in [*tournaments, waiting]),
        *(f"/tournaments/{tournaments[0].id}/{part}" for part in ("screen", "results.csv")),
        *("/tournaments", "/friends", f"/friends/{ann.id}", f"/friends/challenges/{friendly}"),
        *(f"/players/{unal.id}/{part}" for part in ("games", "badges", "progress/stewart")),
        puzzle["path"],
    ]
    for response in [*answers.values(), *(unal.browser.get(page, follow=True) for page in pages)]:
        assert response.status_code == 200, response.request["PATH_INFO"]
    return {
        "stopped_at": now().isoformat(),
        "secret": SECRET,
        "password": PASSWORD,
        "guest": guest.name,
        "players": {
            each.name: {"token": each.token, "session": each.browser.cookies["sessionid"].value}
            for each in (unal, ann, bob, guest, *racers)
        },
        "open_games": games,
        "race": seats[0].race_id,
        "room": {"id": host.race_id, "code": host.race.code},
        "challenge": challenge.id,
        "league": {"id": league.id, "invitation": league.invitation},
        "tournament": {"id": waiting.id, "code": waiting.code},
        "friendly": friendly,
        "puzzle": puzzle,
        "review": {"game": lost.id, "answer": coach.ask("review", lost).json()},
        "pages": pages,
        "answers": {route: answer.json() for route, answer in answers.items()},
    }


def record(folder):
    facts = json.dumps(fill(), ensure_ascii=False, indent=1)
    (folder / "facts.json").write_text(facts + "\n", encoding="utf-8")
    call_command("backup", folder / "backup.gz")
    connection.close()
    dumps = {"sqlite": "\n".join(sqlite3.connect(DATA / "solitaire.sqlite3").iterdump()).encode()}
    with Postgres() as postgres:
        variables = os.environ | {"DATABASE_URL": postgres.url}
        subprocess.run([*MANAGE, "restore", folder / "backup.gz"], env=variables, check=True)
        dump = subprocess.check_output([program("pg_dump"), "--inserts", "-O", "-x", postgres.url])
    # These two lines are for psql, and are not SQL.
    for_psql = b"\\restrict ", b"\\unrestrict "
    dumps["postgres"] = b"\n".join(x for x in dump.split(b"\n") if not x.startswith(for_psql))
    for name, text in dumps.items():
        (folder / f"{name}.sql.gz").write_bytes(gzip.compress(text, mtime=0))
    shutil.rmtree(DATA)


record(Path(sys.argv[1]).resolve())
