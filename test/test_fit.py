"""The language models' training loop, on a straight line."""

from itertools import count
from types import SimpleNamespace

import pytest
import torch
from accelerate import Accelerator

from walkguide_ros.errors import WalkguideError
from walkguide_ros.training import fit as fitting
from walkguide_ros.training.fit import Plan, decay, fit


class Line(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.slope, self.height = (torch.nn.Parameter(torch.zeros(())) for _ in range(2))

    def forward(self, xs):
        noise = 0.01 * torch.randn_like(xs)
        return {"loss": (self.slope * xs + self.height - (2 * xs + 1 + noise)).square().mean()}


def points(number):
    return torch.randn(8, generator=torch.Generator().manual_seed(number))


@pytest.fixture
def trained():
    def trained(file, batch=points, origin="line", boost=lambda _: 1, **changes):
        line, plan = Line(), Plan(**{"steps": 60, "rate": 0.2, "workers": 0} | changes)
        steps = fit(line, batch, plan, Accelerator(), file, origin, boost)
        return steps, line.slope.item(), line.height.item()

    return trained


def test_an_interrupted_run_ends_exactly_where_a_whole_one_does(trained, tmp_path, monkeypatch):
    whole = trained(tmp_path / "whole", accumulate=2)
    assert whole == pytest.approx((60, 2, 1), abs=0.1)
    monkeypatch.setattr(fitting, "CHECKPOINT_SECONDS", 0)

    def interrupted(number):
        if number == 21:
            raise KeyboardInterrupt
        return points(number)

    with pytest.raises(KeyboardInterrupt):
        trained(tmp_path / "cut", interrupted, accumulate=2)
    monkeypatch.undo()
    asked = []
    assert trained(tmp_path / "cut", lambda n: asked.append(n) or points(n), accumulate=2) == whole
    assert asked == list(range(20, 120))


def test_a_time_limit_ends_the_run_and_is_not_granted_again(trained, tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "time", SimpleNamespace(monotonic=count(step=6).__next__))
    first = trained(tmp_path / "run", minutes=1)
    assert first[0] == 1 + 10  # the first step starts the device, and is not timed
    assert trained(tmp_path / "run", minutes=1) == first


def test_another_runs_checkpoint_is_refused(trained, tmp_path):
    trained(tmp_path / "run", steps=1)
    with pytest.raises(WalkguideError, match="another recipe"):
        trained(tmp_path / "run", origin="curve")


def test_a_weight_has_its_own_rate(trained, tmp_path):
    _, slope, height = trained(tmp_path / "run", boost={"slope": 1, "height": 0.1}.get, steps=1)
    assert height == pytest.approx(0.1 * slope)


def test_the_rate_warms_up_and_then_falls_to_nothing():
    assert decay(0) < 0.05 < 0.95 < decay(0.04)
    assert (decay(0.5), decay(1)) == pytest.approx((0.5, 0))


def test_a_run_that_diverges_stops_and_keeps_its_last_good_checkpoint(
    trained, tmp_path, monkeypatch
):
    monkeypatch.setattr(fitting, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(WalkguideError, match="diverged"):
        trained(tmp_path / "run", lambda number: points(number) / (number != 5))
    monkeypatch.undo()
    assert trained(tmp_path / "run") == trained(tmp_path / "whole")
