"""RVL, the quick lossless codec of the compressedDepth transport (Wilson, 2017).

After the width and the height comes a list of numbers: how many zeros follow, how many readings
follow those, and each reading's difference from the one before; and so on to the last pixel.
"""

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.pictures import check_size


def decode_rvl(data: np.ndarray, origin: str) -> np.ndarray:
    try:
        width, height = data[:8].view("<u4").tolist()
        check_size(width, height, origin)
        # A pixel takes at most 3 bytes.
        numbers = _numbers(data[8 : 12 + 4 * width * height])
        return _pixels(numbers, width * height).reshape(height, width)
    except (ValueError, IndexError):
        raise WalkguideError(f"{origin} is damaged") from None


def _numbers(data: np.ndarray) -> np.ndarray:
    """Each has three bits to a nibble, the lowest first. A nibble's top bit says more follow."""
    ordered = data.view("<u4").byteswap().view(np.uint8)
    nibbles = np.column_stack([ordered >> 4, ordered & 15]).ravel()
    ends = np.flatnonzero(nibbles < 8)
    numbers = nibbles[ends].astype(np.int32)
    longer = np.flatnonzero(nibbles[ends - 1] > 7)
    for back in range(1, 9):
        numbers[longer] = numbers[longer] << 3 | nibbles[ends[longer] - back] & 7
        longer = longer[nibbles[ends[longer] - back - 1] > 7]
    return numbers


def _pixels(numbers: np.ndarray, count: int) -> np.ndarray:
    runs, at, filled = [], 0, 0
    while filled < count:
        runs.append(at)
        readings = numbers.item(at + 1)
        filled += numbers.item(at) + readings
        at += 2 + readings
    if filled != count:
        raise ValueError
    heads = np.add.outer(runs, [0, 1]).ravel()
    folded = np.delete(numbers[:at], heads)  # the sign is in the lowest bit
    pixels = np.zeros(count, np.uint16)
    is_reading = np.repeat(np.tile([False, True], len(runs)), numbers[heads])
    pixels[is_reading] = np.cumsum(folded >> 1 ^ -(folded & 1))
    return pixels
