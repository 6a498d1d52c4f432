"""Video in, from any container, and out as H.264 in MP4, which a browser plays."""

import logging
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.frame import Frame, Recording
from walkguide_ros.io.pictures import MOST_PIXELS, check_size

TIME_BASE = Fraction(1, 1000)
SOUND_OVERHANG = 0.5
"""Seconds by which a whole file may outlast its frames."""

log = logging.getLogger(__name__)


def open_video(path: Path) -> Recording:
    try:
        with _opened(path) as container:
            # FFmpeg will render any text file as a film of a terminal.
            if not container.streams.video or container.format.name == "tty":
                raise WalkguideError(f"{path} is not a picture, a video or a bag")
            stream = container.streams.video[0]
            check_size(stream.codec_context.width, stream.codec_context.height, str(path))
            count, fps = stream.frames or None, float(stream.average_rate or 30)
    except av.FFmpegError as error:
        raise WalkguideError(f"{path} is damaged, or not a picture, a video or a bag") from error
    return Recording(path.stem, _frames(path, fps), count, fps)


def _opened(path: Path) -> "av.container.InputContainer":
    # A playlist must not make FFmpeg fetch anything.
    options = {"protocol_whitelist": "file", "max_pixels": str(MOST_PIXELS)}
    return av.open(str(path.absolute()), options=options)


def _frames(path: Path, fps: float) -> Iterator[Frame]:
    stamps: list[float] = []
    try:
        with _opened(path) as container:
            stream = container.streams.video[0]
            stretch = stream.sample_aspect_ratio or 1
            for index, frame in enumerate(container.decode(stream)):
                if index == 0:
                    matrix = _display_matrix(frame)
                check_size(width := round(frame.width * stretch), frame.height, str(path))
                rgb = frame.to_ndarray(format="rgb24", width=width)
                stamps[1:] = [index / fps if frame.time is None else frame.time]
                yield Frame(str(path), _upright(rgb, matrix), stamps[-1])
            length = (container.duration or 0) / av.time_base
    except av.FFmpegError as error:
        raise WalkguideError(f"{path} is damaged or cut short: {error.strerror}") from error
    if not stamps:
        raise WalkguideError(f"{path} has no frame that can be read")
    if (read := stamps[-1] - stamps[0] + 1 / fps) < length - SOUND_OVERHANG:
        log.warning("%s may be cut short: its frames end at %.1f s of %.1f", path, read, length)


def _display_matrix(frame: av.VideoFrame) -> np.ndarray:
    """A phone stores frames as its sensor lies, and notes how to turn and mirror them."""
    note = frame.side_data.get("DISPLAYMATRIX")
    return np.eye(2) if note is None else np.frombuffer(bytes(note), np.int32).reshape(3, 3)[:2, :2]


def _upright(rgb: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    if abs(matrix[0, 1]) > abs(matrix[0, 0]):
        rgb, matrix = rgb.swapaxes(0, 1), matrix[::-1]
    across, down = (-1 if step < 0 else 1 for step in matrix.diagonal())
    return np.ascontiguousarray(rgb[::down, ::across])


class VideoWriter:
    """Writes RGB frames at their own times, so gaps in a recording stay gaps."""

    def __init__(self, path: Path, fps: float, quality: int = 23) -> None:
        self._container = av.open(str(path), "w", format="mp4", options={"movflags": "faststart"})
        self._stream = self._container.add_stream(
            "libx264",
            rate=Fraction(fps).limit_denominator(1001),
            options={"crf": str(quality), "preset": "veryfast"},
        )
        self._codec = self._stream.codec_context
        self._codec.pix_fmt, self._codec.time_base = "yuv420p", TIME_BASE
        self._first_stamp: float | None = None
        self._last_pts = -1

    def write(self, rgb: np.ndarray, stamp: float) -> None:
        if self._first_stamp is None:
            self._first_stamp = stamp
            # yuv420p needs even sides. The encoder scales every frame to this size.
            self._codec.height, self._codec.width = (side + side % 2 for side in rgb.shape[:2])
        frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(rgb), format="rgb24")
        self._last_pts = max(self._last_pts + 1, round((stamp - self._first_stamp) / TIME_BASE))
        frame.pts, frame.time_base = self._last_pts, TIME_BASE
        self._container.mux(self._stream.encode(frame))

    def close(self) -> None:
        if self._first_stamp is not None:
            self._container.mux(self._stream.encode())
        self._container.close()

    def __enter__(self) -> "VideoWriter":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
