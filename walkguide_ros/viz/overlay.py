"""The frame with its classes, the corridor, the hazards, the decision and the spoken line."""

import math
import textwrap

import cv2
import numpy as np

from walkguide_ros.geometry.route import HALF_WIDTH
from walkguide_ros.guidance.decision import Action, Decision, Scene
from walkguide_ros.perception.depth_marks import Relief, named
from walkguide_ros.perception.inference import shrunk
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.signals import Signal
from walkguide_ros.viz.palette import ACTION_COLOURS, CLASS_COLOURS, CLASS_TABLE, Colour
from walkguide_ros.viz.text import DARK, paste, plate

LONGEST_SIDE = 1280
LEAST_WIDTH = 320
CAPTION_SECONDS = 3.0
MOST_TAGS = 4
LEGEND_SHARE = 0.002
BLOCKED: Colour = (225, 225, 225)
SUBPIXEL = 4


class Overlay:
    """Keeps the last spoken line on screen for as long as it takes to read."""

    def __init__(self) -> None:
        self._caption, self._since = "", -math.inf

    def hear(self, line: str, stamp: float) -> None:
        if line:
            self._caption, self._since = line, stamp

    def draw(self, rgb: np.ndarray, decision: Decision, stamp: float) -> np.ndarray:
        self.hear(decision.speech, stamp)
        scale = max(min(1, LONGEST_SIDE / max(rgb.shape)), LEAST_WIDTH / rgb.shape[1])
        canvas = shrunk(rgb, (round(scale * rgb.shape[1]), round(scale * rgb.shape[0])))
        unit = max(10, round(math.sqrt(canvas.shape[0] * canvas.shape[1]) / 56))
        if scene := decision.scene:
            _tint(canvas, scene.labels)
            if scene.relief:
                _marks(canvas, scene, scene.relief)
            _corridor(canvas, scene, decision, unit)
            _legend(canvas, scene.labels, unit)
            _hazards(canvas, scene, decision, unit)
        _banner(canvas, decision, unit)
        if 0 <= stamp - self._since < CAPTION_SECONDS:
            _caption(canvas, self._caption, unit)
        return canvas


def _tint(canvas: np.ndarray, labels: np.ndarray) -> None:
    colours = cv2.resize(cv2.applyColorMap(labels, CLASS_TABLE), canvas.shape[1::-1])
    cv2.addWeighted(canvas, 0.62, colours, 0.38, 0, canvas)


