"""The one pipeline behind the nodes, the command line and the Python API."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import unknown_name
from walkguide_ros.geometry.camera import Camera
from walkguide_ros.geometry.ground import GroundView, Pose
from walkguide_ros.geometry.position import Position
from walkguide_ros.geometry.route import REACH, Route
from walkguide_ros.guidance.caution import Caution
from walkguide_ros.guidance.controls import Button, Reply
from walkguide_ros.guidance.course import Course
from walkguide_ros.guidance.crossing import crossing_bearing
from walkguide_ros.guidance.decision import Action, Decision, Fault, Reason, Scene
from walkguide_ros.guidance.lookout import Lookout
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.guidance.sounding import measure
from walkguide_ros.guidance.walk import Walk
from walkguide_ros.perception.depth_relief import (
    estimated_relief,
    without_flat_stairs,
)
from walkguide_ros.perception.exposure import exposure_fault
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.monocular import MonocularModel, scaled
from walkguide_ros.perception.policy import Policy
from walkguide_ros.perception.scene_model import SceneModel
from walkguide_ros.perception.signals import SignalReader
from walkguide_ros.settings import Settings

SMALLEST_SIDE = 32
NO_DEPTH_SOURCE = "none, so distances assume flat ground"


class Guide:
    """Takes a frame and a goal, and returns the decision.

    >>> guide = Guide(Settings.from_names({"camera.pitch": 10}))
    >>> guide.decide(rgb, goal=(0.5, 0.6)).action
    <Action.GO: 2>

    One guide follows one walk, on one thread. Bad input raises `WalkguideError`.
    """

    def __init__(self, settings: Settings | None = None, walk: Walk | None = None) -> None:
        settings = settings or Settings()
        self.phrases = Phrases.read(settings.guidance.phrases)
        self.walk = walk or Walk(settings, self.phrases)
        self.settings, self.walk.phrases = settings, self.phrases
        self.kind_of = Policy.read(self.settings.guidance.policy).kinds()
        self.model = SceneModel(self.settings.model, self.kind_of)
        self.signals = SignalReader(self.settings.model)
        name, threads = self.settings.model.depth, self.settings.model.threads
        self.monocular = MonocularModel(name, threads) if name else None

    @property
    def settings(self) -> Settings:
        return self.walk.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self.walk.settings = settings

    def reset(self) -> None:
        """Starts a new walk."""
        self.walk = Walk(self.settings, self.phrases)

    def decide(
        self,
        rgb: np.ndarray,
        goal: tuple[float, float] | None = None,
        *,
        plan: np.ndarray | None = None,
        camera: Camera | None = None,
        pose: Pose | None = None,
        stamp: float | None = None,
        depth: np.ndarray | None = None,
        position: tuple[float, float, float] | None = None,
        steering: tuple[float, float] | None = None,
    ) -> Decision:
        """Judges one frame.

        Args:
            rgb: H x W x 3 bytes, in RGB order.
            goal: A point of the picture, as fractions of its width and height.
            plan: In place of `goal`, N x 2 metres forward and left of the ground below the camera.
                With neither, the goal is 10 m straight ahead.
            camera: The lens. The default comes from the setting `camera.hfov`.
            pose: The default comes from the settings `camera.height` and `camera.pitch`.
            stamp: Seconds. With it the frame is part of a walk; without it, it is judged alone.
            depth: Aligned to `rgb`, at any size: float metres or 16-bit millimetres along the
                optical axis. 0, 65535, NaN and infinity are no reading. Once a walk has had
                depth, a frame without it is a stop.
            position: In a walk: x, y and heading of the ground below the camera, in a frame that
                does not jump. With it the guide remembers the ground and follows what moves.
                Once a walk has had one, a frame without it is a stop.
            steering: In a walk: the speed and turn rate that the robot is being asked for.
        """
        decision = self.look(
            rgb,
            goal,
            plan,
            camera,
            pose,
            stamp,
            lambda: depth,
            position=position,
            steering=steering,
        )
        return self._settle(decision, stamp)

    def fail(self, fault: Fault, stamp: float | None) -> Decision:
        """The decision for a moment that has no frame to judge."""
        return self._settle(self.walk.stopped(fault), stamp)

    def press(self, button: Button | str, stamp: float) -> Reply:
        """One of the handler's buttons. Speak the reply."""
        if button not in (names := [one.value for one in Button]):
            raise WalkguideError(f"button: {unknown_name(str(button), names)}")
        return self.walk.press(Button(button), stamp)

    def hold(self, creep: bool, handle: bool, stamp: float) -> Reply | None:
        """Whether creep and the handle are held. Speak the reply, if there is one."""
        return self.walk.hold(creep, handle, stamp)

    def caution(self, halts: bool, stamp: float, expiry: float = 0.0) -> None:
        """Slows or halts the walk until `expiry`, but for 4 to 10 s. See docs/narrator.md."""
        self.walk.caution(Caution(Action.STOP if halts else Action.SLOW, expiry), stamp)

    def look(
        self,
        rgb: np.ndarray,
        goal: tuple[float, float] | None,
        plan: np.ndarray | None,
        camera: Camera | None,
        pose: Pose | None,
        stamp: float | None,
        depth: Callable[[], np.ndarray | None] = lambda: None,
        *,
        position: tuple[float, float, float] | None = None,
        steering: tuple[float, float] | None = None,
    ) -> Decision:
        """`decide` before `walk.settle`, for a caller that may yet overrule the decision.

        `depth` is called after inference, so an image that trails its frame costs no wait. It may
        raise `Fault`.
        """
        _check_frame(rgb)
        view = view_of(rgb, self.settings, camera, pose)
        route = _route(view, goal, plan)
        small, mode = self.model.shrink(rgb), self.settings.depth.mode
        try:
            exposure = exposure_fault(small)
            self._move(None if exposure else small, stamp, position, steering)
            labels = self._labels(small, exposure, view, stamp)
            if relief := measure(depth, mode, labels, self.kind_of, view, self._lookout(stamp)):
                labels = without_flat_stairs(labels, relief)
                view = replace(view, pose=relief.footing.pose)
                route = route if goal is None else _route(view, goal, None)
            scene = self._with_signal(rgb, Scene(labels, view, route, relief), stamp)
            if self.monocular and not relief:
                return self._estimate(self.monocular, rgb, scene, stamp)
        except Fault as fault:
            return replace(self.walk.stopped(fault), path_polygon=route.polygon())
        return self._judge(scene, stamp)

    def depth_source(self, scene: Scene) -> str:
        """For logs and diagnostics: where a scene's distances came from."""
        if scene.relief is None:
            return NO_DEPTH_SOURCE
        return (
            self.monocular.description if self.monocular and scene.relief.is_estimate else "sensor"
        )

    def judge(
        self,
        scene: Scene,
        stamp: float | None = None,
        *,
        position: tuple[float, float, float] | None = None,
        steering: tuple[float, float] | None = None,
    ) -> Decision:
        """`decide`, for a frame that is already labelled."""
        try:
            self._move(None, stamp, position, steering)
        except Fault as fault:
            return self.fail(fault, stamp)
        return self._settle(self._judge(scene, stamp), stamp)

    def _move(
        self,
        picture: np.ndarray | None,
        stamp: float | None,
        position: tuple[float, float, float] | None,
        steering: tuple[float, float] | None,
    ) -> None:
        if not np.isfinite([stamp or 0, *(() if position is None else position)]).all():
            raise WalkguideError("the stamp and the position must be finite")
        if stamp is not None:
            place = None if position is None else Position(*position)
            # The gate refuses a command that is not finite, so there is no arc to check.
            is_steered = steering is not None and np.isfinite(steering).all()
            self.walk.move(
                picture,
                stamp,
                place,
                (steering[0], steering[1]) if steering is not None and is_steered else None,
            )

    def _judge(self, scene: Scene, stamp: float | None) -> Decision:
        if stamp is not None:
            return self.walk.judge(scene, self.kind_of)
        return Course(is_walk=False).judge(
            scene, self.kind_of, self.settings, self.walk.words, False, 0
        )

    def _settle(self, decision: Decision, stamp: float | None) -> Decision:
        if stamp is None:
            return replace(decision, speech=self.walk.words.line(decision))
        return self.walk.settle(decision, stamp)

    def _labels(
        self, small: np.ndarray, exposure: str | None, view: GroundView, stamp: float | None
    ) -> np.ndarray:
        if exposure is None:
            return self.model.labels(small)
        # A plain wall looks like a covered lens. Memory can tell that one stands there.
        wall = np.full(small.shape[:2], Label.WALL, np.uint8)
        if exposure == "blank" and self._lookout(stamp).expects(wall, view):
            return wall
        raise Fault(
            Reason.DARK if exposure == "dark" else Reason.BLINDED, "the frame shows no ground"
        )

    def _lookout(self, stamp: float | None) -> Lookout:
        return Lookout() if stamp is None else self.walk.course.lookout

    def _with_signal(self, rgb: np.ndarray, scene: Scene, stamp: float | None) -> Scene:
        bearing = crossing_bearing(scene, self.kind_of, self._lookout(stamp).road_ok)
        if bearing is None:
            return scene
        return replace(scene, signal=self.signals.read(rgb, scene.view, bearing).state)

    def _estimate(
        self, model: MonocularModel, rgb: np.ndarray, scene: Scene, stamp: float | None
    ) -> Decision:
        cloud = scaled(model.predict(rgb), model.is_metric, self.kind_of[scene.labels], scene.view)
        if cloud is not None:
            relief = estimated_relief(cloud, scene.labels, self.kind_of, scene.view.pose)
            return self._judge(replace(scene, relief=relief), stamp)
        # Close to a wall no ground shows, and the wall is the better reason to give.
        if (decision := self._judge(scene, stamp)).action != Action.STOP:
            raise Fault(Reason.NO_DEPTH, "the depth model's output does not fit the ground")
        return decision


