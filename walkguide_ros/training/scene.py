"""Trains the scene model from a recipe and a data folder."""

import math
import os
from pathlib import Path

import cv2
import torch
from accelerate import Accelerator
from accelerate.utils import set_seed
from safetensors.torch import save_file
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader
from tqdm import tqdm

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import load, written_whole
from walkguide_ros.training.lighting import relight
from walkguide_ros.training.recipe import Recipe, Schedule
from walkguide_ros.training.scene_export import export
from walkguide_ros.training.scene_loss import PartialLoss
from walkguide_ros.training.scene_network import SceneNetwork
from walkguide_ros.training.sets import read_set
from walkguide_ros.training.views import Views
from walkguide_ros.training.vocabulary import Vocabulary

CHECKPOINT_STEPS = 250
WARM_UP = 0.04


def train_scene(recipe_file: Path, data: Path, out: Path) -> Path:
    """Leaves `scene.safetensors` and `scene.onnx` in `out`, and returns the latter."""
    recipe = load(Recipe, recipe_file)
    schedule, vocabulary = recipe.schedule, Vocabulary(recipe.unions)
    views = _read_views(recipe, data, recipe_file.parent / "outlines", vocabulary)
    cv2.setNumThreads(0)  # the loader's workers are the parallelism
    batches: DataLoader = DataLoader(
        views,  # type: ignore[arg-type]
        batch_size=schedule.batch,
        sampler=range(schedule.steps * schedule.batch),
        num_workers=len(os.sched_getaffinity(0)) - 1,
        pin_memory=torch.cuda.is_available(),
    )

    set_seed(schedule.seed)
    accelerator = Accelerator(mixed_precision="bf16")
    network = SceneNetwork(recipe.network).to(accelerator.device).train()
    # The average of recent weights is steadier than the last ones, and is what ships.
    blend = get_ema_multi_avg_fn(1 - min(0.5, 15 / schedule.steps))
    average = AveragedModel(network, multi_avg_fn=blend).eval()
    loss_of = PartialLoss(vocabulary, recipe).to(accelerator.device)
    optimiser = torch.optim.AdamW(_rates(network, schedule), weight_decay=0.05, fused=True)
    rates = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda i: _decay(i / schedule.steps))

    progress = tqdm(batches, desc="training", unit="step", mininterval=2)
    for step, (rgb, codes) in enumerate(progress, 1):
        rgb = rgb.to(accelerator.device, non_blocking=True).permute(0, 3, 1, 2) / 255
        codes = codes.to(accelerator.device, non_blocking=True)
        relit = relight(rgb)
        with accelerator.autocast():
            logits = network(relit)
        loss = loss_of(logits, codes, step / schedule.steps)
        accelerator.backward(loss)
        accelerator.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        rates.step()
        average.update_parameters(network)
        if step % 50 == 0:
            progress.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
        if step % CHECKPOINT_STEPS == 0 or step == schedule.steps:
            with written_whole(out / "scene.safetensors") as scratch:
                save_file(average.module.state_dict(), scratch)

    assert isinstance(average.module, SceneNetwork)
    export(average.module, recipe.network, out / "scene.onnx")
    return out / "scene.onnx"


def _read_views(recipe: Recipe, data: Path, outlines: Path, vocabulary: Vocabulary) -> Views:
    names = [name for name, described in recipe.sets.items() if described.share]
    if missing := [name for name in names if not (data / name / "index.csv").is_file()]:
        raise WalkguideError(f"{data} lacks the recipe's sets: {', '.join(missing)}")
    sets = {
        name: list(read_set(data, name, "train", recipe, outlines, vocabulary))
        for name in tqdm(names, desc="reading", unit="set")
    }
    if empty := [name for name, samples in sets.items() if not samples]:
        raise WalkguideError(f"every picture is held out of: {', '.join(empty)}")
    if not sets:
        raise WalkguideError("no set in the recipe has a share")
    return Views(sets, recipe, vocabulary)


def _rates(network: SceneNetwork, schedule: Schedule) -> list[dict]:
    head = [*network.decoder.parameters(), *network.norms.parameters()]
    layers = reversed(network.blocks)
    return [{"params": head, "lr": schedule.decoder_rate}] + [
        {"params": list(layer.parameters()), "lr": schedule.backbone_rate * schedule.layer_decay**i}
        for i, layer in enumerate(layers)
    ]


def _decay(progress: float) -> float:
    return min(1, 0.01 + progress / WARM_UP) * (1 + math.cos(math.pi * progress)) / 2
