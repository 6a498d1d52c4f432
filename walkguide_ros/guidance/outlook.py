"""One scene's answer: for the plan, for the arc being steered, and for turning on the spot."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from walkguide_ros.geometry.route import REACH, Route
from walkguide_ros.guidance.braking import CREEP_SPEED, PIVOT_RATE
from walkguide_ros.guidance.cells import Cells
from walkguide_ros.guidance.corridor import Survey, survey
from walkguide_ros.guidance.decision import Action, Decision, Hazard, Reason, Scene
from walkguide_ros.guidance.encounters import collision, is_leader
from walkguide_ros.guidance.leave import Leave
from walkguide_ros.guidance.ranging import Ranger
from walkguide_ros.guidance.rules import judge
from walkguide_ros.guidance.things import Thing
from walkguide_ros.guidance.tracks import Mover
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind
from walkguide_ros.perception.signals import Signal
from walkguide_ros.settings import DECISION_LIFETIME, Settings

TIGHTEST = 3.0
"""Per metre. A tighter arc is a turn on the spot."""
SAME_LINE = 0.04
MAY_TURN = (
    *(Reason.OBSTACLE, Reason.DOOR, Reason.OVERHANG, Reason.STEP),
    *(Reason.ROUGH, Reason.UNSURE, Reason.UNSEEN),
)
NO_TURN_BESIDE = (Kind.DROP, Kind.STAIRS, Kind.KERB, Kind.ROAD, Kind.CROSSWALK)
RING = np.mgrid[-1:1.01:0.1, -1:1.01:0.1].reshape(2, -1).T
RING = RING[np.hypot(*RING.T) <= 1]


@dataclass(frozen=True)
class Outlook:
    scene: Scene
    cells: Cells
    """Along the plan."""
    things: list[Thing]
    kind_of: np.ndarray
    settings: Settings
    road_ok: bool
    signal: Signal
    in_the_way: list[Hazard]
    """What rises from below the picture, and may stand on the route."""
    ranger: Ranger | None = None
    movers: list[Mover] = field(default_factory=list)
    leaves: list[Leave] = field(default_factory=list)
    travel: float = 0.0
    speed: float = 0.0

    def survey(self, creeps: bool = False) -> Survey:
        found = self._survey(self.scene, self.cells, creeps)
        return self.ranger.survey(found) if self.ranger else found

    def decide(self, found: Survey, steering: tuple[float, float] | None, creep: bool) -> Decision:
        """`found` is `survey()`."""
        decision = self._steered(found, steering, False)
        if not creep or decision.reason == Reason.ARRIVED:
            return decision
        if decision.max_speed < CREEP_SPEED:
            crept = self._steered(self.survey(creeps=True), steering, True)
            if crept.action == Action.STOP and decision.action == Action.STOP:
                return replace(decision, reason=crept.reason, cause=crept.cause, max_turn_rate=0.0)
            if crept.max_speed > decision.max_speed:
                decision = replace(
                    decision, max_speed=crept.max_speed, max_turn_rate=crept.max_turn_rate
                )
        speed = min(decision.max_speed, CREEP_SPEED)
        return replace(
            decision, action=Action.SLOW, reason=Reason.CREEP, cause=None, max_speed=speed
        )

    def _steered(
        self, found: Survey, steering: tuple[float, float] | None, creeps: bool
    ) -> Decision:
        route, motion = self.scene.route, self.settings.motion
        meeting = collision(self.movers, route, self.speed, self.settings)
        decision = judge(found, self.things, route, motion, meeting)
        cause = decision.cause
        if (
            decision.max_speed
            and decision.reason == Reason.OBSTACLE
            and cause
            and is_leader(cause, self.movers, route)
        ):
            decision = replace(decision, reason=Reason.FOLLOWING)
        if steering and any(steering) and decision.action != Action.STOP:
            speed, turn_rate = steering
            if abs(turn_rate) < TIGHTEST * speed:
                decision = self._along_arc(decision, turn_rate / speed, creeps)
            elif turn_rate and not self._may_turn():
                return decision.halted(Reason.NO_TURN)
        if decision.action == Action.STOP and decision.reason in MAY_TURN and self._may_turn():
            return replace(decision, max_turn_rate=min(PIVOT_RATE, motion.max_turn_rate))
        return decision

    def _along_arc(self, decision: Decision, curvature: float, creeps: bool) -> Decision:
        route, motion = self.scene.route, self.settings.motion
        decision, top = replace(decision, curvature=curvature), decision.max_speed
        stopping = top * (motion.delay + DECISION_LIFETIME) + top**2 / (2 * motion.braking)
        length = min(stopping + motion.margin, route.length)
        # Without memory the arc is judged where it comes into view.
        length = length if self.scene.recall else min(max(length, self.scene.blind), REACH)
        arc = Route.arc(curvature, min(length, math.pi / 2 / max(abs(curvature), 1e-6)))
        if np.abs(arc.points - route.at(arc.distances)).max() < SAME_LINE:
            return decision
        scene = replace(self.scene, route=arc)
        cells = Cells.of(scene, self.kind_of, max(arc.length, scene.blind) + 1.0)
        other = judge(self._survey(scene, cells, creeps), [], arc, motion, is_arc=True)
        if other.max_speed >= top:
            return decision
        if other.action == Action.STOP:
            return decision.halted(other.reason, other.cause)
        # Steering wavers, so a slower arc is news only when the handler must step in.
        if other.reason == Reason.NARROW and other.max_speed < 2 * motion.gap_speed:
            decision = replace(decision, reason=other.reason, cause=other.cause)
        return replace(decision, action=Action.SLOW, max_speed=other.max_speed)

    def _survey(self, scene: Scene, cells: Cells, creeps: bool) -> Survey:
        for leave in self.leaves:
            cells = leave.allow(cells, self.kind_of, self.travel)
        if creeps:
            cells = cells.allowing(*self._overruled())
        found = survey(cells, scene, self.kind_of, self.settings.handler, self.road_ok, self.signal)
        for hazard in () if creeps else self.in_the_way:
            found = found.blocked_by(hazard)
        return found

    def _overruled(self) -> tuple[np.ndarray, np.ndarray]:
        """What creep takes for a false stop, among labels and among marks."""
        kinds = [Kind.SOLID, Kind.ROUGH, Kind.UNSURE]
        marked = np.isin(self.kind_of, kinds)
        marked[Label.UNLABELED] = False  # depth reads nothing there, as over a deep drop
        if self.scene.relief and not self.scene.relief.is_estimate:
            kinds += [Kind.DROP, Kind.STAIRS]  # a sensor would have measured real ones
        labelled = np.isin(self.kind_of, kinds)
        return np.where(labelled, np.inf, -np.inf), np.where(marked, np.inf, -np.inf)

    def _may_turn(self) -> bool:
        """Whether the handler can walk round the robot without meeting a drop or a road."""
        scene, handler = self.scene, self.settings.handler
        is_edge = np.isin(self.kind_of, NO_TURN_BESIDE)
        is_edge[self.kind_of == Kind.ROAD] = not self.road_ok
        radius = math.hypot(handler.behind, handler.offset) + 0.1
        marks = [one.marks for one in (scene.relief, scene.recall) if one]
        if scene.recall:
            labels, is_known, _ = scene.recall.ground(RING * radius)
            if is_known.mean() > 0.25:
                return (is_edge[labels] & is_known).sum() < 3 and not any(
                    is_edge[one.names[np.hypot(*one.points.T) < radius]].any() for one in marks
                )
        # Little is known of the ground round about, so the nearest that shows must speak for it.
        labels, visible = scene.labels_under(
            RING * (radius, radius) + (scene.blind - radius / 2, 0)
        )
        return not (is_edge[labels] & visible).any() and not any(
            is_edge[one.names[np.hypot(*one.points.T) < scene.blind + 1]].any() for one in marks
        )
