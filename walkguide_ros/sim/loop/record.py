"""What a run leaves in its folder for people to look at: a trace, a chart and a video."""

import json
import math
from contextlib import ExitStack
from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.io.exchange import Answer, Sensed
from walkguide_ros.io.pictures import write_png
from walkguide_ros.io.video import VideoWriter
from walkguide_ros.sim.loop.chart import Chart
from walkguide_ros.sim.loop.pair import Pair
from walkguide_ros.sim.loop.planner import Planner
from walkguide_ros.sim.loop.sensor import HEIGHT, WIDTH
from walkguide_ros.viz.text import paste, plate

TRACE, CHART, VIDEO = "trace.jsonl", "chart.png", "video.mp4"
LINE_SHOWN_S = 4.0


class Record(ExitStack):
    """`fps` is None for no video."""

    def __init__(
        self, folder: Path, chart: Chart, pair: Pair, planner: Planner, fps: float | None
    ) -> None:
        super().__init__()
        self._chart, self._pair, self._planner = chart, pair, planner
        self._trace = self.enter_context((folder / TRACE).open("w"))
        self._trace.write('{"version": 1}\n')
        self._video = self.enter_context(VideoWriter(folder / VIDEO, fps)) if fps else None
        self._line, self._said = "", -math.inf
        self.callback(lambda: write_png(folder / CHART, chart.draw(pair, planner)))

    def add(self, sensed: Sensed, answer: Answer, frame_due: bool) -> None:
        pair = self._pair
        numbers = {
            "time": pair.time,
            "pose": (*pair.at, pair.yaw),
            "handler": pair.handler,
            "command": sensed.command or (),
            "gated": answer.velocity,
            "speed": pair.speed,
            "max_speed": answer.max_speed,
        }
        row = {name: np.round(np.array(value), 3).tolist() for name, value in numbers.items()}
        row |= {"action": answer.action, "reason": answer.reason, "signal": answer.signal}
        row |= {"held": sorted(sensed.held), "lines": answer.lines}
        self._trace.write(json.dumps(row) + "\n")
        self._chart.tread(pair, answer.action)
        if answer.lines:
            self._line, self._said = " ".join(answer.lines), pair.time
        if self._video and frame_due:
            self._video.write(self._frame(sensed, answer), pair.time)

    def _frame(self, sensed: Sensed, answer: Answer) -> np.ndarray:
        frame = np.zeros((HEIGHT, WIDTH + HEIGHT, 3), np.uint8)
        picture = sensed.rgb if answer.overlay is None else answer.overlay
        if picture is not None:
            frame[:HEIGHT, :WIDTH] = cv2.resize(picture, (WIDTH, HEIGHT))
        frame[:HEIGHT, WIDTH:] = self._chart.inset(self._pair, self._planner, HEIGHT)
        status = f"{self._pair.time:.1f} s, {self._pair.speed:.1f} m/s"
        paste(frame, plate(status + ", proceed" * bool(sensed.held), 15), WIDTH + 4, 4)
        # An overlay has the line in it already.
        if answer.overlay is None and self._pair.time - self._said < LINE_SHOWN_S:
            paste(frame, plate(self._line, 15), 4, HEIGHT)
        return frame
