"""SA-VLM's weights in torch, which answers cases side by side."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import numpy as np
import torch
from torch import Tensor
from transformers.modeling_layers import GradientCheckpointingLayer

from walkguide_ros.runtime import torch_device
from walkguide_ros.vlm.answers import Watch
from walkguide_ros.vlm.savlm import files
from walkguide_ros.vlm.savlm.format import Form, Frame
from walkguide_ros.vlm.savlm.prompts import Prompter, embed
from walkguide_ros.vlm.tokens import Tokens
from walkguide_ros.vlm.torch_stepper import TorchStepper

BASE_PUBLISHERS = ("HuggingFaceTB/", "llava-hf/")
"""Nothing in a model's files says that it is untuned, but these publish only such models."""
PICTURES_AT_ONCE = {"cpu": 2, "cuda": 32}


class TorchNetwork:
    """`device` and `dtype` are by default the best that the machine has."""

    def __init__(
        self,
        name: str,
        threads: int = 0,
        is_adapter: bool = False,
        device: torch.device | None = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        if threads:
            torch.set_num_threads(threads)
        device = device or torch_device.best_device()
        dtype = dtype or torch_device.precision(device)
        note = files.read_note(name)
        is_adapter = is_adapter or files.find_file(name, files.ADAPTER_CONFIG) is not None
        loaded, processor = (files.open_adapted if is_adapter else files.open_whole)(name, dtype)
        loaded.to(device).eval()
        self.model = loaded.get_base_model() if is_adapter else loaded
        self.adapter = loaded.base_model if is_adapter else None
        self._is_tuned = True
        self.prompter = Prompter(processor, self.model.config.image_token_id)
        self.form = note.form if note else Form()
        self.is_constrained = note is not None or name.startswith(BASE_PUBLISHERS)
        self.tokens = Tokens(
            processor.tokenizer.backend_tokenizer.to_str(),
            processor.tokenizer.eos_token_id,
            self.model.get_output_embeddings().out_features,
        )
        self.runtime = f"torch on {device}, {torch_device.NAMES[dtype]}"

    def prompted(
        self, pictures: Sequence[np.ndarray], texts: Sequence[str], is_tuned: bool, watch: Watch
    ) -> Iterator[tuple[TorchStepper, dict[str, Tensor]]]:
        self.switch(is_tuned)
        if pictures:
            frames, features = self._see(pictures, is_tuned and self.form.goal_first, watch)
        else:
            frames, features = [self.prompter.blind_frame()] * len(texts), []
        yield TorchStepper(self.model), self._inputs(frames, features, texts)

    def switch(self, is_tuned: bool) -> None:
        """The adapter is added into the weights, or taken out, only when the kind of work changes.

        Rounding to even does not drift, however often that is.
        """
        if self.adapter is not None and is_tuned != self._is_tuned:
            if is_tuned:
                self.adapter.enable_adapter_layers()
                self.adapter.merge_adapter()
            else:
                self.adapter.unmerge_adapter()
                self.adapter.disable_adapter_layers()
            self._is_tuned = is_tuned

    @torch.inference_mode()
    def _see(
        self, pictures: Sequence[np.ndarray], words_first: bool, watch: Watch
    ) -> tuple[list[Frame], list[Tensor]]:
        """Each case's frame and features. An array that is given twice is seen once."""
        distinct = list({id(rgb): rgb for rgb in pictures}.values())
        frames, features, count = [], [], PICTURES_AT_ONCE[self.model.device.type]
        with self._watching_the_encoder(watch):
            for start in range(0, len(distinct), count):
                pixels, more = self.prompter.look(distinct[start : start + count], words_first)
                frames += more
                features += self.prompter.features(self.model, pixels)
        numbers = {id(rgb): number for number, rgb in enumerate(distinct)}
        order = [numbers[id(rgb)] for rgb in pictures]
        return [frames[number] for number in order], [features[number] for number in order]

    @contextmanager
    def _watching_the_encoder(self, watch: Watch) -> Iterator[None]:
        """The picture is the longest piece of work, so it too can be paused or given up."""
        with ExitStack() as hooks:
            for layer in self.model.get_encoder("image").modules():
                if isinstance(layer, GradientCheckpointingLayer):
                    hooks.enter_context(layer.register_forward_pre_hook(lambda *_: watch()))
            yield

    @torch.inference_mode()
    def _inputs(
        self, frames: list[Frame], features: list[Tensor], texts: Sequence[str]
    ) -> dict[str, Tensor]:
        rows = self.prompter.prompts(frames, texts)
        width = max(map(len, rows))
        padded = [[-1] * (width - len(row)) + row for row in rows]
        ids = torch.tensor(padded, device=self.model.device)
        slots = (ids.flatten() == self.prompter.picture_token).nonzero()[:, 0]
        embedded = embed(self.model, ids.clamp(min=0), slots, features)
        return {"inputs_embeds": embedded, "attention_mask": ids >= 0}
