"""The files that `walkguide run --out` leaves for one recording."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np

from walkguide_ros.files import written_whole
from walkguide_ros.guidance.decision import Decision
from walkguide_ros.io.frame import Frame, Recording
from walkguide_ros.io.inputs import LiveRecording
from walkguide_ros.io.pictures import write_png
from walkguide_ros.io.video import VideoWriter
from walkguide_ros.viz.overlay import Overlay
from walkguide_ros.vlm.narration.scene import PATH_COLOUR


def unique_stems(recordings: list[Recording]) -> list[str]:
    """Inputs with the same name get -2, -3 and so on, so that none overwrites another."""
    taken = {recording.name for recording in recordings}
    stems: dict[str, None] = {}
    for recording in recordings:
        stem, copy = recording.name, 1
        while stem in stems or (copy > 1 and stem in taken):
            copy += 1
            stem = f"{recording.name}-{copy}"
        stems[stem] = None
    return list(stems)


class Results(ExitStack):
    """STEM.overlay.png and STEM.labels.png, or for a walk STEM.overlay.mp4 and STEM.jsonl.

    A walk's files appear when it ends. An unfinished walk leaves none, and spoils no earlier ones.
    """

    def __init__(self, folder: Path, stem: str, recording: Recording) -> None:
        super().__init__()
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._stem, self._overlay = folder, stem, Overlay()
        self._video, self._is_live = None, isinstance(recording, LiveRecording)
        self._has_frames = False
        if recording.fps:
            lines = self.enter_context(written_whole(folder / f"{stem}.jsonl"))
            video = self.enter_context(written_whole(folder / f"{stem}.overlay.mp4"))
            self._lines = self.enter_context(lines.open("w", encoding="utf-8"))
            self._video = self.enter_context(VideoWriter(video, recording.fps))

    def __exit__(self, kind: Any, error: Any, trace: Any) -> Literal[False]:
        if self._is_live and self._has_frames and not isinstance(error, OSError):
            kind = error = trace = None  # this is how a camera's walk ends
        super().__exit__(kind, error, trace)
        return False

    def add(
        self, frame: Frame, decision: Decision, json_line: str, path: np.ndarray | None = None
    ) -> None:
        """`path` is the narrator's, in fractions of the picture."""
        overlay = self._overlay.draw(frame.rgb, decision, frame.stamp or 0.0)
        if path is not None and len(path):
            points = (path.clip(0, 1) * overlay.shape[1::-1]).astype(np.int32)
            cv2.polylines(overlay, [points], False, PATH_COLOUR, 3, cv2.LINE_AA)
        if self._video:
            self._video.write(overlay, frame.stamp or 0.0)
            print(json_line, file=self._lines)
            self._has_frames = True
        else:
            write_png(self._folder / f"{self._stem}.overlay.png", overlay)
            write_png(
                self._folder / f"{self._stem}.labels.png", decision.labels_at(frame.rgb.shape)
            )
