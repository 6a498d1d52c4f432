"""Watches the sound device, and opens it again after a loss."""

import contextlib
import threading

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.speech.outputs import Player

CHECK_PERIOD = 0.4
RETRY_PERIOD = 0.5


class Keeper:
    """Has a thread of its own, since a failing device is slow to answer."""

    def __init__(self, device: str) -> None:
        self.device, self.name = device, ""
        self.fault = "no audio device: it is being opened"
        """Why the handler cannot hear. Empty while they can."""
        self.tried = threading.Event()
        """Set once the first opening has worked or failed."""
        self._player: Player | None = None
        self._served = False
        self._closing = threading.Event()
        threading.Thread(target=self._keep, daemon=True).start()

    def play(self, samples: np.ndarray, cut: bool) -> None:
        if player := self._player:
            with contextlib.suppress(WalkguideError):  # the next check reports it
                player.play(samples, cut)

    def close(self) -> None:
        self._closing.set()

    def _keep(self) -> None:
        while not self._closing.is_set():
            try:
                self._watch(Player(self.device))
            except (WalkguideError, OSError) as error:
                self.fault = str(error)
            self.tried.set()
            self._closing.wait(RETRY_PERIOD)

    def _watch(self, player: Player) -> None:
        try:
            # Without its server, ALSA's default becomes some card that nobody is listening to.
            if self._served and not player.served:
                raise WalkguideError("no audio device: the sound server has gone")
            self._player, self._served = player, player.served
            self.name, self.fault = player.name, ""
            self.tried.set()
            while not self._closing.wait(CHECK_PERIOD):
                player.check()
                self.name, self._served = player.name, player.served
        finally:
            self._player = None
            player.close()
