"""The ways that blocks are laid. Each maps a place on a repeating tile to the block it lies in."""

import numpy as np

# How many blocks may lie along one side of the tile. Multiples of 4 let every bond repeat.
BLOCK_COUNTS = {
    "slabs": (2, 2, 4, 4, 6, 8),
    "tiles": (4, 6, 8, 10, 16, 24),
    "flags": (4, 6, 8),
    "bricks": (8, 12, 16),
    "setts": (16, 20, 28),
    "zigzag": (12, 16),
    "herringbone": (20, 24, 32),
    "basket": (12, 16),
    "planks": (16, 24, 32),
}


def lay(
    bond: str, u: np.ndarray, v: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The column and row of the block at each (u, v), both from 0 to 1."""
    count = int(rng.choice(BLOCK_COUNTS[bond]))
    x, y = u * count, v * count
    if bond in ("slabs", "tiles"):
        return _floor(x) % count, _floor(y) % count
    if bond == "herringbone":
        i, j = _floor(x), _floor(y)
        phase = (i - j) % 4
        return (i - (phase == 1)) % count, (j - (phase == 2)) % count
    if bond == "basket":
        i, j = _floor(x), _floor(y)
        across = (i + j) % 2 == 0
        column, row = np.where(across, _floor(2 * x), 2 * i), np.where(across, 2 * j, _floor(2 * y))
        return column % (2 * count), row % (2 * count)

    columns = 2 if bond == "planks" else count
    rows = 2 * count if bond in ("bricks", "zigzag") else count
    x, y = u * columns, v * rows
    if bond == "zigzag":
        x, y = x + 0.14 * _triangle_wave(y), y + 0.3 * _triangle_wave(2 * x)
    row = _floor(y) % rows
    shift = rng.random(rows) if bond in ("setts", "planks") else np.arange(rows) / 2
    return _floor(x + shift.astype(np.float32)[row]) % columns, row


def _floor(values: np.ndarray) -> np.ndarray:
    return np.floor(values).astype(np.int16)


def _triangle_wave(phase: np.ndarray) -> np.ndarray:
    return 2 * np.abs(phase - np.floor(phase) - 0.5) - 0.5
