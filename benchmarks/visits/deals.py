"""One proved deal of each headline game. Every deal that is played here is a copy of one.

Each has the median solution of five that the solver proved, so no run compiles it or searches.
"""

import json
from pathlib import Path

FILE = Path(__file__).parent.parent / "data" / "proved-deals.jsonl"
SOLUTIONS = {
    deal["cards"]["variant"]: deal["solution"].split()
    for deal in map(json.loads, FILE.read_text().splitlines())
}
