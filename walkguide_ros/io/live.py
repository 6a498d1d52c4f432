"""Frames from a camera device. Only the newest is kept, so a slow guide never falls behind."""

import threading
import time
from collections.abc import Iterator
from queue import Empty

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.frame import Frame, Recording
from walkguide_ros.io.newest import Newest

PATIENCE = 3.0


def open_camera(device: str) -> Recording:
    capture = cv2.VideoCapture(int(device) if device.isdigit() else device)
    if not capture.isOpened():
        raise WalkguideError(f"cannot open the camera {device}")
    fps = capture.get(cv2.CAP_PROP_FPS)
    return Recording("camera", _frames(capture, device), None, fps if fps > 0 else 30)


def _frames(capture: cv2.VideoCapture, device: str) -> Iterator[Frame]:
    newest: Newest[tuple[float, np.ndarray]] = Newest()
    closing, start = threading.Event(), time.monotonic()

    def grab() -> None:
        while not closing.is_set() and (read := capture.read())[0]:
            newest.put((time.monotonic() - start, read[1]))
        capture.release()

    grabber = threading.Thread(target=grab, daemon=True)
    grabber.start()
    try:
        while True:
            stamp, bgr = newest.get(timeout=PATIENCE)
            yield Frame(device, cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB), stamp)
    except Empty:
        raise WalkguideError(f"the camera {device} stopped sending frames") from None
    finally:
        closing.set()
        grabber.join(PATIENCE)
