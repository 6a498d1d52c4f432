"""Opens an image-text model, from the hub or a folder: whole, or an adapter with its base."""

from pathlib import Path
from typing import Any, Literal

import torch
import transformers
from huggingface_hub import try_to_load_from_cache
from peft import PeftConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from pydantic import Field
from safetensors.torch import load_file
from transformers.utils import cached_file

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Checked, load
from walkguide_ros.runtime.pretrained import fetched, loading, pretrained
from walkguide_ros.vlm.savlm.format import Form

NOTE = "savlm.json"
ADAPTER_CONFIG, ADAPTER_WEIGHTS = "adapter_config.json", "adapter_model.safetensors"


class Note(Checked):
    """Lies beside the weights of every model that we train."""

    version: Literal[1]
    form: Form
    steps: int = Field(ge=0)


def find_file(name: str, file: str) -> Path | None:
    try:
        # The cache also notes which files a model has not.
        is_known = Path(name).is_dir() or try_to_load_from_cache(name, file) is not None
        found = cached_file(name, file, local_files_only=is_known)
    except (OSError, ValueError):  # if the model itself is missing, loading it says so
        return None
    return Path(found) if found else None


def read_note(name: str) -> Note | None:
    return load(Note, path) if (path := find_file(name, NOTE)) else None


def open_whole(name: str, dtype: torch.dtype) -> tuple[Any, Any]:
    """The model, on the CPU, and its processor."""
    model = pretrained(transformers.AutoModelForImageTextToText, name, dtype=dtype)
    processor = fetched(processor_class(model.config), name)
    # Torchvision resizes a little differently, and only some machines have it.
    processor.image_processor = fetched(transformers.AutoImageProcessor, name, backend="pil")
    return model, processor


def processor_class(config: Any) -> Any:
    """The architecture's processor without its part for video, which needs torchvision."""
    whole: Any = transformers.PROCESSOR_MAPPING[type(config)]
    parts = [part for part in whole.get_attributes() if part != "video_processor"]
    return type(whole.__name__, (whole,), {"get_attributes": classmethod(lambda _: parts)})


def open_adapted(name: str, dtype: torch.dtype) -> tuple[Any, Any]:
    """PEFT's model, on the CPU with the adapter merged, and its base's processor."""
    adapter_file(name)
    with loading(name):
        config = PeftConfig.from_pretrained(name)
    model, processor = open_whole(str(config.base_model_name_or_path), dtype)
    with loading(name):
        adapted = get_peft_model(model, config, autocast_adapter_dtype=False)
        load_adapter(adapted, name)
        adapted.merge_adapter()
    return adapted, processor


def adapter_file(name: str) -> Path:
    if (path := find_file(name, ADAPTER_WEIGHTS)) is None:
        raise WalkguideError(f"{name} has no {ADAPTER_WEIGHTS}")
    return path


def adapter_weights(adapted: Any) -> dict[str, torch.Tensor]:
    return get_peft_model_state_dict(adapted, save_embedding_layers=False)


def load_adapter(adapted: Any, name: str) -> None:
    """PEFT alone would leave a missing layer untuned, with a warning."""
    with loading(name):
        weights = load_file(adapter_file(name))
        if missing := adapter_weights(adapted).keys() - weights.keys():
            raise WalkguideError(f"{name} lacks {min(missing)}")
        report: Any = set_peft_model_state_dict(adapted, weights)
        if spare := report.unexpected_keys:
            raise WalkguideError(f"{name} has a layer that the model has not: {min(spare)}")
