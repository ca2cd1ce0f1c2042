"""Runs each set-up in a process of its own, since Django's settings are read once."""

import argparse
import json
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from os import environ

from benchmarks.measuring import print_heading, print_row
from benchmarks.moves.plot import plot
from tests.servers import Postgres, Redis

SETUPS = ("SQLite", "PostgreSQL")
MODES = ("solo", "race", "paced")


def measure(setup, options):
    with ExitStack() as stack:
        variables = {
            "SOLITAIRE_DATA_DIR": stack.enter_context(tempfile.TemporaryDirectory()),
            "SOLITAIRE_LIMITS": "off",
            "DATABASE_URL": "",
            "REDIS_URL": "",
        }
        if setup == "PostgreSQL":
            variables["DATABASE_URL"] = stack.enter_context(Postgres(fsync="on")).url
            variables["REDIS_URL"] = stack.enter_context(Redis()).url
        command = [sys.executable, "-m", "benchmarks.moves.runs", json.dumps(vars(options))]
        with subprocess.Popen(command, env=environ | variables, stdout=subprocess.PIPE) as runs:
            for line in runs.stdout:
                yield {"setup": setup} | json.loads(line)
        if runs.returncode:
            sys.exit(f"The runs on {setup} failed.")


def text_of(cell):
    return f"{cell:,.0f}" if isinstance(cell, float) else str(cell or "")


def print_ratios(rows, few):
    found = {(row["setup"], row["server"], row["mode"], row["players"]): row for row in rows}

    def ratio(label, measure, top, bottom):
        if top in found and bottom in found:
            print(f"{top[0]}: {label}: {found[top][measure] / found[bottom][measure]:.2f}")

    many = 10 * few
    for setup in SETUPS:
        for n in (few, many):
            solo, race = (setup, "product", "solo", n), (setup, "product", "race", n)
            echo, textbook = (setup, "echo", "solo", n), (setup, "textbook", "race", n)
            ratio(f"CPU a solo move / echo's, {n} players", "cpu_us", solo, echo)
            ratio(f"race moves a second / textbook's, {n} players", "moves_per_s", race, textbook)
        for mode in ("solo", "race"):
            large, small = (setup, "product", mode, many), (setup, "product", mode, few)
            ratio(f"CPU a {mode} move, {many} players / {few}", "cpu_us", large, small)
            ratio(f"memory a {mode} player / echo's", "kib", large, echo)


def main():
    parser = argparse.ArgumentParser(description="Measures what a move costs.")
    parser.add_argument("--players", type=int, default=100, help="N; 10 N are measured too")
    parser.add_argument("--seconds", type=float, default=3, help="of each flat-out run")
    parser.add_argument("--paced-seconds", type=float, default=20, help="at a move a second")
    parser.add_argument("--setups", nargs="+", choices=SETUPS, default=SETUPS)
    parser.add_argument("--servers", nargs="+", default=["echo", "textbook", "product"])
    parser.add_argument("--modes", nargs="+", choices=MODES, default=["solo", "race"])
    parser.add_argument("--plot", default="moves.png")
    options, rows = parser.parse_args(), []
    for setup in options.setups:
        for row in measure(setup, options):
            if not rows:
                print_heading(row)
            print_row(map(text_of, row.values()))
            rows.append(row)
    print()
    print_ratios(rows, options.players)
    plot(rows, options.plot)


main()
