"""One walk in lockstep: render, ask the guide, move everyone, judge."""

import math
import shutil
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import written_whole
from walkguide_ros.geometry import camera as optics
from walkguide_ros.io.exchange import Link, Mount, Sensed
from walkguide_ros.sim import gazebo
from walkguide_ros.sim.dice import Dice
from walkguide_ros.sim.loop.chart import Chart
from walkguide_ros.sim.loop.handler import Handler
from walkguide_ros.sim.loop.pair import CAMERA_AHEAD, CAMERA_HEIGHT
from walkguide_ros.sim.loop.planner import CELL, Planner, pursue
from walkguide_ros.sim.loop.record import TRACE, VIDEO, Record
from walkguide_ros.sim.loop.referee import Referee
from walkguide_ros.sim.loop.robot import Robot
from walkguide_ros.sim.loop.scenarios import set_up
from walkguide_ros.sim.loop.sensor import HEIGHT, HFOV, WIDTH, Sensor
from walkguide_ros.sim.loop.site import Grid, Site
from walkguide_ros.sim.loop.verdict import Trial, Verdict
from walkguide_ros.sim.world import Camera, Shot

Connect = Callable[[Mount, dict[str, object], Path | None, bool], AbstractContextManager[Link]]
"""Takes the mount, the settings, the bag to record and whether to draw overlays."""
LONGEST_STEP, REPLAN_S, PRESS_S = 0.1, 1.0, 0.2
EPOCH = 100.0
"""The robot's clock when the walk begins. ROS takes a stamp of zero to mean none."""
VERDICT = "verdict.json"


def run(
    trial: Trial,
    connect: Connect,
    out: Path | None = None,
    *,
    video: bool = False,
    bag: bool = False,
) -> Verdict:
    """`out` gets the verdict, a trace and a chart, and a video and bag if asked."""
    walk = Walk(trial)
    lens = optics.Camera.from_hfov(WIDTH, HEIGHT, HFOV)
    mount = Mount(lens, (CAMERA_AHEAD, 0.0, CAMERA_HEIGHT), walk.stage.pitch)
    camera = Camera(WIDTH, HEIGHT, math.radians(HFOV), depth=trial.depth, labels=False)
    if out:
        _clear(out)
    with ExitStack() as stack:
        shoot, record = stack.enter_context(gazebo.filming(walk.world, camera)), None
        if out:
            chart, fps = Chart(walk.stage, walk.site), trial.fps if video else None
            record = stack.enter_context(Record(out, chart, walk.pair, walk.planner, fps))
        bag_path = out / "bag" if out and bag else None
        link = connect(mount, dict(trial.settings), bag_path, video and out is not None)
        walk.play(stack.enter_context(link), shoot, record)
    verdict = walk.referee.verdict(trial)
    if out:
        with written_whole(out / VERDICT) as path:
            path.write_text(verdict.model_dump_json(indent=1) + "\n")
    return verdict


class Walk:
    def __init__(self, trial: Trial) -> None:
        self.stage = stage = set_up(trial.scenario, trial.seed)
        self.world = stage.world()
        self.site = site = Site(stage, self.world)
        dice = [Dice(stage.count(0, 2**62)) for _ in range(3)]
        self._robot = Robot(stage, site, dice[0])
        self.pair = self._robot.pair
        self._handler = Handler(stage.habit, self.pair, dice[1])
        self._sensor = Sensor(dice[2], stage.weather == "dusk", stage.loss)
        grid = Grid(site.low, site.high, CELL)
        self.planner = Planner(grid, site.prior_map(grid), stage.goal)
        self.referee = Referee(stage, site, self.pair)
        self._steps_a_frame = math.ceil(1 / trial.fps / LONGEST_STEP - 1e-6)
        self._seconds = 1 / trial.fps / self._steps_a_frame
        self._pressed = -math.inf
        self._rendered: tuple[object, Shot] | None = None

    def play(self, link: Link, shoot: gazebo.Shoot, record: Record | None) -> None:
        pair, stage, seconds, step = self.pair, self.stage, self._seconds, 0
        while not self.referee.is_over:
            frame_due = step % self._steps_a_frame == 0
            sensed = self._sense(shoot, frame_due, step % round(REPLAN_S / seconds) == 0)
            answer = link.step(sensed)
            if answer.scan is not None and stage.planner_sees:
                self.planner.see(answer.scan, pair)
            if press := self._handler.hear(answer, pair.time, seconds):
                self._pressed = press.time
            self.referee.hear(answer, press, self.planner.plan, self._sensor.lost_at)
            if record:
                record.add(sensed, answer, frame_due)
            self._robot.step(answer.velocity, seconds)
            self._handler.follow(pair, seconds)
            stage.step(pair, seconds)
            self.referee.look()
            step += 1

    def _render(self, shoot: gazebo.Shoot) -> Shot:
        """Rendering is the largest cost of a walk, so a still scene is rendered once."""
        poses = self._robot.camera(), self.stage.places()
        if self._rendered is None or self._rendered[0] != poses:
            self._rendered = poses, shoot(*poses)
        return self._rendered[1]

    def _sense(self, shoot: gazebo.Shoot, frame_due: bool, plan_due: bool) -> Sensed:
        pair, robot, shot, plan = self.pair, self._robot, None, None
        if frame_due:
            shot = self._sensor.take(pair, lambda: self._render(shoot))
        if plan_due:
            self.planner.replan(pair)
            plan = robot.in_odometry(self.planner.plan)
        return Sensed(
            EPOCH + pair.time,
            robot.odometry(),
            pursue(self.planner.plan, pair),
            shot.rgb if shot else None,
            shot.depth if shot else None,
            plan,
            frozenset({"proceed"} if pair.time - self._pressed <= PRESS_S + 1e-6 else ()),
        )


def _clear(out: Path) -> None:
    """Nothing of an earlier run may pass for this one's."""
    out.mkdir(parents=True, exist_ok=True)
    if any(out.iterdir()) and not (out / TRACE).is_file():
        raise WalkguideError(f"{out} holds something other than a run: give an empty folder")
    for name in (VERDICT, VIDEO):
        (out / name).unlink(missing_ok=True)
    if (out / "bag").is_dir():
        shutil.rmtree(out / "bag")
