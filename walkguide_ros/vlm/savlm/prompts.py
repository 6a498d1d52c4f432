"""Turns pictures and words into a model's inputs. Training and answering share every step."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from walkguide_ros.vlm.savlm.format import Frame
from walkguide_ros.vlm.savlm.tiles import tile

SLOT = "WALKGUIDE-TEXT"
"""Stands for the words while the chat template is filled, so that they never pass through it."""

Pixels = Tensor | list[dict[str, Tensor]]
"""N x side x side x 3 bytes for a model that reads one tile, or else each picture's own inputs."""


class Prompter:
    def __init__(self, processor: Any, picture_token: int) -> None:
        self.tokenizer, self.picture_token = processor.tokenizer, picture_token
        self.processor, pictures = processor, processor.image_processor
        self.side: int | None = None
        """SmolVLM's family is given one tile. Left alone, its processor would cut up to 17."""
        if hasattr(pictures, "do_image_splitting") and hasattr(pictures, "max_image_size"):
            pictures.do_image_splitting, pictures.size = False, pictures.max_image_size
            self.side = pictures.max_image_size["longest_edge"]
        self._tile_frames: dict[bool, Frame] = {}

    def look(self, pictures: Sequence[np.ndarray], words_first: bool) -> tuple[Pixels, list[Frame]]:
        if self.side is None:
            seen = [self._processed(rgb, words_first) for rgb in pictures]
            return [inputs for inputs, _ in seen], [frame for _, frame in seen]
        tiles = np.stack([tile(rgb, self.side) for rgb in pictures])
        if words_first not in self._tile_frames:
            self._tile_frames[words_first] = self._processed(tiles[0], words_first)[1]
        return torch.from_numpy(tiles), [self._tile_frames[words_first]] * len(tiles)

    def blind_frame(self) -> Frame:
        before, space, after = self._template([{"type": "text", "text": SLOT}])
        return Frame(self._control(before), space, self._control(after))

    def prompts(self, frames: Sequence[Frame], texts: Sequence[str]) -> list[list[int]]:
        words = self.spell([frame.space + text for frame, text in zip(frames, texts, strict=True)])
        return [
            [*frame.before, *ids, *frame.after]
            for frame, ids in zip(frames, words["input_ids"], strict=True)
        ]

    def spell(self, texts: Sequence[str]) -> Any:
        """Tokens and their offsets. Nothing in a text becomes a control token."""
        return self.tokenizer(
            list(texts),
            add_special_tokens=False,
            split_special_tokens=True,
            return_offsets_mapping=True,
        )

    def features(
        self, model: Any, pixels: Pixels, alter: Callable[[Tensor], Tensor] = lambda rgb: rgb
    ) -> list[Tensor]:
        """Each picture's tokens x width. `alter` changes tiles, given as N x 3 x H x W to 1."""
        if isinstance(pixels, Tensor):
            rgb = alter(pixels.to(model.device).permute(0, 3, 1, 2).contiguous() / 255)
            scale = self.processor.image_processor
            mean, spread = rgb.new_tensor([scale.image_mean, scale.image_std])[..., None, None]
            pixels = [{"pixel_values": ((rgb - mean) / spread)[:, None]}]
        return [
            picture.flatten(0, -2)
            for inputs in pixels
            for picture in model.get_image_features(
                **{name: _moved(value, model) for name, value in inputs.items()}, return_dict=True
            ).pooler_output
        ]

    def _processed(self, rgb: np.ndarray, words_first: bool) -> tuple[dict[str, Tensor], Frame]:
        content = [{"type": "image"}, {"type": "text", "text": SLOT}]
        before, space, after = self._template(content[::-1] if words_first else content)
        is_before = self.processor.image_token in before  # a template may choose its own order
        inputs = self.processor(
            images=[[np.ascontiguousarray(rgb)]],
            text=[before if is_before else after],
            add_special_tokens=False,
            input_data_format="channels_last",
            return_tensors="pt",
        )
        ids = inputs["input_ids"][0].tolist()
        wordy = {*self.tokenizer.model_input_names, "token_type_ids", "mm_token_type_ids"}
        seen = {name: value for name, value in inputs.items() if name not in wordy}
        if is_before:
            return seen, Frame(ids, space, self._control(after))
        return seen, Frame(self._control(before), space, ids)

    def _template(self, content: list[dict[str, str]]) -> tuple[str, str, str]:
        turn = [{"role": "user", "content": content}]
        text = self.processor.apply_chat_template(turn, add_generation_prompt=True)
        before, after = text.split(SLOT)
        return before.removesuffix(" "), " " * before.endswith(" "), after

    def _control(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False)


def embed(model: Any, ids: Tensor, slots: Tensor, features: Sequence[Tensor]) -> Tensor:
    """B x N x width. `features` take the places `slots`, which count through all the rows."""
    words = model.get_input_embeddings()(ids)
    if not features:
        return words
    pictures = torch.cat(list(features)).to(words.dtype)
    return words.flatten(0, 1).index_copy(0, slots, pictures).view_as(words)


def _moved(value: Tensor, model: Any) -> Tensor:
    return value.to(model.device, model.dtype if value.is_floating_point() else value.dtype)
