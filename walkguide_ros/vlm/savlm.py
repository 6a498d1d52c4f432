"""SA-VLM: one inference gives five descriptions, the decision and the path to a goal."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import numpy as np
import torch
from llguidance import LLMatcher
from llguidance.hf import from_tokenizer
from torch import Tensor
from transformers.modeling_layers import GradientCheckpointingLayer

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import shipped
from walkguide_ros.runtime import torch_device
from walkguide_ros.vlm import savlm_files as files
from walkguide_ros.vlm.answers import Goal, Narration, Watch, unwatched
from walkguide_ros.vlm.decoding import ANYTHING, decode
from walkguide_ros.vlm.savlm_format import parse, pattern, query
from walkguide_ros.vlm.savlm_prompts import Frame, Prompter, embed
from walkguide_ros.vlm.torch_stepper import TorchStepper

BASE_PUBLISHERS = ("HuggingFaceTB/", "llava-hf/")
"""Nothing in a model's files says that it is untuned, but these publish only such models."""
LONGEST_PROMPT = 8000
MOST_FREE_TOKENS = 512
MOST_BOUND_TOKENS = 1 << 20
"""The grammar ends an answer, and a cut one would not parse."""
PICTURES_AT_ONCE = {"cpu": 2, "cuda": 32}


class SaVlm:
    """A `Narrator`, and with its adapter off a `Chat`.

    `model` is a folder or a hub name, of an adapter or a whole model; "" is `models/savlm`.
    By default our own models and untuned bases are `constrained` to the format, and others are not.
    """

    def __init__(self, model: str = "", threads: int = 0, constrained: bool | None = None) -> None:
        if threads:
            torch.set_num_threads(threads)
        name = model or str(shipped("models/savlm"))
        device = torch_device.best_device()
        dtype = torch_device.precision(device)
        note = files.read_note(name)
        is_adapter = not model or files.find_file(name, files.ADAPTER_CONFIG) is not None
        loaded, processor = (files.open_adapted if is_adapter else files.open_whole)(name, dtype)
        loaded.to(device).eval()
        self._model = loaded.get_base_model() if is_adapter else loaded
        self._adapter = loaded.base_model if is_adapter else None
        self._is_tuned = True
        self._prompter = Prompter(processor, self._model.config.image_token_id)
        self._form = note.form if note else files.Form()
        self._lock = threading.Lock()

        if constrained is None:
            constrained = note is not None or name.startswith(BASE_PUBLISHERS)
        vocabulary = from_tokenizer(
            processor.tokenizer, self._model.get_output_embeddings().out_features
        )
        form = LLMatcher.grammar_from_regex(pattern(self._form.most_words, self._form.most_points))
        self._free = LLMatcher(vocabulary, ANYTHING)
        self._grammar = LLMatcher(vocabulary, form) if constrained else self._free
        self._most_tokens = MOST_BOUND_TOKENS if constrained else MOST_FREE_TOKENS
        self.description = (
            f"{model or 'models/savlm'} (torch on {device}, "
            f"{'bf16' if dtype == torch.bfloat16 else 'fp32'}, "
            f"{'constrained' if constrained else 'free'} decoding)"
        )

    def narrate(
        self, cases: Sequence[tuple[np.ndarray, Goal]], watch: Watch = unwatched
    ) -> list[Narration]:
        if not cases:
            return []
        with self._turn(is_tuned=True):
            seen = self._see([rgb for rgb, _ in cases], self._form.goal_first, watch)
            queries = [query(goal) for _, goal in cases]
            texts = self._answer(*seen, queries, self._grammar, self._most_tokens, watch)
        return [parse(text) for text in texts]

    def chat(
        self,
        prompt: str,
        rgb: np.ndarray | None = None,
        most_tokens: int = 64,
        watch: Watch = unwatched,
    ) -> str:
        if len(prompt) > LONGEST_PROMPT:
            raise WalkguideError(f"a prompt may have at most {LONGEST_PROMPT} characters")
        prompt = prompt.encode(errors="replace").decode()  # the tokenizer refuses surrogates
        with self._turn(is_tuned=False):
            if rgb is None:
                frames, features = [self._prompter.blind_frame()], list[Tensor]()
            else:
                frames, features = self._see([rgb], False, watch)
            return self._answer(frames, features, [prompt], self._free, most_tokens, watch)[0]

    @contextmanager
    def _turn(self, is_tuned: bool) -> Iterator[None]:
        """The adapter is added into the weights, or taken out, only when the kind of work changes.

        Rounding to even does not drift, however often that is.
        """
        with self._lock:
            if self._adapter is not None and is_tuned != self._is_tuned:
                if is_tuned:
                    self._adapter.enable_adapter_layers()
                    self._adapter.merge_adapter()
                else:
                    self._adapter.unmerge_adapter()
                    self._adapter.disable_adapter_layers()
                self._is_tuned = is_tuned
            yield

    @torch.inference_mode()
    def _see(
        self, pictures: list[np.ndarray], words_first: bool, watch: Watch
    ) -> tuple[list[Frame], list[Tensor]]:
        """Each case's frame and features. An array that is given twice is seen once."""
        distinct = list({id(rgb): rgb for rgb in pictures}.values())
        frames, features, count = [], [], PICTURES_AT_ONCE[self._model.device.type]
        with self._watching_the_encoder(watch):
            for start in range(0, len(distinct), count):
                pixels, more = self._prompter.look(distinct[start : start + count], words_first)
                frames += more
                features += self._prompter.features(self._model, pixels)
        numbers = {id(rgb): number for number, rgb in enumerate(distinct)}
        order = [numbers[id(rgb)] for rgb in pictures]
        return [frames[number] for number in order], [features[number] for number in order]

    @contextmanager
    def _watching_the_encoder(self, watch: Watch) -> Iterator[None]:
        """The picture is the longest piece of work, so it too can be paused or given up."""
        with ExitStack() as hooks:
            for layer in self._model.get_encoder("image").modules():
                if isinstance(layer, GradientCheckpointingLayer):
                    hooks.enter_context(layer.register_forward_pre_hook(lambda *_: watch()))
            yield

    @torch.inference_mode()
    def _answer(
        self,
        frames: list[Frame],
        features: list[Tensor],
        texts: list[str],
        grammar: LLMatcher,
        most_tokens: int,
        watch: Watch,
    ) -> list[str]:
        rows, tokenizer = self._prompter.prompts(frames, texts), self._prompter.tokenizer
        width = max(map(len, rows))
        padded = [[-1] * (width - len(row)) + row for row in rows]
        ids = torch.tensor(padded, device=self._model.device)
        slots = (ids.flatten() == self._prompter.picture_token).nonzero()[:, 0]
        inputs = {
            "inputs_embeds": embed(self._model, ids.clamp(min=0), slots, features),
            "attention_mask": ids >= 0,
        }
        stepper, end = TorchStepper(self._model), tokenizer.eos_token_id
        return [
            tokenizer.decode(answer.tokens, clean_up_tokenization_spaces=False).strip()
            for answer in decode(stepper, inputs, grammar, end, most_tokens, watch)
        ]
