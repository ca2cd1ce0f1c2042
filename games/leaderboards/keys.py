"""Every board's order as one string of bytes, so that one index serves them all."""

# Up to three numbers, of which the least is best. Equal measures share a rank.
Measure = tuple[int, ...]

_WIDTH = 6
_NUMBERS = 3
_ZERO = 1 << (8 * _WIDTH - 1)


def key_of(measure: Measure, player_id: str = "") -> bytes:
    """The id keeps tied players in one order. Without it, the key sorts just before them all."""
    numbers = [*measure, 0, 0][:_NUMBERS]
    return b"".join((_ZERO + number).to_bytes(_WIDTH) for number in numbers) + player_id.encode()


def measure_of(key: bytes | memoryview) -> Measure:
    starts = range(0, _WIDTH * _NUMBERS, _WIDTH)
    return tuple(int.from_bytes(key[start : start + _WIDTH]) - _ZERO for start in starts)
