"""The one pipeline behind the nodes, the command line and the Python API."""

from dataclasses import replace

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.geometry.camera import Camera
from walkguide_ros.geometry.ground import GroundView, Pose
from walkguide_ros.geometry.route import REACH, Route
from walkguide_ros.guidance.announcer import Announcer
from walkguide_ros.guidance.corridor import survey
from walkguide_ros.guidance.decision import Decision, Fault, Reason, Scene
from walkguide_ros.guidance.describe import describe, describe_fault
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.guidance.rules import judge
from walkguide_ros.guidance.things import find_things
from walkguide_ros.guidance.walk import Walk
from walkguide_ros.perception.exposure import exposure_fault
from walkguide_ros.perception.policy import Kind, Policy
from walkguide_ros.perception.scene_model import SceneModel
from walkguide_ros.settings import Settings

SMALLEST_SIDE = 32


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
        """
        decision = self.look(rgb, goal, plan, camera, pose, stamp)
        return self.announcer.voiced(decision, self.phrases, stamp)

    def look(
        self,
        rgb: np.ndarray,
        goal: tuple[float, float] | None,
        plan: np.ndarray | None,
        camera: Camera | None,
        pose: Pose | None,
        stamp: float | None,
    ) -> Decision:
        """`decide` without the speech, for a caller that may yet overrule the decision."""
        _check_frame(rgb)
        view = view_of(rgb, self.settings, camera, pose)
        route = _route(view, goal, plan)
        small = self.model.shrink(rgb)
        if fault := exposure_fault(small):
            decision = stopped(Fault(Reason(fault), "the frame shows no ground"), self.phrases)
            return replace(decision, path_polygon=route.polygon())
        return self.judge(Scene(self.model.labels(small), view, route), stamp)

    def judge(self, scene: Scene, stamp: float | None = None) -> Decision:
        """The decision for a frame that is already labelled, without its speech."""
        walk, now = (Walk(), 0.0) if stamp is None else (self.walk, stamp)
        corridor = survey(scene, self.kind_of, self.settings.handler, walk.road_ok)
        things = find_things(scene, self.kind_of)
        for thing in things:
            if thing.is_footless and walk.may_be_in_the_way(thing.hazard, now):
                corridor = corridor.blocked_by(thing.hazard)
        walk.note_surface(self.kind_of[corridor.surface] == Kind.FOOTWAY, now)
        decision = walk.steady(judge(corridor, things, scene.route, self.settings.motion), now)
        words = describe(decision, scene, things, corridor.surface, self.kind_of, self.phrases)
        return replace(decision, descriptions=words, scene=scene)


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
