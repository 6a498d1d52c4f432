"""The guide: a worker judges the newest frame, and a watchdog speaks up when it cannot."""

import math
import threading
import traceback
from functools import partial
from queue import Empty
from typing import Any

import numpy as np

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.guidance.decision import Decision, Fault, Reason
from walkguide_ros.guidance.gate import CLOCK_SKEW
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.guidance.walk import Walk
from walkguide_ros.io.robot import Situation, faults_as
from walkguide_ros.io.ros_images import decode_image
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.nodes import base
from walkguide_ros.nodes.camera_input import CameraInput
from walkguide_ros.nodes.guide_health import GuideHealth
from walkguide_ros.nodes.guide_outputs import GuideOutputs
from walkguide_ros.nodes.handler_input import HandlerInput
from walkguide_ros.nodes.robot_input import RobotInput
from walkguide_ros.perception.inference import InferenceError
from walkguide_ros.pipeline import Guide
from walkguide_ros.settings import DECISION_LIFETIME, OTHER_CLOCK, Settings

WATCH_PERIOD = 0.05
PATIENCE = 0.05
"""Poses and depth often come a little after the frame that they describe."""
FRAME_GAP = DECISION_LIFETIME / 2
"""A decision that expires after such a gap is blamed on the camera, and not on a slow guide."""
DISCOVERY = 4.0
"""Seconds in which a missing camera, CameraInfo or clock may just not have been found yet."""
CONNECTION = 10.0
"""The same, for the first frame of a camera that has been found."""