def _marks(canvas: np.ndarray, scene: Scene, relief: Relief) -> None:
    """A dot on each pixel where depth found something within the path."""
    along, offsets = scene.route.locate(relief.marks.points)
    marks = relief.marks.where((np.abs(offsets) <= HALF_WIDTH) & (along <= scene.route.length))
    for name in np.unique(marks.names).tolist():
        dots = np.zeros(relief.is_level.shape, np.uint8)
        dots[tuple(marks.pixels[marks.names == name].T)] = 1
        enlarged = cv2.resize(dots[::-1], canvas.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        canvas[enlarged > 0] = CLASS_COLOURS[named(name)]


def _corridor(canvas: np.ndarray, scene: Scene, decision: Decision, unit: int) -> None:
    length, colour = scene.route.length, ACTION_COLOURS[decision.action]
    # A hazard at the robot's feet leaves nothing clear, so a stop colours the whole path.
    shown = length if decision.action == Action.STOP else min(decision.clear_distance, length)
    across = np.linspace(HALF_WIDTH, -HALF_WIDTH, 17)
    stations = np.union1d(np.linspace(0, length, 81), [shown, *range(int(length) + 1)])
    ground = scene.route.beside(stations, across)
    grid = scene.view.to_picture(ground.reshape(-1, 2)).reshape(ground.shape)
    grid = np.clip(grid, -20, 20) * canvas.shape[1::-1] * 2**SUBPIXEL

    def finite(points: np.ndarray) -> np.ndarray:
        return points[np.isfinite(points).all(1)].astype(np.int32)

    def outline(rows: np.ndarray) -> np.ndarray:
        return finite(np.vstack([rows[:, 0], rows[-1], rows[::-1, -1], rows[0, ::-1]]))

    def stroke(points: np.ndarray, pen: Colour, width: int) -> None:
        cv2.polylines(canvas, [points], False, pen, max(1, width), cv2.LINE_AA, SUBPIXEL)

    clear = outline(grid[stations <= shown])
    if len(clear):
        wash = cv2.fillPoly(canvas.copy(), [clear], colour, cv2.LINE_8, SUBPIXEL)
        cv2.addWeighted(canvas, 0.78, wash, 0.22, 0, canvas)
    stroke(outline(grid[stations >= shown]), BLOCKED, 1)
    for row in grid[(stations % 1 == 0) & (stations <= shown)]:  # a rung every metre
        stroke(finite(row), colour, 1)
    stroke(clear, colour, unit // 6)
    for goal in finite(grid[-1, len(across) // 2][None]):
        cv2.circle(canvas, tuple(goal), unit // 3 << SUBPIXEL, BLOCKED, 2, cv2.LINE_AA, SUBPIXEL)


def _hazards(canvas: np.ndarray, scene: Scene, decision: Decision, unit: int) -> None:
    # The cause goes first, so that no other tag takes its place.
    hazards = sorted(decision.hazards, key=lambda hazard: hazard != decision.cause)
    taken: list[tuple[int, int, int, int]] = []
    for hazard in hazards[:MOST_TAGS]:
        foot = hazard if hazard.distance else hazard._replace(distance=_bottom_range(scene))
        fractions = np.clip(scene.view.to_picture(foot.point[None])[0], 0, 1)
        if not np.isfinite(fractions).all():
            continue
        x, y = map(int, fractions * canvas.shape[1::-1])
        text = f"{hazard.label.text}  {hazard.distance:.1f} m"
        if hazard == decision.cause:
            tag = plate(
                text, round(1.2 * unit), DARK, ACTION_COLOURS[min(decision.action, Action.SLOW)]
            )
        else:
            tag = plate(text, unit, swatch=CLASS_COLOURS[hazard.label])
        height, width = tag.shape[:2]
        left = min(max(x - width // 2, 0), canvas.shape[1] - width)
        rows = range(0, max(1, len(canvas) - 7 * unit), unit // 2)  # the caption has the rest
        top = min(
            rows,
            key=lambda row: (
                any(_overlap((left, row, width, height), box) for box in taken),
                abs(row - y + 3 * unit),
            ),
        )
        cv2.line(canvas, (x, y), (x, top + height // 2), BLOCKED, 1, cv2.LINE_AA)
        cv2.circle(canvas, (x, y), unit // 4, BLOCKED, -1, cv2.LINE_AA)
        taken.append(paste(canvas, tag, left, top))


def _bottom_range(scene: Scene) -> float:
    return float(np.hypot(*scene.view.to_ground(np.array([[0.5, 1.0]]))[0]))


def _overlap(a: tuple[int, ...], b: tuple[int, ...]) -> bool:
    return all(a[i] < b[i] + b[i + 2] + 2 and b[i] < a[i] + a[i + 2] + 2 for i in (0, 1))


def _legend(canvas: np.ndarray, labels: np.ndarray, unit: int) -> None:
    counts = np.bincount(labels[::2, ::2].ravel())
    y = unit // 2
    for label in map(Label, np.flatnonzero(counts > LEGEND_SHARE * counts.sum()).tolist()):
        entry = plate(label.text, round(0.8 * unit), swatch=CLASS_COLOURS[label])
        y += paste(canvas, entry, canvas.shape[1] - entry.shape[1] - unit // 2, y)[3] + 2


def _banner(canvas: np.ndarray, decision: Decision, unit: int) -> None:
    action = plate(decision.action.name, 2 * unit, DARK, ACTION_COLOURS[decision.action])
    x, y, _, height = paste(canvas, action, unit // 2, unit // 2)
    state = "passable" if decision.passable else f"not passable: {decision.reason.value}"
    y += height + 3
    lines = [f"{decision.max_speed:.1f} m/s, clear {decision.clear_distance:.1f} m", state]
    if decision.signal != Signal.NONE:
        lines.append(f"signal: {decision.signal.value}")
    for line in lines:
        y += paste(canvas, plate(line, unit), x, y)[3] + 2


def _caption(canvas: np.ndarray, caption: str, unit: int) -> None:
    size, y = round(1.5 * unit), len(canvas) - unit // 2
    for line in reversed(textwrap.wrap(f'"{caption}"', int(1.8 * canvas.shape[1] / size))):
        words = plate(line, size)
        y -= len(words)
        paste(canvas, words, (canvas.shape[1] - words.shape[1]) // 2, y)
