"""The part of `walkguide bench` that goes through the real nodes."""

import math
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from walkguide_ros.evaluation.report import Table
from walkguide_ros.evaluation.speed.frames import POSES, Size, bend, size_text, walking
from walkguide_ros.evaluation.speed.timing import FIGURES, MEMORY, figures, peak_megabytes, timed
from walkguide_ros.nodes.latency_rig import LatencyRig
from walkguide_ros.pipeline import Guide


def ros_table(
    guide: Guide, given: Mapping[str, object], rgb: np.ndarray, sizes: Sequence[Size], runs: int
) -> Table:
    """Each frame is also judged through Python, straight after, and the difference is ROS's."""
    with LatencyRig(guide.settings, given) as rig:

        def row(size: Size, name: str, is_jpeg: bool = False, poses: int = 0) -> list[str]:
            frame, plan = cv2.resize(rgb, size), bend(poses) if poses else None
            through, direct = rig.job(frame, is_jpeg, plan), timed(walking(guide, frame, 0, plan))
            pairs = [(through(), direct()) for _ in range(runs)]
            cells = ["", "", ""]
            if judged := [pair for pair in pairs if math.isfinite(pair[0])]:
                ages, bare = np.transpose(judged)
                cells = [*figures(ages), figures(ages - bare)[0]]
            lost, memory = f"{runs - len(judged)} of {runs}", peak_megabytes(rig.guide_pid)
            return [f"{size_text(size)}, {name}", *cells, lost, memory]

        rows = [row(size, name, name == "JPEG") for size in sizes for name in ("raw", "JPEG")]
        rows += [row(sizes[0], f"raw, after a plan of {n:,} poses", poses=n) for n in POSES]
        rig.watch_overlay()
        rows.append(row(sizes[0], "raw, with a plan and the overlay", poses=POSES[0]))
    columns = ["Frames", *FIGURES, "Added by ROS, ms", "Lost", f"{MEMORY}, so far"]
    return Table("Through ROS, from the camera's stamp to the gated velocity", columns, rows)
