"""The learned weights by which Klondike and Spider are judged, and the chances that they give."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.cards.building.rules import Rules


def values_file(rules: Rules) -> Path:
    name = f"draw-{rules.draw}" if rules.draw else f"suits-{len(rules.suits)}"
    return Path(__file__).with_name(f"{name}.npy")


@cache
def values_for(rules: Rules) -> NDArray[np.int32]:
    return np.asarray(np.load(values_file(rules)), np.int32)