class GuideNode(base.SettingsNode):
    def __init__(self) -> None:
        super().__init__("guide", can_step=True)
        self._walk = Walk(self.settings, Phrases.read())
        self._outputs = GuideOutputs(self, self._walk)
        self._health = GuideHealth(self, self._walk, self._outputs.number)
        self._handler = HandlerInput(self, self._walk, self._outputs, self._health.has_narrator)
        self._robot, self._camera = RobotInput(self), CameraInput(self)
        self._guide: Guide | None = None
        self._applied: Settings | None = None
        self._unready: Fault | None = Fault(Reason.STARTING, "loading the scene model")
        self._started, self._has_judged, self._has_frame = self.wall(), False, False
        self._covered_until = self._silent_at = -math.inf
        self._patience = 0.0 if self.lockstep else PATIENCE

        self._closing = threading.Event()
        self._worker = threading.Thread(target=self._work, daemon=True)
        self.every(WATCH_PERIOD, self._handler.watch)
        if self.lockstep:
            self._apply(self.settings)
            self.lockstep.jobs.append(self._take_frame)
        else:
            self._worker.start()
        self.every(WATCH_PERIOD, self._watch)

    def close(self) -> None:
        self._closing.set()
        if self._worker.is_alive():
            self._worker.join(5)

    def _watch(self) -> None:
        self._camera.refresh()
        self._robot.refresh()
        with self._outputs.lock:  # or this stop could follow the go that has just replaced it
            self._health.watch()
            if fault := self._why_unguided(self.wall()):
                self._fail(fault)

    def _why_unguided(self, wall: float) -> Fault | None:
        if wall - self._camera.last_frame > FRAME_GAP:
            self._silent_at = wall
        if (fault := self._health.fault) and (self.seconds() or not self._is_discovering()):
            return fault
        if wall < self._covered_until:
            return None
        if self._unready:
            return self._unready
        if self._is_discovering():
            return Fault(Reason.STARTING, "waiting for the first frame")
        if wall - self._silent_at < DECISION_LIFETIME:
            return Fault(Reason.NO_FRAMES, self._camera.why_silent())
        return Fault(Reason.LATE, "frames are not judged within the life of a decision")

    def _is_discovering(self) -> bool:
        if self._has_judged:
            return False
        waited = self.wall() - self._started
        if self._has_frame or waited < DISCOVERY:
            return waited < DISCOVERY
        return waited < CONNECTION and self._camera.has_publisher()

    def _work(self) -> None:
        while not self._closing.is_set():
            self._take_frame()

    def _take_frame(self) -> None:
        try:
            if self._applied is not self.settings:
                self._apply(self.settings)
            message = self._camera.frames.get(timeout=self._patience)
            if not self._has_frame and self._is_discovering():
                self._started = self.wall()  # or the time could run out while it is judged
            self._has_frame = True
            if self._guide and not self._unready and not self._health.fault:
                self._judge(self._guide, message)
        except Empty:
            pass
        except Exception as error:  # a bug must stop the robot, not the node
            self.get_logger().error(traceback.format_exc(), throttle_duration_sec=5)
            self._covered_until = self.wall() + DECISION_LIFETIME
            self._fail(Fault(Reason.MODEL_ERROR, one_line(error)))

    def _apply(self, settings: Settings) -> None:
        self._applied, guide = settings, self._guide
        self._robot.apply(settings)
        try:
            if self.bad_settings:
                raise WalkguideError(self.bad_settings)
            self._walk.phrases = Phrases.read(settings.guidance.phrases)
            self._handler.use(settings.handler.joystick)
            if guide is None or _files(guide.settings) != _files(settings):
                self._unready = Fault(Reason.STARTING, "loading the scene model")
                self._guide = guide = Guide(settings, self._walk)
                self._has_judged = False
            guide.settings = settings
            self._started, self._unready = self.wall(), None
        except (WalkguideError, OSError) as error:
            self._unready = Fault(Reason.BAD_SETTINGS, str(error))

    def _judge(self, guide: Guide, message: Any) -> None:
        header, now = message.header, seconds_of(message.header.stamp)
        rgb: np.ndarray | None = None
        found: Situation | None = None
        try:
            with faults_as(Reason.BAD_INPUT):
                rgb = decode_image(message)
                self._life_left(now)
                found = self._robot.situate(header, rgb.shape[1], rgb.shape[0], self._patience)
                rgb = found.upright(rgb)
                decision = self._look(guide, rgb, found, header)
            life = self._life_left(now)
        except Fault as fault:
            if isinstance(fault.__cause__, InferenceError):
                fault.reason = Reason.MODEL_ERROR
            elif fault.reason in (Reason.NO_CALIBRATION, Reason.LATE) and self._is_discovering():
                fault.reason = Reason.STARTING
            # The frame's stamp may be what is wrong.
            decision, life, now = self._walk.stopped(fault), DECISION_LIFETIME, self.seconds()
        placement = found.placement if found else None
        with self._outputs.lock:
            self._health.watch()  # a clock that has just jumped would pass for a late frame
            if self._health.fault:
                return
            self._covered_until = self.wall() + life
            self._has_judged |= decision.reason != Reason.STARTING
            settled = self._outputs.decide(decision, now, header.stamp, placement)
            self._health.report(decision, self._sources(decision, found))
        if rgb is not None:
            self._outputs.show(settled, header, rgb, placement, guide.kind_of)

    def _look(self, guide: Guide, rgb: np.ndarray, found: Situation, header: Any) -> Decision:
        depth = partial(self._camera.depth, header, found, self._patience)
        view = found.camera, found.placement.pose
        return guide.look(
            rgb, None, found.plan, *view, seconds_of(header.stamp), depth,
            position=found.position, steering=found.steering,
        )  # fmt: skip

    def _life_left(self, stamp: float) -> float:
        age = self.seconds() - stamp
        if not -CLOCK_SKEW <= age <= DECISION_LIFETIME:
            hint = "; do the camera and the guide agree on use_sim_time?" * (abs(age) > OTHER_CLOCK)
            raise Fault(Reason.LATE, f"a frame is {age:.2f} s old{hint}")
        return DECISION_LIFETIME - age

    def _fail(self, fault: Fault) -> None:
        decision = self._walk.stopped(fault)
        with self._outputs.lock:
            self._outputs.decide(decision, self.seconds(), self.now().to_msg())
            self._health.report(decision, self._sources(decision, None))

    def _sources(self, decision: Decision, found: Situation | None) -> dict[str, str]:
        sources = {"back end": self._guide.model.description} if self._guide else {}
        if found:
            sources |= {"calibration": found.calibration, "pose": found.placement.sources}
        if decision.scene and self._guide:
            sources["depth"] = self._guide.depth_source(decision.scene)
        return sources


def _files(settings: Settings) -> tuple[object, ...]:
    """The settings that take a reload."""
    return settings.model, settings.guidance


def main() -> None:
    base.spin(GuideNode)


if __name__ == "__main__":
    main()
