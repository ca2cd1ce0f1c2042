"""The CPU that every process uses over a stretch of a run, and optionally its profile."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil

from benchmarks.measuring import cpu_of
from tests.servers import program


def _cpu_of_family(pid):
    """PostgreSQL has a process for each connection, and those come and go."""
    parent = psutil.Process(pid)
    times = parent.cpu_times()
    total = cpu_of(pid) + times.children_user + times.children_system
    for child in parent.children():
        with suppress(OSError):
            total += cpu_of(child.pid)
    return total


class Meter:
    """After a `with`, `cpu` has the seconds that each process used in it, by name."""

    def __init__(self, site):
        self.pid, self.others = site.pid, site.setup.processes

    def __enter__(self):
        self._before, self._start = self._read(), time.perf_counter()
        return self

    def __exit__(self, *_):
        self.seconds = time.perf_counter() - self._start
        self.cpu = {name: used - self._before[name] for name, used in self._read().items()}

    def _read(self):
        others = {name: _cpu_of_family(pid) for name, pid in self.others.items()}
        return {"server": cpu_of(self.pid), **others, "load": cpu_of(os.getpid())}

    def ms_each(self, count):
        return Cost({name: used / count * 1000 for name, used in self.cpu.items()})

    def cores(self):
        shares = (f"{name} {used / self.seconds:.0%}" for name, used in self.cpu.items())
        return f"of a core: {', '.join(shares)}"


class Cost(dict):
    """Milliseconds of CPU, by process."""

    @property
    def site(self):
        return self["server"]

    def __str__(self):
        return ", ".join(f"{name} {ms:.3g}" for name, ms in self.items() if name != "load") + " ms"


@contextmanager
def profiled(site, row, folder):
    """Has py-spy write the product's stacks, one to a line with its count, if there is a folder."""
    if not folder or site.code != "product":
        yield
        return
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / f"{row}-{site.setup.name}.txt"
    options = f"record --format raw --function --threads --nonblocking --pid {site.pid}".split()
    command = [program("py-spy"), *options, "--output", file]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as spy:
        try:
            yield
        finally:
            spy.send_signal(signal.SIGINT)
