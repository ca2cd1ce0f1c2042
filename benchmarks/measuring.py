"""What the benchmarks of the live site share: reading CPU and delays, and printing a table."""

import gc
import resource
import sys
import time
from statistics import quantiles

import psutil


def prepare_load_process():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # The load's own pauses would pass for the server's. It collects between runs.


def cpu_of(pid):
    """The seconds of CPU that a process has used."""
    if sys.platform != "linux":
        return sum(psutil.Process(pid).cpu_times()[:2])
    # The id that clock_getcpuclockid(3) gives. psutil's ticks of 10 ms would hide an idle process.
    return time.clock_gettime(~pid << 3 | 2)


def percentile_ms(seconds, percent):
    return quantiles(seconds, n=100, method="inclusive")[percent - 1] * 1000


def print_row(cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(cells):
    print_row(cells)
    print_row(["---"] * len(cells))
