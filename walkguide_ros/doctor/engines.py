"""Builds the guide's engines, compares them with the CPU reference, and times them."""

import time
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from walkguide_ros.doctor.finding import Finding, Level
from walkguide_ros.errors import WalkguideError
from walkguide_ros.perception.inference import sample_picture
from walkguide_ros.perception.scene_model import SceneModel
from walkguide_ros.pipeline import Guide
from walkguide_ros.runtime.cache import TOLERANCE
from walkguide_ros.settings import DECISION_LIFETIME, Settings

FRAME = (1280, 720)
LONGEST_FRAME = DECISION_LIFETIME / 2
"""Seconds. The next decision must come before the last one expires."""
FASTER = "use a GPU or more cores, or stop other work"


def guide_findings(settings: Settings, seconds: float) -> Iterator[Finding]:
    try:
        guide = Guide(settings)  # a new engine is refused here unless it matches the reference
    except WalkguideError as error:
        yield Finding(Level.FAIL, "Engines", str(error))
        return
    yield Finding(Level.OK, "Engines", guide.model.description)
    frame = cv2.resize(sample_picture(), FRAME)
    if guide.model.backend != "cpu":
        yield _against_the_cpu(guide, frame)
    times: list[float] = []
    guide.decide(frame)
    while sum(times) < seconds:
        start = time.perf_counter()
        guide.decide(frame)
        times.append(time.perf_counter() - start)
    yield pace("Guide alone", "frame to decision at {}x{}".format(*FRAME), times)


def pace(subject: str, what: str, seconds: Sequence[float]) -> Finding:
    if not seconds:
        return Finding(Level.FAIL, subject, "the guide judged no frame", FASTER)
    median, high = np.percentile(seconds, [50, 99])
    level = Level.FAIL if median > LONGEST_FRAME else Level.WARN
    text = f"{what}: median {1000 * median:.0f} ms, p99 {1000 * high:.0f} ms of {len(seconds)}"
    cure = f"over {1000 * LONGEST_FRAME:.0f} ms the robot stops as late: {FASTER}"
    return Finding(level if high > LONGEST_FRAME else Level.OK, subject, text, cure)


def _against_the_cpu(guide: Guide, frame: np.ndarray) -> Finding:
    """Also for an engine that was kept from before, under whatever driver there is now."""
    on_cpu = guide.settings.model.model_copy(update={"backend": "cpu"})
    small = guide.model.shrink(frame)
    (labels, beliefs), (true_labels, true_beliefs) = (
        model.read(small) for model in (guide.model, SceneModel(on_cpu, guide.kind_of))
    )
    error = np.linalg.norm(beliefs - true_beliefs) / np.linalg.norm(true_beliefs)
    text = f"the scene model is {error:.2%} from the CPU's, and "
    text += f"{np.mean(labels == true_labels):.1%} of labels agree"
    level = Level.OK if error <= TOLERANCE else Level.FAIL
    return Finding(level, "Reference", text, "choose another model.backend")
