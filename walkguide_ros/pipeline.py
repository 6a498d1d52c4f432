"""The one pipeline behind the nodes, the command line and the Python API."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.geometry.camera import Camera
from walkguide_ros.geometry.ground import GroundView, Pose
from walkguide_ros.geometry.route import REACH, Route
from walkguide_ros.guidance.announcer import Announcer
from walkguide_ros.guidance.corridor import survey
from walkguide_ros.guidance.crossing import crossing_bearing
from walkguide_ros.guidance.decision import Action, Decision, Fault, Reason, Scene
from walkguide_ros.guidance.describe import describe, describe_fault
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.guidance.ranging import Ranger
from walkguide_ros.guidance.rules import judge
from walkguide_ros.guidance.things import find_things
from walkguide_ros.guidance.walk import Walk
from walkguide_ros.perception.depth_cloud import Cloud
from walkguide_ros.perception.depth_marks import Relief, with_shapes
from walkguide_ros.perception.depth_relief import estimated_relief, measured_relief
from walkguide_ros.perception.exposure import exposure_fault
from walkguide_ros.perception.monocular import MonocularModel, scaled
from walkguide_ros.perception.policy import Kind, Policy
from walkguide_ros.perception.scene_model import SceneModel
from walkguide_ros.perception.signals import SignalReader
from walkguide_ros.settings import Settings

SMALLEST_SIDE = 32
LEAST_DEPTH = 0.05
"""The share of a depth image that must hold readings."""
NO_DEPTH_SOURCE = "none, so distances assume flat ground"


class Guide:
    """Takes a frame and a goal, and returns the decision.

    >>> guide = Guide(Settings.from_names({"camera.pitch": 10}))
    >>> guide.decide(rgb, goal=(0.5, 0.6)).action
    <Action.GO: 2>

    One guide follows one walk, on one thread. Bad input raises `WalkguideError`.
    """

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self.phrases = Phrases.read(self.settings.guidance.phrases)
        self.kind_of = Policy.read(self.settings.guidance.policy).kinds()
        self.model = SceneModel(self.settings.model, self.kind_of)
        self.signals = SignalReader(self.settings.model)
        name, threads = self.settings.model.depth, self.settings.model.threads
        self.monocular = MonocularModel(name, threads) if name else None
        self.reset()

    def reset(self) -> None:
        """Starts a new walk."""
        self.walk, self.announcer = Walk(), Announcer()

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
        """
        decision = self.look(rgb, goal, plan, camera, pose, stamp, lambda: depth)
        return self.announcer.voiced(decision, self.phrases, stamp)

    def look(
        self,
        rgb: np.ndarray,
        goal: tuple[float, float] | None,
        plan: np.ndarray | None,
        camera: Camera | None,
        pose: Pose | None,
        stamp: float | None,
        depth: Callable[[], np.ndarray | None] = lambda: None,
    ) -> Decision:
        """`decide` without the speech, for a caller that may yet overrule the decision.

        `depth` is called after inference, so an image that trails its frame costs no wait. It may
        raise `Fault`.
        """
        _check_frame(rgb)
        view = view_of(rgb, self.settings, camera, pose)
        route = _route(view, goal, plan)
        small = self.model.shrink(rgb)
        try:
            if dazzle := exposure_fault(small):
                raise Fault(Reason(dazzle), "the frame shows no ground")
            labels = self.model.labels(small)
            if relief := self._measure(depth, labels, view, stamp):
                view = replace(view, pose=relief.footing.pose)
                route = route if goal is None else _route(view, goal, None)
            scene = self._with_signal(rgb, Scene(labels, view, route, relief), stamp)
            if self.monocular and not relief:
                return self._estimate(self.monocular, rgb, scene, stamp)
        except Fault as fault:
            return replace(stopped(fault, self.phrases), path_polygon=route.polygon())
        return self.judge(scene, stamp)

    def depth_source(self, scene: Scene) -> str:
        """For logs and diagnostics: where a scene's distances came from."""
        if scene.relief is None:
            return NO_DEPTH_SOURCE
        return (
            self.monocular.description if self.monocular and scene.relief.is_estimate else "sensor"
        )

    def judge(self, scene: Scene, stamp: float | None = None) -> Decision:
        """The decision for a frame that is already labelled, without its speech."""
        walk, now = (Walk(), 0.0) if stamp is None else (self.walk, stamp)
        signal = scene.signal if stamp is None else walk.signal.believed(scene.signal, stamp)
        corridor = survey(scene, self.kind_of, self.settings.handler, walk.road_ok, signal)
        things = find_things(scene, self.kind_of)
        for thing in things:
            if thing.is_footless and walk.may_be_in_the_way(thing.hazard, now):
                corridor = corridor.blocked_by(thing.hazard)
        if scene.relief:
            ranger = Ranger(scene, scene.relief, with_shapes(self.kind_of))
            corridor, things = ranger.survey(corridor), ranger.things(things)
        walk.note_surface(self.kind_of[corridor.surface] == Kind.FOOTWAY, now)
        decision = walk.steady(judge(corridor, things, scene.route, self.settings.motion), now)
        decision = replace(decision, signal=signal)
        words = describe(decision, scene, things, corridor.surface, self.kind_of, self.phrases)
        return replace(decision, descriptions=words, scene=scene)

    def _with_signal(self, rgb: np.ndarray, scene: Scene, stamp: float | None) -> Scene:
        bearing = crossing_bearing(scene, self.kind_of, stamp is None or self.walk.road_ok)
        if bearing is None:
            return scene
        return replace(scene, signal=self.signals.read(rgb, scene.view, bearing).state)

    def _measure(
        self,
        fetch: Callable[[], np.ndarray | None],
        labels: np.ndarray,
        view: GroundView,
        stamp: float | None,
    ) -> Relief | None:
        mode, walk = self.settings.depth.mode, Walk() if stamp is None else self.walk
        if mode == "ignored":
            return None
        if (depth := fetch()) is None:
            if mode == "required":
                raise Fault(Reason.NO_DEPTH, "no depth image has come, and depth.mode requires one")
            if walk.has_depth:
                raise Fault(Reason.NO_DEPTH, "this walk had depth images, and this frame has none")
            return None
        cloud = Cloud.from_sensor(depth, view.camera)
        walk.has_depth = True
        if np.count_nonzero(cloud.inverse) < LEAST_DEPTH * cloud.inverse.size:
            raise Fault(
                Reason.NO_DEPTH,
                "the depth image has almost no readings; are floats metres, integers millimetres?",
            )
        relief = measured_relief(cloud, labels, self.kind_of, view.pose, walk.lean)
        walk.note_lean(relief.footing.lean)
        return relief

    def _estimate(
        self, model: MonocularModel, rgb: np.ndarray, scene: Scene, stamp: float | None
    ) -> Decision:
        cloud = scaled(model.predict(rgb), model.is_metric, self.kind_of[scene.labels], scene.view)
        if cloud is not None:
            relief = estimated_relief(cloud, scene.labels, self.kind_of, scene.view.pose)
            return self.judge(replace(scene, relief=relief), stamp)
        # Close to a wall no ground shows, and the wall is the better reason to give.
        if (decision := self.judge(scene, stamp)).action != Action.STOP:
            raise Fault(Reason.NO_DEPTH, "the depth model's output does not fit the ground")
        return decision


def view_of(
    rgb: np.ndarray, settings: Settings, camera: Camera | None = None, pose: Pose | None = None
) -> GroundView:
    mount = settings.camera
    return GroundView(
        camera or Camera.from_hfov(rgb.shape[1], rgb.shape[0], mount.hfov),
        pose or Pose.from_angles(mount.height, mount.pitch),
    )


def stopped(fault: Fault, phrases: Phrases) -> Decision:
    """The decision when there is no scene to judge, without its speech."""
    decision = Decision(fault.reason, detail=str(fault))
    return replace(decision, descriptions=describe_fault(decision, phrases))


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
