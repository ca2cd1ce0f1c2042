"""Runs `solitaire` commands in copies of one process, which has done their imports once.

It reads a line of JSON, [folder, arguments], for each, and prints the copy's process id.
"""

import gc
import json
import os
import signal
import sys
from importlib import import_module

import django

gc.disable()
os.environ["DJANGO_SETTINGS_MODULE"] = "solitaire_site.settings"
django.setup()
# Not `daphne.server`, which makes an event loop, and the copies cannot share one.
for name in "daphne.http_protocol", "daphne.ws_protocol", "twisted.internet.asyncioreactor":
    import_module(name)
for name in "solitaire_site.urls", "solitaire_site.routing", "games.operations.setting_up":
    import_module(name)
import_module("django.urls").reverse("pages:home")
import_module("django.db.migrations.loader").MigrationLoader(None)
gc.freeze()
gc.enable()
signal.signal(signal.SIGCHLD, signal.SIG_IGN)

for line in sys.stdin:
    folder, arguments = json.loads(line)
    if pid := os.fork():
        print(pid, flush=True)
        continue
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    import_module("games.live.heartbeat").heartbeat.id = f"copy-{os.getpid()}"
    os.chdir(folder)
    output = os.open("output", os.O_WRONLY | os.O_APPEND)
    os.dup2(output, 1)
    os.dup2(output, 2)
    import_module("django.core.management").execute_from_command_line(["solitaire", *arguments])
    os._exit(0)
