"""Tells guides apart by the number in their decisions. `wall` is monotonic."""

GUIDE_SILENCE = 1.0
WAITS = ("halted", "kerb", "road", "crossing", "stairs", "warning_paving")
"""The stops that only the handler may end. As text, so that the gate imports no perception."""


class Guides:
    """Counts guides by their decisions. The ROS graph would count a killed one for many seconds."""

    def __init__(self) -> None:
        self._heard: dict[int, float] = {}

    def hear(self, guide: int, wall: float) -> None:
        self._heard = {one: self._heard[one] for one in self.live(wall)} | {guide: wall}

    def live(self, wall: float) -> set[int]:
        return {guide for guide, heard in self._heard.items() if wall - heard <= GUIDE_SILENCE}


class Wait:
    """Keeps a wait for the handler when its guide dies, as a new one knows nothing of it."""

    def __init__(self) -> None:
        self._waiting: set[int] = set()

    @property
    def is_held(self) -> bool:
        return bool(self._waiting)

    def admits(self, guide: int, reason: str, is_moving: bool) -> bool:
        """Whether a decision counts. Only a guide that has itself waited may end the wait."""
        if not is_moving and reason in WAITS:
            self._waiting.add(guide)
        elif is_moving and guide in self._waiting:
            self._waiting.clear()
        return not self._waiting or guide in self._waiting
