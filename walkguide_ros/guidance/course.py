"""Judges each frame of a walk in the light of where the pair has been and what it is crossing."""

import math
from dataclasses import replace

import numpy as np

from walkguide_ros.geometry.position import Position
from walkguide_ros.geometry.route import REACH
from walkguide_ros.guidance.braking import CREEP_SPEED, safe_speed
from walkguide_ros.guidance.cells import CORE, STATIONS, Cells
from walkguide_ros.guidance.closure import Closure
from walkguide_ros.guidance.corridor import Survey
from walkguide_ros.guidance.decision import Action, Decision, Fault, Reason, Scene
from walkguide_ros.guidance.describe import describe
from walkguide_ros.guidance.frozen import FrozenWatch
from walkguide_ros.guidance.leave import Edge
from walkguide_ros.guidance.lookout import Lookout
from walkguide_ros.guidance.notices import Notice, notices
from walkguide_ros.guidance.outlook import Outlook
from walkguide_ros.guidance.passage import Passage
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.guidance.ranging import Ranger
from walkguide_ros.guidance.steady import Steady
from walkguide_ros.guidance.things import find_feet, find_things
from walkguide_ros.guidance.upright import with_walls
from walkguide_ros.perception.depth_marks import with_shapes
from walkguide_ros.perception.policy import Kind
from walkguide_ros.perception.signals import Signal
from walkguide_ros.settings import DECISION_LIFETIME, Settings

STEADY_GAP = 0.3
"""Seconds for which a gap must show before the pair is held in single file past it."""
KERB_SPEED, FAR_KERB_NOTICE = 0.6, 4.5


