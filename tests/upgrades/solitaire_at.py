"""The `solitaire` command, with a clock that starts at the time given as the first argument."""

import sys
from datetime import datetime

import time_machine

from solitaire_site.cli import main

time_machine.travel(datetime.fromisoformat(sys.argv.pop(1))).start()
main()
