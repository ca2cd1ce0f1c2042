"""What a start costs: `python -m benchmarks.start [--compiled] [CHECKOUT ...]`.

Each checkout, this one by default, is started with nothing compiled and no data, and then with no
data. Nobody visits. Give an earlier release's checkout first to have it as the baseline.
"""

import argparse
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.measuring import print_heading, print_row
from tests.servers import ROOT, Server

LONGEST_SECONDS = 900
# It is quiet once it has used less than this share of a core for so many seconds.
QUIET_SHARE, QUIET_SECONDS = 0.05, 12


def cpu_seconds(server):
    """Of the server and its workers, those that have ended included."""
    process, total = psutil.Process(server.process.pid), 0
    for each in process, *process.children():
        with suppress(psutil.NoSuchProcess):
            total += sum(each.cpu_times()[:4])
    return total


def measure(checkout, data, only_to_ready, **variables):
    """Seconds and CPU seconds to `Ready` and to health; CPU to quiet; the idle worker's %."""
    variables |= {"SOLITAIRE_DATA_DIR": data, "PYTHONPATH": checkout}
    began = time.monotonic()

    def seconds_until(condition):
        while not condition() and time.monotonic() - began < LONGEST_SECONDS:
            time.sleep(0.5)
        return time.monotonic() - began

    with Server(solitaire=[sys.executable, "-m", "solitaire_site"], **variables) as server:
        ready = seconds_until(lambda: "Ready" in server.output), cpu_seconds(server)
        if only_to_ready:
            return ready
        healthy, to_health = seconds_until(server.is_healthy), cpu_seconds(server)
        while True:
            to_quiet, worker = cpu_seconds(server), psutil.Process(server.process.pid).children()[0]
            idle = worker.cpu_percent(QUIET_SECONDS)
            if idle < 100 * QUIET_SHARE or time.monotonic() - began > LONGEST_SECONDS:
                return *ready, healthy, to_health, to_quiet, idle, to_quiet / to_health


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="*", type=Path, default=[ROOT])
    parser.add_argument("--compiled", action="store_true", help="only with the kernels on disk")
    parser.add_argument("--ready", action="store_true", help="only until Steve and Stewart")
    options = parser.parse_args()
    figures = ["Steve and Stewart, s", "CPU to that, s"]
    if not options.ready:
        figures += "healthy, s", "CPU to health, s", "CPU to quiet, s", "idle worker, %"
        figures += ["quiet / health"]
    print_heading(["checkout", "start", *figures])
    for checkout in map(Path.resolve, options.checkouts):
        with tempfile.TemporaryDirectory() as folder:
            cache = {} if options.compiled else {"NUMBA_CACHE_DIR": f"{folder}/compiled"}
            for name in ["first", "compiled"][options.compiled :]:
                found = measure(str(checkout), f"{folder}/{name}-data", options.ready, **cache)
                print_row([checkout.name, name, *(f"{each:.2f}" for each in found)])


if __name__ == "__main__":
    main()
