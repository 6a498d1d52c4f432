"""A question's answer on its frame: each feature's mask and distances, and the spoken words."""

import math
import textwrap

import cv2
import numpy as np

from walkguide_ros.guidance.decision import Action
from walkguide_ros.viz.overlay import LONGEST_SIDE
from walkguide_ros.viz.palette import ACTION_COLOURS, CLASS_COLOURS
from walkguide_ros.viz.text import DARK, WHITE, paste, plate
from walkguide_ros.vlm.reply import Finding, Reply
from walkguide_ros.vlm.sightings import resized

LEAST_WIDTH = 640
DOUBTFUL = (170, 170, 170)
MOST_QUESTION_LINES = 2


def draw_answer(rgb: np.ndarray, question: str, reply: Reply) -> np.ndarray:
    """RGB. A feature that the scene does not bear out has a grey outline and no tint."""
    scale = min(LONGEST_SIDE / max(rgb.shape), max(1, LEAST_WIDTH / rgb.shape[1]))
    size = [max(1, round(scale * side)) for side in rgb.shape[1::-1]]
    canvas = cv2.resize(rgb, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    unit = max(10, round(math.sqrt(size[0] * size[1]) / 42))
    features = [*reply.features, *reply.unconfirmed]
    masks = [resized(one.mask, canvas.shape) for one in features]
    tags = []
    for index, (one, mask) in enumerate(zip(features, masks, strict=True)):
        is_confirmed = index < len(reply.features)
        colour = CLASS_COLOURS[one.label] if is_confirmed else DOUBTFUL
        if is_confirmed:
            canvas[mask] = 0.55 * canvas[mask] + 0.45 * np.array(colour)
        outlines, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        cv2.drawContours(canvas, outlines, -1, colour, 1 + is_confirmed, cv2.LINE_AA)
        ink = WHITE if is_confirmed else DOUBTFUL
        tags.append(plate(_words(one, is_confirmed), unit, ink, swatch=colour))

    taken = np.zeros(canvas.shape[:2], bool)
    asked = _wrapped(question, unit, canvas, MOST_QUESTION_LINES)
    _stack(canvas, [plate(line, unit) for line in asked], unit // 2, taken)
    colours = (WHITE, DARK) if reply.is_checked else (DARK, ACTION_COLOURS[Action.SLOW])
    large = round(1.2 * unit)
    said = [plate(line, large, *colours) for line in _wrapped(reply.speech, large, canvas)]
    _stack(canvas, said, len(canvas) - unit // 2 - sum(map(len, said)), taken)
    for tag, mask in zip(tags, masks, strict=True):
        _place(canvas, tag, mask, taken)
    return canvas


def _words(one: Finding, is_confirmed: bool) -> str:
    measured = "not measured" if one.distance is None else f"{one.distance:.1f} m"
    model = "" if one.model_distance is None else f"  (model {one.model_distance:.1f} m)"
    return f"{one.label.text}  {measured if is_confirmed else 'not confirmed'}{model}"


def _wrapped(text: str, size: int, canvas: np.ndarray, most: int | None = None) -> list[str]:
    return textwrap.wrap(text, max(10, int(1.8 * canvas.shape[1] / size)), max_lines=most)


def _stack(canvas: np.ndarray, plates: list[np.ndarray], y: int, taken: np.ndarray) -> None:
    for one in plates:
        _put(canvas, one, (canvas.shape[1] - one.shape[1]) // 2, y, taken)
        y += len(one)


def _place(canvas: np.ndarray, tag: np.ndarray, mask: np.ndarray, taken: np.ndarray) -> None:
    """On the mask's thickest part, moved up or down to the nearest free place."""
    if not mask.any():
        return
    inward = cv2.distanceTransform(np.pad(mask, 1).view(np.uint8), cv2.DIST_L1, 3)[1:-1, 1:-1]
    y, x = divmod(int(inward.argmax()), mask.shape[1])
    height, width = tag.shape[:2]
    left = max(min(x - width // 2, mask.shape[1] - width), 0)
    is_taken = taken[:, left : left + width].any(1)
    top = min(
        range(max(1, len(canvas) - height)),
        key=lambda row: (is_taken[row : row + height].any(), abs(row + height // 2 - y)),
    )
    cv2.line(canvas, (x, y), (x, top + height // 2), WHITE, 1, cv2.LINE_AA)
    _put(canvas, tag, left, top, taken)


def _put(canvas: np.ndarray, rgba: np.ndarray, x: int, y: int, taken: np.ndarray) -> None:
    x, y, width, height = paste(canvas, rgba, x, y)
    taken[y : y + height, x : x + width] = True
