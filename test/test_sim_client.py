"""The Gazebo client keeps up with a server that renders slowly."""

import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from time import sleep
from types import SimpleNamespace
from unittest.mock import MagicMock

from walkguide_ros.sim.gazebo import CLIENT

POLL_S = 0.002


class SlowServer:
    """Renders every step that it is asked for, each in the time of ten polls."""

    def __init__(self):
        self.steps = 0
        self.renderer = ThreadPoolExecutor(1)

    def subscribe(self, kind, topic, callback):
        self.publish = callback

    def request(self, service, request, *_):
        if getattr(request, "multi_step", None) == 1:
            self.steps += 1
            self.renderer.submit(self.render, self.steps)
        return True, SimpleNamespace(data=True)

    def render(self, step):
        sleep(10 * POLL_S)
        header = SimpleNamespace(stamp=SimpleNamespace(sec=step, nsec=0))
        self.publish(SimpleNamespace(header=header, data=bytes([step])))


def test_a_slow_server_is_not_flooded_and_its_picture_is_the_newest(monkeypatch):
    server, bindings = SlowServer(), MagicMock(WorldControl=SimpleNamespace)
    bindings.Node.return_value = server
    messages = [f"gz.msgs11.{name}_pb2" for name in ("boolean", "image", "pose_v", "world_control")]
    for name in ("gz", "gz.msgs11", "gz.transport14", *messages):
        monkeypatch.setitem(sys.modules, name, bindings)
    rig_class = runpy.run_path(str(CLIENT))["Rig"]
    rig_class.look.__globals__.update(POLL_S=POLL_S, TIMEOUT_S=5)
    rig = rig_class(SimpleNamespace(poll=lambda: None), 1.0, ["/camera"])
    rig.wait_for_cameras()
    assert rig.look({"rig": [0] * 7}) == bytes([server.steps])
    assert server.steps < 30
