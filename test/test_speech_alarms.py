import pytest

from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.speech.alarms import Alarms, Heard

PHRASES = Phrases.read()
GO, HELD = Heard("clear", moving=True), Heard("obstacle")
STEP = 0.05


class Watch:
    """Two seconds into a healthy walk, unless it is `cold`."""

    def __init__(self, cold=False):
        self.alarms, self.wall = Alarms(), 100.0
        assert cold or self.run(2, GO, "open") == []

    def run(self, seconds, decision=None, gate=None):
        """The lines that are said, each with the seconds since this call."""
        said = []
        for step in range(round(seconds / STEP)):
            self.wall += STEP
            if decision:
                self.alarms.on_decision(decision)
            if gate and step % 20 == 0:
                self.alarms.on_gate(gate)
            if line := self.alarms.line(PHRASES, self.wall):
                said.append((line, step * STEP))
        return said


def alarm(key, *times):
    return [(f"Stop. {PHRASES.alarms[key]}", pytest.approx(one, abs=0.2)) for one in times]


def test_a_dead_guide_is_said_until_it_is_back():
    watch = Watch()
    assert watch.run(35, None, "no decision") == alarm("no_guide", 0.5, 15.5, 30.5)
    assert watch.run(10, Heard("starting"), "no decision") + watch.run(30, GO, "open") == []


def test_nodes_that_never_come_are_said_well_after_the_start():
    assert Watch(cold=True).run(25, None, "no decision") == alarm("no_guide", 20)
    assert Watch(cold=True).run(25, GO) == alarm("no_gate", 20)


def test_a_guide_may_pause_while_it_loads():
    watch = Watch(cold=True)
    assert watch.run(1, Heard("starting")) + watch.run(5) + watch.run(5, GO, "open") == []


@pytest.mark.parametrize("gate", [None, "no decision", "stale decision", "bad_settings: rate"])
def test_a_gate_that_is_dead_or_deaf_to_the_guide_is_said(gate):
    assert Watch().run(20, GO, gate) == alarm("no_gate", 1.5, 16.5)


def test_a_planner_that_falls_silent_is_said_once_each_time():
    watch = Watch()
    for _ in range(2):
        assert watch.run(40, GO, "no command") == alarm("no_command", 0.5)
        assert watch.run(1, GO, "open") == []


def test_a_planner_that_gave_up_during_a_stop_is_said_when_the_way_clears():
    watch = Watch()
    assert watch.run(10, HELD, "no command") == []
    assert watch.run(2, GO, "no command") == alarm("no_command", 0.5)


@pytest.mark.parametrize("end", [Heard("arrived"), Heard("no_route"), Heard("clear", True, 0.4)])
def test_no_command_is_no_alarm_before_a_walk_or_after_its_end(end):
    assert Watch(cold=True).run(30, GO, "no command") == []
    watch = Watch()
    assert watch.run(0.3, GO, "no command") + watch.run(5, end, "no command") == []
    assert watch.run(5, GO, "no command") == []


def test_a_bad_command_is_said_at_once_but_does_not_chatter():
    watch = Watch()
    said = [watch.run(0.5, GO, gate) for gate in ["command is not finite", "open"] * 4]
    assert said == [alarm("bad_command", 0)] + [[]] * 7


def test_an_alarm_in_the_road_says_where_the_pair_is():
    watch = Watch()
    watch.run(1, GO._replace(whereabouts="Still in the road."), "open")
    assert watch.run(1)[0][0] == f"Stop. {PHRASES.alarms['no_guide']} Still in the road."


@pytest.mark.parametrize("jump", [-50, 0, 50])
def test_a_jump_or_halt_of_its_own_clock_blames_nobody(jump):
    watch = Watch()
    assert not any(watch.alarms.line(PHRASES, watch.wall + jump) for _ in range(100))
    watch.wall += jump
    assert watch.run(1) == alarm("no_guide", 0.5)


@pytest.mark.parametrize(("gate", "count"), [("no command", 1), ("open", 0)])
def test_a_goal_that_the_planner_never_steers_for_is_no_route(gate, count):
    watch = Watch(cold=True)
    watch.run(2, GO, "no command")
    watch.alarms.on_goal()
    assert [line for line, _ in watch.run(30, GO, gate)] == ["Stop. I have no route."] * count
