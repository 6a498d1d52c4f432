"""Fine-tunes an image-text model into an SA-VLM, and writes a folder that `SaVlm` opens."""

import json
import logging
import re
import zlib
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from safetensors.torch import save

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import folder_written_whole
from walkguide_ros.runtime import torch_device
from walkguide_ros.training.checkpoint import writing
from walkguide_ros.training.fit import fit
from walkguide_ros.training.savlm.batches import Batches
from walkguide_ros.training.savlm.cache import FeatureCache
from walkguide_ros.training.savlm.recipe import Recipe
from walkguide_ros.training.savlm.rows import Lesson, read_lessons
from walkguide_ros.training.savlm.student import Student
from walkguide_ros.training.savlm.tuning import adapt, parts, unfreeze
from walkguide_ros.vlm.savlm import files
from walkguide_ros.vlm.savlm.format import pattern
from walkguide_ros.vlm.savlm.prompts import Prompter

logger = logging.getLogger(__name__)


def train_savlm(
    recipe: Recipe, data: Path, pictures: Path, out: Path, start_from: str | None = None
) -> Path:
    """Returns the finished model's folder. A run that is already in `out` is carried on."""
    if start_from and recipe.tune.is_full:
        raise WalkguideError("--start-from takes an adapter: make a whole model the recipe's base")
    start = zlib.crc32(files.adapter_file(start_from).read_bytes()) if start_from else 0
    lessons = read_lessons(data, pictures)
    _report(lessons, recipe)
    out.mkdir(parents=True, exist_ok=True)
    accelerator = Accelerator(
        cpu=torch_device.best_device().type == "cpu",
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
    )
    dtype, is_full = torch_device.precision(accelerator.device), recipe.tune.is_full
    base = str(Path(recipe.base).resolve()) if Path(recipe.base).is_dir() else recipe.base
    model, processor = files.open_whole(base, torch.float32 if is_full else dtype)
    prompter = Prompter(processor, model.config.image_token_id)
    if prompter.side is None and (recipe.relight or recipe.hints.classes or recipe.hints.goal):
        raise WalkguideError("relight, hints.classes and hints.goal need a one-tile base")

    torch.manual_seed(recipe.plan.seed)
    adapted = None
    if is_full:
        unfreeze(model, recipe.tune)
    else:
        adapted = adapt(model, recipe.tune)
    if start_from:
        files.load_adapter(adapted, start_from)
    cache = FeatureCache(out / "features", recipe) if recipe.tune.is_vision_frozen else None
    if cache:
        own = lessons[accelerator.process_index :: accelerator.num_processes]
        cache.fill([lesson.picture for lesson in own], model.to(accelerator.device), prompter)
        accelerator.wait_for_everyone()
    if recipe.recompute:
        model.activation_checkpointing_enable()

    student = Student(model, prompter, recipe, is_full and dtype == torch.bfloat16).train()
    part_of = parts(model)
    rates = {
        name: recipe.vision_rate if part_of.get(weight, "language") != "language" else 1
        for name, weight in student.named_parameters()
    }
    settings = recipe.model_dump(exclude={"plan": {"workers"}})
    origin = json.dumps([settings, zlib.crc32(data.read_bytes()), len(lessons), start])
    logger.info("training %s on %s in %s", recipe.base, accelerator.device, dtype)
    steps = fit(
        student,
        Batches(lessons, prompter, recipe, cache, start),
        recipe.plan,
        accelerator,
        out / "checkpoint.safetensors",
        origin,
        rates.__getitem__,
    )
    if accelerator.is_main_process:
        note = files.Note(version=1, form=recipe.form, steps=steps)
        _export(out / "model", model, adapted, processor, note)
    return out / "model"


def _report(lessons: list[Lesson], recipe: Recipe) -> None:
    rows = [row for lesson in lessons for row in lesson.rows]
    logger.info(
        "%d answers, %.0f%% of them go, on %d pictures, %d of them with masks",
        len(rows),
        100 * sum(row.passable for row in rows) / len(rows),
        len(lessons),
        sum(lesson.mask is not None for lesson in lessons),
    )
    form = re.compile(pattern(recipe.form.most_words, recipe.form.most_points))
    if odd := sum(not form.fullmatch(row.answer) for row in rows):
        logger.warning(
            "%d answers do not fit the recipe's form, so decoding cannot write them",
            odd,
        )


def _export(folder: Path, model: Any, adapted: Any, processor: Any, note: files.Note) -> None:
    """In bf16."""
    with writing(folder), folder_written_whole(folder) as scratch:
        if adapted is None:
            model.to(torch.bfloat16).save_pretrained(scratch)
            processor.save_pretrained(scratch)
        else:
            weights = files.adapter_weights(adapted)
            halved = {name: weight.to("cpu", torch.bfloat16) for name, weight in weights.items()}
            (scratch / files.ADAPTER_WEIGHTS).write_bytes(save(halved, {"format": "pt"}))
            adapted.active_peft_config.inference_mode = True
            adapted.active_peft_config.save_pretrained(scratch)
        (scratch / files.NOTE).write_text(note.model_dump_json(indent=2) + "\n")
