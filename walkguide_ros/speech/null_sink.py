"""A private PulseAudio server whose only sink plays to nobody, for the benchmark and the tests."""

import os
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.speech.voice import RATE

SINK = "test_headset"
PATIENCE = 20.0
BLOCK_BYTES = 128


def missing_tools() -> str:
    """Empty if a `NullSink` can run here."""
    if all(map(shutil.which, ("pulseaudio", "pactl", "parec"))):
        return ""
    return "a null sink needs pulseaudio, pulseaudio-utils and libasound2-plugins"


class NullSink(ExitStack):
    """A process that is given `env` plays here, and `heard` has what it played."""

    def __init__(self) -> None:
        super().__init__()
        if missing := missing_tools():
            raise WalkguideError(missing)
        # A folder of its own, since a socket's path must be short.
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.env = {"PULSE_SERVER": f"unix:{self._folder}/socket", "PULSE_SINK": SINK}
        self._chunks: list[tuple[float, bytes]] = []
        try:
            self.start()
        except BaseException:
            self.close()
            raise

    def start(self) -> None:
        """Starts the server, and again after it has been killed."""
        socket = self._folder / "socket"
        socket.unlink(missing_ok=True)
        self.server = self._run(
            ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--daemonize=no",
             "--realtime=no", "--high-priority=no",
             f"--load=module-native-protocol-unix socket={socket} auth-anonymous=1"]
        )  # fmt: skip
        deadline = time.monotonic() + PATIENCE
        while not socket.exists():
            if self.server.poll() is not None or time.monotonic() > deadline:
                raise WalkguideError("the private PulseAudio server did not start")
            time.sleep(0.02)
        self.plug()

    def plug(self) -> None:
        # Without rewinds an idle sink waits 50 ms, not 2 s, before it takes a new stream.
        self._module = self.control(
            "load-module", "module-null-sink", f"sink_name={SINK}", "norewinds=1"
        )
        self._recorder = self._run(
            ["parec", f"--device={SINK}.monitor", "--latency-msec=5", "--format=s16le",
             "--channels=1", f"--rate={RATE}"]
        )  # fmt: skip
        threading.Thread(target=self._listen, args=[self._recorder], daemon=True).start()

    def unplug(self) -> None:
        self._recorder.kill()  # or the server would move it to another sink's monitor
        self.control("unload-module", self._module)

    def control(self, *arguments: str) -> str:
        """Runs `pactl` on this server."""
        command = ["pactl", *arguments]
        return (
            subprocess.check_output(command, env=self._own_env, timeout=PATIENCE).decode().strip()
        )

    def heard(self, since: float = 0.0) -> tuple[np.ndarray, np.ndarray]:
        """The samples on the sink's monitor, and the monotonic time at which each came."""
        chunks = [(when, data) for when, data in self._chunks[:] if when >= since]
        times = np.repeat([when for when, _ in chunks], BLOCK_BYTES // 2)
        return np.frombuffer(b"".join(data for _, data in chunks), np.int16), times

    @property
    def _own_env(self) -> dict[str, str]:
        """Leaves out the user's own sound configuration and session bus."""
        homes = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR"), str(self._folder))
        bus = {"DBUS_SESSION_BUS_ADDRESS": f"unix:path={self._folder}/no_bus"}
        return {"PATH": os.environ["PATH"]} | homes | bus | self.env

    def _run(self, command: list[str]) -> subprocess.Popen:
        process = self.enter_context(
            subprocess.Popen(
                command, env=self._own_env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
        )
        self.callback(process.kill)
        return process

    def _listen(self, recorder: subprocess.Popen) -> None:
        assert recorder.stdout
        with suppress(ValueError):  # the pipe is closed at the end
            while len(data := recorder.stdout.read(BLOCK_BYTES)) == BLOCK_BYTES:
                self._chunks.append((time.monotonic(), data))
