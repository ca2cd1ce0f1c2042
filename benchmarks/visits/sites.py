"""Starts today's code or the last release, each time on a fresh copy of the same data."""

import gc
import json
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from itertools import count
from os import environ
from pathlib import Path

from benchmarks.measuring import cpu_of
from benchmarks.visits import deals
from benchmarks.visits.visitor import Visitor
from tests.servers import ROOT, Server, eventually

RELEASES = {"first": "c163696", "release": "f15ed50"}  # The first makes the data for both codes.
SOLITAIRE = [sys.executable, "-m", "solitaire_site"]


def _unpack_releases(folder):
    for name, commit in RELEASES.items():
        (folder / name).mkdir(exist_ok=True)
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "x"], cwd=folder / name, input=archive, check=True)


class Site:
    """A running site. Its last server takes the visitors. It has no worker, which only searches."""

    def __init__(self, code, servers, setup, database, credentials):
        self.code, self.servers, self.setup, self.database = code, servers, setup, database
        self.port, self.pid = servers[-1].port, servers[-1].process.pid
        self.errors = Counter()
        self._accounts = iter(credentials["accounts"])
        self._winners = iter(credentials["winners"])

    def guest(self):
        return Visitor(self)

    def account(self):
        """One that has not been used yet."""
        return Visitor(self, **next(self._accounts))

    def winner(self):
        """An account that is on today's board of Stewart."""
        return Visitor(self, **next(self._winners))

    def query(self, sql):
        return self.setup.query(self.database, sql)


def wait_until_idle(server):
    def is_idle():
        before = cpu_of(server.process.pid)
        time.sleep(1)
        return cpu_of(server.process.pid) - before < 0.05

    eventually(is_idle, seconds=120)


class Sites:
    """Seeds a set-up once, and starts any number of sites from that."""

    def __init__(self, setup, folder, **sizes):
        self.setup, self.folder = setup, folder
        self.roots = {name: folder / name for name in RELEASES} | {"product": ROOT}
        self._numbers, self._prepared = count(), set()
        _unpack_releases(folder)
        setup.create("seeded")
        arguments = json.dumps({"deals_file": str(deals.FILE), **sizes})
        seed = [sys.executable, "-P", Path(__file__).with_name("seed.py"), arguments]
        variables = environ | self._variables("first", "seeded")
        self.credentials = json.loads(subprocess.check_output(seed, env=variables, cwd=folder))

    @contextmanager
    def started(self, code, idle_servers=0):
        """`code` is "product" or "release". Any idle servers start first, one after another."""
        self._prepare(code)
        database = f"run_{next(self._numbers)}"
        self.setup.create(database, copy_of=code)
        with ExitStack() as stack:
            servers = [
                stack.enter_context(self._server(code, database)) for _ in range(idle_servers + 1)
            ]
            site = Site(code, servers, self.setup, database, self.credentials)
            eventually(lambda: "Ready" in servers[-1].output, seconds=60)
            wait_until_idle(servers[-1])
            gc.collect()
            try:
                yield site
            finally:
                lines = (line for server in servers for line in server.output.splitlines())
                if logged := [line for line in lines if '"ERROR"' in line]:
                    print(logged[0], file=sys.stderr)
                    site.errors["logged by a server"] = len(logged)

    def _prepare(self, code):
        """A first start migrates and collects static files, which would blur a run's memory."""
        if code not in self._prepared:
            self.setup.create(code, copy_of="seeded")
            with self._server(code, code) as server:
                self._prepared.add(code)
                wait_until_idle(server)
            # The pool takes no deal that the first release proved.
            self.setup.query(code, "UPDATE deals_deal SET proof_version = 2 RETURNING id")

    def _server(self, code, database):
        return Server("--no-worker", solitaire=SOLITAIRE, **self._variables(code, database))

    def _variables(self, code, database):
        return {
            "PYTHONPATH": str(self.roots[code]),
            "PYTHONDONTWRITEBYTECODE": "",
            "DJANGO_SETTINGS_MODULE": "solitaire_site.settings",
            "SOLITAIRE_DATA_DIR": str(self.folder / f"{code}-data"),
            "SOLITAIRE_LIMITS": "off",  # Everyone comes from one address, and plays too fast.
            "SECRET_KEY": "the sessions of both codes are signed with this, on loopback only",
            "DATABASE_URL": self.setup.url(database),
            "REDIS_URL": self.setup.redis_url,
        }
