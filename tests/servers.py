"""Real processes for tests and benchmarks, all on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import psycopg
import pytest
import redis

ROOT = Path(__file__).parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def program(name):
    """Where a program is. A missing one is a loud skip, and a failure in CI."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [ROOT / ".tools/bin", *debian, os.environ["PATH"], "/usr/sbin"]
    if found := shutil.which(name, path=os.pathsep.join(map(str, folders))):
        return found
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"{name} IS NOT INSTALLED, so this was not tested")


def launch_chromium(playwright):
    """Its headless shell if that is installed, which draws no window and so is far quicker."""
    browser = shutil.which("chromium-headless-shell") or program("chromium")
    return playwright.chromium.launch(executable_path=browser, args=["--disable-gpu"])


def eventually(condition, seconds=20):
    """Waits for a true answer, and returns it."""
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.03)
    return answer


class Process:
    """Started by `with`. It can be stopped, killed and started again, on the same port."""

    stop_signal = signal.SIGTERM

    def __init__(self, port=None):
        self.port = port or free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="solitaire-test-"))
        self.options = {}
        self.process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        with (self.folder / "output").open("ab") as output:
            self.process = self.spawn(output)

        def is_up():
            assert self.process.poll() is None, self.output
            return self.answers()

        eventually(is_up, seconds=150)

    def spawn(self, output):
        return subprocess.Popen(
            self.command(), stdout=output, stderr=output, cwd=self.folder, **self.options
        )

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(self.stop_signal)
            try:
                self.process.wait(20)
            finally:
                self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return (self.folder / "output").read_text()


class Redis(Process):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def command(self):
        return [program("redis-server"), *f"--bind 127.0.0.1 --port {self.port} --save".split(), ""]

    def subscribers(self, group):
        """How many servers have joined a group. With "", how many have a channel."""
        with redis.Redis(port=self.port) as client:
            channels = client.pubsub_channels(f"*__group__{group}" if group else "*specific*")
            return sum(count for _, count in client.pubsub_numsub(*channels))


class Postgres(Process):
    stop_signal = signal.SIGINT

    def __init__(self, port=None, fsync="off"):
        super().__init__(port)
        self.fsync = fsync
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.options = {"user": "nobody"}
            shutil.chown(self.folder, "nobody")
        initdb = [program("initdb"), "data", "-U", "postgres", "-E", "UTF8", "--no-sync"]
        subprocess.run(initdb, cwd=self.folder, check=True, capture_output=True, **self.options)

    @property
    def url(self):
        return f"postgres://postgres@127.0.0.1:{self.port}/postgres"

    def command(self):
        options = f"-D data -h 127.0.0.1 -p {self.port} -c fsync={self.fsync} -k"
        return [program("postgres"), *options.split(), ""]

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def crash(self):
        """Stops without a checkpoint, so the next start has to recover."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()


class PgBouncer(Process):
    """In transaction mode, with so few connections that its clients must share them."""

    def __init__(self, postgres):
        super().__init__()
        self.options = postgres.options
        (self.folder / "users").write_text('"postgres" ""')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users\npool_mode = transaction\ndefault_pool_size = 3\n"
        )
        self.folder.chmod(0o755)

    def command(self):
        return [program("pgbouncer"), "pgbouncer.ini"]


class Server(Process):
    """`solitaire serve`, with these arguments and these variables."""

    def __init__(self, *arguments, solitaire=MANAGE, **variables):
        super().__init__()
        self.solitaire, self.arguments = solitaire, arguments
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("DJANGO_")}
        self.options = {"env": inherited | variables}
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self):
        return [*self.solitaire, "serve", "--port", str(self.port), *self.arguments]

    def is_healthy(self):
        return httpx.get(f"{self.url}/healthz").status_code == 200

    def run(self, *arguments):
        """What another command prints, when run beside this server."""
        done = subprocess.run(
            [*self.solitaire, *arguments], capture_output=True, cwd=self.folder, **self.options
        )
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()


class Copy(psutil.Process):
    """A process that is another's child, with the methods of a Popen."""

    def poll(self):
        return None if self.is_running() else 0

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            super().kill()


class CopiedServer(Server):
    """It starts in a fraction of the time, from a `forker` that runs tests/forking.py."""

    stop_signal = signal.SIGKILL

    def __init__(self, forker, variables):
        super().__init__("--no-worker", **variables)
        self.forker = forker

    def spawn(self, _output):
        arguments = self.command()[len(self.solitaire) :]
        print(json.dumps([str(self.folder), arguments]), file=self.forker.stdin, flush=True)
        return Copy(int(self.forker.stdout.readline()))
