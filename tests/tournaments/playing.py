"""Tournaments for tests, on deals that take four moves to win."""

from django.utils import timezone

from games.cards.engine.rules import STEWART
from games.live.models import Presence
from games.tournaments.models import Placing, Schedule, Tournament
from games.tournaments.services import entering, hosting
from games.tournaments.services.lifecycle import advance_due_tournaments, score_missed_rounds
from games.tournaments.services.schedules import plan_tournaments
from games.tournaments.standings import Standings
from tests import make
from tests.races import racing


def people(names="Ann Bob Cy"):
    return [make.player(name) for name in names.split()]


def opened(*players, host=None, rounds=2, minutes=5, **terms):
    """A waiting tournament that these have joined, with a deal in the pool for each round."""
    racing.stock(rounds)
    now = timezone.now()
    made = hosting.open_tournament(host or make.player(), STEWART, now, rounds, minutes, **terms)
    join(made, *players)
    return made


def scheduled(**terms):
    """The next tournament of the site's only schedule."""
    Schedule.objects.all().delete()
    usual = {"name": "Hourly", "variants": ["stewart"], "rounds": 2, "minutes": 3}
    schedule = Schedule.objects.create(**usual | terms)
    plan_tournaments(timezone.now())
    return schedule.tournaments.get()


def join(tournament, *players):
    for player in players:
        entering.join(tournament.id, player, timezone.now())


def present(tournament, *players):
    """As if these, and no others, had its socket open."""
    Presence.objects.filter(place=tournament.id).delete()
    for player in players:
        Presence.objects.create(place=tournament.id, holder=player.id)


def started(*players, **terms):
    """Its first round is counting down."""
    tournament = opened(*players, **terms)
    present(tournament, *players)
    hosting.start(tournament.id, tournament.host, timezone.now())
    return latest(tournament)


def latest(tournament):
    return Tournament.objects.get(id=tournament.id)


def tick(clock, seconds, tournament=None, *there):
    """The scheduler's next look, so much later, with these players present."""
    clock.shift(seconds)
    if tournament:
        present(tournament, *there)
    score_missed_rounds(timezone.now())
    advance_due_tournaments(timezone.now())


def seats(tournament):
    """By name, for the players of the round in play. `racing` takes these as it takes seats."""
    results = Placing.objects.filter(round__tournament=tournament, round__is_scored=False)
    return {each.entry.player.name: each for each in results.exclude(game=None)}


def play_round(clock, tournament, **moves):
    """Each of the round's players makes so many of the solution's moves, and then resigns."""
    own = seats(tournament)
    assert own.keys() == moves.keys()
    clock.shift(20)
    for name, count in sorted(moves.items(), key=lambda each: each[1]):
        if count:
            racing.play(own[name], count)
    for seat in own.values():
        racing.resign(seat)


def wait_for_cards(*tables):
    """For game sockets from `Bot.join`."""
    for line in tables:
        if line.state["status"] == "waiting":
            line.next("state", status="playing", seconds=40)


def table(tournament, figure="points"):
    """Each row's rank, name and one figure, best first."""
    return [(row["rank"], row["name"], row[figure]) for row in Standings.load(tournament.id).rows]


def by_name(tournament, figure="points"):
    return {name: value for _, name, value in table(tournament, figure)}