def view_of(
    rgb: np.ndarray, settings: Settings, camera: Camera | None = None, pose: Pose | None = None
) -> GroundView:
    if pose and pose.quarter_turns:
        raise WalkguideError(
            "the pose has the camera on its side or upside down: "
            "turn the picture upright, and give its pose"
        )
    mount = settings.camera
    return GroundView(
        camera or Camera.from_hfov(rgb.shape[1], rgb.shape[0], mount.hfov),
        pose or Pose.from_angles(mount.height, mount.pitch),
    )


def _route(view: GroundView, goal: tuple[float, float] | None, plan: np.ndarray | None) -> Route:
    if plan is None:
        return Route.through(np.array([REACH, 0]) if goal is None else view.goal(goal, REACH))
    if goal is not None:
        raise WalkguideError("give a goal or a plan, not both")
    return Route.along(np.asarray(plan, float))


def _check_frame(rgb: np.ndarray) -> None:
    if not isinstance(rgb, np.ndarray) or rgb.dtype != np.uint8 or rgb.shape[2:] != (3,):
        raise WalkguideError("a frame is an array of H x W x 3 bytes, in RGB order")
    if min(rgb.shape[:2]) < SMALLEST_SIDE:
        raise WalkguideError(
            f"the frame is {rgb.shape[1]}x{rgb.shape[0]}; each side needs {SMALLEST_SIDE} pixels"
        )
