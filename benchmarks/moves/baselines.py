import os
import sys

from tests.servers import ROOT, Process


class Baseline(Process):
    """The `echo` or the `textbook` server."""

    def __init__(self, module):
        super().__init__()
        self.module = module
        self.options = {"env": os.environ | {"PYTHONPATH": str(ROOT)}}

    def command(self):
        daphne = [sys.executable, "-m", "benchmarks.moves.daphne_on_uvloop"]
        return [*daphne, "-v0", "-p", str(self.port), f"benchmarks.moves.{self.module}:application"]
