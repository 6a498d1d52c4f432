"""The language models' training loop: on Accelerate, resumable, and bounded by steps or by time."""

import logging
import math
import os
import time
from collections import defaultdict, deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import torch
from accelerate import Accelerator
from accelerate.utils import broadcast, send_to_device
from pydantic import Field, PositiveFloat, PositiveInt
from torch import Tensor, nn
from torch.utils.data import DataLoader
from tqdm import tqdm

from walkguide_ros.files import Checked
from walkguide_ros.training.checkpoint import Checkpoint

WARM_UP = 0.04
CHECKPOINT_SECONDS = 60
REPORTS = 20
REPORTED_BATCHES = 40

logger = logging.getLogger(__name__)


class Plan(Checked):
    seed: int = Field(default=0, ge=0)
    steps: PositiveInt
    minutes: PositiveFloat | None = None
    """The run ends after `steps` or after this long, and the rate decays towards the sooner."""
    accumulate: PositiveInt = 1
    rate: PositiveFloat
    weight_decay: float = Field(default=0.01, ge=0)
    workers: int = Field(default=4, ge=0)
    """The most processes that prepare batches, for each training process."""


class _Tuned(nn.Module):
    """What a checkpoint holds: the weights that change, and how far the run is."""

    def __init__(self, weights: list[nn.Parameter]) -> None:
        super().__init__()
        self.weights = nn.ParameterList(weights)
        self.seconds = nn.Buffer(torch.zeros((), dtype=torch.float64))


class _Batches(torch.utils.data.Dataset):
    def __init__(self, batch: Callable[[int], Any]) -> None:
        self._batch = batch

    def __getitem__(self, number: int) -> Any:
        return self._batch(number)


def fit(
    model: nn.Module,
    batch: Callable[[int], Any],
    plan: Plan,
    accelerator: Accelerator,
    file: Path,
    origin: str,
    boost: Callable[[str], float] = lambda name: 1,
) -> int:
    """Trains what requires a gradient, and returns the steps taken. A run in `file` is carried on.

    `batch(number)` gives one process's inputs on the CPU, and must depend only on the number.
    `model(inputs)` gives named losses, of which `loss` is minimised. `origin` names the recipe and
    the data, so that another run's checkpoint is refused. `boost` scales a weight's rate by name.
    """
    groups: dict[float, list[nn.Parameter]] = {}
    for name, weight in model.to(accelerator.device).named_parameters():
        if weight.requires_grad:
            groups.setdefault(plan.rate * boost(name), []).append(weight)
    tuned = _Tuned([weight for weights in groups.values() for weight in weights])
    optimiser = torch.optim.AdamW(
        [{"params": weights, "peak": rate} for rate, weights in groups.items()],
        betas=(0.9, 0.98),
        weight_decay=plan.weight_decay,
        fused=True,
    )
    checkpoint = Checkpoint(file, origin, {"tuned": tuned}, optimiser)
    if step := checkpoint.resume():
        logger.info("carrying on from step %d", step)

    def share_done() -> float:
        by_time = float(tuned.seconds) / (60 * plan.minutes) if plan.minutes else 0
        return max(step / plan.steps, by_time)

    shared = accelerator.prepare(model)
    batches = iter(_loader(batch, plan, step, accelerator))
    bar = tqdm(
        total=plan.steps, initial=step, disable=None if accelerator.is_main_process else True
    )
    recent: dict[str, deque[Tensor]] = defaultdict(lambda: deque(maxlen=REPORTED_BATCHES))
    saved, ticked = time.monotonic(), None  # the first step starts the device, and is not counted
    while (done := share_done()) < 1:
        torch.manual_seed(hash((plan.seed, step, accelerator.process_index)))
        for _ in range(plan.accumulate):
            losses = shared(send_to_device(next(batches), accelerator.device, non_blocking=True))
            accelerator.backward(losses["loss"] / plan.accumulate)
            for name, loss in losses.items():
                recent[name].append(loss.detach())
        accelerator.clip_grad_norm_(tuned.parameters(), 1.0)
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * decay(done)
        optimiser.step()
        optimiser.zero_grad()
        step, now = step + 1, time.monotonic()
        tuned.seconds.add_(_agreed(now - (ticked or now), accelerator))
        ticked = now
        bar.update()
        if accelerator.is_main_process:
            if int(share_done() * REPORTS) > int(done * REPORTS):
                logger.info("step %d, %.0f s: %s", step, tuned.seconds, _summary(recent))
            if now - saved > CHECKPOINT_SECONDS or share_done() >= 1:
                checkpoint.save(step)
                saved = now
    bar.close()
    accelerator.wait_for_everyone()
    return step


def decay(progress: float) -> float:
    """The share of the peak rate: a short warm-up, then half a cosine."""
    return min(1, 0.01 + progress / WARM_UP) * (1 + math.cos(math.pi * progress)) / 2


def loader_workers(most: int, processes: int) -> int:
    cv2.setNumThreads(0)  # the loader's workers are the parallelism
    return max(0, min(most, len(os.sched_getaffinity(0)) // processes - 1))


def _loader(
    batch: Callable[[int], Any], plan: Plan, done: int, accelerator: Accelerator
) -> DataLoader:
    """This process's share of the steps that are left."""
    processes = accelerator.num_processes
    workers = loader_workers(plan.workers, processes)
    a_step = plan.accumulate * processes
    return DataLoader(
        _Batches(batch),
        batch_size=None,
        sampler=range(done * a_step + accelerator.process_index, plan.steps * a_step, processes),
        num_workers=workers,
        # Any other start would pickle `batch`, and with it a tokenizer, a model and its cache.
        multiprocessing_context="fork" if workers else None,
        pin_memory=torch.cuda.is_available(),
    )


def _agreed(seconds: float, accelerator: Accelerator) -> float:
    """The first process's clock, since all must stop on the same step. One alone need not wait."""
    if accelerator.num_processes == 1:
        return seconds
    return broadcast(torch.tensor(seconds, device=accelerator.device)).item()


def _summary(recent: dict[str, deque[Tensor]]) -> str:
    return ", ".join(f"{name} {sum(last) / len(last):.3f}" for name, last in recent.items())
