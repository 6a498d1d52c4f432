"""The one decoding loop: greedy, held to a grammar, and fed what the grammar forces at once.

A draft of what may come next rides along in each step. As much of it is kept as the model and the
grammar would have chosen anyway, so a draft changes only the number of steps.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from llguidance import LLMatcher

from walkguide_ros.errors import WalkguideError
from walkguide_ros.vlm.answers import Watch, unwatched

Prompts = TypeVar("Prompts", contravariant=True)
Drafter = Callable[[Sequence[int]], list[int]]
"""Guesses how an answer goes on."""

ANYTHING = r"start: /(?s:.*)/"
"""The grammar of free text."""


class Step(NamedTuple):
    logits: np.ndarray
    """B x scored x V: what follows each of the last tokens."""
    hidden: np.ndarray
    """B x N x H: the last layer's states. A row's own tokens are its last ones."""


class Stepper(Protocol[Prompts]):
    """A language model with a key-value cache, working on B answers side by side."""

    def prefill(self, prompts: Prompts) -> np.ndarray:
        """Starts anew, and returns B x V logits."""

    def step(self, tokens: Sequence[Sequence[int]], scored: int) -> Step:
        """Appends to each row. Rows differ in length, and a finished one is empty."""

    def rewind(self, counts: Sequence[int]) -> None:
        """Takes back so many of the last step's tokens from each row."""


class Decoded(NamedTuple):
    tokens: list[int]
    """Without the end token."""
    hidden: list[np.ndarray]
    """The last layer's state at each of them."""


class Rules(NamedTuple):
    grammar: LLMatcher
    """It is copied, so it serves again."""
    end: int
    most_tokens: int
    """An answer is cut at this length."""
    draft: Drafter = lambda tokens: []
    follow: Callable[[Sequence[int]], bool] = lambda tokens: True
    """Is shown an answer each time that it grows, and says whether more of it is wanted."""


def decode(
    stepper: Stepper[Prompts], prompts: Prompts, rules: Rules, watch: Watch = unwatched
) -> list[Decoded]:
    watch()
    rows = [_Row(rules, logits) for logits in stepper.prefill(prompts)]
    while True:
        watch()
        runs, rejected = zip(*(row.choose() for row in rows), strict=True)
        if not any(runs):
            return [row.answer for row in rows]
        if any(rejected):
            stepper.rewind(rejected)
        fed = [run + row.draft for run, row in zip(runs, rows, strict=True)]
        step = stepper.step(fed, 1 + max(len(row.draft) for row in rows))
        for row, tokens, logits, hidden in zip(rows, fed, *step, strict=True):
            row.take(logits, hidden[len(hidden) - len(tokens) :])


class _Row:
    def __init__(self, rules: Rules, logits: np.ndarray) -> None:
        self._rules, self._matcher = rules, rules.grammar.deep_copy()
        # A model may have more outputs than its tokenizer has tokens. A mask's end is padded.
        self._known = 8 * len(self._matcher.compute_bitmask()) - 64
        self._is_wanted = True
        self.answer = Decoded([], [])
        self.draft: list[int] = []
        self._logits, self._states = logits[None], np.empty(0)
        """The logits before the draft and after each of its tokens, and its states."""

    def choose(self) -> tuple[list[int], int]:
        """The chosen tokens that the model has yet to see, and how many of the draft were wrong."""
        (tokens, hidden), draft, kept = self.answer, self.draft, 0
        while self._is_wanted:
            run = self._next_run(self._logits[kept])[: self._rules.most_tokens - len(tokens)]
            same = shared_length(run, draft[kept:])
            tokens.extend(run)
            hidden.extend(self._states[kept : kept + same])
            kept += same
            self._is_wanted = bool(run) and self._rules.follow(tokens)
            if same < len(run):
                break
        self.draft = self._rules.draft(tokens) if self._is_wanted else []
        if self.draft:
            self.draft = self.draft[: self._matcher.validate_tokens(self.draft)]
        return tokens[len(hidden) :], len(draft) - kept

    def take(self, logits: np.ndarray, states: np.ndarray) -> None:
        chosen = len(states) - len(self.draft)
        self.answer.hidden.extend(states[:chosen])
        self._logits, self._states = logits[-1 - len(self.draft) :], states[chosen:]

    def _next_run(self, logits: np.ndarray) -> list[int]:
        """The likeliest token that the grammar allows, and those that must follow it."""
        matcher = self._matcher
        if matcher.is_error():
            raise WalkguideError(f"the answer's grammar failed: {matcher.get_error()}")
        if matcher.is_stopped():
            return []
        chosen = int(logits.argmax())
        if np.isnan(logits[chosen]):  # argmax takes that for the greatest
            raise WalkguideError("the language model's output is not a number")
        # A tuned model's choice is nearly always allowed, and a check is far quicker than a mask.
        if chosen >= self._known or not matcher.validate_tokens([chosen]):
            bits = np.frombuffer(matcher.compute_bitmask(), np.uint8)
            allowed = np.flatnonzero(np.unpackbits(bits, count=len(logits), bitorder="little"))
            chosen = int(allowed[logits[allowed].argmax()])
        matcher.consume_token(chosen)
        forced = matcher.compute_ff_tokens()
        matcher.consume_tokens(forced)
        return [token for token in (chosen, *forced) if token != self._rules.end]


def shared_length(one: Sequence[int], other: Sequence[int]) -> int:
    """Of the start that the two have in common."""
    differences = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
