"""The process that holds the sound device open. `Player` starts it and talks to it.

It is a process because PortAudio blocks or aborts when its device goes, and lists devices only
once. It plays silence between lines, so a line starts at once and a loss shows at any time.
"""

import contextlib
import io
import os
import struct
import sys
import threading
from collections import deque

from walkguide_ros.errors import one_line

HEADER = struct.Struct("?I")
"""On standard input before each run of samples: whether it cuts off the others, and its bytes."""
PLAYING, FAILED = "playing", "failed"
"""The first words of the lines on standard output."""
LATENCY = 0.04
BLOCK_SECONDS = 0.01
BLOCKS_A_BEAT = 20
"""More than the device buffers, so that a beat proves that it is taking sound."""


class _Runs:
    """The samples that are still to be played."""

    def __init__(self) -> None:
        self._runs: deque[io.BytesIO] = deque()
        self._lock = threading.Lock()

    def listen(self) -> None:
        while len(header := sys.stdin.buffer.read(HEADER.size)) == HEADER.size:
            cuts, size = HEADER.unpack(header)
            run = io.BytesIO(sys.stdin.buffer.read(size))
            with self._lock:
                if cuts:
                    self._runs.clear()
                self._runs.append(run)
        os._exit(0)  # the player has gone

    def take(self, size: int) -> bytes:
        block = b""
        with self._lock:
            while self._runs and len(block) < size:
                block += self._runs[0].read(size - len(block))
                if len(block) < size:
                    self._runs.popleft()
        return block.ljust(size, b"\0")


def _tell(word: str, detail: str) -> None:
    with contextlib.suppress(BlockingIOError):  # an unread pipe must not stop the sound
        os.write(sys.stdout.fileno(), f"{word} {detail}\n".encode())


def _play(device: str, rate: int, runs: _Runs) -> None:
    try:
        import sounddevice
    except OSError as error:
        raise OSError(f"sound needs libportaudio2: {error}") from error

    name = sounddevice.query_devices(device or None, "output")["name"]
    frames = round(BLOCK_SECONDS * rate)
    stream = sounddevice.RawOutputStream(rate, frames, device or None, 1, "int16", LATENCY)
    stream.start()
    while True:
        for _ in range(BLOCKS_A_BEAT):
            stream.write(runs.take(2 * frames))
        _tell(PLAYING, name)


def main() -> None:
    os.set_blocking(sys.stdout.fileno(), False)
    runs = _Runs()
    threading.Thread(target=runs.listen, daemon=True).start()
    try:
        _play(sys.argv[1], int(sys.argv[2]), runs)
    except Exception as error:  # PortAudio's own class cannot be named if its import failed
        _tell(FAILED, one_line(error))
    finally:
        os._exit(1)  # closing a lost device can block


if __name__ == "__main__":
    main()
