"""The worker, with fixed seeds and a clock that starts at the first argument."""

import os
import sys
from datetime import datetime
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

import django
import time_machine
from django.core.management import call_command

os.environ["DJANGO_SETTINGS_MODULE"] = "solitaire_site.settings"
time_machine.travel(datetime.fromisoformat(sys.argv[1])).start()
django.setup()
numbers = count()
# One seed gives a game's pooled deals the same cards, so it does not matter which is taken.
with (
    patch("games.deals.pool.secrets", SimpleNamespace(token_hex=lambda _: "first visit")),
    patch("games.puzzles.supply.secrets", SimpleNamespace(token_hex=lambda _: str(next(numbers)))),
):
    call_command("worker")