class Course:
    def __init__(self, is_walk: bool = True) -> None:
        """A lone picture has no signal history, so its one reading is believed."""
        self.lookout, self.passage, self.steady = Lookout(), Passage(), Steady()
        self.outlook: Outlook | None = None
        self.notices: list[Notice] = []
        self._is_walk, self._frozen = is_walk, FrozenWatch()
        self._steering: tuple[float, float] | None = None
        self._was_steered = False
        self._escaped, self._escaped_at = 0.0, -math.inf
        self._gap: Closure | None = None
        self._gap_since, self._gap_ends = math.inf, -math.inf
        self._measured_kerb = -math.inf

    @property
    def is_driven(self) -> bool:
        """Whether the planner wants to move, as far as is known."""
        return any(self._steering) if self._steering else not self._was_steered

    def move(
        self,
        picture: np.ndarray | None,
        stamp: float,
        position: Position | None,
        steering: tuple[float, float] | None,
        allowed: float,
        settings: Settings,
    ) -> None:
        odometer = self.lookout.odometer
        if position is None and odometer.position:
            raise Fault(Reason.NO_POSE, "this walk had a position, and this frame has none")
        self.lookout.picture = picture
        self._steering, self._was_steered = steering, self._was_steered or steering is not None
        wanted = max(steering[0], 0) if steering else math.inf if self.is_driven else 0
        if not odometer.advance(position, stamp, min(allowed, wanted), settings.motion):
            self.lookout.forget()
        if picture is not None and self._frozen.is_frozen(picture, odometer, steering is not None):
            raise Fault(Reason.FROZEN, "the camera sends the same pixels while the robot moves")

    def judge(
        self,
        scene: Scene,
        kind_of: np.ndarray,
        settings: Settings,
        words: Phrases,
        creeps: bool,
        now: float,
    ) -> Decision:
        lookout, kind_of = self.lookout, with_shapes(kind_of)
        signal = lookout.signal.believed(scene.signal, now) if self._is_walk else scene.signal
        self.passage.walked(lookout.odometer.travel, signal, now)
        self.outlook = outlook = self._look(scene, kind_of, settings, signal, now)
        self._escaped = 0.0
        found = self._in_single_file(outlook.survey(), settings, now)
        if not outlook.leaves:
            lookout.note_surface(kind_of[found.surface] == Kind.FOOTWAY)
        decision = outlook.decide(found, self._steering, creeps)
        self.notices = notices(
            decision, outlook.things, scene.route, words, settings.speech.verbosity
        )
        self._note_kerb(outlook, settings)
        decision = self._over_edges(decision, settings, words)
        is_new = signal == Signal.WALK and lookout.signal.is_new(now)
        decision = replace(decision, signal=signal, is_walk_new=is_new, scene=outlook.scene)
        told = describe(decision, scene, outlook.things, found.surface, kind_of, words)
        return replace(decision, descriptions=told)

    def whereabouts(self, settings: Settings, words: Phrases) -> str:
        travel = self.lookout.odometer.travel
        leave = self.passage.crossing(travel, settings.handler.behind)
        if leave is None or leave.edge != Edge.STREET:
            return ""
        # From the handler, who is the one to find it.
        travel -= settings.handler.behind
        back, on = max(travel - leave.start, 0), leave.end - travel
        key = "in_road_ahead" if on <= back else "in_road_behind"
        return words.say(key, distance=words.distance(min(back, on)))

    def escape(self, fault: Decision, settings: Settings, now: float) -> Decision:
        """Creep may take a blind robot out of a road, along a way last seen to have no drop."""
        outlook, behind = self.outlook, settings.handler.behind
        leave = outlook and self.passage.crossing(outlook.travel, behind)
        if not (outlook and leave) or fault.reason == Reason.TWO_GUIDES:
            return fault
        block = outlook.survey(creeps=True).block
        room = min(leave.end - outlook.travel + behind, REACH)
        room = min(room, block.distance - settings.motion.margin) if block else room
        self._escaped += CREEP_SPEED * min(now - self._escaped_at, DECISION_LIFETIME)
        self._escaped_at = now
        if self._escaped >= room:
            return fault
        return replace(
            fault,
            action=Action.SLOW,
            reason=Reason.CREEP,
            max_speed=CREEP_SPEED,
            max_turn_rate=settings.motion.max_turn_rate * CREEP_SPEED,
        )

    def _look(
        self, scene: Scene, kind_of: np.ndarray, settings: Settings, signal: Signal, now: float
    ) -> Outlook:
        lookout, odometer = self.lookout, self.lookout.odometer
        under_way = self.passage.crossing(odometer.travel, 0)
        if under_way and under_way.edge == Edge.STAIRS:
            lookout.forget()  # nothing on a flight lies where flat ground would put it
        scene = with_walls(scene, kind_of) if odometer.position else scene
        feet = find_feet(scene, kind_of)
        things = find_things(feet, scene.route, kind_of)
        scene, movers, is_unbroken = lookout.see(scene, feet, things, kind_of)
        # A thing is cleared only by having been seen to leave the view beside the path.
        in_the_way = [
            thing.hazard
            for thing in things
            if thing.is_footless
            and (not is_unbroken or self.steady.is_stopped_for(thing.hazard))
            and not (
                scene.recall
                and scene.recall.is_placed(thing.hazard._replace(distance=1).point[None])[0]
            )
        ]
        cells = Cells.of(scene, kind_of)
        for leave in self.passage.leaves:
            leave.look(cells, kind_of, odometer.travel, now)
        ranger = Ranger(scene, scene.relief, kind_of) if scene.relief else None
        return Outlook(
            scene,
            cells,
            ranger.things(things) if ranger else things,
            kind_of,
            settings,
            lookout.may_be_lane(cells, kind_of),
            signal,
            in_the_way,
            ranger,
            movers,
            self.passage.leaves,
            odometer.travel,
            odometer.speed,
        )

    def _in_single_file(self, found: Survey, settings: Settings, now: float) -> Survey:
        """A gap holds until the handler too is through it."""
        travel, gap = self.lookout.odometer.travel, found.narrowing
        self._gap_since = min(self._gap_since, now) if gap else math.inf
        last_chance = 0.0 if found.has_memory else found.blind
        if gap and gap.distance <= last_chance + 0.3 and now - self._gap_since >= STEADY_GAP:
            ends = travel + max(gap.distance, last_chance) + settings.handler.behind
            self._gap, self._gap_ends = gap, ends + 0.3
        elif self._gap and self._gap.hazard and travel < self._gap_ends:
            beside = Closure(self._gap.reason, 0.0, self._gap.hazard._replace(distance=0.0), 0.0)
            return replace(found, narrowing=beside)
        return found

    def _note_kerb(self, outlook: Outlook, settings: Settings) -> None:
        """Where footway was taken for road, the kerb lies some way past the start of a crossing."""
        across = outlook.cells.holding(outlook.kind_of == Kind.KERB)[:, CORE].any(1)
        is_underfoot = -settings.handler.behind < self._measured_kerb - outlook.travel < 0.5
        if outlook.leaves and across.any() and not is_underfoot:
            self._measured_kerb = outlook.travel + float(STATIONS[across.argmax()])

    def _over_edges(self, decision: Decision, settings: Settings, words: Phrases) -> Decision:
        """The handler takes a kerb or a stair by feel, so the robot eases over them."""
        travel, behind, motion = (
            self.lookout.odometer.travel,
            settings.handler.behind,
            settings.motion,
        )
        speed = decision.max_speed
        for leave in self.passage.leaves:
            if leave.edge == Edge.STAIRS and not leave.is_left(travel - behind):
                speed = min(speed, CREEP_SPEED)
            elif leave.edge != Edge.PAVING:
                for kerb in (leave.start, self._measured_kerb, leave.end):
                    if travel - behind < kerb < math.inf:
                        speed = min(speed, safe_speed(kerb - travel, motion, KERB_SPEED))
            if leave.edge == Edge.STREET and 0 < leave.end - travel < FAR_KERB_NOTICE:
                text = words.say("far_side", distance=words.distance(leave.end - travel))
                self.notices.insert(0, Notice("far side", text))
        if speed == decision.max_speed:
            return decision
        return replace(decision, action=Action.SLOW, max_speed=speed)
