"""The one decoding loop: greedy, held to a grammar, and fed what the grammar forces at once."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from llguidance import LLMatcher

from walkguide_ros.errors import WalkguideError
from walkguide_ros.vlm.answers import Watch, unwatched

Prompts = TypeVar("Prompts", contravariant=True)

ANYTHING = r"start: /(?s:.*)/"
"""The grammar of free text."""


class Step(NamedTuple):
    logits: np.ndarray
    """B x V: what follows each row's last token."""
    hidden: np.ndarray
    """B x N x H: the last layer's states. A row's own tokens are its last ones."""


class Stepper(Protocol[Prompts]):
    """A language model with a key-value cache, working on B answers side by side."""

    def prefill(self, prompts: Prompts) -> np.ndarray:
        """Starts anew, and returns B x V logits."""

    def step(self, tokens: Sequence[Sequence[int]]) -> Step:
        """Appends to each row. Rows differ in length, and a finished one is empty."""


class Decoded(NamedTuple):
    tokens: list[int]
    """Without the end token."""
    hidden: list[np.ndarray]
    """The last layer's state at each of them."""


def decode(
    stepper: Stepper[Prompts],
    prompts: Prompts,
    grammar: LLMatcher,
    end: int,
    most_tokens: int,
    watch: Watch = unwatched,
) -> list[Decoded]:
    """`grammar` is copied, so it serves again. An answer is cut once it has `most_tokens`."""
    watch()
    logits = stepper.prefill(prompts)
    matchers = [grammar.deep_copy() for _ in logits]
    answers = [Decoded([], []) for _ in logits]
    # A model may have more outputs than its tokenizer has tokens. The mask's last words are padded.
    known = 8 * len(grammar.deep_copy().compute_bitmask()) - 64
    while True:
        watch()
        runs = [
            _next_run(matcher, row, end, known)[: most_tokens - len(answer.tokens)]
            for matcher, row, answer in zip(matchers, logits, answers, strict=True)
        ]
        if not any(runs):
            return answers
        logits, hidden = stepper.step(runs)
        for answer, run, states in zip(answers, runs, hidden, strict=True):
            answer.tokens.extend(run)
            answer.hidden.extend(states[len(states) - len(run) :])


def _next_run(matcher: LLMatcher, logits: np.ndarray, end: int, known: int) -> list[int]:
    """The likeliest token that the grammar allows, and those that must follow it."""
    if matcher.is_error():
        raise WalkguideError(f"the answer's grammar failed: {matcher.get_error()}")
    if matcher.is_stopped():
        return []
    chosen = int(logits.argmax())
    if np.isnan(logits[chosen]):  # argmax takes that for the greatest
        raise WalkguideError("the language model's output is not a number")
    # A tuned model's choice is nearly always allowed, and checking it is far quicker than a mask.
    if chosen >= known or not matcher.validate_tokens([chosen]):
        bits = np.frombuffer(matcher.compute_bitmask(), np.uint8)
        allowed = np.flatnonzero(np.unpackbits(bits, count=len(logits), bitorder="little"))
        chosen = int(allowed[logits[allowed].argmax()])
    matcher.consume_token(chosen)
    forced = matcher.compute_ff_tokens()
    matcher.consume_tokens(forced)
    return [token for token in (chosen, *forced) if token != end]
