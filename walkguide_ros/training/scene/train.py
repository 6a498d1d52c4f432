"""Trains the scene model from a recipe and a data folder."""

import logging
from collections.abc import Iterator
from pathlib import Path

import torch
from accelerate import Accelerator
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader
from tqdm import tqdm

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import load
from walkguide_ros.runtime.torch_device import best_device, precision
from walkguide_ros.training.checkpoint import Checkpoint, load_weights
from walkguide_ros.training.fit import decay, loader_workers
from walkguide_ros.training.lighting import relight
from walkguide_ros.training.recipe import Recipe, Schedule
from walkguide_ros.training.scene.export import Deployed, export
from walkguide_ros.training.scene.loss import PartialLoss
from walkguide_ros.training.scene.network import SceneNetwork
from walkguide_ros.training.views import Views

CHECKPOINT_STEPS = 100

logger = logging.getLogger(__name__)


def train_scene(recipe_file: Path, data: Path, out: Path, start_from: Path | None = None) -> None:
    """Leaves `checkpoint.safetensors` and `scene.onnx` in `out`. A run there is carried on."""
    for _ in training_steps(recipe_file, data, out, start_from):
        pass


def training_steps(
    recipe_file: Path, data: Path, out: Path, start_from: Path | None = None
) -> Iterator[int]:
    """`train_scene`, with a pause after each step."""
    recipe = load(Recipe, recipe_file)
    schedule = recipe.schedule
    views = Views(data, recipe, recipe_file.parent / "outlines")
    is_halved = precision(best_device()) == torch.bfloat16
    accelerator = Accelerator(mixed_precision="bf16" if is_halved else "no")
    torch.manual_seed(schedule.seed)
    network = SceneNetwork(recipe.network).to(accelerator.device).train()
    if start_from:
        load_weights(network, start_from, "average.module")
    # The average of recent weights is steadier than the last ones, and is what ships.
    blend = get_ema_multi_avg_fn(1 - min(0.5, 15 / schedule.steps))
    average = AveragedModel(network, multi_avg_fn=blend).eval()
    loss_of = PartialLoss(views.vocabulary, recipe).to(accelerator.device)
    optimiser = torch.optim.AdamW(_rates(network, schedule), weight_decay=0.05, fused=True)
    learnt = recipe.model_dump_json(exclude={"caution", "cameras"})
    origin = f"{learnt} {[one.name for one in views.sets]}"
    modules = {"network": network, "average": average}
    checkpoint = Checkpoint(out / "checkpoint.safetensors", origin, modules, optimiser)
    done = checkpoint.resume()
    if done and accelerator.is_main_process:
        logger.info("carrying on from step %d of %d", done, schedule.steps)
    shared = accelerator.prepare(network)

    progress = tqdm(
        _batches(views, schedule, done, accelerator),
        desc="training",
        total=schedule.steps,
        initial=done,
        mininterval=2,
        disable=not accelerator.is_main_process,
    )
    for step, (rgb, codes) in enumerate(progress, done + 1):
        torch.manual_seed(hash((schedule.seed, step, accelerator.process_index)))
        rgb = rgb.to(accelerator.device, non_blocking=True).permute(0, 3, 1, 2) / 255
        codes = codes.to(accelerator.device, non_blocking=True)
        loss = loss_of(shared(relight(rgb)), codes, 1 if start_from else step / schedule.steps)
        accelerator.backward(loss)
        accelerator.clip_grad_norm_(network.parameters(), 1.0)
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * decay((step - 1) / schedule.steps)
        optimiser.step()
        optimiser.zero_grad()
        average.update_parameters(network)
        progress.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
        if accelerator.is_main_process and (step % CHECKPOINT_STEPS == 0 or step == schedule.steps):
            checkpoint.save(step)
        yield step

    accelerator.end_training()
    if accelerator.is_main_process:
        size = (recipe.network.width, recipe.network.height)
        export(Deployed(average.module, recipe.caution), size, out / "scene.onnx")
        print(out / "scene.onnx")


def _batches(views: Views, schedule: Schedule, done: int, accelerator: Accelerator) -> DataLoader:
    """This process's share of the steps that are left."""
    processes, first = accelerator.num_processes, done * schedule.batch + accelerator.process_index
    if schedule.batch % processes:
        raise WalkguideError(f"{processes} processes cannot share a batch of {schedule.batch}")
    return DataLoader(
        views,  # type: ignore[arg-type]
        batch_size=schedule.batch // processes,
        sampler=range(first, schedule.steps * schedule.batch, processes),
        num_workers=loader_workers(8, processes),
        pin_memory=torch.cuda.is_available(),
    )


def _rates(network: SceneNetwork, schedule: Schedule) -> list[dict]:
    head = [*network.decoder.parameters(), *network.norms.parameters()]
    return [{"params": head, "peak": schedule.decoder_rate}] + [
        {"params": list(one.parameters()), "peak": schedule.backbone_rate * schedule.layer_decay**i}
        for i, one in enumerate(reversed(network.blocks))
    ]
