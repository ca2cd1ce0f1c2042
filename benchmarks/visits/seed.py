"""Fills a new database, and prints its accounts as JSON.

This runs on the first release's code, whose internals never change. Today's code then opens a
copy of that database, as it would after an upgrade.
"""

import json
import secrets
import sys
from datetime import timedelta
from pathlib import Path
from random import Random

import django

django.setup()

from django.contrib import auth  # noqa: E402
from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from games.daily.days import close_of, day_of  # noqa: E402
from games.daily.models import Daily  # noqa: E402
from games.daily.services import start  # noqa: E402
from games.deals.models import Deal  # noqa: E402
from games.engine.notation import write_position  # noqa: E402
from games.engine.rules import HEADLINE, STEWART, VARIANTS  # noqa: E402
from games.engine.shuffle import deal  # noqa: E402
from games.leaderboards.models import Change  # noqa: E402
from games.leaderboards.settling import settle_all  # noqa: E402
from games.play.models import Game  # noqa: E402
from games.players.credentials import issue_token  # noqa: E402
from games.players.models import Player  # noqa: E402

GRADES = ("easy", "medium", "hard")
DAYS = 5  # Of dailies from today. Yesterday has one too, since it may still be open.


def add_deals(file, spare, now):
    """A full pool, even once the spare ones are taken."""
    proved = {
        each["cards"]["variant"]: each for each in map(json.loads, file.read_text().splitlines())
    }
    for rules in VARIANTS.values():
        never_played = {"cards": write_position(deal(rules, "unused")), "solution": "deal"}
        fields = {"variant": rules.id, **proved.get(rules.id, never_played)}
        each_grade = (150 if rules in HEADLINE else 20) + spare.get(rules.id, 0) // len(GRADES)
        Deal.objects.bulk_create(
            Deal(**fields, difficulty=grade, in_pool=True) for grade in GRADES * each_grade
        )
        for day in (day_of(now) + timedelta(days=ahead) for ahead in range(-1, DAYS)):
            of_the_day = Deal.objects.create(**fields, difficulty="medium", opens_at=close_of(day))
            Daily.objects.create(variant=rules.id, date=day, deal=of_the_day)


def add_account(number):
    player = Player(name=f"Player {number}", password=f"!{secrets.token_hex(8)}")
    player.save()
    session = SessionStore()
    session[auth.SESSION_KEY] = player.id
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
    session.create()
    return player, {"token": issue_token(player), "session": session.session_key}


def add_win(player, chance, now):
    result = {"score_ms": chance.randrange(90_000, 600_000), "score_moves": chance.randint(70, 140)}
    game = Game.objects.filter(id=start(player, STEWART, now).game_id)
    game.update(opens_at=now, ended_at=now, score=STEWART.cards, **result)
    Change.objects.create(player=player)


def main(deals_file, spare_deals, accounts, winners):
    call_command("migrate", verbosity=0, skip_checks=True)
    now, chance = timezone.now(), Random(1)
    with transaction.atomic():
        add_deals(Path(deals_file), spare_deals, now)
        players, credentials = zip(*map(add_account, range(winners + accounts)), strict=True)
        for player in players[:winners]:
            add_win(player, chance, now)
        settle_all()
    json.dump({"winners": credentials[:winners], "accounts": credentials[winners:]}, sys.stdout)


main(**json.loads(sys.argv[1]))
