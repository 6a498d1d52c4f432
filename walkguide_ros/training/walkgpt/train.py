"""Trains WalkGPT: the projector first, then everything that is not frozen."""

import hashlib
import logging
from collections.abc import Sequence
from pathlib import Path

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from peft.helpers import disable_input_dtype_casting

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import digest_of
from walkguide_ros.runtime.torch_device import best_device
from walkguide_ros.training.fit import fit
from walkguide_ros.training.pave.rows import Pave
from walkguide_ros.training.referring import Referred
from walkguide_ros.training.walkgpt.batches import Batches
from walkguide_ros.training.walkgpt.lessons import gather
from walkguide_ros.training.walkgpt.loss import Objective
from walkguide_ros.training.walkgpt.probes import Probes
from walkguide_ros.training.walkgpt.recipe import STAGES, Recipe, Stage
from walkguide_ros.training.walkgpt.views import Views
from walkguide_ros.vlm.walkgpt.model import Model, Parts, trainable
from walkguide_ros.vlm.walkgpt.storage import Card, read_card, restore, save

DTYPES = {"bf16": torch.bfloat16, "fp32": torch.float32}

log = logging.getLogger(__name__)


def train_walkgpt(
    recipe: Recipe,
    pave: Pave,
    out: Path,
    referring: Sequence[Referred] = (),
    start_from: Path | None = None,
) -> None:
    """Leaves the model in `out/model`, and beside it a checkpoint for each stage."""
    out.mkdir(parents=True, exist_ok=True)
    # SAM's decoder has heads that go unused, and a batch may have no mask.
    sharing = DistributedDataParallelKwargs(find_unused_parameters=True)
    accelerator = Accelerator(cpu=best_device().type == "cpu", kwargs_handlers=[sharing])
    model, probes, parts = _start(recipe, pave, start_from)
    sources, lessons = gather(pave, referring)
    log.info("%d rows about %d pictures, on %s", len(lessons), len(sources), accelerator.device)
    views = Views(sources, model.to(accelerator.device), recipe, accelerator.device)
    start = int(digest_of(start_from.glob("*.safetensors")), 16) if start_from else 0
    settings = recipe.model_dump(exclude={name: {"workers"} for name in STAGES})
    origin = hashlib.sha256(repr((settings, lessons, start)).encode()).hexdigest()
    for name in STAGES:
        if (stage := getattr(recipe, name)) is None:
            continue
        log.info("%s: training %s", name, ", ".join(stage.trains))
        objective = Objective(model, probes, views, stage)
        boosts = _thaw(objective, parts, stage)
        batches = Batches(lessons, views, model.words, len(pave.classes.names), stage, start)
        checkpoint = out / f"{name}.safetensors"
        with disable_input_dtype_casting(model):  # autocast does it, without a copy in fp32
            fit(objective, batches, stage, accelerator, checkpoint, origin, boosts.__getitem__)
        accelerator.free_memory()
    if accelerator.is_main_process:
        save(out / "model", Card(version=1, model=recipe.model, classes=pave.classes), parts)
        log.info("wrote %s", out / "model")
    accelerator.end_training()


def _start(recipe: Recipe, pave: Pave, start_from: Path | None) -> tuple[Model, Probes, Parts]:
    if start_from and read_card(start_from).classes.names != pave.classes.names:
        raise WalkguideError(f"{start_from} was trained on another list of classes")
    torch.manual_seed(recipe.seed)
    model = Model(recipe.model, DTYPES[recipe.precision])
    probes = Probes(recipe.model.visual_width, model.language.width, pave.classes)
    parts = model.parts | {"probes": trainable(probes)}
    if start_from:
        restore(start_from, parts)
    elif recipe.decoder:
        model.decoder.start_from(recipe.decoder)
    model.language.train()
    if recipe.recompute:
        model.language.network.activation_checkpointing_enable({"use_reentrant": False})
    return model, probes, parts


def _thaw(objective: Objective, parts: Parts, stage: Stage) -> dict[str, float]:
    """Freezes all but the stage's parts, and returns each weight's multiple of the rate."""
    if absent := set(stage.trains) - set(parts):
        raise WalkguideError(f"the recipe trains the {min(absent)}, and this model has none")
    boosts = {one: boost for part, boost in stage.trains.items() for one in parts[part].values()}
    for weight in objective.parameters():
        weight.requires_grad_(weight in boosts)
    return {name: boosts[weight] for name, weight in trainable(objective).items()}
