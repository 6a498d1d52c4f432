"""SA-VLM: one inference gives five descriptions, the decision and the path to a goal."""

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from llguidance import LLMatcher

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import shipped
from walkguide_ros.settings import Backend
from walkguide_ros.vlm.answers import EVERYTHING, Goal, Narration, Watch, Wishes, unwatched
from walkguide_ros.vlm.compiled.folder import is_compiled
from walkguide_ros.vlm.compiled.savlm import CompiledNetwork
from walkguide_ros.vlm.decoding import ANYTHING, Rules, Stepper, decode
from walkguide_ros.vlm.drafts import Drafts
from walkguide_ros.vlm.savlm.format import DECIDED, Form, ended, parse, pattern, query
from walkguide_ros.vlm.tokens import Tokens

LONGEST_PROMPT = 8000
MOST_FREE_TOKENS = 512
MOST_BOUND_TOKENS = 1 << 20
"""The grammar ends an answer, and a cut one would not parse."""


class Network(Protocol):
    """The weights, in torch or compiled."""

    tokens: Tokens
    form: Form
    is_constrained: bool
    """By default."""
    runtime: str

    def prompted(
        self, pictures: Sequence[np.ndarray], texts: Sequence[str], is_tuned: bool, watch: Watch
    ) -> Iterator[tuple[Stepper, Any]]:
        """A stepper and its prompts, for as many cases at a time as it takes.

        Each text has a picture, or none has.
        """


class SaVlm:
    """A `Narrator`, and with its adapter off a `Chat`.

    `model` is a compiled folder, which runs on `backend`, or else the folder or hub name of an
    adapter or a whole model, which runs in torch; "" is `models/savlm`.
    By default our own models and untuned bases are `constrained` to the format, and others are not.
    """

    def __init__(
        self,
        model: str = "",
        threads: int = 0,
        constrained: bool | None = None,
        backend: Backend = "auto",
    ) -> None:
        name = model or str(shipped("models/savlm"))
        self.network: Network
        self.drafts: Drafts | None = None
        """Side by side in torch, one row's wrong draft would hold up all the others."""
        if is_compiled(name):
            self.network, self.drafts = CompiledNetwork(Path(name), backend, threads), Drafts()
        else:
            from walkguide_ros.vlm.savlm.in_torch import TorchNetwork

            self.network = TorchNetwork(name, threads, is_adapter=not model)
        self._lock = threading.Lock()
        tokens, form = self.network.tokens, self.network.form
        self._is_bound = self.network.is_constrained if constrained is None else constrained
        self._free = Rules(LLMatcher(tokens.vocabulary, ANYTHING), tokens.end, MOST_FREE_TOKENS)
        self._rules = self._free
        if self._is_bound:
            grammar = LLMatcher.grammar_from_regex(pattern(form.most_words, form.most_points))
            matcher = LLMatcher(tokens.vocabulary, grammar)
            self._rules = Rules(matcher, tokens.end, MOST_BOUND_TOKENS)
        self.description = (
            f"{model or 'models/savlm'} ({self.network.runtime}, "
            f"{'constrained' if self._is_bound else 'free'} decoding)"
        )

    def narrate(
        self,
        cases: Sequence[tuple[np.ndarray, Goal]],
        watch: Watch = unwatched,
        wishes: Wishes = EVERYTHING,
    ) -> list[Narration]:
        if not cases:
            return []
        tokens = self.network.tokens

        def follow(answer: Sequence[int]) -> bool:
            text = tokens.text(answer)
            wishes.hear(ended(text))
            # Only the grammar promises that no second decision comes.
            return wishes.path or not (self._is_bound and DECIDED in text)

        rules = self._rules if wishes is EVERYTHING else self._rules._replace(follow=follow)
        pictures, queries = [rgb for rgb, _ in cases], [query(goal) for _, goal in cases]
        texts = self._answer(pictures, queries, True, rules, wishes.guess, watch)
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
        rules = self._free._replace(most_tokens=most_tokens)
        return self._answer([] if rgb is None else [rgb], [prompt], False, rules, prompt, watch)[0]

    def _answer(
        self,
        pictures: list[np.ndarray],
        texts: list[str],
        is_tuned: bool,
        rules: Rules,
        guess: str,
        watch: Watch,
    ) -> list[str]:
        tokens, answers = self.network.tokens, []
        with self._lock:
            for stepper, prompts in self.network.prompted(pictures, texts, is_tuned, watch):
                if self.drafts:
                    rules = rules._replace(draft=self.drafts.drafter(tokens.spell(guess)))
                for answer in decode(stepper, prompts, rules, watch):
                    answers.append(tokens.text(answer.tokens).strip())
                    if self.drafts:
                        self.drafts.remember(answer.tokens)
        return answers
